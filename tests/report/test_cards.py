import re
import shutil
import subprocess
from collections import Counter

import pytest

from lint.linting import game
from rulesrun.language import check
from rulesrun.reader import read_text
from rulesrun.report.cards import sheets

RULES = check(
    read_text(
        game(
            """
            cards:
              - {name: <Joker>, copies: seats - 1, abilities: [wild(2), sweep], about: Tom & Jo}
              - {name: Token, copies: 2, in: hand}
            abilities:
              wild(n): {about: "Counts {n}."}
              sweep: {after: this enters pile, do: move pile to deck}
            """
        )
    ),
    players=3,
).rules


def test_every_copy_is_printed_with_its_text():
    page = sheets(RULES, "a4")
    names = Counter(re.findall(r"<h2>(.*?)</h2>", page))
    assert (names.total(), names["QS"], names["&lt;Joker&gt;"], names["Token"]) == (60, 1, 2, 6)
    assert "Tom &amp; Jo" in page and "Counts 2." in page and "rank <b>Q</b>" in page
    assert "When this card goes to the pile, move all the cards in the pile to the deck." in page


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("chromium") and shutil.which("pdftoppm")), reason="needs a browser")
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_printed_cut_marks_are_a_card_apart(tmp_path, paper, size):
    import numpy as np
    from matplotlib.image import imread

    (tmp_path / "cards.html").write_text(sheets(RULES, paper), encoding="utf-8")
    browser = [
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--user-data-dir=profile",
    ]
    for command in (
        [*browser, "--no-pdf-header-footer", "--print-to-pdf=cards.pdf", "cards.html"],
        ["pdftoppm", "-r", "254", "-png", "-f", "7", "cards.pdf", "page"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=60)
    [last] = tmp_path.glob("page-*.png")
    dark = imread(last)[..., 0] < 0.5  # ten pixels to the millimetre

    def gaps(line):
        return np.diff(np.flatnonzero(line[1:] & ~line[:-1])) / 10

    assert np.array(dark.shape[::-1]) / 10 == pytest.approx(size, abs=0.3)
    assert gaps(dark[round((size[1] - 264) * 5) - 30]) == pytest.approx([63] * 3, abs=0.15)
    assert gaps(dark[:, round((size[0] - 189) * 5) - 30]) == pytest.approx([88] * 3, abs=0.15)
