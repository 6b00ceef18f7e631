"""Which names of actions are English verbs, and their forms. Any other name is quoted and never inflected."""

import re

_WORDS = """
accept accuse acquire activate add advance aim announce answer approve arrange ask attach attack banish bank
bargain barter begin bet bid block bluff borrow break bring build burn bury buy call cancel capture carry
cash cast catch challenge change charge check choose claim clear close collect concede consult continue
convert copy counter cover craft cut deal declare decline defend deliver demand deploy destroy dig discard
do dodge double doubt draft draw drop end enter equip exchange explore feed fight fill finish fire fish flee
flip fold follow free freeze gain gamble gather get give go grab guess harvest heal hide hint hire hit hold
insure invest join jump keep kill knock launch lay lead leave lend let lift load lock look lose make mark
match meld mine move name nominate offer open order pass pay peek perform pick pilfer pitch place plant play
point poison predict promote propose protect pull push put raid raise recruit redeal redouble redraw refill
refuse reject remove repair replace reroll rescue reserve resign respond rest retreat return reveal roll run
sacrifice sail salvage save say scoop score scout scrap search select sell send set shed shift shoot show
shuffle skip smuggle spend split stand start stay steal stick stop store storm strike summon surrender swap
sweep switch take tap tell throw toss trade trail trash travel try tuck turn twist upend upgrade use veto
visit vote wager wait walk win withdraw work yield
"""
_VERBS = frozenset(_WORDS.split())
_NO_VERB = re.compile(
    r"all|as|at|both|by|for|from|half|in|into|just|not|of|off|on|only|onto|over|to|under|up|with|\w+(ed|ing)"
)
_NEED_AN_OBJECT = re.compile(
    "add|do|end|get|give|go|keep|lay|make|name|order|pick|place|play|put|show|take|use"
)


def is_command(text: str) -> bool:
    """Whether it starts with a verb, as "lay off" does, or with a word that is used as one."""
    first, _, rest = text.lower().partition(" ")
    has_object = rest.partition(" ")[0] in ("the", "a", "an", "your", "their", "it", "this")
    return first.rstrip(",:") in _VERBS or (has_object and first.isalpha() and not _NO_VERB.fullmatch(first))


def is_whole(command: str) -> bool:
    """Whether it makes sense as it is. "Fold" does, and "take" does not."""
    return is_command(command) and not _NEED_AN_OBJECT.fullmatch(command.lower())


def third_person(command: str) -> str:
    """ "lay off" as "lays off"."""
    verb = re.split(r"\W", command)[0]
    rest = command.removeprefix(verb)
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies{rest}"
    return f"{verb}{'es' if verb.endswith(('s', 'sh', 'ch', 'x', 'o')) else 's'}{rest}"


def for_several(clause: str) -> str:
    """ "follows suit" as "follow suit"."""
    verb, space, rest = clause.partition(" ")
    irregular = {"is": "are", "has": "have", "does": "do"}
    return irregular.get(verb, re.sub(r"(?<=ss|sh|ch)es$|(?<!s)s$", "", verb)) + space + rest
