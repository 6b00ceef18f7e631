"""Games for learning agents: `openspiel.load`, `pettingzoo.env` and `batched.Batch`.

All three share one `Encoding` of actions and observations. `docs/research.md` describes it.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from rulesrun.adapters import batched, openspiel, pettingzoo

__all__ = ["batched", "openspiel", "pettingzoo"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'rulesrun.adapters' has no attribute '{name}'")
    return _import_module(f"rulesrun.adapters.{name}")
