from itertools import count, islice
from random import Random

import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.host.match import Match
from game.model.events import TurnEnded
from game.model.model_state import HeldWounds
from game.model.table_state import Ambush
from game.model.terms import Gait
from game.rules import OPTIONS, fixed_options, pack_problem
from game.rules.actions.defend_focus_hide_parry import CounterBlow
from game.rules.actions.procedure import CloseTurn
from game.rules.engine.state_machine import Game, step
from game.rules.herds import Trample
from game.rules.movement.forced import PushModel
from game.rules.movement.travel import StepAside, Travel
from game.rules.queries.standings import goal_of
from game.rules.scenarios.herd_hunt import MarkMissingCamps
from tests.tabletop import Tabletop
from tools.harness import checked_game
from tools.harness.__main__ import main
from tools.harness.game_matrix import GameSpec, game_specs, maps_for
from tools.harness.invariants import Invariants
from tools.harness.random_setups import random_pack, random_setup
from tools.harness.rule_coverage import items_for_types, uncovered
from tools.harness.runner import play
from tools.harness.save_round_trip import RoundTripChecker

MOST_GAMES = 60
SHORT_GAME = GameSpec(0, "adversary")


def eventful_games():
    """Each scenario in turn, with every option, and with rivals where it takes them.

    Rivals meet on ploughland, where Models fall as they pass through Friends.
    """
    seeds = count()
    yield GameSpec(0, "adversary", "praetorians")  # Only a band has some tasks.
    while True:
        for id, entry in shipped().scenarios.items():
            goal = goal_of(entry.scenario)
            options = tuple(each for each in OPTIONS if each not in fixed_options(entry.scenario))
            crews = 1 if goal.co_operative else min(goal.max_seats(entry.scenario), 2)
            ground = "ploughland" if crews > 1 else None
            yield GameSpec(next(seeds), id, map=ground, crews=crews, options=options)


def staged_coverage():
    """Runs, each from a copy, the tasks that dozens of random games may not bring up."""
    table = Tabletop()
    table.solid((10, 8, 16, 14))
    hunter, deer = table.add("cazador", (14.2, 11)), table.add("deer", (20, 20))
    staged = (
        PushModel(hunter, (12, 11), 2),
        Trample(deer, hunter),
        CounterBlow(hunter, deer),
        StepAside(hunter),
        MarkMissingCamps(),
    )
    checker, kinds = RoundTripChecker(random_setup(SHORT_GAME), "random"), set()
    for task in staged:
        game = Game(table.state, (task,), 1)
        while game.stack and not game.decision:
            kinds.add(type(game.stack[-1]))
            copied, (game, events) = checker.copy(game), step(game)
            assert step(copied) == (game, events)
    return items_for_types(kinds)


@pytest.mark.slow
def test_random_games_break_nothing_and_between_them_copy_every_kind_of_task():
    """It stops as soon as they have, so that a change to the dice needs no new seeds."""
    coverages = [staged_coverage()]
    for fixture in islice(eventful_games(), MOST_GAMES):
        report = play(fixture, round_trip=True)
        assert report.failure is None, fixture.flags
        coverages.append(report.coverage)
        if not uncovered(coverages)["Tasks"]:
            break

    assert uncovered(coverages)["Tasks"] == []


def test_it_notices_a_task_that_changes_the_table_with_no_event(monkeypatch):
    def run(self, play):
        play.do(TurnEnded(self.model))
        play.table = play.table.with_model(self.model, flights=99)

    monkeypatch.setattr(CloseTurn, "run", run)

    assert "the events do not rebuild the table" in play(SHORT_GAME).failure


def test_it_notices_rules_that_go_round_for_ever(monkeypatch):
    monkeypatch.setattr(CloseTurn, "run", lambda self, play: play.do(self))

    assert "never asks or ends" in play(SHORT_GAME).failure


def test_it_notices_an_event_that_cannot_be_worded(monkeypatch):
    monkeypatch.setattr(checked_game, "describe", lambda event, table: table.models["nobody"])

    assert "KeyError" in play(SHORT_GAME).failure


def test_it_notices_a_load_that_loses_something(monkeypatch):
    load = Match.from_save
    monkeypatch.setattr(Match, "from_save", lambda save: load(replace(save, commands=())))

    assert "a load changes the match" in play(SHORT_GAME, round_trip=True).failure


