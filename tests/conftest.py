import signal

import pytest
from hypothesis import HealthCheck, settings

from rulesrun.bundled import game_names
from rulesrun.engine.learning import cache, training
from rulesrun.playtesting.studies import trust

_USUAL_WORK, _USUAL_EFFORT = training.USUAL_WORK, trust.EFFORT

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# A run in a shell's background ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module", autouse=True)
def small_lessons(tmp_path_factory):
    """Shrinks the usual training and its matches in this process, and gives the module its own cache."""
    folder = tmp_path_factory.mktemp("policies")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "USUAL_WORK", 250_000_000)
        patch.setattr(trust, "EFFORT", 4_000_000)
        patch.setattr(cache, "_folder", lambda: folder)
        yield


@pytest.fixture
def full_size_lessons(monkeypatch):
    monkeypatch.setattr(training, "USUAL_WORK", _USUAL_WORK)
    monkeypatch.setattr(trust, "EFFORT", _USUAL_EFFORT)


# Between them these have every kind of zone, piece, secret and decision.
SAMPLE = {"spite", "fireworks", "holdem", "corsairs", "liars_dice", "auction", "golf", "tumblers"}
_TIERS = ("--slow", "--every-game")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the full-size tests")
    parser.addoption("--every-game", action="store_true", help="as --slow, and run every test on every game")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a full-size run, skipped unless --slow is given")
    config.addinivalue_line("markers", "sampled: for a game outside SAMPLE, it needs the next larger run")
    config.addinivalue_line("markers", "longest: it is too long for CI, and needs --every-game")


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in its own hook
def pytest_collection_modifyitems(config, items):
    """Skips what needs a larger run. Each bundled game's tests go to one worker, which compiles it once."""
    games = set(game_names())
    asked = max((tier for tier, flag in enumerate(_TIERS, 1) if config.getoption(flag)), default=0)
    for item in items:
        params = item.callspec.params.values() if hasattr(item, "callspec") else ()
        named = [item.path.stem.removeprefix("test_"), *params]
        if game := next((each for each in named if isinstance(each, str) and each in games), None):
            item.add_marker(pytest.mark.xdist_group(game))
        is_left_out = game is not None and game not in SAMPLE and item.get_closest_marker("sampled")
        tier = bool(item.get_closest_marker("slow")) + bool(is_left_out)
        tier = len(_TIERS) if item.get_closest_marker("longest") else tier
        if tier > asked:
            item.add_marker(pytest.mark.skip(reason=f"needs {_TIERS[tier - 1]}"))
