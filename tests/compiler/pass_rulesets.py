"""Random rulesets made of the shapes that the optimising passes look for, and of their near misses."""

GAME = """\
format: 1
players: {players}
attributes: {{n: 0..5, hue: [red, blue, green], edge: [2, 3, 9]}}
cards:
  - {{name: "{{hue}}{{n}}", n: 1..4, hue: all, edge: 3, copies: {copies}}}
  - {{name: "A{{n}}", n: 0..1, hue: red, edge: 9, copies: {copies}, abilities: [boost, ping(1), ping(2)]}}
  - {{name: "B{{n}}", n: 4..5, hue: blue, edge: 2, copies: {copies},
     abilities: [ping(2), ping(3), use(1), wave(2)]}}
  - {{name: Odd, n: 5, {odd}copies: {copies}, abilities: [ping(4), use(2), wave(3)]}}
zones:
  deck: {{seen_by: nobody, when_empty: "move pile to deck; shuffle deck"}}
  pile: {{seen_by: everyone}}
  shop: {{seen_by: everyone, ordered: false}}
  row: {{piles: 3, seen_by: everyone}}
  hand: {{per: player, seen_by: owner, ordered: false}}
  field: {{per: player, seen_by: everyone, ordered: {ordered}}}
variables:
  x: 2
  y: 0
  wanted: {{type: hue, start: red}}
  unset: {{type: hue}}
{marks}define:
  plain(c): {plain}
  twice(c): plain(c) + plain(c) - x
  load: sum(plain(c) for c in pile)
  power: x
  reach: hand + row.tops + pile.top
  open: (p for p in row if p is not empty) + first(p for p in row if p is empty)
  early(c): |
    if pile is empty:
      return c.n > 1
    elif {inner}:
      return true
    return {last}
  likes(c, k): {likes}
  liked: c for c in hand if {liked}
abilities:
  boost: {{in: field, modifies: power, to: value + 1}}
  ping(k): {{after: this enters pile, do: y = (y * 3 + k) % 1000}}
  use(k): {{during: play, in: field, when: y % 5 == k, do: y += k}}
  wave(k): {{during: play, in: field, when: y % 4 == k, do: x = k}}
actions:
  tidy:
    during: play
    do: |
      move {swept} to {heap}
      deal 5 - hand.size from deck to hand
      deal 4 - shop.size from deck to shop
      pass turn
{actions}phases:
  setup:
    do: |
      shuffle deck
      deal 5 from deck to each hand
      deal 4 from deck to shop
      deal 1 from deck to pile
    next: play
  play: {{}}
win: [{{when: turns > 12}}]
invariants: ['({figure}) > -99999']
"""


