format: 1
name: Limit betting
about: >
  Rounds of fixed bets for table stakes, with side pots. The ruleset supplies a `hand` zone, a `buy_in` option,
  the `button`, `bet_size`, `most_bets` in a round and `strength(p)`, which is higher for a better hand. It calls
  `open_betting(p)`, stays in a phase named `betting` until `settled`, and ends a deal with `award_pots()`.

assumptions:
  - A player may fold only when there is a bet to call.

variables:
  chips: {per: player, start: buy_in, about: What you have left to bet with.}
  paid: {per: player, start: 0, about: Chips put in during this deal.}
  folded: {per: player, start: false, about: You have given up this deal.}
  spoken: {per: player, start: false, shown: nobody, about: Has acted since the last full bet.}
  stake: {start: 0, shown: nobody, about: What a player must have paid in all to stay in.}
  full_stake: {start: 0, shown: nobody, about: The stake after the last full bet.}
  bets: {start: 0, shown: nobody, about: Full bets and raises in this round.}

define:
  live:
    about: The players who have not folded.
    is: p for p in players if not p.folded
  # Someone who is still in has staked more than this, or has the chips to.
  contested(p, amount): any(not q.folded and q.paid + q.chips > amount for q in p.others)
  to_speak(p): (not p.spoken or p.paid < stake) and not p.folded and p.chips > 0 and contested(p, p.paid)
  settled:
    about: Everyone who is still in has had their say, and has matched the stake or is all in.
    is: not to_speak(active)

  pay(p, amount):
    about: "{p} puts in {amount}, or all their chips if that is less."
    do: |
      let actual = min(amount, p.chips)
      p.chips -= actual
      p.paid += actual
      stake = max(stake, p.paid)

  ask_left_of(p): |
    let speaker = first(q for q in p.others + p if to_speak(q))
    if speaker is not none:
      pass turn to speaker

  # Starts a round with the player on p's left.
  open_betting(p): |
    bets = 0
    full_stake = stake
    for q in players:
      q.spoken = false
    ask_left_of(p)

  # Each pot is as much of everyone's stake as its poorest contender matched.
  award_pots():
    about: The best hand still in takes each pot that it has paid into.
    do: |
      let contenders = p for p in button.others + button if not p.folded
      if contenders.size > 1:
        reveal c for p in contenders for c in p.hand
      while contenders is not empty:
        let level = min(p.paid for p in contenders)
        let pot = 0
        for p in players:
          pot += min(p.paid, level)
          p.paid -= min(p.paid, level)
        share(pot, contenders if contenders.size == 1 else strongest(contenders))
        contenders = p for p in contenders if p.paid > 0
      stake = 0

  strongest(contenders): |
    let best = max(strength(p) for p in contenders)
    return p for p in contenders if strength(p) == best

  # Odd chips go one each to the first takers.
  share(pot, takers): |
    for place in 1..takers.size:
      let taker = takers[place]
      let amount = pot // takers.size + (1 if place <= pot % takers.size else 0)
      taker.chips += amount
      say "{taker} takes {amount} from the pot"

show:
  pot: {is: sum(p.paid for p in everyone), about: All the chips put in during this deal.}
  paid: {per: player, is: paid, when: paid > 0, about: The chips that you have put in during this deal.}
  to call:
    about: What it costs to stay in.
    per: player
    is: min(chips, stake - paid)
    when: me == active and phase == betting and paid < stake

actions:
  fold:
    about: Give up this deal and what you have paid.
    label: Fold
    during: betting
    when: {is: paid < stake, why_not: "There is no bet to call, so you can check for nothing."}
    do: |
      folded = true
      ask_left_of(me)

  call:
    about: Match the stake, or go all in if you cannot. With nothing to match, this is a check.
    label:
      - {if: paid == stake, say: Check}
      - {if: chips <= stake - paid, say: "Go all in for {chips}"}
      - Call {stake - paid}
    during: betting
    do: |
      pay(me, stake - paid)
      spoken = true
      ask_left_of(me)

  raise:
    about: Bet, or raise by one bet. An all-in for less than half a bet lets nobody who has spoken raise again.
    label:
      - {if: bets == 0, say: "Bet {min(chips, bet_size)}"}
      - Raise by {min(paid + chips, full_stake + bet_size) - stake}
    during: betting
    when:
      - {is: bets < most_bets, why_not: "A round allows only {most_bets} bets and raises."}
      - {is: not spoken, why_not: Nobody has made a full raise since you last spoke.}
      - {is: paid + chips > stake, why_not: You have too few chips to raise.}
      - {is: "contested(me, stake)", why_not: Nobody else has the chips to answer a raise.}
    do: |
      pay(me, full_stake + bet_size - paid)
      if 2 * (stake - full_stake) >= bet_size:
        full_stake = stake
        bets += 1
        for p in others:
          p.spoken = false
      spoken = true
      ask_left_of(me)
