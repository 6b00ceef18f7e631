format: 1
name: Homestead
about: >
  Start with a few Pennies and Plots, and buy better cards into your own deck. Money buys, jobs help, and land wins:
  own the most when the supply runs low.
players: 2..4

assumptions:
  - Money is played for you when you go to market. Discards may be looked through.
  - The game ends after a turn that leaves no Valleys, or three piles of the supply empty.
  - A tie goes to the player who has had fewer turns.
  - A game that reaches the limit of rounds is scored as it stands. This is a house rule.

options:
  max_rounds: {default: 60, range: 1..1000, about: The game ends once everyone has had this many turns.}

attributes:
  cost: 0..8
  coins: 0..3
  draws: 0..3
  moves: 0..2
  buys: 0..1
  land: -1..6

cards:
  - from: builder.csv

zones:
  supply: {seen_by: everyone, ordered: false, about: The cards for sale.}
  ashes: {seen_by: everyone, ordered: false, about: Burnt cards. They never come back.}
  deck:
    about: When it runs out, your discards are shuffled to make it again.
    per: player
    seen_by: nobody
    when_empty: |
      move discard to deck
      shuffle deck
  hand: {per: player, seen_by: owner, ordered: false}
  table: {per: player, seen_by: everyone, about: The cards that you have played this turn.}
  discard:
    about: What you have bought and played since your last shuffle.
    per: player
    seen_by: everyone
    ordered: false

variables:
  purse: {start: 0, resets: turn, shown: nobody, about: The coins that you have to spend this turn.}
  moves_left: {start: 1, resets: turn, about: The jobs that you may still play this turn.}
  buys_left: {start: 1, resets: turn, about: The cards that you may still buy this turn.}
  discount: {start: 0, resets: turn, shown: nobody, about: What Ferries take off every price this turn.}
  turns_had: {per: player, start: 0, shown: nobody}
  empty_piles: {start: 0, about: The kinds of card that are sold out. Three end the game.}

define:
  price(card): max(0, card.cost - discount)
  holdings(p): p.deck + p.hand + p.table + p.discard
  estate(p): sum(c.land for c in holdings(p))
  # The coins in an average hand of five, in tenths.
  income: 50 * sum(c.coins for c in holdings(me)) // max(5, holdings(me).size)
  gain(card):
    about: Put the card with your discards.
    do: |
      if card is not none:
        move card to discard
        if not any(c.name == card.name for c in supply):
          empty_piles += 1
  unfenced(victim): |
    return offer(defence, [victim]) is none
  work(card):
    about: Take the draws, moves, buys and coins that the card shows, and do what it says.
    do: |
      deal card.draws from deck to hand
      moves_left += card.moves
      buys_left += card.buys
      purse += card.coins

abilities:
  money: {about: Gives its coins when you go to market.}
  job: {about: "Costs a move to play, and gives the draws, moves, buys and coins that it shows."}
  fence:
    about: Show this from your hand to ignore an attack.
    label: Show a Fence
    during: defence
    in: hand
    do: reveal this
  bonfire:
    about: Burn up to four cards from your hand.
    after: work(this)
    do: |
      choose 0..4 junk from hand asking "Burn up to four cards from your hand."
      move junk to ashes
  rustle:
    about: Attack. The others discard down to three cards.
    after: work(this)
    do: |
      for victim in opponents:
        if unfenced(victim):
          as victim:
            choose max(0, hand.size - 3) lost from hand asking "Rustlers! Discard down to three cards."
            move lost to discard
  crows:
    about: Attack. The others each gain a Blight.
    after: work(this)
    do: |
      for victim in opponents:
        if unfenced(victim):
          as victim:
            gain(first(c for c in supply if c == "Blight"))
  barter:
    about: Burn a card from your hand, and gain one that costs up to 2 more.
    after: work(this)
    do: |
      choose old from hand asking "Burn a card, to gain one that costs up to 2 more."
      if old is not none:
        move old to ashes
        choose new from supply if price(new) <= price(old) + 2 asking "Gain a card that costs up to {price(old) + 2}."
        gain(new)
  foreman:
    about: You may do a job from your hand twice.
    after: work(this)
    do: |
      may choose task from hand if task has job asking "Which job will you do twice?"
      if task is not none:
        move task to table
        work(task)
        work(task)
  ferry:
    about: Cards cost 1 less this turn.
    after: work(this)
    do: discount += 1

show:
  coins:
    about: What you have to spend this turn, with the money in your hand.
    per: player
    is: purse + (sum(c.coins for c in hand if c has money) if phase == working else 0)
    when: me == active
  land: {per: player, is: estate(me), seen_by: everyone, about: The land on all your cards. The most wins.}
  cost: {per: card, is: price(card), in: supply}

