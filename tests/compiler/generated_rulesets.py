"""Writes whole well-typed rulesets, with every kind of statement, action and trigger."""

import re
import textwrap

from compiler.generated_expressions import DEFINES, ITEMS, Expressions

_HOLE = re.compile(r"<([a-z?*]+)>")
_PICKED = ("card", "card", "card", "card*", *ITEMS)

STATEMENTS = [
    "n = <number> % 7",
    "<player>.points += <number> % 3",
    "flag = <truth>",
    "tally -= 1",
    "move <card?> to <zone>",
    "move <card> to <zone>",
    "move <card> to <zone> face up",
    "move <card*> to <zone>",
    "move <card*> to bottom of <stack>",
    "move <zone> to <zone>",
    "move <zone> to bottom of <stack> face up",
    "deal <number> % 3 from <zone> to <zone>",
    "deal 2 from stock to bottom of <stack>",
    "deal 1 from <zone> to <zone> face up",
    "deal 1 from <zone> to each hand",
    "shuffle <zone>",
    "shuffle row",
    "flip <card*>",
    "flip <card?>",
    "flip <zone> down",
    "reveal <card*>",
    "reveal <card> to <player*>",
    "reveal <zone> to <player>",
    "tell told.rank > <number> for told in <zone>",
    "tell told.suit == D for told in <card*>",
    "slip <card?> into <stack>",
    "pass turn",
    "pass turn to <player>",
    "reverse order",
    "eliminate <player>",
    "restore <player*>",
    'say "{<number>}, {<player*>} and {<card?>}"',
    'pause "Look"',
    'pause "{<number>} for {<player>}"',
    "record figure = <number>",
    "move <card*> to <stack> at <number> % 3 + 1",
    "move <card?> to board[<number> % 2 + 1, <number> % 2 + 1]",
    "move (board[1, 1].around.tops) to sky[D]",
    "n = regions(s for s in board if s is not empty).size + lines(board, 2).size",
    "<player>.gems[C if <truth> else D] += 1",
    "n = sum(gems) % 3",
    "roll cup",
    "roll <player>.cup",
    "turn cup over",
    "turn cup to <number> % 2 + 1",
    "reveal cup to <player*>",
    "tell told.rank > 2 for told in cup",
    "bid = <number> % 4",
    "reveal <player>.bid",
]
PEEKING_STATEMENTS = [
    "<card>.wear += 1",
    "marked = <card?>",
    "resolve <card>.effect",
    "n = <card>.prize % 5",
    "n = bid + sum(d.rank for d in cup)",
    "move random(<card*>) to <zone>",
    "flag = can(main.main0) and phase == side",
    "move first(groups(<card*>, name, 2)) to <zone>",
    # These may be at fault.
    "n = 6 // <number> + <number*>[<number> % 3 + 1]",
    "n = <card?>.rank * 999999999 % 5",
    "move deck.top to <zone?>",
]
EVENTS = [
    ("after: c enters pile", {"c": "card"}),
    ("after: c leaves p.hand", {"c": "card", "p": "player"}),
    ("after: c enters z", {"c": "card", "z": "zone"}),
    ("after: c enters row", {"c": "card"}),
    ("after: turn starts", {}),
    ("after: turn ends", {}),
    ("before: deed1(k)", {"k": "number"}),
    ("after: deed1(1)", {}),
    ("instead_of: deed1(k)", {"k": "number"}),
    ("whenever: fuel > 2 and tally < 0", {}),
]
CARD_EVENTS = [("after: this enters field", {}), ("after: this leaves z", {"z": "zone"})]

