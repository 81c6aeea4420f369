"""A new goal is one module and some TOML: the log, screens, reports and bots all follow it."""

import json

import pytest

from game.bots import planner
from game.cli import main
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import Defend
from game.records.replay import log
from game.rules import SCENARIO_RULES
from game.rules.engine.hooks import Hook
from game.ui.menus.result import ResultScreen
from game.ui.play.planner_hint import describe_advice
from tests.ui import hold_the_centre  # noqa: F401
from tests.ui.driver import AppDriver

TOML = """
version = 1

[scenario]
name = "Hold the Centre"
rules = ["{goal}", "edge-deployment"]
map = "fallow-glade"
pack = "wellwardens"
rounds = 3
ticks = 6
most_crews = {crews}
"""


@pytest.fixture
def scenario(tmp_path, monkeypatch):
    """Writes the TOML, and lists the goal as importing it in `game.rules` would."""

    def write(goal="hold-the-centre", crews=1):
        monkeypatch.setitem(SCENARIO_RULES, goal, Hook.named[goal])
        path = tmp_path / "centre.toml"
        path.write_text(TOML.format(goal=goal, crews=crews), encoding="utf-8")
        return str(path)

    return write


def new_match(path, *bots):
    choices = Choices(scenario=path, seed=1, crews=len(bots))
    return Match.new(resolve(choices), list(bots))


def result_screen(match):
    match.play_out()
    driver = AppDriver()
    driver.app.push(ResultScreen(driver.app, match))
    driver.frame()
    return driver


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_each_bot_wins_as_soon_as_it_can_and_the_log_says_how(scenario, bot):
    match = new_match(scenario(), bot)

    match.play_out()

    lines = [line.text for line in log(match.setup, match.events)]
    assert isinstance(match.commands[-2], Defend)
    assert lines[0] == "The Centre is marked."
    assert lines[-4:] == [
        "End of Round 2",
        "The Centre is held by Blue crew.",
        "Victory. The Centre was held for 2 of 2 Rounds.",
        "Final score for Blue crew: 10 points.",
    ]


def test_the_result_screen_has_its_words_and_its_score(scenario):
    driver = result_screen(new_match(scenario(), "greedy"))

    assert driver.sees("Victory")
    assert driver.sees("The Centre was held for 2 of 2 Rounds.")
    assert driver.sees("Rounds held\n2 × 5\n+10\n10 points")
    assert not any(map(driver.sees, ("Adversary", "RU", "Neutral")))


def test_rivals_are_ranked_by_its_score(scenario, capsys):
    path = scenario("contest-the-centre", crews=2)
    match = new_match(path, "planner", "greedy")

    driver = result_screen(match)

    assert driver.sees("Blue crew and Yellow crew shared the hunt, with 15 RU each.")
    assert driver.sees("Rounds held")
    assert main(["simulate", path, "--crews", "2", "--games", "1"]) == 0
    assert "most_crews" not in capsys.readouterr().err


def test_a_saved_game_shows_its_progress_and_the_hint_its_purpose(scenario, tmp_path):
    match = new_match(scenario(), "greedy")
    while match.table.clock.round < 2:
        match.submit(match.bot_command())
    match.hand_over("crew-1", None)
    match.write(tmp_path / "save.json")
    match = Match.load(tmp_path / "save.json")

    advice = planner.advise(match.table, match.decision)

    assert describe_advice(match.table, match.decision, advice).endswith("that holds the Centre.")
    assert AppDriver(match).sees("Goal: The Centre\nHeld for 1")


def test_the_reports_have_its_outcome_and_its_score(scenario, tmp_path, capsys):
    def printed(*argv):
        assert main(list(map(str, argv))) == 0
        return capsys.readouterr().out

    simulate = "simulate", scenario(), "--seed", 1, "--games", 1
    text = printed(*simulate, "--save-dir", tmp_path)
    report = json.loads(printed(*simulate, "--json"))
    replay = printed("replay", tmp_path / "game-1.json", "--text")
    events = map(json.loads, printed("replay", tmp_path / "game-1.json", "--json").splitlines())

    assert "Outcomes: 1 victory" in text
    assert "Blue crew (greedy): 10 points\n  Wins 100.0% of games" in text
    (crew,) = report["games"][0]["crews"]
    assert (crew["won"], crew["score"]) == (True, 10)
    assert report["summary"]["crews"][0]["items"] == [
        {"reason": "Rounds held", "count": 2, "ru": 10}
    ]
    assert replay.endswith("Final score for Blue crew: 10 points.\n    Rounds held (2): +10\n")
    assert [each["value"] for each in events if each["event"] == "counter_set"] == [1, 2]
