"""What the play screen says of a fight, to a player who has not read the rules."""

from unittest.mock import patch

import pygame
import pytest

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import Move
from game.model.effects import Mark
from game.model.model_state import HeldWounds
from game.model.terms import Condition, Posture
from game.ui.panels.model_facts import marker_tips
from game.ui.table.overlay_painter import OverlayPainter
from tests.marks import rule
from tests.ui.driver import RIGHT
from tests.ui.play.adversary_table import adversary_table, last_command
from tests.ui.play_driver import PlayDriver

SHEET = "Spades are Aggressive"


@rule("F5")
def test_two_right_clicks_open_a_sheet_that_gives_the_cores_true_range():
    table = adversary_table()
    table.add("cazador", at=(8, 12))
    construct = table.add("construct", at=(16, 4), due=99)
    hunter = PlayDriver.at(table)

    hunter.tap(construct, button=RIGHT)
    assert not hunter.sees(SHEET)
    hunter.tap(construct, button=RIGHT)

    assert hunter.sees("When ruined it bursts. 10”")


def test_a_sheet_can_be_read_outside_a_turn_and_the_question_then_comes_back():
    hunter = PlayDriver(Match.new(resolve(Choices(scenario="adversary", seed=1)), [None]))
    hunter.settle()
    hunter.hover(next(each.id for each in hunter.table.standing if each.is_foe))

    hunter.press("f2")
    assert hunter.sees("Sweeping Smash")
    hunter.press("escape")

    assert not hunter.sees(SHEET)
    assert hunter.can("Do it all for me")


@rule("N2")
def test_a_token_on_the_table_says_what_it_is():
    table = adversary_table()
    table.add("cazador", at=(8, 12))
    bram = table.add("brigand", at=(12, 12), due=5, conditions={Condition.BURNING: None})
    hunter = PlayDriver.at(table)
    x, y = hunter.screen.renderer.camera.to_screen((12, 11.5))
    assert "Burning" not in hunter.table_labels()

    hunter.point_at((x, y - 6))

    assert hunter.screen.renderer.marker_at(hunter.pointer).model == bram
    assert "Burning" in hunter.table_labels()


def test_every_marker_has_something_to_say(table):
    held = (HeldWounds(3, "Bite", None),)
    model = table[table.add("cazador", at=(8, 12), marks=(Mark(name="Hide"),), held_wounds=held)]
    others = "warded", "held", "carcass", "owes-move", "aggressor", "withdrawing", "doomed"

    assert [name for name in (*Condition, *Posture, *others) if not marker_tips(model, name)] == []


@rule("A8", "A12")
@pytest.mark.parametrize(("key", "inches"), [("o", 5), ("y", 3)])
def test_spot_weakness_and_aid_ring_their_range(key, inches):
    table = adversary_table()
    table.add("cazador", at=(8, 12))
    table.add("brigand", at=(6, 12), due=5, conditions={Condition.BURNING: None})
    table.add("wolf", at=(12, 12), due=99)
    far = table.add("wolf", at=(8, 5), due=99)
    hunter = PlayDriver.at(table)
    hunter.press(key)

    with patch.object(OverlayPainter, "ring") as ring:
        hunter.hover(far)

    assert 0.5 + inches in [call.args[0].radius for call in ring.call_args_list]
    assert hunter.sees("is 6.00” away")


@rule("A14")
def test_a_ritual_gives_its_whole_chance_and_warns_of_healing_the_unhurt():
    table = adversary_table()
    table.add("cazador", at=(8, 12), rituals=["aria-of-reversal", "threads-of-light"])
    table.add("wolf", at=(14, 12), due=99)
    hunter = PlayDriver.at(table)

    hunter.press("k")
    hunter.click("Aria of Reversal")
    assert hunter.sees("nothing to heal")
    hunter.press("escape")
    hunter.press("k")
    hunter.click("Threads of Light")

    # Three dice at DT 7 pass 69.0% of the time, and seven at DT 4 then hit 91.9%.
    assert "Wolf · 63% to hit" in hunter.table_labels()


def test_with_ctrl_held_a_model_moves_less_than_its_own_radius():
    table = adversary_table()
    ines = table.add("cazador", at=(8, 12))
    hunter = PlayDriver.at(table)

    hunter.tap((8.3, 12))
    assert hunter.match.commands == []
    assert hunter.sees("Hold Ctrl")
    hunter.tap((8.3, 12), mod=pygame.KMOD_CTRL)

    assert isinstance(last_command(hunter), Move)
    assert hunter.table.models[ines].at == pytest.approx((8.3, 12), abs=0.05)