TABLE = """\
format: 1
name: Generated
players: {players}
attributes:
  rank: 1..4
  suit: [C, D]
  effect: effect
  prize: formula
cards:
  - {{name: "{{rank}}{{suit}}", rank: all, suit: all, copies: {copies}}}
  - {{name: Aura, rank: 2, suit: C, copies: 2, abilities: [aura{carried}], effect: n += 1 ; roll cup}}
  - {{name: Imp, rank: 4, suit: D, copies: {copies}, in: stock, abilities: [odd{carried}],
     prize: this.rank + n}}
  - {{name: Die, suit: C, sides: {{rank: 1..4}}, copies: 2, in: cup}}
zones:
  deck: {{seen_by: nobody}}
  stock:
    seen_by: nobody
    top_seen_by: {stock}
    when_empty: |
      move pile to stock
      shuffle stock
  pile: {{seen_by: everyone}}
  row: {{piles: 2, seen_by: {row}}}
  bag: {{seen_by: {bag}, ordered: false, group_by: suit}}
  hand: {{per: player, seen_by: {hand}, ordered: false}}
  field: {{per: player, seen_by: {field}}}
  cup: {{per: player, seen_by: {hand}}}
  board: {{grid: 2x2, seen_by: {row}}}
  sky: {{piles: suit, seen_by: everyone}}
variables:
  bid: {{per: player, start: 0, range: 0..3, seen_by: owner}}
  gems: {{per: player, for_each: suit, start: 0}}
  n: 2
  fuel: 0
  flag: {{start: false, resets: turn}}
  points: {{per: player, start: 1}}
  tally: {{per: {tally}, start: 0}}
  wear: {{per: card, start: 0}}
"""
SETUP = """\
shuffle deck
deal 2 from deck to each hand
deal 1 from deck to each field
deal 1 from deck to pile
deal 1 from deck to row[1]
deal 2 from deck to bag
"""
# Procedures that give back their argument. The second pauses first.
RELAYS = """\
relay(x): |
  fuel += 0
  return x
pause(x): |
  choose one from [1]
  return x
"""
MODIFIER = "doubled: {modifies: power(card), when: card.suit == D, to: value * 2}\n"
AURA = """\
odd: {about: A tag.}
aura: {in: field, modifies: power(card), when: card.owner == me, to: value + 1}
"""


def under(header, text):
    return f"{header}\n{textwrap.indent(text, '  ')}"


