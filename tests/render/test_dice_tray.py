import pygame
import pytest

from game.model.checks import DiceRoll, Roll
from game.render.dice import DieState, dice_states, draw_roll
from game.render.playback import RollSummary
from game.render.surface_cache import blank
from tests.marks import rule


@rule("K3")
@pytest.mark.parametrize(
    ("roll", "kept", "discarded"), [(Roll.ADVANTAGE, 2, 8), (Roll.DISADVANTAGE, 8, 2)]
)
def test_the_difficulty_die_not_kept_is_struck_out(roll, kept, discarded):
    dice = dice_states(RollSummary("", DiceRoll((), (8, 2), kept), roll, ""))

    assert dice == [(kept, DieState.DIFFICULTY), (discarded, DieState.DISCARDED)]


@rule("K4")
def test_a_ten_is_shown_as_a_critical():
    dice = dice_states(RollSummary("", DiceRoll((4, 10, 5), (5,), 5), Roll.NORMAL, ""))

    assert dice[1:] == [(10, DieState.CRITICAL), (5, DieState.SUCCESS), (4, DieState.MISS)]


@pytest.mark.parametrize("scale", [1, 2])
def test_fourteen_dice_and_a_long_title_keep_within_the_tray(scale):
    roll = RollSummary("Sol " * 40, DiceRoll((10,) * 14, (1, 2), 5), Roll.ADVANTAGE, "14 Successes")
    surface, tray = blank((800, 300)), pygame.Rect(40, 40, 340 * scale, 70 * scale)

    draw_roll(surface, tray, roll, scale)

    assert tray.contains(surface.get_bounding_rect())
    assert surface.get_bounding_rect().width > 0.9 * tray.width


@rule("W2")
@pytest.mark.parametrize(("face", "state"), [(5, DieState.FALTERED), (6, DieState.ENDURED)])
def test_the_extra_die_of_a_grievous_wound_comes_last(face, state):
    dice = dice_states(RollSummary("", DiceRoll((9, 2), (5,), 5, face), Roll.NORMAL, ""))

    assert dice[-1] == (face, state)