def test_a_stall_is_reported_with_the_command_that_repeats_it(monkeypatch, capsys):
    monkeypatch.setattr(checked_game, "MOST_COMMANDS", 3)
    flags = "--seed 7 --scenario guardian --options none --bot random --games 1"

    assert main([*flags.split(), "--jobs", "1"]) == 1
    said = capsys.readouterr().out
    assert f"python -m tools.harness {flags}" in said
    assert "the game does not end" in said


def test_a_campaign_has_its_hunts_checked_and_is_reported_like_a_game(monkeypatch, capsys):
    monkeypatch.setattr(checked_game, "MOST_COMMANDS", 3)
    flags = "--campaign --seed 7 --bot random --games 1"

    assert main([*flags.split(), "--jobs", "1"]) == 1
    said = capsys.readouterr().out
    assert f"python -m tools.harness {flags}" in said
    assert "the game does not end" in said


def test_it_says_what_never_came_up():
    missing = uncovered([play(GameSpec(0, "adversary", "wurm")).coverage])

    assert "Harvest" in missing["Actions"]
    assert "construct A of spades" in missing["Action cards"]
    assert sum(each.startswith("wurm") for each in missing["Action cards"]) < 16


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--adversary wyrm", "wurm"),
        ("--scenario guardian --crews 3", "no shipped scenario"),
        ("--campaign --crews 2", "chooses its own"),
    ],
)
def test_a_sweep_that_cannot_be_played_is_refused(flags, cause, capsys):
    with pytest.raises(SystemExit):
        main(flags.split())

    assert cause in capsys.readouterr().err


def test_a_sweep_of_options_has_every_combination_but_for_those_that_are_always_on():
    games = game_specs(["each"], options=["each"], games=1)

    assert len({each.options for each in games if each.scenario == "adversary"}) == 2 ** len(
        OPTIONS
    )
    assert sum(each.scenario == "guardian" for each in games) == 2 ** (len(OPTIONS) - 1)
    assert len({each.seed for each in games}) == len(games)


def test_a_sweep_of_crews_has_one_to_six_on_every_map_that_suits():
    games = game_specs(["herd-hunt"], maps=["each"], crews=["each"], games=1)

    assert "thornwick" in maps_for("herd-hunt")
    assert len(games) == 6 * len(maps_for("herd-hunt"))
    setup = random_setup(games[-1])
    assert (len(setup.crews), setup.map.source) == (6, games[-1].map)


@pytest.mark.parametrize("id", shipped().scenarios)
def test_random_packs_fit_their_scenario(id):
    scenario = shipped().scenarios[id].scenario

    for seed in range(5):
        assert pack_problem(scenario, random_pack(goal_of(scenario), Random(seed))) is None


def breaches(table, stack=()):
    return " ".join(Invariants(table.state.terrain).violations(table.state, stack))


def paused(table, mover):
    return [Travel({mover: table.path(mover, (20, 5))}, Gait.WALK)]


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
    assert not breaches(table, paused(table, runner))

    table.add("wolf", at=(6.8, 5))
    assert "overlaps" in breaches(table, paused(table, runner))


def test_gear_with_more_ammo_than_it_came_with_is_a_breach(table):
    bomber = table.add("cazador", at=(5, 5), gear=["fire-bomb"])
    table.change(bomber, gear=(replace(table[bomber].gear[0], ammo=3),))

    assert "has 3 Ammo for its Fire Bomb" in breaches(table)


def test_a_band_must_share_its_wounds(table):
    first, *_ = table.band("praetorians", (3, 3), (5, 3), (7, 3))
    assert not breaches(table)

    table.change(first, lost=1)
    assert "are one band" in breaches(table)
    assert "its Hit Locations" in breaches(table)


def test_wounds_are_held_over_only_against_the_guardian(table):
    table.add("brigand", at=(5, 5), held_wounds=(HeldWounds(2, "Bite", None),))
    assert "never be assessed" in breaches(table)

    table.scenario("guardian")
    assert not breaches(table)


def test_an_ambush_may_not_outlast_the_move(table):
    archer, wolf = table.add("stalker", at=(5, 5)), table.add("wolf", at=(9, 5))
    table.state = replace(table.state, ambushes=(Ambush(archer, wolf, 1),))

    assert "who is not moving" in breaches(table)
    assert not breaches(table, paused(table, wolf))