phases:
  setup:
    do: |
      for p in players:
        shuffle p.deck
        deal 5 from p.deck to p.hand
    next: working

  working:
    about: Play jobs while you have moves, then go to market.
    actions:
      play:
        about: Spend a move to do a job from your hand.
        choose:
          card:
            from: c for c in hand if c has job
            why_not:
              - {if: card not in hand, say: "Play a job from your hand, or go to market to buy."}
              - {if: card has money, say: Your money is played for you when you go to market.}
              - "{card} is not a job. It counts at the end of the game."
        when: {is: moves_left > 0, why_not: You have no moves left. Go to market.}
        do: |
          moves_left -= 1
          move card to table
          work(card)
      market:
        about: Stop working, and put all the money in your hand on the table.
        label: Go to market
        do: |
          let cash = c for c in hand if c has money
          move cash to table
          purse += sum(c.coins for c in cash)
          goto buying

  buying:
    about: Spend your coins, on one card for each buy.
    actions:
      buy:
        about: Pay for a card of the supply, and put it with your discards.
        choose:
          card: supply
        when: {is: price(card) <= purse, why_not: "{card} costs {price(card)}, and you have {purse}."}
        do: |
          purse -= price(card)
          buys_left -= 1
          gain(card)
      done:
        about: Buy no more.
        label: End your turn
        do: goto tidying
    next:
      - tidying if buys_left == 0

  tidying:
    about: Discard your hand and all that you played, and draw five cards.
    do: |
      move table + hand to discard
      deal 5 from deck to hand
      turns_had += 1
      pass turn
    next: working

win:
  - about: >
      The game ends after a turn that leaves no Valleys, or three piles of the supply empty. Add up the land on all
      your cards. The most wins.
    when: phase == tidying and ("Valley" not in supply or empty_piles >= 3 or turns == max_rounds * seats)
    highest: [estate(me), -turns_had]

payoff: estate(me) - max(estate(p) for p in others)

goal: 2 * estate(me) + income

invariants:
  - purse >= 0 and moves_left >= 0 and buys_left >= 0
  - all(p.table is empty for p in active.others)

examples:
  - name: Each player starts with seven Pennies and three Plots
    players: 3
    steps:
      - expect: all(p.hand.size == 5 and p.deck.size == 5 and estate(p) == 3 for p in players)

  - name: A job costs a move, and a Hamlet gives two
    given: {phase: working, P1.deck: [Penny, Penny, Penny, Plot], P1.hand: [Hamlet, Mill, Fence, Fence]}
    steps:
      - move: [play Hamlet, play Mill, play Fence]
      - moves: [market]
      - move: market
      - expect: purse == 3

  - name: Discards are shuffled in the middle of a draw, but not the cards on the table
    given: {phase: working, P1.deck: [Crown], P1.discard: [Plot], P1.hand: [Mill]}
    steps:
      - move: play Mill
      - expect: [P1.hand.size == 2, P1.table.size == 1, P1.deck is empty]

  - name: A Fence is shown and kept, and guards only its owner
    players: 3
    given: {phase: working, P1.hand: [Rustlers], P2.hand: [Fence, Penny, Penny, Plot], P3.hand: [Penny, Penny, Crown, Plot, Plot]}
    steps:
      - move: play Rustlers
      - asked: P2
      - move: fence
      - asked: P3
      - illegal: choose none
      - move: [choose Plot, choose Plot]
      - expect: [P2.hand.size == 4, P3.hand.size == 3, purse == 2]
      - asked: P1

  - name: The last Blight goes to the nearest player on the left, and empties its pile
    players: 3
    given: {phase: working, active: P2, supply: [Blight, Valley], P2.hand: [Crows]}
    steps:
      - move: play Crows
      - expect: [P3.discard.size == 1, P1.discard is empty, empty_piles == 1]

  - name: A job done twice attacks twice, and each attack must be fenced
    given: {phase: working, P1.hand: [Foreman, Crows], P2.hand: [Fence]}
    steps:
      - move: [play Foreman, choose Crows, fence, pass]
      - expect: [P1.hand.size == 4, P2.discard.size == 1]

  - name: A Foreman on a Foreman does two jobs twice each
    given: {phase: working, P1.hand: [Foreman, Foreman, Ferry, Fair]}
    steps:
      - move: [play Foreman, choose Foreman, choose Ferry, choose Fair]
      - expect: [discount == 2, purse == 4, buys_left == 5, moves_left == 2]

  - name: A Bonfire burns as few cards as you like
    given: {phase: working, P1.hand: [Bonfire, Plot, Plot, Penny]}
    steps:
      - move: [play Bonfire, choose Plot, choose Plot, choose none]
      - expect: [ashes.size == 2, P1.hand.size == 1]

  - name: A Ferry lowers both prices in a Barter, but never below nothing
    given: {phase: working, moves_left: 2, supply: [Shilling, Mill, Valley], P1.hand: [Ferry, Barter, Penny]}
    steps:
      - move: [play Ferry, play Barter, choose Penny]
      - moves: [choose Shilling]

  - name: Buying the last Valley ends the game, but only when the turn is over
    given: {phase: buying, purse: 10, buys_left: 2, supply: [Valley, Plot, Plot]}
    steps:
      - move: [buy Valley, buy Plot]
      - winners: [P1]

  - name: A third empty pile ends the game, and a tie goes to the player with fewer turns
    given: {phase: buying, purse: 4, empty_piles: 2, supply: [Valley, Mill]}
    steps:
      - move: buy Mill
      - winners: [P2]
