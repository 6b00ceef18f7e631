format: 1
name: Intrigue
about: Claim any courtier's help, whether you hold them or not. Anyone may challenge you, and the last player with a card wins.
players: 2..6

assumptions:
  - Challenges and blocks are offered round the table, and the first to speak has it.
  - A challenged player shows a card of their choice. If it is the one claimed, it is shuffled back and replaced.
  - Poison is paid for once the claim stands, even if it is then blocked.
  - After the limit of turns the most cards win, then the most coins. This is a house rule.

options:
  most_turns: {default: 120, range: 1..1000, about: The game ends after this many turns.}

attributes:
  courtier: [Treasurer, Poisoner, Smuggler, Envoy, Physician]

cards:
  - {name: Treasurer, courtier: Treasurer, copies: 3, about: Collect 3 coins. Blocks a loan.}
  - {name: Poisoner, courtier: Poisoner, copies: 3, about: Pay 3 coins to make a player lose a card.}
  - {name: Smuggler, courtier: Smuggler, copies: 3, about: Take 2 coins from a player. Blocks that.}
  - {name: Envoy, courtier: Envoy, copies: 3, about: Trade cards with the court. Blocks a Smuggler.}
  - {name: Physician, courtier: Physician, copies: 3, about: Blocks poison.}

zones:
  court: {seen_by: nobody, about: The courtiers whom nobody holds.}
  hand: {per: player, seen_by: owner, ordered: false, about: "Your two courtiers. With none, you are out."}
  exposed: {per: player, seen_by: everyone, about: The cards that you have lost.}

variables:
  coins: {per: player, start: 2, about: Your money. With 10 you must banish.}
  claim: {type: courtier, resets: turn, about: Whose help was last claimed.}
  claimant: {type: player, resets: turn, about: Who claimed it.}  # lint: allow unused-variable

define:
  expose(p, card): |
    move card to p.exposed
    if p.hand is empty:
      eliminate p
  lose_card(p): |
    p choose card from p.hand asking "Which card do you give up?"
    expose(p, card)
  stands(p, helper):
    about: Anyone may challenge the claim. Whoever is wrong loses a card.
    do: |
      claim = helper
      claimant = p
      let doubter = offer(doubt, p.others)
      if doubter is none:
        return true
      p choose proof from p.hand asking "{doubter} doubts that you have a {helper}. Show a card."
      reveal proof
      if proof.courtier != helper:
        expose(p, proof)
        return false
      move proof to court
      shuffle court
      deal 1 from court to p.hand
      lose_card(doubter)
      return true
  blocked(window, who): |
    let blocker = offer(window, who)
    return blocker is not none and stands(blocker, claim)

actions:
  challenge:
    about: >
      Say that a claim or a block is false. The claimant shows a card. If it is the one claimed, they swap it for a new
      one and you lose a card. If not, they lose it and the claim fails.
    label: Challenge the claim
    during: doubt
  refuse_loan:
    about: Claim a Treasurer to stop the loan.
    label: Claim a Treasurer to block it
    during: lending
    do: claim = Treasurer
  cure:
    about: Claim a Physician to stop the poison.
    label: Claim a Physician to block it
    during: poisoning
    do: claim = Physician
  guard:
    about: Claim a Smuggler or an Envoy to keep your coins.
    label: Claim the {helper} to block it
    during: smuggling
    choose:
      helper: [Smuggler, Envoy]
    do: claim = helper

phases:
  setup:
    do: |
      shuffle court
      deal 2 from court to each hand
    next: acting

  acting:
    about: Do one thing. You may claim any courtier, held or not.
    actions:
      wage: {about: Take 1 coin., label: Take a coin, do: coins += 1}
      loan:
        about: Take 2 coins, unless a Treasurer blocks it.
        label: Borrow 2 coins
        do: |
          if not blocked(lending, others):
            coins += 2
      banish:
        about: Pay 7 coins, and a player loses a card. Nothing stops it. With 10 coins you must.
        choose: {victim: others}
        when: {is: coins >= 7, why_not: "That costs 7 coins, and you have {coins}."}
        priority: {is: 1 if coins >= 10 else 0, why_not: "You have {coins} coins, so you must banish someone."}
        do: |
          coins -= 7
          lose_card(victim)
      collect:
        about: Claim a Treasurer, and take 3 coins.
        label: Claim a Treasurer for 3 coins
        do: |
          if stands(me, Treasurer):
            coins += 3
      poison:
        about: Claim a Poisoner and pay 3 coins. A player loses a card, unless a Physician blocks it.
        label: Claim a Poisoner against {victim}
        choose: {victim: others}
        when: {is: coins >= 3, why_not: "That costs 3 coins, and you have {coins}."}
        do: |
          if stands(me, Poisoner):
            coins -= 3
            if not blocked(poisoning, victim) and victim in players:
              lose_card(victim)
      smuggle:
        about: Claim a Smuggler, and take 2 coins from a player, unless a Smuggler or an Envoy blocks it.
        label: Claim a Smuggler against {victim}
        choose:
          victim: {from: p for p in others if p.coins > 0, why_not: Pick another player who has coins.}
        do: |
          if stands(me, Smuggler) and not blocked(smuggling, victim):
            let haul = min(2, victim.coins)
            victim.coins -= haul
            coins += haul
      consult:
        about: Claim an Envoy. Draw two cards, and shuffle any two of yours back.
        label: Claim an Envoy to trade cards
        do: |
          if stands(me, Envoy):
            deal 2 from court to hand
            choose 2 spare from hand asking "Which two go back to the court?"
            move spare to court
            shuffle court
    next: passing

  passing:
    do: pass turn
    next: acting

win:
  - about: The last player with a card wins.
    who: players.size == 1
  - about: If the limit of turns comes first, the most cards win, and then the most coins.
    when: turns == most_turns
    highest: [hand.size, coins]

goal: 8 * hand.size + min(coins, 7)

invariants:
  - all(p.coins in 0..12 for p in everyone)
  - all((p in players) == (p.exposed.size < 2) for p in everyone)

examples:
  - name: A bluff that nobody challenges works
    given: {phase: acting, P1.hand: [Envoy, Envoy], P2.hand: [Smuggler, Physician]}
    steps:
      - move: [collect, pass]
      - expect: P1.coins == 5

  - name: A true claim costs the challenger a card, and the proof is replaced
    given: {phase: acting, P1.hand: [Treasurer, Envoy], P2.hand: [Smuggler, Physician]}
    steps:
      - move: [collect, challenge, choose Treasurer, choose Smuggler]
      - expect: [P1.coins == 5, P1.hand.size == 2, P2.hand.size == 1]

  - name: A false block against poison loses both cards
    given: {phase: acting, P1.coins: 3, P1.hand: [Poisoner, Envoy], P2.hand: [Smuggler, Envoy]}
    steps:
      - move: [poison P2, pass, cure, challenge, choose Smuggler, choose Envoy]
      - winners: [P1]

  - name: Ten coins force a banishing
    given: {phase: acting, P1.coins: 10, P1.hand: [Envoy, Envoy], P2.hand: [Smuggler, Physician]}
    steps:
      - moves: [banish P2]