class PassRulesets:
    def __init__(self, rng):
        self.rng, self.pick = rng, rng.choice
        self.is_risky = rng.random() < 0.3  # it may fault
        self.has_marks = rng.random() < 0.4

    def ruleset(self):
        pick = self.pick
        return GAME.format(
            players=pick([2, 3]),
            copies=pick([1, 1, 2, 3]),
            odd=pick(["", "hue: green, "]) if self.is_risky else "hue: green, edge: 2, ",
            ordered=pick(["true", "false"]),
            marks="  mark: {per: card, start: 0}\n" * self.has_marks,
            plain=pick(
                ["c.n", "min(c.n, 3)", "5 if c.hue == red else c.n // 2", 'c.n * (2 if c == "Odd" else 1)']
            ),
            inner=self.test("c", 1, calls=False),
            last=self.test("c", 1, calls=False),
            likes=f"c.n >= k or {self.test('c', 1, calls=False)}",
            liked=self.test("c", 1),
            swept=pick(["hand", "field", "shop", "row.cards", "hand + field"]),
            heap=pick(["pile", "pile", "shop", "me.next.hand"]),
            actions="".join(map(self.action, range(4))),
            figure=self.figure(),
        )

    def number(self):
        """One that reads no card. Some cost steps, some apply a modifier, and some can fault."""
        safe = ["x", "2", "y % 7 - 1", "pile.size", "load % 6", "power", "hand.size + 1"]
        return self.pick(safe + ["pile.top.n", "6 // (y % 9)", "pile.top.edge"] * self.is_risky)

    def test(self, card, depth, calls=True):
        pick, sign = self.pick, self.pick(["==", "!=", "<", "<=", ">", ">="])
        if depth and self.rng.random() < 0.6:
            a, b, c = (self.test(card, depth - 1, calls) for _ in range(3))
            return pick([f"({a} and {b})", f"({a} or {b})", f"(not {a})", f"({a} if {b} else {c})"])
        tests = [
            f"{card}.n {sign} {self.number()}",
            f"{self.number()} {sign} plain({card})",
            f"{card}.edge {sign} {self.number()}",
            f"{card}.hue == {pick(['wanted', 'unset', 'red'])}",
            f"(wanted if {card}.n == 2 else {card}.hue) != {pick(['wanted', 'blue'])}",
            f"(pile is not empty and {card}.hue == pile.top.hue)",
            f"{card} has boost",
            f"{card}.n in [1, 4]",
            f"x {sign} {self.number()}",
            pick([f"{card}.face_up", f"{card} in hand", f"twice({card}) > 2"]),
        ]
        return pick(tests + [f"early({card})", f"likes({card}, {self.number()})"] * calls)

    def figure(self):
        zone, test = (
            self.pick(["hand", "shop", "field", "me.next.hand", "reach", "row.cards"]),
            self.test("c", 2),
        )
        other = self.test("c", 1)
        return self.pick(
            [
                f"count(c for c in {zone} if {test})",
                f"1 if any({other} for c in {zone} if {test}) else 0",
                f"1 if all({test} for c in {zone}) else 0",
                f"1 if (c for c in {zone} if {test}) is empty else 0",
                f"1 if first(c for c in {zone} if {test}) in shop + hand else 0",
                f"sum(plain(c) for c in {zone} if {test})",
                f"distinct(c.hue for c in {zone} if {test}).size",
                f'1 if "Odd" in {zone} else 0',
                "count(liked) + (7 if liked is empty else 0)",
            ]
        )

    def action(self, number):
        pick = self.pick
        source = pick(
            ["hand", "hand", "shop", "liked", "reach", "field", f"c for c in reach if {self.test('c', 1)}"]
        )
        choose, conditions, target = (
            f"card: '{source}'",
            [],
            pick(["pile", "field", "field face up", "shop", "hand"]),
        )
        if self.rng.random() < 0.4:
            choose, target = f"{choose}, p: {pick(['open', 'row'])}", "p"
            fits = [
                "card.n == p.size + 1",
                "card.n > 2 if p is empty else card.hue == p.top.hue",
                "early(card)",
            ]
            conditions.append(pick(fits + ["card.edge > p.top.n"] * self.is_risky))
        conditions += [self.test("card", 2) for _ in range(pick([0, 1, 1, 2]))]
        ranks = [
            f"1 if {self.test('card', 1)} else 0",
            "card.n // 5",
            "0",
            *["card.edge // 9"] * self.is_risky,
        ]
        steps = [
            pick([f"tell {self.test('c', 2)} for c in hand", f"y = (y * 7 + ({self.figure()})) % 1000"]),
            f"move card to {target}",
            pick(["x = card.n", "wanted = card.hue", "flip card", "flip first(hand)", "shuffle shop"]),
            *["for c in first(hand) + first(shop): c.mark = y % 2"] * self.has_marks,
        ]
        return (
            f"  act{number}:\n    during: play\n    choose: {{{choose}}}\n"
            + (f"    when: [{', '.join(map(repr, conditions))}]\n" if conditions else "")
            + (f"    priority: {pick(ranks)}\n" if self.rng.random() < 0.4 else "")
            + "    do: |\n"
            + "".join(f"      {step}\n" for step in steps)
        )
