"""Turns a position at a table into one of the ruleset's `examples`."""

from rulesrun.table.example.edit import example_edit
from rulesrun.table.example.placing import Insertion
from rulesrun.table.example.staging import NoExample

__all__ = ["Insertion", "NoExample", "example_edit"]
