format: 1
name: Corsairs
about: Buy ships and forts into your deck, and sink your rival. Cards of one faction help each other.
players: 2..4
assumptions:
  - Your hand is played for you. Then each card that has an ally in play gives its ally effect.
  - You attack the player on your left. Your combat razes their forts, oldest first, and with none left hits their hull.
  - The first player starts with three cards. After the limit of rounds the soundest hull wins.
options:
  max_rounds: {default: 40, range: 1..200, about: The game ends once everyone has had this many turns.}
attributes: {cost: 0..12, faction: [Guild, Navy, Raiders, Mystics], walls: 0..9, effect: effect, ally: effect}
cards:
  - from: corsairs.csv
    columns: {Title: name, Number: copies, Starts in: in}
zones:
  shipyard: {seen_by: nobody, about: The cards still to come to market.}
  market: {seen_by: everyone, ordered: false, about: The five cards for sale.}
  wrecks: {seen_by: everyone, ordered: false, about: Scuttled cards. They never come back.}
  deck:
    about: When it runs out, your discards are shuffled to make it again.
    per: player
    seen_by: nobody
    when_empty: restock()
  hand: {per: player, seen_by: owner, ordered: false}
  fleet: {per: player, seen_by: everyone, about: "Your forts, and the ships that you have played this turn."}
  discard: {per: player, seen_by: everyone, ordered: false}
variables:
  hull: {per: player, start: 40, about: You are sunk at 0.}
  money: {start: 0, resets: turn, shown: nobody}
  guns: {start: 0, resets: turn, shown: nobody}
  played: {per: card, start: 0, shown: nobody}
define:
  trade(n): {about: "+{n} trade.", do: money += n}
  combat(n): {about: "+{n} combat.", do: guns += n}
  repair(n): {about: "Repair {n}.", do: hull += n}
  draw(n): {about: "Draw {n}.", do: deal n from deck to hand}
  scuttle():
    about: You may scuttle a card from your discards.
    do: |
      may choose junk from discard asking "Scuttle a card?"
      move junk to wrecks
  restock(): |
    move discard to deck
    shuffle deck
  has_ally(card): card.faction is not none and count(c.faction == card.faction for c in fleet) > 1
  due: first(c for c in fleet if c.played == 0 or (c.played == 1 and has_ally(c)) by c.played)
  forts(p): c for c in p.fleet if c.walls > 0
show:
  trade: {per: player, is: money, when: me == active, about: What you have to spend this turn.}
  combat: {per: player, is: guns, when: me == active, about: What you will fire at the end of this turn.}
phases:
  setup:
    do: |
      shuffle shipyard
      deal 5 from shipyard to market
      for p in players:
        shuffle p.deck
        deal 3 if p == P1 else 5 from p.deck to p.hand
    next: sailing
  sailing:
    about: >
      Put your hand into your fleet, and do what each card there says. A card that shares its faction with another
      in your fleet also gives its ally effect. Any card that you draw is played too.
    do: |
      move hand to fleet
      while due is not none:
        let card = due
        card.played += 1
        if card.played == 1: resolve card.effect
        else: resolve card.ally
        move hand to fleet
    next: trading
  trading:
    about: Buy cards with your trade, then fire your guns.
    actions:
      buy:
        about: Pay for a card, and put it with your discards.
        choose: {card: market}
        when: {is: card.cost <= money, why_not: "{card} costs {card.cost}, and you have {money}."}
        do: |
          money -= card.cost
          move card to discard
          deal 1 from shipyard to market
      done: {about: Fire your guns and end your turn., label: End your turn, do: goto firing}
  firing:
    about: >
      Your combat razes the forts of the player on your left, each for its walls. If none is left, the rest comes
      off their hull. Discard your ships, keep your forts, draw five cards and pass the turn.
    do: |
      for fort in forts(me.next):
        if fort.walls <= guns:
          guns -= fort.walls
          move fort to fort.owner.discard
      if forts(me.next) is empty:
        me.next.hull -= guns
        if guns > 0: say "{me} hits {me.next}'s hull for {guns}"
      if me.next.hull <= 0: eliminate me.next
      move (c for c in fleet if c.walls == 0) to discard
      for fort in fleet: fort.played = 0
      deal 5 from deck to hand
      pass turn
    next: sailing
win:
  - about: The last player afloat wins. If the limit of rounds comes first, the soundest hull does.
    when: players.size == 1 or turns >= max_rounds * seats
    highest: hull
goal: hull + sum(c.cost for c in deck + hand + fleet + discard)
invariants: [money >= 0 and guns >= 0, market.size <= 5]
examples:
  - name: Allies help each other, and a fort takes the first shots
    given: {phase: trading, active: P2, P1.hand: [Cutter, Sloop, Gunner], P2.fleet: [Stockade]}
    steps: [move: done, expect: guns == 10, move: done, expect: P2.hull == 33 and "Stockade" in P2.discard + P2.fleet]
