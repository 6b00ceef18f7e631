"""Files to marked nodes whose keys and shapes fit the schema. What a scalar means is left to `language`."""

from rulesrun.reader.documents import read, read_files, read_text, with_art_of
from rulesrun.reader.nodes import Document, Entries, Items, Node, Text

__all__ = ["Document", "Entries", "Items", "Node", "Text", "read", "read_files", "read_text", "with_art_of"]
