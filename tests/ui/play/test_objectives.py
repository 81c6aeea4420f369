"""Objectives on screen: choosing one, acting on its markers by a click, and its result."""

import re
from random import Random

import pytest

from game.bots import BOTS
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import PerformRite, PickUpMarker, ReadyMarker, Rescue, UseMarker
from game.model.decisions import TakeTurn
from game.render.sprites.svg_art import drawing_names
from game.rules import objective_choices, resume
from game.ui.menus.setup.screen import SetupScreen
from tests.ui.play_driver import PlayDriver


def hunt(objective):
    """A Hunt at its first Turn, with an Adversary that never acts and stands out of the way."""
    match = Match.new(resolve(Choices(scenario="adversary", objective=objective, seed=3)), [None])
    while not isinstance(match.decision, TakeTurn):
        match.submit(BOTS["greedy"](match.table, match.decision, Random(0)))
    table = match.table
    for each in table.standing:
        if each.is_foe:
            table = table.with_model(each.id, at=(21, 3), due=190)
        elif not (each.inert or each.id == match.decision.models[0]):
            table = table.with_model(each.id, due=190)
    hunter = PlayDriver(Match(match.setup, [None], resume(table, seed=1)[0], match.events))
    hunter.settle()
    return hunter


def test_every_choice_has_a_drawing_of_its_own():
    pictures = {each.picture for each in objective_choices().values()}

    assert len(pictures & drawing_names()) == 12


def test_an_objective_is_chosen_at_set_up():
    player = PlayDriver()
    player.app.push(SetupScreen(player.app))
    player.frame()

    for label in ("Adversary Hunt", "Change Objective", "The Well", "Begin the hunt"):
        player.click(label)

    assert player.table.scenario.objective == "well"


@pytest.mark.parametrize(
    ("objective", "marker", "orders"),
    [
        ("well", "the Well", [PerformRite]),
        ("raze", "the lair", [ReadyMarker, UseMarker]),
        ("relics", "relic 1", [PickUpMarker]),
        ("prisoner", None, [Rescue]),
    ],
)
def test_one_click_on_a_marker_goes_there_and_acts(objective, marker, orders):
    hunter = hunt(objective)

    hunter.tap(hunter.table.markers[marker].circle.centre if marker else "prisoner")
    hunter.settle()

    assert [type(each) for each in hunter.match.commands if type(each) in orders] == orders


def test_a_marker_more_than_a_turn_away_shows_its_odds_before_the_click():
    hunter = hunt("raze")

    hunter.hover(hunter.table.markers["the lair"].circle.centre)

    assert hunter.prompt.step.planned.standing
    assert re.search(r"Set Barrel: the lair, \d+%", hunter.words)
