"""`huntfield campaign --bot`."""

import json

import pytest

from game.bots import BOTS


def test_a_bot_plays_a_whole_campaign_and_reports_each_week(huntfield):
    ran = huntfield("campaign", "--bot", "random", "--seed", 3, "--difficulty", "Bitter", "--json")

    (campaign,) = json.loads(ran.out)["campaigns"]
    assert (ran.status, campaign["seed"], campaign["outcome"]) == (0, 3, "lost")
    assert [week["hearths"] > 0 for week in campaign["weeks"]][-2:] == [True, False]
    for week in campaign["weeks"]:
        assert week["scenario"] in ("wild-hunt", "adversary", None)
        assert (week["objective"] is not None) == (week["scenario"] == "adversary")
        assert set(week) >= {"adversary", "stores", "renown"}


def test_a_campaign_that_fails_is_reported_with_its_seed(huntfield, monkeypatch):
    monkeypatch.setitem(BOTS, "greedy", lambda *_: 1 / 0)

    ran = huntfield("campaign", "--bot", "greedy", "--seed", 5)

    assert ran.status == 1
    assert "seed 5 failed: in week 1, ZeroDivisionError" in ran.err


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        (["--bot", "planer"], "planner"),
        (["--bot", "greedy", "--difficulty", "savage"], "savage"),
        (["--bot", "greedy", "--games", "0"], "1 or more"),
        (["--bot", "greedy", "--seed", "9" * 21], "20 digits"),
    ],
)
def test_a_bad_flag_is_refused(huntfield, flags, fault):
    ran = huntfield("campaign", *flags)

    assert (ran.status, ran.out) == (2, "")
    assert fault in ran.err
