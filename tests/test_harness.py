import sys

import pytest
from msgspec.structs import replace

from game.host.match import Match
from game.model.events import TurnEnded
from game.rules.actions.turn_edges import CloseTurn
from tests.tabletop import Tabletop
from tools import harness
from tools.invariants import Invariants

MOST_GAMES = 60


def test_random_games_break_nothing_and_between_them_copy_every_kind_of_frame():
    """It stops as soon as they have, so that a change to the dice needs no new seeds."""
    reports = []
    for seed in range(MOST_GAMES):
        reports.append(harness.play(seed))
        assert reports[-1].failure is None, f"seed {seed}"
        if not harness.unseen(reports)["frames"]:
            break

    assert harness.unseen(reports)["frames"] == []


def test_it_notices_a_frame_that_changes_the_table_with_no_event(monkeypatch):
    def run(self, play):
        play.do(TurnEnded(self.model))
        play.table = play.table.with_model(self.model, bloodied=True)

    monkeypatch.setattr(CloseTurn, "run", run)

    assert "the events do not rebuild the table" in harness.play(0).failure


def test_it_notices_a_load_that_loses_something(monkeypatch):
    load = Match.from_save
    monkeypatch.setattr(Match, "from_save", lambda save: load(replace(save, commands=())))

    assert "a load changes the match" in harness.play(0).failure


def test_a_failure_is_reported_with_the_seed_that_repeats_it(monkeypatch, capsys):
    monkeypatch.setattr(harness, "MOST_COMMANDS", 3)
    monkeypatch.setattr(sys, "argv", ["harness", "--games", "1", "--seed", "7", "--jobs", "1"])

    assert harness.main() == 1
    said = capsys.readouterr().out
    assert "python -m tools.harness --games 1 --seed 7" in said
    assert "the game does not end" in said


def breaches(table, passing=()):
    return " ".join(Invariants(table.state.terrain).breaches(table.state, passing))


@pytest.fixture
def table():
    tabletop = Tabletop()
    tabletop.wall((10, 10, 20, 20))
    tabletop.terrain("impassable", circle=((30, 30), 2), name="Pool")
    return tabletop


def test_touching_is_no_breach(table):
    for at in ((0.5, 0.5), (1.5, 0.5), (9.5, 15), (27.5, 30)):
        table.add("brigand", at=at)

    assert not breaches(table)


@pytest.mark.parametrize(
    ("model", "breach"),
    [
        ({"at": (0.49, 5)}, "is off the table"),
        ({"at": (9.51, 15)}, "is inside Wall"),
        ({"at": (15, 15)}, "is inside Wall"),
        ({"at": (27.51, 30)}, "is inside Pool"),
        ({"at": (5, 5), "lost": 10}, "has 0 Wounds"),
        ({"at": (5, 5), "lost": -1}, "has 11 Wounds"),
        ({"at": (5, 5), "load": 1}, "the dead left 0 carcasses, and there are 1"),
    ],
)
def test_it_names_each_breach(table, model, breach):
    table.add("brigand", **model)

    assert breach in breaches(table)


def test_ammo_below_nothing_is_a_breach(table):
    archer = table.add("stalker", at=(5, 5))
    table.change(archer, items=(replace(table[archer].items[0], ammo=-1),))

    assert "has -1 Ammo" in breaches(table)


def test_only_a_friend_in_mid_move_may_overlap(table):
    table.add("brigand", at=(5, 5))
    runner = table.add("strider", at=(5.9, 5))
    assert "overlaps" in breaches(table)
    assert not breaches(table, passing=(runner,))

    table.add("wolf", at=(6.8, 5))
    assert "overlaps" in breaches(table, passing=(runner,))
