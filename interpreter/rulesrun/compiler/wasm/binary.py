"""Assembles a hosted module's text, as a browser takes only binary. It knows only the translator's forms."""

import re
import struct
from collections.abc import Sequence
from itertools import groupby

from rulesrun.compiler.wasm import opcodes
from rulesrun.compiler.wasm.opcodes import END, TYPES, signed, unsigned
from rulesrun.diagnostics import InternalError

_HEAD = re.compile(r'\S+\s*(?:\(export "(\w+)"\))?((?:\s*\((?:param|result|local) [^)]*\))*)')
_DECLARATION = re.compile(r"\((\w+) (?:(\$\w+) )?(\w+)\)")
# A whole instruction with no operands; the start of one that has some; or the end of one.
_ARGUMENTS = r"(?: +(?:[-$\d]|offset=|i32x4 |i64x2 |inf\b|nan\b)[^\s()]*)*"
_TOKEN = re.compile(rf"\([a-z][\w.]* [^()]*\)|\(?[a-z][\w.]*{_ARGUMENTS}(?: +\(result \w+\))?|\)")
_IMPORTS = {b"memory": b"\2\0\1", b"base": b"\3\x7f\0"}
_STRUCTURE = {"then", "else", "end", *opcodes.BLOCKS, *opcodes.BRANCHES}


def assemble(text: str) -> bytes:
    """The bytes that `wasmtime.wat2wasm` gives, without its section of names."""
    functions = text.rstrip().removesuffix(")").split("(func ")[1:]
    numbers = {"$base": 0} | {each.split(None, 1)[0]: at for at, each in enumerate(functions)}
    types: dict[bytes, int] = {}
    declared, exports, bodies = [], [], []
    for at, function in enumerate(functions):
        head = _HEAD.match(function)
        assert head
        kinds: dict[str, list[bytes]] = {"param": [], "result": [], "local": []}
        for role, name, kind in _DECLARATION.findall(head[2]):
            numbers[name] = len(kinds["param"]) + len(kinds["local"])
            kinds[role].append(TYPES[kind])
        signature = b"\x60" + _vector(kinds["param"]) + _vector(kinds["result"])
        declared.append(unsigned(types.setdefault(signature, len(types))))
        if head[1]:
            exports.append(_sized(head[1].encode()) + b"\0" + unsigned(at))
        runs = [unsigned(len(list(run))) + kind for kind, run in groupby(kinds["local"])]
        bodies.append(_sized(_vector(runs) + _Body(numbers).assembled(function[head.end() :])))
    imports = [_sized(b"host") + _sized(name) + kind for name, kind in _IMPORTS.items()]
    sections = {1: list(types), 2: imports, 3: declared, 7: exports, 10: bodies}
    return b"\0asm\1\0\0\0" + b"".join(bytes([key]) + _sized(_vector(each)) for key, each in sections.items())


class _Body:
    """An instruction in brackets comes after its operands, so each is held back until its bracket closes."""

    def __init__(self, numbers: dict[str, int]) -> None:
        self._numbers = numbers
        self._code = bytearray()
        self._held: list[bytes | None] = [END]  # None stands for the end of a block
        self._labels: list[str] = []
        self._tests: list[bytes] = []  # each `if` whose condition is still being written

    def assembled(self, text: str) -> bytes:
        code, held = self._code, self._held
        known: dict[str, bytes] = {}
        for token in _TOKEN.findall(text):
            if token == ")":
                self._close(held.pop())
                continue
            if token not in known:
                word, *arguments = token.replace("(", " ").replace(")", " ").split()
                if word in _STRUCTURE:
                    self._structure(word, arguments, token)
                    continue
                known[token] = self._instruction(word, arguments)
            if token[-1] == ")":
                code += known[token]
            else:
                held.append(known[token])
        return bytes(code)

    def _close(self, held: bytes | None) -> None:
        if held is None:
            self._labels.pop()
        self._code += END if held is None else held

    def _structure(self, word: str, arguments: list[str], token: str) -> None:
        held: bytes | None = b""
        if word in opcodes.BRANCHES:
            depths = [unsigned(self._depth(label)) for label in arguments]
            count = unsigned(len(depths) - 1) if word == "br_table" else b""
            held = opcodes.BRANCHES[word] + count + b"".join(depths)
        elif word in opcodes.BLOCKS:
            held = None
            start = opcodes.BLOCKS[word] + (
                TYPES[arguments[-1]] if "result" in arguments else opcodes.NO_TYPE
            )
            if word == "if":
                self._tests.append(start)
            else:
                self._code += start
                self._labels.append(arguments[0] if arguments else "")
        elif word == "then":
            self._code += self._tests.pop()
            self._labels.append("")
        elif word == "else":
            self._code += opcodes.ELSE
        else:
            self._close(None)
        if token[0] == "(" and token.count(")") == token.count("("):
            self._close(held)
        elif token[0] == "(":
            self._held.append(held)

    def _depth(self, label: str) -> int:
        return self._labels[::-1].index(label) if label[0] == "$" else int(label)

    def _instruction(self, word: str, arguments: list[str]) -> bytes:
        if word in opcodes.PLAIN:
            return opcodes.PLAIN[word]
        if word in opcodes.NAMING:
            return opcodes.NAMING[word] + unsigned(self._numbers[arguments[0]])
        if word in opcodes.ACCESSES:
            return opcodes.ACCESSES[word] + unsigned(
                int(arguments[0].removeprefix("offset=")) if arguments else 0
            )
        if word in opcodes.LANES:
            return opcodes.LANES[word] + bytes([int(arguments[0])])
        if word in opcodes.CONSTANTS:
            return opcodes.CONSTANTS[word] + _constant(word.removesuffix(".const"), arguments)
        raise InternalError(f"there is no binary code for '{word}'")


def _constant(kind: str, arguments: list[str]) -> bytes:
    match kind, arguments:
        case "f64", [number]:
            return struct.pack("<d", float.fromhex(number))
        case "f32", [number]:
            return struct.pack("<f", float(number))
        case "v128", [_, *lanes]:
            return b"".join(int(lane).to_bytes(16 // len(lanes), "little", signed=True) for lane in lanes)
    return signed(int(arguments[0]))


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def _vector(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)
