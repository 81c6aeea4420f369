"""A routine Turn takes three clicks at most, from picking the Model to the end of its Turn."""

import pygame
import pytest
from msgspec.structs import replace

from game.model.commands import (
    Attack,
    Drop,
    EndTurn,
    Harvest,
    Move,
    Recover,
    Reload,
)
from tests.ui.play_driver import PlayDriver

GROUND, WOLF, DEER = (14, 13), (12, 8), (20, 12)
CARCASS, MULE, CAMP = (9, 12), (12, 15), (6, 6)
LADEN, TWO_WEAPONS = {"load": 1}, {"readied": ["hand-weapon", "torch"]}


class ClickCounter(PlayDriver):
    """Uses no key, and waits for the animations."""

    clicks = 0

    def frame(self, *events, **how):
        self.clicks += sum(each.type == pygame.MOUSEBUTTONDOWN for each in events)
        super().frame(*events, **how)

    def go(self, *steps):
        for step in steps:
            self.click(step) if isinstance(step, str) else self.tap(step)
            self.wait_until(lambda: self.screen.director.asking, step=1)
            self.wait(1.2, step=0.6)


ROUTINES = {
    "move": ("cazador", {}, [GROUND, "Pass"], [Move, EndTurn]),
    "shoot": ("stalker", {}, [DEER, "End Turn"], [Attack, EndTurn]),
    "move and shoot": ("stalker", {}, [GROUND, DEER], [Move, Attack]),
    "move and shoot, laden": ("stalker", LADEN, [GROUND, DEER], [Move, Attack]),
    "shoot and move": ("stalker", {}, [DEER, GROUND], [Attack, Move]),
    "melee": ("cazador", {}, [WOLF], [Move, Attack]),
    "melee with two weapons": ("cazador", TWO_WEAPONS, [WOLF, "Torch"], [Move, Attack]),
    "Harvest": ("cazador", {}, [CARCASS], [Move, Harvest]),
    "Reload and move": ("stalker", {}, ["Reload", GROUND], [Reload, Move]),
    "move and Reload": ("stalker", {}, [GROUND, "Reload"], [Move, Reload]),
    "load the Mule": ("cazador", LADEN, [MULE], [Move, Drop]),
    "bank": ("cazador", LADEN | {"at": (8, 9)}, [CAMP], [Move, Drop]),
    "Recover": ("cazador", {"has": ["bleeding"]}, ["Recover", "End Turn"], [Recover, EndTurn]),
    "Pass": ("cazador", {}, ["Pass"], [EndTurn]),
}


@pytest.mark.parametrize("routine", ROUTINES)
def test_a_routine_turn_takes_three_clicks_at_most(table, routine):
    profile, state, steps, orders = ROUTINES[routine]
    table.crew("red", camp=CAMP)
    table.add("cazador", at=(16, 16))  # It is offered the Turn first.
    model = table.add(profile, **{"at": (12, 12)} | state)
    table.add("mule", at=MULE, due=99)
    table.add("wolf", at=WOLF, due=99, WND=40)
    table.add("deer", at=DEER, WND=40)
    table.carcass(CARCASS)
    if Reload in orders:
        table.change(model, items=tuple(replace(e, loaded=False) for e in table[model].items))
    clicker = ClickCounter.at(table)

    clicker.go(table[model].at, *steps)

    assert [type(each) for each in clicker.match.commands[: len(orders)]] == orders
    assert {each.model for each in clicker.match.commands} == {model}
    assert clicker.table.turn is None
    assert clicker.clicks <= 3


def test_while_a_list_is_open_the_ground_shows_no_move_and_a_click_puts_the_list_away(table):
    table.add("cazador", (10, 10))
    hunter = PlayDriver.at(table)
    hunter.hover((12, 10))
    preview = hunter.table_labels()

    hunter.press("m")
    assert preview
    assert not hunter.table_labels()
    hunter.tap((12, 10))

    assert not hunter.match.commands
    assert not hunter.sees("Choose from the list")
    assert hunter.table_labels() == preview
