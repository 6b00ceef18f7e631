import pytest


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop of its own, so it must stop before other modules' tests start theirs."""
    from table.browsing import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def devices(browser):
    from table.browsing import LAPTOP, PHONE, Player

    return Player(browser, LAPTOP), Player(browser, PHONE)


@pytest.fixture
def players(devices):
    """One at a laptop, and one with a phone."""
    yield devices
    for player in devices:
        player.leave()
