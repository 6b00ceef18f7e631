"""Rulesets that are big in one way each, by a size `n`."""

import textwrap


def game(do="", when="true", players=2, cards="[{name: A, copies: 9}]", **more):
    """Over in three moves. `more` goes at the end of the sections that it names."""
    effect = textwrap.indent(f"{do}\nrounds += 1\npass turn".strip(), " " * 8)
    sections = {
        "cards": cards,
        "zones": "deck: {seen_by: everyone}",
        "variables": "rounds: 0\nn: 0",
        "phases": f"play:\n  actions:\n    go:\n      when: {when}\n      do: |\n{effect}",
        "win": "- when: rounds >= 3",
    }
    text = f"format: 1\nplayers: {players}\n"
    for key in dict.fromkeys([*sections, *more]):
        if body := "\n".join(part for part in (sections.get(key), more.get(key)) if part):
            text += f"{key}:\n{textwrap.indent(body, '  ')}\n"
    return text


def lines(pattern, n):
    """`pattern` for each `#` from 1 to n. `@` is the number before."""
    return "".join(pattern.replace("#", str(i)).replace("@", str(i - 1)) + "\n" for i in range(1, n + 1))


def nested(header, n, inner="n += 1"):
    return "".join(" " * i + header.replace("#", str(i)) + "\n" for i in range(n)) + " " * n + inner


def cards(n):
    return game(
        "shuffle deck\ndeal 5 from deck to each hand\nchoose c from hand\nmove c to deck",
        cards='[{name: "c{rank}", rank: all}]',
        attributes=f"rank: 1..{n}",
        zones="hand: {per: player, seen_by: owner, ordered: false}",
    )


def zones(n):
    return game("move deck.top to z1", zones=lines("z#: {seen_by: nobody, top_seen_by: everyone}", n - 1))


def cards_and_zones(n, piles):
    return game(
        "shuffle deck\nfor pile in row:\n  deal 2 from deck to pile",
        cards='[{name: "c{rank}", rank: all}]',
        attributes=f"rank: 1..{n}",
        zones=f"row: {{piles: {piles - 1}, seen_by: nobody}}",
    )


def players(n):
    hand = "hand: {per: player, seen_by: owner, ordered: false}"
    return game("deal 1 from deck to each hand\neliminate me.previous", players=n, zones=hand)


def moves(n):
    return game().replace("when: true", f"choose: {{x: 1..{n}}}")


def phases(n):
    chain = lines("p@: {do: n += 1, next: p#}", n - 1) + f"p{n - 1}: {{next: play}}"
    return game("if rounds == 1: goto p0", phases=chain)


def phases_with_actions(n):
    chain = lines("p@: {actions: {a#: {when: n >= 0, do: n += 1}}, next: [p# if n < 5, play]}", n - 1)
    return game("if rounds == 1: goto p0", phases=chain + f"p{n - 1}: {{next: play}}")


def elifs(n):
    return game("if n == 0: n = 1\n" + lines("elif n == #: n = @", n - 1))


def elifs_that_pause(n):
    return game("if n == 0: n = 1\n" + lines("elif n == #: choose n from 1..#", n - 1))


def elifs_in_a_function(n):
    body = "if x == 0: return 1\n" + lines("elif x == #: return @", n - 1) + "return 0"
    return game("n = f(n)", define="f(x): |\n" + textwrap.indent(body, "  "))


def terms(n):
    return game("n = " + " + ".join(["rounds"] * n), when=" or ".join(f"rounds == {i}" for i in range(n)))


def functions(n):
    return game(f"n = f{n - 1}(rounds)", define="f0(x): x\n" + lines("f#(x): f@(x) + 1", n - 1))


def doubling_functions(n):
    chain = lines("f#(x): f@(x) if x > 5 else f@(x + 0)", n - 1)
    return game(f"n = f{n - 1}(rounds)", define="f0(x): x\n" + chain)


def list_functions(n):
    chain = lines("f#: c for c in f@ if c.owner is none", n - 1)
    return game(f"n = f{n - 1}.size", define="f0: deck\n" + chain)


def procedures(n):
    chain = lines("p#(): |\n  n += 1\n  p@()", n - 1)
    return game(f"p{n - 1}()", define="p0(): choose n from 1..2\n" + chain)


def doubling_procedures(n):
    chain = lines("p#(): |\n  if n > 5: p@()\n  else: p@()", n - 1)
    return game(f"p{n - 1}()", define="p0(): n += 1\n" + chain)


def recursion(n):
    return game(f"n = down({n})", define="down(x): 0 if x <= 1 else down(x - 1) + 1")


def blocks(n):
    return game(nested("if rounds < 9#:", n))


def loops(n):
    return game(nested("for x# in [rounds]:", n, "choose n from 1..2"))


def brackets(n):
    return game("n = " + "abs(" * (n - 2) + "n" + ")" * (n - 2))


def conditionals(n):
    return game("n = " + "".join(f"{i} if n == {i} else " for i in range(n - 4)) + "0")


def queries(n):
    inner = "rounds"
    for i in range(n):
        inner = f"max(x{i} for x{i} in [{inner}])"
    return game(f"n = {inner}")


def clauses(n):
    return game(
        "n = count(x0 " + " ".join(f"for x{i} in [n] + [rounds] if x{i} == n + 9" for i in range(n)) + ")"
    )


def statements(n):
    return game("n = n + 1\n" * n)


def variables(n):
    return game(lines("deck.top.v# += n", n), variables=lines("v#: {per: card}", n))


def abilities(n):
    return game(
        "move deck.top to pile",
        cards=lines("- {name: c#, abilities: [zap(#), act(#)]}", n),
        zones="pile: {seen_by: everyone}",
        abilities="zap(k): {after: this enters pile, do: n += k}\n"
        "act(k): {during: play, in: pile, when: n < k, do: n += k}",
    )


def no_cards():
    return game(cards="")


def no_zones():
    return game(cards="").replace("zones:\n  deck: {seen_by: everyone}\n", "")


def no_actions():
    return "format: 1\nplayers: 2\nphases: {only: {}}\nwin: [{when: true}]\n"
