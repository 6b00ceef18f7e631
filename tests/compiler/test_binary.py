"""The assembler for browsers agrees with wasmtime's, and a hosted module plays as a plain one does."""

import ctypes
import re
from pathlib import Path

import pytest
import wasmtime

import rulesrun
from rulesrun.bundled import game_names
from rulesrun.compiler import wasm
from rulesrun.compiler.wasm import opcodes, translate_hosted
from rulesrun.compiler.wasm.binary import assemble
from rulesrun.engine.game import compiled_of
from rulesrun.engine.runtime import builds, machine
from rulesrun.engine.runtime.instances import Instance, deep_recursion

BASE = 3 * 65536 + 64
OTHER_BUILDS = (builds.QUERY, builds.PLAYTEST_LEARNED, builds.TRAINING)


def reference(text):
    """wasmtime's bytes, up to its section of names."""
    whole = bytes(wasmtime.wat2wasm(text))
    at = 8
    while at < len(whole) and whole[at]:
        digits = re.match(rb"[\x80-\xff]*[\0-\x7f]", whole[at + 1 : at + 6])[0]
        at += 1 + len(digits) + sum((digit & 127) << 7 * place for place, digit in enumerate(digits))
    return whole[:at]


def check_build(game, build):
    with deep_recursion():
        text, _ = translate_hosted(compiled_of(rulesrun.load(game)).linked(build))
    assert assemble(text) == reference(text)


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("game", game_names())
def test_every_games_module_is_assembled_byte_for_byte(game):
    check_build(game, builds.STATE)


@pytest.mark.parametrize("build", OTHER_BUILDS, ids=lambda build: build.entries)
def test_so_are_the_other_builds(build):
    check_build("leduc", build)


def test_every_instruction_has_wasmtimes_code():
    """What follows `unreachable` need not type-check, and the text is only assembled."""
    bare = [f"({name})" for name in opcodes.PLAIN]
    accesses = [f"({name} offset=300 (i32.const -65))" for name in opcodes.ACCESSES]
    constants = "(f64.const -0x1.8p-3) (f64.const inf) (f32.const 0.125) (i64.const -9223372036854775808)"
    lanes = "(f32x4.extract_lane 3 (v128.const i32x4 1 -2 3 4))"
    imports = '(import "host" "memory" (memory 1)) (import "host" "base" (global $base i32))'
    text = f'(module {imports} (func $f (export "f") {" ".join([*bare, *accesses, constants, lanes])}))'
    assert assemble(text) == reference(text)


def test_every_instruction_that_the_translator_names_has_a_code():
    sources = [path for path in Path(wasm.__file__).parent.glob("*.py") if path.stem != "opcodes"]
    named = r"\b(?:[if](?:32|64|32x4)|v128|memory)\.[a-z]\w+"
    written = {name for path in sources for name in re.findall(named, path.read_text("utf-8"))}
    assert len(written) > 40
    assert written <= {*opcodes.PLAIN, *opcodes.ACCESSES, *opcodes.CONSTANTS, *opcodes.LANES}


class HostedCode:
    """What a browser does, on wasmtime. The memory before the module's own must stay as it was."""

    made = ()

    def __init__(self, unit, cpython):
        with deep_recursion():
            text, self.tables = translate_hosted(unit)
        self.unit, self.engine = unit, wasmtime.Engine()
        self.module = wasmtime.Module(self.engine, assemble(text))

    def instance(self):
        store, pages = wasmtime.Store(self.engine), (BASE + self.unit.size + len(self.tables)) // 65536 + 1
        memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(pages, pages)))
        memory.write(store, b"\xaa" * BASE, 0)
        memory.write(store, self.tables, BASE + self.unit.size)
        base = wasmtime.Global(
            store, wasmtime.GlobalType(wasmtime.ValType.i32(), False), wasmtime.Val.i32(BASE)
        )
        exports = wasmtime.Instance(store, self.module, [memory, base]).exports(store)
        HostedCode.made += ((memory, store),)
        entries = {name: lambda name=name: exports[name](store) for name in self.unit.entries}
        return Instance(ctypes.addressof(memory.data_ptr(store).contents) + BASE, store, entries)


def test_a_hosted_module_plays_the_same_games_and_keeps_to_its_own_memory(monkeypatch):
    def played():
        report = rulesrun.playtest(rulesrun.load("crazy_eights"), games=40, bots="greedy", jobs=1).to_dict()
        return {key: value for key, value in report.items() if key != "timing"}

    plain = played()
    monkeypatch.setattr(machine, "_code_of", HostedCode)
    monkeypatch.setattr(HostedCode, "made", ())
    assert played() == plain
    assert HostedCode.made
    assert all(memory.read(store, 0, BASE) == b"\xaa" * BASE for memory, store in HostedCode.made)
