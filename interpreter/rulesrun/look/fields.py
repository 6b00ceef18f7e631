"""The words that a card gives to the {fields} of a path or a template."""

from collections.abc import Collection

from rulesrun.language.model.nodes import Face, Rules
from rulesrun.language.model.types import Kind
from rulesrun.reader.nodes import Document, items_of, values_of


def stated(document: Document, rules: Rules) -> dict[str, set[str]]:
    """The keys that each face's rows fill in, by its name. They tell a cost of 0 from no cost at all."""
    parts = (*document.libraries, document.root)
    rows = {row.span: values_of(row) for part in parts for row in items_of(part.values.get("cards"))}
    found: dict[str, set[str]] = {face.name: set() for face in rules.faces}
    for batch in rules.batches:
        row = rows.get(batch.span, {})
        keys = {key for key, node in row.items() if node.span.text != "none"}
        keys.update(key for side in items_of(row.get("sides")) for key in values_of(side))
        for side in batch.face.sides or [batch.face.index]:
            found[rules.faces[side].name] |= keys
    return found


def words_of(face: Face, rules: Rules, given: Collection[str]) -> dict[str, str]:
    """Its name and attributes. One that it lacks is blank, and one that is true is its own name."""
    words = {"name": face.title}
    for attribute in rules.attributes:
        value = face.attributes[attribute.name]
        if attribute.type.kind is Kind.TRUTH:
            words[attribute.name] = attribute.name if value else ""
        else:
            is_blank = value == 0 and attribute.type.kind is Kind.NUMBER and attribute.name not in given
            words[attribute.name] = "" if is_blank else attribute.word(value)
    return words
