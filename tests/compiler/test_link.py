import inspect

import pytest

from harness import bundled_game, game_of
from rulesrun.compiler.cpython import source_of
from rulesrun.compiler.link import Module, empty_unit
from rulesrun.compiler.lower.questions import add_questions
from rulesrun.diagnostics import InternalError
from rulesrun.engine.game import compiled_of
from rulesrun.engine.runtime import builds
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.kernel.abi import hooks, sizes


def test_a_ruleset_supplies_what_the_kernel_declares():
    compiled = Compiled(compiled_of(bundled_game("hearts")).ruleset, undecided=True)
    add_questions(compiled.program)
    unit = compiled.linked(builds.STATE)
    assert {name for name in vars(sizes) if name.isupper()} <= set(unit.names)
    for name, hook in inspect.getmembers(hooks, inspect.isfunction):
        assert len(unit.functions[name].tree.args.args) == len(inspect.signature(hook).parameters)


@pytest.mark.parametrize("first", ["NEAR = 1", "class NEAR: ...", "def NEAR() -> None: ..."])
@pytest.mark.parametrize("second", ["NEAR = 2", "NEAR: int = 2", "FAR, NEAR = 1, 2", "class NEAR: ..."])
def test_two_kernel_modules_cannot_define_one_name(first, second):
    unit = empty_unit({})
    unit.add(Module.parse(first, "first.py"))
    with pytest.raises(InternalError, match="two things in the kernel are called 'NEAR'"):
        unit.add(Module.parse(second, "second.py"))


@pytest.mark.parametrize("name", ["SEATS", "GAME_OVER"])
def test_a_kernel_module_cannot_define_a_size_or_a_code_again(name):
    with pytest.raises(InternalError, match=name):
        empty_unit({"SEATS": 2}).add(Module.parse(f"{name} = 3", "module.py"))


def test_no_text_of_a_ruleset_reaches_the_code():
    game = game_of("""
        name: zebra
        players: 1
        cards: [{name: "zebra'); trap(", copies: 2}]
        zones: {zebra_pile: {seen_by: everyone}}
        variables: {zebras: 0}
        define:
          zebra_plus(zebra_n): zebra_n + 1
        phases:
          zebra_time:
            actions:
              zebra_go:
                do: |
                  zebras = zebra_plus(zebras)
                  say "zebra {zebras}"
        win: [{who: zebras == 2}]
    """)
    assert "zebra" not in source_of(compiled_of(game).linked(builds.STATE))
    state = game.start()
    state.apply("zebra_go")
    assert state.view(0).log[-1] == "zebra 1"
