import re
from xml.etree import ElementTree

from lint.linting import game
from rulesrun.language import check
from rulesrun.reader import read_text
from rulesrun.report.graph import as_dot, as_mermaid, diagram
from rulesrun.report.graph_svg import as_svg

DRAWN = diagram(
    check(
        read_text(
            game(
                """
                name: '"Odd" <b>\\\\'
                define:
                  stop(): goto end
                phases:
                  play:
                    actions:
                      shed:
                        choose: {card: hand}
                        do: |
                          move card to pile
                          if card == "QS":
                            stop()
                      quit: {do: stop()}
                    next:
                      - bonus if seats > 3
                      - never if seats > 9
                      - play
                  bonus: {next: play}
                  never: {next: play}
                  end: {next: setup}
                """
            )
        )
    )
)


def test_arrows_carry_their_actions_and_conditions():
    assert {(arrow.source.title, arrow.target.title): arrow.label for arrow in DRAWN.arrows} == {
        ("start", "setup"): (),
        ("setup", "play"): (),
        ("setup", "game over"): (),
        ("play", "end"): ('shed if card == "QS"', "quit"),
        ("play", "bonus"): ("if seats > 3",),
        ("play", "never"): ("if seats > 9",),
        ("play", "play"): ("otherwise",),
        ("play", "game over"): (),
        ("bonus", "play"): (),
        ("never", "play"): (),
        ("end", "setup"): (),
    }


def test_only_a_phase_that_no_number_of_players_reaches_is_marked():
    assert [box.title for box in DRAWN.boxes if box.kind == "unreachable"] == ["never"]
    for text in (as_mermaid(DRAWN), as_dot(DRAWN), as_svg(DRAWN)):
        assert re.search(r"phase_never.*unreachable", text)


def test_quotes_and_brackets_stay_text():
    assert 'phase_play -->|"shed if card == #34;QS#34;<br>quit"| phase_end' in as_mermaid(DRAWN)
    assert r'phase_play -> phase_end [label="shed if card == \"QS\"\nquit"];' in as_dot(DRAWN)
    assert as_dot(DRAWN).startswith(r'digraph "\"Odd\" <b>\\\\" {')


def test_svg_has_every_label_and_no_boxes_overlap():
    svg = ElementTree.fromstring(as_svg(DRAWN))
    assert {line for arrow in DRAWN.arrows for line in arrow.label} <= set(svg.itertext())
    boxes = [(float(box.get("y")), float(box.get("height"))) for box in svg.findall("{*}g/{*}rect")]
    edges = [edge for top, height in boxes for edge in (top, top + height)]
    assert len(boxes) == len(DRAWN.boxes) and edges == sorted(edges) and edges[-1] < float(svg.get("height"))