class Rulesets(Expressions):
    """Triggers and offers burn `fuel`, which each of a phase's actions tops up, so that chains end."""

    def __init__(self, below, discreet=False):
        super().__init__(below, discreet)
        self.players = self.one_of(2, 3, 4)
        self.sides = self.one_of(self.players, 1, 2 if self.players == 4 else self.players)
        self.deeds = 0  # how many procedures the code being written may call
        self.gives_number = False  # whether that code must return one

    def table(self, carried=""):
        text = TABLE.format(
            players=self.players,
            copies=self.one_of(2, 1 if self.players < 4 else 2),
            carried=carried,
            stock=self.one_of("nobody", "everyone"),
            row=self.one_of("everyone", "nobody"),
            bag=self.one_of("nobody", "everyone"),
            hand=self.one_of("owner", "owner", "others"),
            field=self.one_of("everyone", "owner", "nobody, top_seen_by: owner"),
            tally="player" if self.sides == self.players else "team",
        )
        text += "" if self.discreet else "  marked: {type: card}\n"
        return text + (f"teams: {self.sides}\n" if self.sides != self.players else "")

    def relayed(self, text, held):
        return f"{self.one_of('relay', 'relay', 'pause')}({text})" if self.sometimes(12) else text

    def acting(self, text, held):
        if held in ("number", "player") and self.sometimes(20):
            return f"random([{text}, {'1' if held == 'number' else 'P1'}])"
        if held == "number" and self.deeds and self.sometimes(20):
            return f"deed{self.one_of(*range(1, self.deeds + 1))}({text})"
        return text if held == "stack" else self.relayed(text, held)

    def text(self, wanted, names, acts=False):
        self.wrap = self.acting if acts else None
        return self.write(wanted, names, self.one_of(0, 1, 1, 2)).text

    def source(self, held, names, acts=False):
        """Something to go through or choose from."""
        return self.text("zone" if held == "card" and not self.sometimes() else f"{held}*", names, acts)

    def block(self, names, depth=2, in_loop=False):
        names = dict(names)
        return "".join(self.statement(names, depth, in_loop) for _ in range(1 + self.below(depth + 1)))

    def statement(self, names, depth, in_loop):
        kind = self.below(17 if depth else 12)
        if kind < 8:
            forms = STATEMENTS + PEEKING_STATEMENTS * (not self.discreet)
            form = self.one_of(*(each for each in forms if "<card>" not in each or "card" in names.values()))

            def fill(hole):
                pure = form.startswith(("say", "pause", "tell told.rank")) or "+=" in form[hole.end() :]
                return self.text(hole[1], names, not pure)

            return _HOLE.sub(fill, form) + "\n"
        if kind == 8:
            return self.let(names)
        if kind in (9, 10):
            return self.choose(names)
        if kind == 11:
            return self.jump(names, in_loop)
        if kind == 12:
            headers = [f"{word} {self.text('truth', names, True)}:" for word in ("if", "elif")] + ["else:"]
            return "".join(
                under(header, self.block(names, depth - 1, in_loop))
                for header in headers[: 1 + self.below(3)]
            )
        if kind == 13:
            return under(f"as {self.text('player', names, True)}:", self.block(names, depth - 1, in_loop))
        if kind == 16:
            labels = ['"This":', f'"That" if {self.text("truth", names)}:']
            answers = "".join(under(label, self.block(names, depth - 1, in_loop)) for label in labels)
            return under(f"{'may ' * self.sometimes()}choose one:", answers)
        name = self.name()
        if kind == 14:
            held = self.one_of(*(each for each in ITEMS if not (self.discreet and "card" in each)))
            header = f"for {name} in {self.source(held, names, True)}:"
            return under(header, self.block(names | {name: held}, depth - 1, True))
        header = f"while {name} < 2 and {self.text('truth', names, True)}:"
        return f"let {name} = 0\n" + under(header, f"{name} += 1\n" + self.block(names, depth - 1, True))

    def let(self, names):
        held = self.one_of("number", "truth", "player", "number*", "card*", "card**", "number**")
        value = self.text(held, names, True)
        old = [name for name, each in names.items() if each == held and name.startswith("let")]
        if old and self.sometimes(2):
            return f"{self.one_of(*old)} = {value}\n"
        name = f"let{self.name()}"
        names[name] = held
        return f"let {name} = {value}\n"

    def choose(self, names):
        held, name, several = self.one_of(*_PICKED), self.name(), self.sometimes()
        who = f"{self.text('player', names, True)} " if self.sometimes() else ""
        text = f"{who}{'may ' * self.sometimes()}choose {self.one_of('1..2 ', '0..2 ', '2 ') * several}{name}"
        filtered = not several and self.sometimes(4)
        text += f" from {self.source(held, names, not filtered)}"
        if filtered:
            text += f" if {self.text('truth', names | {name: held})}"
        names[name] = f"{held}*" if several else held if held in ("truth", "card*", "number*") else f"{held}?"
        moved = names[name] in ("card?", "card*") and not self.sometimes()
        return f"{text}\n" + (f"move {name} to {self.text('zone', names)}\n" if moved else "")

    def jump(self, names, in_loop):
        ways = [
            lambda: f"if fuel > 0:\n  fuel -= 1\n  offer(reply, {self.text('player*', names, True)})\n",
            lambda: "while fuel > 1 and offer(reply) is not none:\n  fuel -= 1\n",
            lambda: f"if {self.text('truth', names)}:\n  {'break' if in_loop else 'goto side'}\n",
            lambda: f"if {self.text('truth', names)}:\n  return{' 2' * self.gives_number}\n",
        ]
        if self.deeds:
            ways.append(lambda: f"deed{self.deeds}({self.text('number', names, True)})\n")
        if self.deeds == 2:
            ways += [lambda: f"chore({self.text('number*', names, True)})\n"] * 3
        return self.one_of(*ways)()

    def action(self, names, first, last=""):
        text, names = "", dict(names)
        for _ in range(self.one_of(1, 0, 2)):
            held, name = self.one_of(*_PICKED), self.name()
            text += f'{name}: "{self.source(held, names)}"\n'
            names[name] = held
        text = under("choose:", text) if text else ""
        conditions = "".join(f'- "{self.text("truth", names)}"\n' for _ in range(self.one_of(0, 0, 1, 2)))
        text += under("when:", conditions) if conditions else ""
        text += f'priority: "{self.text("number", names)} % 2"\n' if self.sometimes(5) else ""
        text += "secret: true\n" * self.sometimes(6)
        text += f'label: "Play {{{self.text("number", names)}}}"\n' if self.sometimes(4) else ""
        return text + under("do: |", first + self.block(names) + last)

    def trigger(self, events, names):
        event, bound = self.one_of(*events)
        names = names | bound
        self.gives_number = event.startswith("instead_of")
        body = "fuel -= 1\n" + self.block(names, 1) + "return 1\n" * self.gives_number
        self.gives_number = False
        if "c" in bound and not self.discreet:
            body = "n = was(c.wear)\n" + body
        condition = self.text("truth", names) if self.sometimes() else "true"
        return f'{event}\nwhen: "fuel > 0 and {condition}"\n' + under("do: |", body)

    def phase(self, name, other):
        text = self.one_of("", "", "together: everyone\n", "player: active.next\n", "interruptible: false\n")
        text += under("do: |", self.block({}, 1)) if self.sometimes(4) else ""
        actions = "rest: {priority: -1, do: pass turn}\n"
        for index in range(self.one_of(1, 2)):
            last = self.one_of("pass turn\n", "", f"goto {other}\n")
            actions += under(f"{name}{index}:", self.action({}, "fuel = 4\n", last))
        actions += 'ask: {when: n == 2, do: "n = 3 if offer(reply) is none else 4"}\n'
        text += under("actions:", actions)
        return under(f"{name}:", text + f'next:\n  - "{other} if {self.text("truth", {})}"\n')

    def figures(self):
        return (
            f'shared: "{self.text(self.one_of("number", "truth", "card?", "player*"), {})}"\n'
            f'own: {{per: player, is: "{self.text("number", {})}"}}\n'
            f'rank: {{per: card, is: "{self.text("number", {"card": "card"})}", in: [field, hand]}}\n'
        )

    def ruleset(self):
        defines, self.gives_number = DEFINES + RELAYS, True
        for self.deeds in range(2):
            again = f"if fuel > 2:\n  fuel -= 1\n  deed{self.deeds + 1}(k - 1)\n" * self.sometimes()
            body = f"fuel += 0\n{again}{self.block({'k': 'number'})}return k % 3\n"
            defines += under(f"deed{self.deeds + 1}(k): |", body)
        self.gives_number = False
        defines += under("chore(xs): |", f"fuel += 0\n{self.block({'xs': 'number*'})}")
        self.deeds = 2
        this = {"this": "card"}
        abilities, carried = AURA, ""
        if not self.sometimes(4):
            during = self.one_of(
                "main", "anytime", "reply", "[side, reply]", "[main, anytime]", "[main, side]"
            )
            granted = f"in: {self.one_of('hand', '[hand, field]', 'pile')}\nduring: {during}\n"
            abilities += under("zap:", granted + self.action(this, ""))
            carried += ", zap"
        if not self.discreet and self.sometimes(2):
            live = self.one_of("", "in: field\n")
            abilities += under("echo:", live + self.trigger(CARD_EVENTS + EVENTS, this))
            carried += ", echo"
        triggers = "".join(under(f"rule{i}:", self.trigger(EVENTS, {})) for i in range(self.below(3)))
        setup = under("setup:", under("do: |", SETUP) + "next: main\n")
        picks = self.one_of("highest: points", "lowest: [tally, hand.size]", "who: points > 2")
        return (
            self.table(carried)
            + under("show:", self.figures())
            + under("define:", defines)
            + under("abilities:", abilities)
            + under("actions:", under("answer:", "during: reply\n" + self.action({}, "")))
            + under("triggers:", MODIFIER + triggers)
            + under("phases:", setup + self.phase("main", "side") + self.phase("side", "main"))
            + f"win:\n  - when: turns > 20\n    {picks}\n"
            + self.one_of("", "payoff: points - tally\n")
        )
