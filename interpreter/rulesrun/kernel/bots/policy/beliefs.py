"""Features of cards that their holder cannot see but is told about: what they are likely to be.

A *fact* is a number about a face: one of the senses of a card, whether it is the last unseen copy, or
whether a copy lies in one of the open heaps.
"""

from typing import Annotated

from rulesrun.kernel.abi.codes import NONE
from rulesrun.kernel.abi.intrinsics import I32, bit_count, lowest_bit, outline, record
from rulesrun.kernel.abi.position import Position, pos
from rulesrun.kernel.abi.rows import WHOLE
from rulesrun.kernel.abi.sizes import FACE_WORDS, FACES, OWNERS, SEATS, WATCHERS, ZONES
from rulesrun.kernel.bots.policy.features import HALF, LITTLE, MUCH, note, note_number
from rulesrun.kernel.bots.policy.outlook import is_hand, outlook, rank_bit, senses, zone_name
from rulesrun.kernel.bots.policy.senses import (
    ACTION_NAMES,
    FACE_SUITS,
    HAS_BLIND_HANDS,
    OPEN_HEAPS,
    SENSE_NAMES,
    SENSES,
    TABLE_SENSES,
    sense,
)
from rulesrun.kernel.knowledge.knowledge import knows
from rulesrun.kernel.rules.tallies import set_face
from rulesrun.kernel.runtime.event_log import place_of

CARD_SENSES = SENSES - TABLE_SENSES
FACTS = (CARD_SENSES + 1 + len(OPEN_HEAPS)) * HAS_BLIND_HANDS
MOST_BELIEFS = 8  # cards of one hand


@record
class Beliefs:
    facts: Annotated[list[I32], FACES * FACTS]
    totals: Annotated[list[I32], FACTS]  # over the copies that one card could be
    copies: I32
    ranks: I32
    suits: I32


beliefs = Beliefs()


def is_blind_hand(zone: int) -> bool:
    return is_hand(zone) and not (WATCHERS[zone] >> OWNERS[zone]) & 1


@outline
def work_out_facts() -> None:
    """Finds each face's facts, by lending it to one card of a blind hand."""
    card = -1
    for zone in range(ZONES):
        if is_blind_hand(zone) and pos.zones[zone].size > 0:
            card = pos.zones[zone].cards[0]
    for heap in range(len(OPEN_HEAPS)):
        pile = pos.zones[OPEN_HEAPS[heap]]
        for place in range(pile.size):
            beliefs.facts[pos.cards[pile.cards[place]].face * FACTS + CARD_SENSES + 1 + heap] = 1
    true = pos.cards[max(card, 0)].face
    for face in range(FACES if card >= 0 else 0):
        beliefs.facts[face * FACTS + CARD_SENSES] = 1 if outlook.private_copies[face] == 1 else 0
        set_face(card, face)
        for fact in range(CARD_SENSES if outlook.private_copies[face] else 0):
            if senses.is_used[TABLE_SENSES + fact]:
                value = sense(TABLE_SENSES + fact, outlook.seat, card)
                beliefs.facts[face * FACTS + fact] = 0 if value == NONE else max(-99, min(value, 99))
        set_face(card, true)


@outline
def weigh_belief(card: int) -> None:
    """Sums the facts over what the card could be: for the seat, or for its holder if the seat knows it."""
    is_known = knows(outlook.seat, card)
    for fact in range(FACTS):
        beliefs.totals[fact] = 0
    total = 0
    ranks = 0
    suits = 0
    for word in range(FACE_WORDS):
        faces = pos.clues[card].words[word]
        while faces:
            face = 32 * word + lowest_bit(faces)
            faces &= faces - 1
            copies = outlook.private_copies[face] if is_known else outlook.unseen_copies[face]
            if copies:
                total += copies
                ranks |= rank_bit(face) & 0x7FFFFFFF
                suits |= 1 << FACE_SUITS[face]
                for fact in range(FACTS):
                    beliefs.totals[fact] += copies * beliefs.facts[face * FACTS + fact]
    beliefs.copies = max(total, 1)
    beliefs.ranks = ranks
    beliefs.suits = suits


def fact_name(fact: int) -> int:
    return SENSE_NAMES[TABLE_SENSES + fact] if fact < CARD_SENSES else 7919 * (fact - CARD_SENSES)


def likelihood(fact: int) -> int:
    """The fact's mean in steps: 0 for never, up to 6 for a truth that is sure."""
    total = beliefs.totals[fact]
    return min(5 * total // beliefs.copies + 1, 12) if total > 0 else max(total // beliefs.copies, -6)


def true_fact(card: int, fact: int) -> int:
    return beliefs.facts[pos.cards[card].face * FACTS + fact]


def pointed_order(card: int) -> int:
    """0 unless this round's last `tell` was true of the card, and then its order among those from the top."""
    zone = pos.cards[card].zone
    place = place_of(card)
    if place > 30 or pos.turns - pos.recent.told_turns[zone] >= SEATS:
        return 0
    above = pos.recent.told_places[zone] >> place
    return bit_count(above) if above & 1 else 0


@outline
def describe_unseen_card(name: int, card: int) -> None:
    weigh_belief(card)
    for fact in range(FACTS):
        note(60, name + fact_name(fact), likelihood(fact), WHOLE)
        note(
            61,
            name + fact_name(fact),
            0,
            max(-512, min(2 * WHOLE * beliefs.totals[fact] // beliefs.copies, 512)),
        )
    ranks = bit_count(beliefs.ranks)
    note(62, name, min(ranks, 4) * 8 + min(bit_count(beliefs.suits), 4), MUCH)
    if ranks == 1:
        note(63, name, lowest_bit(beliefs.ranks), MUCH)
    order = pointed_order(card)
    if order:
        note(64, name + ACTION_NAMES[pos.recent.actions[0]], order, WHOLE)
        note_number(65, name, bit_count(pos.recent.told_places[pos.cards[card].zone]))


@outline
def describe_blind_hand(zone: int) -> None:
    pile = pos.zones[zone]
    for place in range(min(pile.size, MOST_BELIEFS)):
        card = pile.cards[place]
        weigh_belief(card)
        is_known = knows(outlook.seat, card)
        for fact in range(FACTS):
            true = true_fact(card, fact) if is_known else 0
            if true or likelihood(fact) > 3:
                note(66, zone_name(zone) + fact_name(fact), true * 32 + likelihood(fact), HALF)
            if true and place == 0:
                note(67, zone_name(zone) + fact_name(fact), true, HALF)
        if pointed_order(card) == 1:
            note(68, zone_name(zone), likelihood(0), MUCH)


@outline
def describe_news(before: Position) -> None:
    """Notes what a move has told others of their cards, beside what is true of those cards."""
    for zone in range(ZONES):
        pile = pos.zones[zone]
        if (
            not is_blind_hand(zone)
            or OWNERS[zone] == outlook.seat
            or pos.recent.told_turns[zone] < before.turns
        ):
            continue
        for place in range(min(pile.size, MOST_BELIEFS)):
            card = pile.cards[place]
            is_news = False
            for word in range(FACE_WORDS):
                is_news = is_news or pos.clues[card].words[word] != before.clues[card].words[word]
            order = pointed_order(card)
            if is_news or order:
                weigh_belief(card)
                for fact in range(FACTS if order else CARD_SENSES):
                    detail = (true_fact(card, fact) * 32 + likelihood(fact)) * 2 + is_news
                    note(69, fact_name(fact) + min(order, 2), detail, WHOLE if order else LITTLE)
                    if order and true_fact(card, fact):
                        note(70, fact_name(fact), place * 2 + is_news, HALF)
