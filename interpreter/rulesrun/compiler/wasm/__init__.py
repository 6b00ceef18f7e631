"""Translates kernel Python to WebAssembly text. It knows no cards."""

from rulesrun.compiler.wasm.module import translate

__all__ = ["translate"]
