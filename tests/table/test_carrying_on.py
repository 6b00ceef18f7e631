"""The command that `serve` prints brings the same people back to the game in progress."""

import json
import time

import httpx

from table.tables import PATIENCE, command_printed, command_serving

RULES = """
format: 1
name: Count
players: 2..3
options: {target: {default: 3, range: 1..99}, step: {default: 1, range: 1..9}}
cards: [{name: Chip}]
zones: {bank: {seen_by: everyone}}
variables: {total: 0}
phases: {play: {actions: {add: {do: total += step}}}}
win: [{who: total >= target and me == active}]
"""


def until(link, holds=bool):
    deadline = time.monotonic() + PATIENCE
    while not holds(state := httpx.get(f"{link}/state", timeout=PATIENCE, trust_env=False).json()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return state


def post(link, what, **message):
    assert httpx.post(f"{link}/{what}", json=message, timeout=PATIENCE, trust_env=False).status_code == 200


def add(link):
    post(link, "move", ticket=until(link)["ticket"], move="add")
    return table_at(link)


def table_at(link):
    state = until(link)
    return state["variables"][0][2], state["over"], state["seats"], state["names"]


def test_after_a_start_a_resume_a_restart_and_a_new_game(tmp_path):
    rules = tmp_path / "my rules.yaml"
    rules.write_text(RULES)
    seats, names = ["human", "human", "random"], ["P1", "Ben", "P3"]
    flags = "--bots", "human,random,random", "--set", "target=10", "--host", "localhost", "--port", 0
    with command_serving(tmp_path, rules.name, *flags, "--pace", 0.5) as (process, first):
        command = command_printed(process)
        add(first["P1"])

    # A resumed table, with other seats. No move is made at it.
    with command_serving(tmp_path, *command, "--bots", ",".join(seats)) as (process, links):
        assert links["P1"] == first["P1"] and links["P1"].startswith("http://localhost:")
        assert command_printed(process) == command

    # A restart keeps the option that was set, and takes the other one from the new rules.
    with command_serving(tmp_path, *command) as (process, again):
        assert again == links and command_printed(process) == command
        post(links["P2"], "name", name="Ben")
        assert table_at(links["P1"]) == ("1", False, seats, names)
        rules.write_text(RULES.replace("default: 1,", "default: 5,"))
        post(links["P1"], "restart", deal=until(links["P1"], lambda state: "revision" in state)["deal"])
        assert until(links["P2"])["news"]["text"] == "P1 has started a new game, on new rules."
        assert add(links["P1"]) == ("5", False, seats, names)
        command = command_printed(process)

    with command_serving(tmp_path, *command) as (process, again):
        assert again == links and command_printed(process) == command
        assert add(links["P1"]) == ("10", True, seats, names)
        post(links["P1"], "restart", deal=until(links["P1"])["deal"])
        command = command_printed(process)

    with command_serving(tmp_path, *command) as (process, again):
        assert again == links and table_at(links["P2"]) == ("0", False, seats, names)
    assert command[:3] == [rules.name, "--resume", "my rules-3.json"] and command[-2:] == ["--pace", "0.5"]
    assert json.loads((tmp_path / command[2]).read_text())["options"] == {"target": 10, "step": 5}
