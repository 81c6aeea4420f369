import re

import pytest


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("simulat", "simulat: there is no such command; the nearest is “simulate”"),
        ("simulate", "SCENARIO is missing"),
        ("simulate wild", "wild: there is no such scenario"),
        ("simulate wild-hunt extra", "extra: one argument too many"),
        ("simulate wild-hunt --gamse 2", "--gamse: there is no such flag"),
        ("simulate wild-hunt --games 0", "--games: must be 1 or more, not 0"),
        ("simulate wild-hunt --games 1000000000", "--games: must be from 1 to 100,000"),
        ("simulate wild-hunt --jobs -2", "--jobs: must be 1 or more, not -2"),
        ("simulate wild-hunt --seed 1.5", "--seed: “1.5” is not a whole number"),
        ("simulate wild-hunt --seed", "--seed: needs a value"),
        ("simulate wild-hunt --bot gredy", "gredy: there is no such bot; the nearest is “greedy”"),
        ("simulate wild-hunt --bot random --bot greedy", "2 are given for 1 crew"),
        ("simulate wild-hunt --crews 7", "crews: Wild Hunt is for"),
        ("simulate wild-hunt --save-dir notes.txt", "notes.txt: is a file, not a folder"),
        ("simulate notes.txt --json", "notes.txt: "),
        ("play --stance bold", "bold: there is no such stance"),
        ("play --map notes.txt", "notes.txt: "),
        ("play gone.json", "gone.json: there is no such file"),
        ("play gone.json --seed 0", "--seed: a saved game keeps its own set-up"),
        ("look gone.json --json", "gone.json: there is no such file"),
        ("look notes.txt", "notes.txt: line 1, column 1: is not valid JSON"),
        ("replay notes.txt --json", "notes.txt: is not a Huntfield save"),
        ("replay empty", "empty: is empty"),
        ("replay picture.png", "picture.png: line 1: is not UTF-8 text"),
        ("replay .", "is a folder, not a file"),
        ("replay notes.txt --text --json", "not allowed with"),
    ],
)
def test_bad_input_gets_one_clear_line_and_exit_2(huntfield, tmp_path, line, complaint):
    (tmp_path / "notes.txt").write_text("Buy more dice.")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n")
    (tmp_path / "empty").touch()

    result = huntfield(*line.split())

    assert (result.status, result.out) == (2, "")
    assert complaint in result.err
    assert result.err.startswith("huntfield: ")
    assert result.err.count("\n") == 1


def test_a_name_cannot_steer_the_terminal(huntfield):
    result = huntfield("replay", "\x1b[2Jone\ntwo\u202e.json")

    assert result.err == "huntfield: \\x1b[2Jone\\ntwo\\u202e.json: there is no such file\n"


def test_help_lists_the_commands(huntfield):
    result = huntfield("--help")

    assert result.status == 0
    assert re.findall(r"^    (\w+)", result.out, re.M) == [
        "play",
        "campaign",
        "sandbox",
        "look",
        "map",
        "simulate",
        "replay",
    ]


def test_the_version_is_shown(huntfield):
    assert re.fullmatch(r"huntfield \d+\.\d+\.\d+\n", huntfield("--version").out)
