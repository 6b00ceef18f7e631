format: 1
name: Parkland
about: Lay out a park around your gate. Each stretch of one kind of ground scores its size times its sights.
players: 2..4

assumptions:
  - A park has no edges, but may be at most four plots wide and four long.
  - Plots join along a side, never at a corner.
  - A tie goes to the larger stretch of ground.

options:
  plots_each: {default: 12, range: 1..12, about: The plots that each player lays.}

attributes:
  ground: [lawn, wood, pond, garden]
  sights: 0..2

cards:
  - {name: "{ground}", ground: all, copies: 8}
  - {name: "{ground} with a bench", ground: all, sights: 1, copies: 4, about: One sight.}
  - {name: "{ground} with a folly", ground: all, sights: 2, about: Two sights.}
  - {name: Gate, copies: seats, in: gates, about: Your park starts here.}

zones:
  plots: {seen_by: nobody, about: The plots still to come.}
  gates: {seen_by: everyone, about: "The gates, before each player takes one."}
  offer: {seen_by: everyone, ordered: false, about: The plots to choose from.}
  park: {per: player, grid: 7x7, seen_by: everyone, about: "Your plots, laid around your gate."}

define:
  laid(p): s for s in p.park if s is not empty
  touches(site):
    is: any(near is not empty for near in site.neighbours)
    why_not: A plot must touch your park along a side.
  fits(site):
    is: all(abs(s.row - site.row) < 4 and abs(s.column - site.column) < 4 for s in laid(me))
    why_not: Your park would be more than four plots across.
  stretches(p): area for g in ground for area in regions(s for s in laid(p) if s.top.ground == g)
  score(p): sum(area.size * sum(s.top.sights for s in area) for area in stretches(p))

show:
  score: {per: player, is: score(me), about: What your park is worth so far.}
  plots to lay: {per: player, is: plots_each + 1 - laid(me).size}

phases:
  setup:
    about: Each player starts a park with a Gate. Lay out four plots to choose from.
    do: |
      shuffle plots
      for p in players:
        deal 1 from gates to p.park[4, 4]
      deal 4 from plots to offer
    next: laying

  laying:
    about: Take a plot, and add it to your park.
    actions:
      lay:
        about: Put a plot beside one that you have laid. Your park may be at most four plots each way.
        label: Lay {card} on {site}
        choose:
          site:
            from: s for s in park if s is empty and touches(s) and fits(s)
            why_not:
              - {if: site not in park, say: Lay the plot in your own park.}
              - {if: site is not empty, say: There is a plot there already.}
              - {if: not touches(site), say: A plot must touch your park along a side.}
              - Your park would be more than four plots across.
          card: offer
        do: |
          move card to site
          deal 1 from plots to offer
          pass turn

win:
  - about: >
      When everyone has laid their plots, score each stretch of touching plots of one kind: its plots times its
      sights. The highest total wins.
    when: turns == plots_each * seats
    highest: [score(me), max(area.size for area in stretches(me))]

payoff: score(me)

goal: score(me)

invariants:
  - all(s.size <= 1 for s in park)
  - regions(laid(me)).size == 1

examples:
  - name: Only plots that join score together
    given:
      phase: laying
      offer: [wood with a folly, lawn]
      P2.park[4, 4]: [Gate]
      P1.park[4, 4]: [Gate]
      P1.park[4, 5]: [wood]
      P1.park[3, 4]: [wood with a bench]
    steps:
      - expect: score(P1) == 1
      - illegal: lay park[2, 2] wood with a folly
      - move: lay park[3, 5] wood with a folly
      - expect: score(P1) == 9

  - name: A park is at most four plots wide
    given:
      phase: laying
      offer: [pond, lawn]
      P2.park[4, 4]: [Gate]
      P1.park[4, 4]: [Gate]
      P1.park[4, 5]: [wood]
      P1.park[4, 6]: [wood]
      P1.park[4, 7]: [wood]
    steps:
      - illegal: lay park[4, 3] pond
      - move: lay park[5, 7] pond
