import pytest

from studio.studios import Asker, served


@pytest.fixture
def root(tmp_path):
    """The studio's folder. What lies beside it is out of bounds."""
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


@pytest.fixture
def ask(root):
    return Asker(root)


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop of its own, so it must stop before other modules' tests start theirs."""
    from table.browsing import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def designer(browser):
    from studio.designing import Designer

    designer = Designer(browser)
    yield designer
    designer.leave()


@pytest.fixture
def link(root):
    with served(root) as link:
        yield link
