format: 1
name: Pig
about: Roll as often as you dare, and bank the total. A 1 loses all that you rolled this turn.
players: 2..4

assumptions:
  - The first player to bank the target wins at once, so the players may have had unequal turns.
  - A player whose total would win must stop.

options:
  target: {default: 100, range: 1..1000, about: The score that wins.}

attributes:
  pips: 1..6

cards:
  - {name: Die, sides: {pips: 1..6}}

zones:
  tray: {seen_by: everyone, about: Where the die is rolled.}

variables:
  total: {start: 0, resets: turn, shown: nobody, about: What you have rolled this turn.}
  score: {per: player, start: 0, about: What you have banked.}

show:
  this turn: {is: total, about: What you have rolled this turn.}
  target: target

phases:
  playing:
    about: Roll again, or bank what you have.
    actions:
      roll:
        about: Add the die to your total. On a 1, lose the total and your turn.
        when: {is: score + total < target, why_not: You have enough to win.}
        do: |
          roll tray
          if tray.top.pips == 1:
            if total > 0: say "{me} loses the {total} rolled this turn"
            pass turn
          else:
            total += tray.top.pips
      stop:
        about: Add your total to your score, and pass the die.
        label: Bank {total}
        do: |
          score += total
          pass turn

win:
  - about: The first player to bank the target score wins.
    who: score >= target

payoff: seats - 1 if me in winners else -1

goal: score + (total if me == active else 0)

strategies:
  twenty:
    about: Roll until the total is 20.
    prefer: [stop if total >= 20, roll]
  timid:
    about: Bank anything.
    prefer: [stop if total > 0, roll]

invariants:
  - total != 1

examples:
  - name: Stopping banks the total
    given: {phase: playing, total: 14, P1.score: 30}
    steps:
      - move: stop
      - expect: P1.score == 44 and total == 0
      - asked: P2

  - name: A winning total must be banked
    given: {phase: playing, total: 6, P1.score: 94}
    steps:
      - moves: [stop]
      - move: stop
      - winners: [P1]
