"""Writes well-typed expressions, each with its meaning in plain Python.

A type is a word, with a `*` for each level of list. `card?` and `zone?` may be none; `card` and `zone` are
not, and a `stack` is an ordered zone. The meanings share no code with rulesrun.
"""

import operator
import re
from collections.abc import Callable
from itertools import combinations, count
from typing import NamedTuple

ITEMS = ("number", "card", "player", "suit", "zone", "truth", "number*", "card*")
LARGEST = 2**31 - 1


class Written(NamedTuple):
    text: str
    meaning: Callable  # of a dict that holds the table, `me` and the locals


class Form(NamedTuple):
    """In `template`, each <type> is a hole. `X` stands for any one of `over`."""

    result: str
    template: str
    meaning: Callable  # of that dict and the holes' values
    over: tuple = ("",)
    peeks: bool = False  # its value may depend on a face, or on the order of a sorted hand


def whole(number):
    if abs(number) > LARGEST:
        raise OverflowError
    return number


def without(items, unwanted):
    rest = list(items)
    for item in unwanted:
        if item in rest:
            rest.remove(item)
    return rest


def subsets(items, fewest, most):
    return [list(each) for size in range(fewest, most + 1) for each in combinations(items, size)]


def groups(cards, key, fewest, most):
    keys = sorted(set(map(key, cards)))
    return [each for one in keys for each in subsets([c for c in cards if key(c) == one], fewest, most)]


def runs(cards, fewest, most):
    def is_run(each):
        return [card.rank for card in each] == list(range(each[0].rank, each[0].rank + len(each)))

    found = filter(is_run, subsets(sorted(cards, key=lambda card: card.rank), fewest, most))
    return sorted(found, key=lambda each: each[0].rank)


def others(at, seat):
    seats = [(seat + step) % at["seats"] for step in range(1, at["seats"])]
    return [each for each in seats if each not in at["out"]]


def owner(card):
    return int(card.zone[1]) - 1 if "." in card.zone else None


def power(at, card):
    """The define `power`, after the ruleset's modifier and then one for each aura on a field."""
    auras = [each for seat in range(at["seats"]) for each in at[f"P{seat + 1}.field"] if each.name == "Aura"]
    return card.rank * (2 if card.suit == "D" else 1) + sum(owner(each) == owner(card) for each in auras)


def climb(numbers, limit):
    total = 0
    for number in numbers:
        if number > limit:
            break
        total += number if number % 2 else -1
    return total


def plain(function):
    return lambda at, *values: function(*values)


DEFINES = """\
power(card): card.rank
triangle(k): 0 if k < 1 else k + triangle(k - 1)
twice(xs): xs + xs
above(cards, k): c for c in cards if c.rank > k
mine: field + hand
climb(xs, limit): |
  let total = 0
  for x in xs:
    if x > limit:
      break
    elif x % 2 == 1:
      total += x
    else:
      total -= 1
  return total
halves(k): |
  let found = [k]
  while k > 1:
    k = k // 2
    found = found + [k]
  return found
holding(p): |
  as p:
    return hand.size + points
"""

ORDERED = ("number", "suit", "number*")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}

