"""Translates kernel Python to WebAssembly text. It knows no cards."""

from rulesrun.compiler.wasm.module import translate, translate_hosted

__all__ = ["translate", "translate_hosted"]
