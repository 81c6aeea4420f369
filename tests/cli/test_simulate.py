import json

import pytest

from game.bots import BOTS
from tests.host.sample_games import short_scenario


def test_the_report_is_json_and_nothing_else(huntfield, tmp_path):
    scenario = short_scenario(tmp_path, crews=2)
    flags = "--seed 5 --games 2 --crews 2 --bot random --bot greedy --save-dir out/new --json"

    result = huntfield("simulate", scenario, *flags.split())

    assert (result.status, result.err) == (0, "")
    games = json.loads(result.out)["games"]
    assert [(game["seed"], game["rounds"]) for game in games] == [(5, 1), (6, 1)]
    for game in games:
        assert game["turns"] > 0
        assert game["outcome"].isalpha()
        assert [crew["bot"] for crew in game["crews"]] == ["random", "greedy"]
        assert all(c["score"] == sum(item["ru"] for item in c["items"]) for c in game["crews"])
    saves = sorted(path.name for path in (tmp_path / "out" / "new").iterdir())
    assert saves == ["game-5.json", "game-6.json"]


def test_the_summary_gives_the_average_of_the_scores(huntfield, tmp_path):
    argv = "simulate", short_scenario(tmp_path), "--seed", 1, "--games", 2
    one, two = (g["crews"][0]["score"] for g in json.loads(huntfield(*argv, "--json").out)["games"])

    out = huntfield(*argv).out

    assert out.startswith("Wild Hunt on Greywater Vale: 2 games, seeds 1 to 2\n")
    assert f"Blue crew (greedy, Neutral): {(one + two) / 2:.1f} RU on average" in out


def test_games_that_fail_are_named_by_seed_and_exit_1(huntfield, monkeypatch):
    monkeypatch.setitem(BOTS, "greedy", lambda table, decision, rng: 1 / 0)

    result = huntfield("simulate", "wild-hunt", "--seed", 8, "--games", 2)

    assert result.status == 1
    assert "Outcomes: 2 failed" in result.out
    assert "seed 8 failed: ZeroDivisionError" in result.err
    assert "seed 9 failed" in result.err


@pytest.mark.parametrize(
    ("flags", "crews"),
    [
        ("herd-hunt --crews 2 --option play-on --option outnumbered --stance defensive", 2),
        ("adversary --crews 3 --adversary wurm --bot greedy --bot greedy", 1),
        ("guardian --crews 2 --tactic measured --option snap-shot", 1),
    ],
)
def test_every_scenario_is_played_out_and_its_save_replays(huntfield, flags, crews):
    result = huntfield("simulate", *flags.split(), "--seed", 2, "--save-dir", ".", "--json")

    (game,) = json.loads(result.out)["games"]
    assert (result.status, len(game["crews"])) == (0, crews)
    assert any(crew["won"] for crew in game["crews"]) == (game["outcome"] not in ("defeat", "draw"))
    log = huntfield("replay", game["save"], "--text").out
    assert ("Encounter report" in log) == flags.startswith("guardian")


def test_players_who_share_a_crew_cannot_have_different_bots(huntfield):
    result = huntfield("simulate", "guardian", "--crews", 2, "--bot", "greedy", "--bot", "random")

    assert result.status == 2
    assert "one bot plays for all the players" in result.err


def test_a_name_whose_file_was_left_out_is_refused_with_that_files_fault(huntfield, home):
    (home / "content").mkdir(parents=True)
    (home / "content" / "giants.toml").write_text('[[foe]]\nname = "Ogre"')

    result = huntfield("simulate", "adversary", "--adversary", "ogre")

    warning, refusal = result.err.splitlines()
    assert result.status == 2
    assert "giants.toml: foe[0].SPD (Ogre): is missing" in warning
    assert "ogre: there is no such Adversary" in refusal


def test_no_game_is_played_with_a_seed_too_long_to_give_again(huntfield):
    result = huntfield("simulate", "wild-hunt", "--seed", "9" * 20, "--games", 2)

    assert (result.status, result.out) == (2, "")
    assert "--games: the last seed would have more than 20 digits" in result.err
