import json
from pathlib import Path

import pygame
import pytest

from game.ui import window
from tests.host.sample_games import new_hunt

PROMISED = {
    "attack": "attacker target dice difficulty dt roll successes pow wounds",
    "herd_placed": "herd",
    "herd_move": "herd die movement distance",
    "score": "crew items total",
    "harvest": "model",
}


def test_json_is_one_event_a_line_with_the_fields_that_scripts_rely_on(huntfield, save):
    result = huntfield("replay", save, "--json")

    events = [json.loads(line) for line in result.out.splitlines()]
    for name, fields in PROMISED.items():
        named = [event for event in events if event["event"] == name]
        assert named, name
        assert all(set(fields.split()) <= set(event) for event in named), name
    (score,) = (event for event in events if event["event"] == "score")
    assert all(set(item) == {"reason", "count", "ru"} for item in score["items"])
    assert sum(item["ru"] for item in score["items"]) == score["total"]


def test_text_is_the_log_with_an_itemised_score(huntfield, save):
    out = huntfield("replay", save, "--text").out

    assert out.startswith("Wild Hunt on Greywater Vale, seed 1\n")
    assert "\n\nRound 1 of 5\n" in out
    assert "): +" in out.partition("Final score for Blue crew")[2]


def test_an_unfinished_game_says_so(huntfield, tmp_path):
    new_hunt().write(tmp_path / "new.json")

    assert huntfield("replay", "new.json", "--text").out.endswith("saved here, unfinished.\n")


def test_a_save_replays_even_if_it_cannot_be_played_on(huntfield, save):
    told = huntfield("replay", save, "--text").out
    save.write_text(json.dumps(json.loads(save.read_bytes()) | {"snapshot": "lost"}))

    assert huntfield("replay", save, "--text").out == told
    assert huntfield("play", save).status == 2


@pytest.mark.parametrize("flag", ["--text", "--json"])
def test_a_name_with_control_characters_is_refused_and_never_printed(huntfield, save, flag):
    spoilt = save.read_bytes().replace(b'"Sol"', rb'"Sol\u001b[31m\n"')
    save.write_bytes(spoilt.replace(b'"Wolf 1"', rb'"\u001b"'))

    result = huntfield("replay", save, flag)

    assert (result.status, result.out) == (2, "")
    assert "must be one line of text" in result.err
    assert "\x1b" not in result.err


def test_with_no_flag_the_viewer_opens(huntfield, save, inject):
    shown = []
    inject({window.run: lambda replay: shown.append(replay)})

    assert huntfield("replay", save).out == ""
    assert [each.setup.seed for each in shown] == [1]


@pytest.mark.full_graphics
def test_png_draws_the_final_table(huntfield, save, tmp_path):
    result = huntfield("replay", save, "--png", "end.png")

    picture = pygame.image.load(tmp_path / "end.png")
    red, green, blue, _ = pygame.transform.average_color(picture)
    assert (result.status, result.out, picture.size) == (0, "", (1600, 1600))
    assert green > red > blue


def test_png_never_replaces_the_save(huntfield, save):
    before = save.read_bytes()

    assert "is the file being read" in huntfield("replay", save, "--png", save).err
    assert save.read_bytes() == before


@pytest.mark.parametrize("flags", [(), ("--text",), ("--report", "a.html", "--png", "a.png")])
def test_a_campaign_is_named_as_one_where_it_cannot_be_replayed(huntfield, flags):
    campaign = Path(__file__).parents[1] / "formats" / "samples" / "campaign-1.json"

    run = huntfield("replay", campaign, *flags)

    assert run.status == 2
    assert "is a campaign, which takes only --report" in run.err
    assert not list(Path().glob("a.*"))