# The forms with no hole of their own type come first, so that a failure shrinks toward them.
FORMS = [
    *(Form("number", str(k), lambda at, k=k: k) for k in (1, 0, 2, 3)),
    *(Form("number", name, operator.itemgetter(name)) for name in ("n", "seats", "turns")),
    Form("number", "points", lambda at: at[f"P{at['me'] + 1}.points"]),
    Form("number", "<player>.points", lambda at, p: at[f"P{p + 1}.points"]),
    Form("number", "<player>.seat", lambda at, p: p + 1),
    Form("number", "<player>.team", lambda at, p: p % at["sides"] + 1),
    Form("number", "<card>.rank", lambda at, card: card.rank, peeks=True),
    Form("number", "<card>.wear", lambda at, card: card.wear, peeks=True),
    Form("number", "power(<card>)", power, peeks=True),
    Form("number", "<X*>.size", plain(len), ITEMS),
    Form("number", "count(<X*>)", plain(len), ("card", "number", "card*")),
    Form("number", "<zone>.size", lambda at, zone: len(at[zone])),
    Form("number", "sum(<number*>)", lambda at, xs: whole(sum(xs))),
    *(
        Form("number", f"(<number> {s} <number>)", lambda at, a, b, f=f: whole(f(a, b)))
        for s, f in SUMS.items()
    ),
    Form("number", "(<number> // (2 * <number> - 3))", lambda at, a, b: a // whole(whole(2 * b) - 3)),
    Form("number", "(<number> % (2 * <number> - 3))", lambda at, a, b: a % whole(whole(2 * b) - 3)),
    Form("number", "(-<number>)", plain(operator.neg)),
    Form("number", "abs(<number>)", plain(abs)),
    Form("number", "min(<number>, <number>)", plain(min)),
    Form("number", "max(<number*> + [<number>])", lambda at, xs, x: max([*xs, x])),
    Form("number", "triangle(<number> % 6)", lambda at, k: sum(range(k % 6 + 1))),
    Form("number", "climb(<number*>, <number>)", plain(climb)),
    Form("number", "holding(<player>)", lambda at, p: len(at[f"P{p + 1}.hand"]) + at[f"P{p + 1}.points"]),
    Form("truth", "true", lambda at: True),
    Form("truth", "flag", lambda at: at["flag"]),
    Form("truth", "(not <truth>)", plain(operator.not_)),
    Form("truth", "(<truth> and <truth>)", plain(operator.and_)),
    Form("truth", "(<truth> or <truth> or <truth>)", lambda at, *truths: any(truths)),
    *(Form("truth", f"(<X> {s} <X>)", plain(f), ORDERED) for s, f in COMPARISONS.items()),
    Form("truth", "(<X> == <X>)", plain(operator.eq), ("number", "player", "truth", "suit", "number*")),
    Form("truth", "(<X> != <X>)", plain(operator.ne), ("card?", "card*", "card**"), peeks=True),
    Form("truth", "(<X> in <X*>)", lambda at, x, xs: x in xs, ("number", "player", "suit", "zone")),
    Form("truth", "(<X> not in <X*>)", lambda at, x, xs: x not in xs, ("card", "number*"), peeks=True),
    Form("truth", "(<card?> in <zone>)", lambda at, card, zone: card in at[zone], peeks=True),
    Form("truth", "(<X*> is empty)", plain(operator.not_), ITEMS),
    Form("truth", "(<zone?> is not empty)", lambda at, zone: bool(zone and at[zone]), peeks=True),
    Form("truth", "(<card?> is none)", lambda at, card: card is None),
    Form("truth", "(<card?> == '2C')", lambda at, card: card is not None and card.name == "2C", peeks=True),
    Form("truth", "(<card> has aura)", lambda at, card: card.name == "Aura", peeks=True),
    Form("truth", "(<card>.owner == <player>)", lambda at, card, p: owner(card) == p, peeks=True),
    Form("truth", "<card>.face_up", lambda at, card: card.face_up, peeks=True),
    Form("truth", "any(<truth*>)", plain(any)),
    Form("truth", "all(<truth*>)", plain(all)),
    *(Form("suit", name, lambda at, name=name: name) for name in "CD"),
    Form("suit", "<card>.suit", lambda at, card: card.suit, peeks=True),
    *(Form("player", name, operator.itemgetter(name)) for name in ("me", "active")),
    Form("player", "P2", lambda at: 1),
    Form("player", "<player>.next", lambda at, p: [*others(at, p), p][0]),
    Form("player", "<player>.previous", lambda at, p: [p, *others(at, p)][-1]),
    *(Form("zone", name, lambda at, name=name: name) for name in ("pile", "deck", "stock", "bag")),
    *(Form("zone", name, lambda at, name=name: f"P{at['me'] + 1}.{name}") for name in ("hand", "field")),
    Form("zone", "<player>.hand", lambda at, p: f"P{p + 1}.hand"),
    Form("zone", "<player>.field", lambda at, p: f"P{p + 1}.field"),
    Form("zone", "row[<number> % 2 + 1]", lambda at, k: f"row[{k % 2 + 1}]"),
    Form("zone", "<card>.zone", lambda at, card: card.zone, peeks=True),
    *(Form("stack", name, lambda at, name=name: name) for name in ("pile", "deck", "stock")),
    Form("stack", "<player>.field", lambda at, p: f"P{p + 1}.field"),
    Form("stack", "row[2]", lambda at: "row[2]"),
    Form("zone?", "first(<zone*>)", lambda at, zones: [*zones, None][0]),
    Form("card?", "deck.top", lambda at: [None, *at["deck"]][-1]),
    Form("card?", "pile.bottom", lambda at: [*at["pile"], None][0]),
    Form("card?", "marked", lambda at: None, peeks=True),
    Form("card?", "<player>.field.top", lambda at, p: [None, *at[f"P{p + 1}.field"]][-1]),
    Form("card?", "first(<card*>)", lambda at, cards: [*cards, None][0], peeks=True),
    Form("card?", "<card>", lambda at, card: card),
    Form("number*", "rank", lambda at: [1, 2, 3, 4]),
    Form("number*", "((<number> % 3)..(<number> % 5))", lambda at, a, b: list(range(a % 3, b % 5 + 1))),
    Form(
        "number*",
        "halves(<number> % 9)",
        lambda at, k: [k % 9 >> i for i in range((k % 9).bit_length() or 1)],
    ),
    Form("truth*", "[false, true]", lambda at: [False, True]),
    Form("suit*", "suit", lambda at: ["C", "D"]),
    Form("player*", "everyone", lambda at: list(range(at["seats"]))),
    Form("player*", "players", lambda at: [p for p in range(at["seats"]) if p not in at["out"]]),
    Form("player*", "others", lambda at: others(at, at["me"])),
    Form("player*", "<player>.others", others),
    Form(
        "player*", "opponents", lambda at: [p for p in others(at, at["me"]) if (p - at["me"]) % at["sides"]]
    ),
    Form("zone*", "row", lambda at: ["row[1]", "row[2]"]),
    Form("card*", "mine", lambda at: at[f"P{at['me'] + 1}.field"] + at[f"P{at['me'] + 1}.hand"]),
    Form("card*", "row.cards", lambda at: at["row[1]"] + at["row[2]"]),
    Form("card*", "row.tops", lambda at: at["row[1]"][-1:] + at["row[2]"][-1:]),
    *[Form("card*", "(each for each in <zone>)", lambda at, zone: at[zone])] * 2,
    *[Form("card*", "(<zone> + <card?>)", lambda at, zone, card: at[zone] + [card] * bool(card))] * 2,
    Form("card*", "top(<number>, deck)", lambda at, k: at["deck"][-k:] if k > 0 else []),
    Form("card*", "above(<card*>, <number>)", lambda at, xs, k: [c for c in xs if c.rank > k], peeks=True),
    Form("card**", "subsets(<zone>, 2)", lambda at, zone: subsets(at[zone], 2, 2)),
    Form("card**", "subsets(hand, 0..1)", lambda at: subsets(at[f"P{at['me'] + 1}.hand"], 0, 1)),
    Form(
        "X**", "subsets(top(4, <X*>), 1..2)", lambda at, xs: subsets(xs[-4:], 1, 2), ("card", "number"), True
    ),
    Form(
        "card**",
        "groups(<zone>, rank, 1..2)",
        lambda at, z: groups(at[z], lambda c: c.rank, 1, 2),
        peeks=True,
    ),
    Form("card**", "groups(<card*>, suit, 2)", lambda at, xs: groups(xs, lambda c: c.suit, 2, 2), peeks=True),
    Form("card**", "runs(<card*>, rank, 2..3)", lambda at, xs: runs(xs, 2, 3), peeks=True),
    Form("number**", "[rank]", lambda at: [[1, 2, 3, 4]]),
    Form("X*", "[<X>, <X>]", lambda at, *xs: list(xs), ITEMS),
    Form("X*", "(<X*> + <X*>)", plain(operator.add), ITEMS),
    Form("X*", "twice(<X*>)", lambda at, xs: xs + xs, ("number", "card", "player")),
    Form("X*", "(<X*> - <X*>)", plain(without), ITEMS, peeks=True),
    Form(
        "X*", "distinct(<X*>)", lambda at, xs: [x for i, x in enumerate(xs) if x not in xs[:i]], ITEMS, True
    ),
    Form("X*", "top(<number>, <X*>)", lambda at, k, xs: xs[-k:] if k > 0 else [], ITEMS, peeks=True),
    Form("X", "(<X*> + [<X>, <X>])[2]", lambda at, xs, a, b: [*xs, a, b][1], ITEMS, peeks=True),
    Form("X", "([<X>] + <X*>).top", lambda at, x, xs: [x, *xs][-1], ITEMS, peeks=True),
    Form("X", "(<X> if <truth> else <X>)", lambda at, a, c, b: a if c else b, (*ITEMS, "card?", "player*")),
]
_HOLE = re.compile(r"<([a-zX?*]+)>")


def _by_result(forms):
    table = {}
    for form in forms:
        for item in form.over:
            # A form for many types is drawn as often as any other, and holds its variants.
            variant = form._replace(template=form.template.replace("X", item))
            table.setdefault(form.result.replace("X", item), {}).setdefault(form, []).append(variant)
    return {result: list(variants.values()) for result, variants in table.items()}


_FORMS = _by_result(FORMS)


class Expressions:
    """`below(n)` makes every choice. If `discreet`, no value depends on a card's face."""

    def __init__(self, below, discreet=False):
        self.below = below
        self.discreet = discreet
        self.wrap = None  # rewrites a part that is outside every query, given its text and type
        self._numbers = count(1)

    def one_of(self, *choices):
        return choices[self.below(len(choices))]

    def sometimes(self, odds=3):
        return self.below(odds) == odds - 1

    def name(self):
        return f"x{next(self._numbers)}"

    def write(self, wanted, names, depth):
        """`names` gives the type of each local."""
        written = self._write(wanted, names, depth)
        return written._replace(text=self.wrap(written.text, wanted)) if self.wrap else written

    def _write(self, wanted, names, depth):
        named = [name for name, held in names.items() if held == wanted]
        if named and (self.below(2) == 0 or (wanted == "card" and depth < 1)):
            name = self.one_of(*reversed(named))
            return Written(name, operator.itemgetter(name))
        if depth > 0 and wanted.endswith("*") and self.sometimes():
            return self.query(wanted[:-1], names, depth - 1)
        if depth > 0 and wanted in ("card?", "number*", "card*") and not self.discreet and self.sometimes(6):
            return self._best(wanted, names, depth - 1)
        forms = [
            fitting
            for variants in _FORMS.get(wanted, [])
            if (fitting := [each for each in variants if self._fits(each, names, depth)])
        ]
        if not forms:
            return self._write(wanted, names, depth + 1)
        form = self.one_of(*self.one_of(*forms))
        wrap, self.wrap = self.wrap, None if " for " in form.template else self.wrap
        holes = [self.write(held, names, depth - 1) for held in _HOLE.findall(form.template)]
        self.wrap = wrap
        texts = iter(hole.text for hole in holes)
        return Written(
            _HOLE.sub(lambda hole: next(texts), form.template),
            lambda at: form.meaning(at, *(hole.meaning(at) for hole in holes)),
        )

    def _fits(self, form, names, depth):
        holes = _HOLE.findall(form.template)
        if (form.peeks and self.discreet) or ("card" in holes and "card" not in names.values()):
            return False
        return depth > 0 or set(holes) <= {"card"} or (depth == 0 and set(holes) <= {"zone", "player"})

    def query(self, result, names, depth, sorts=None):
        """Its meaning is its results, or if `sorts` is true, each result with its key."""
        clauses, wrap, self.wrap = [], self.wrap, None
        for index in range(1 + self.sometimes(4)):
            held = result if index == 0 and result == "card" else self.one_of(result, "card", *ITEMS)
            held = "number" if self.discreet and held.startswith("card") and result != held else held
            items, name = self.write(f"{held}*", names, depth), self.name()
            names = names | {name: held}
            clauses.append((name, items, self.write("truth", names, depth) if self.sometimes(2) else None))
        value = self.write(result, names, depth)
        keys = range(self.one_of(1, 2) if sorts or self.sometimes() else 0)
        keys = [self.write(self.one_of(*ORDERED), names, depth) for _ in keys]
        self.wrap = wrap

        def matches(at, rest):
            if not rest:
                yield value.meaning(at), [key.meaning(at) for key in keys]
                return
            name, items, condition = rest[0]
            for item in items.meaning(at):
                if condition is None or condition.meaning(at | {name: item}):
                    yield from matches(at | {name: item}, rest[1:])

        def meaning(at):
            found = list(matches(at, clauses))
            return found if sorts else [item for item, _ in sorted(found, key=operator.itemgetter(1))]

        text = "".join(f" for {x} in {xs.text}" + (f" if {c.text}" if c else "") for x, xs, c in clauses)
        text += " by " * bool(keys) + ", ".join(key.text for key in keys)
        return Written(f"({value.text}{text})", meaning)

    def _best(self, wanted, names, depth):
        query, fold = self.query(wanted.rstrip("?"), names, depth, sorts=True), self.one_of(min, max)
        nothing = ([] if wanted.endswith("*") else None, None)
        return Written(
            fold.__name__ + query.text,
            lambda at: fold(query.meaning(at), key=operator.itemgetter(1), default=nothing)[0],
        )
