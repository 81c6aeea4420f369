"""A roll laid out to be read: `draw_roll` for a panel, and `draw_dice` for the row alone."""

import pygame

from game.model.checks import Roll
from game.render.dice import DieState, d10
from game.render.display_list import Target
from game.render.pictures import stamp
from game.render.playback import ShownRoll
from game.render.text import write
from game.render.theme import GOLD, INK, INK_DIM, Colour, Pixel

_PARTING = 0.4
"""The gap on either side of the pool, in dice."""


def draw_roll(surface: Target, rect: pygame.Rect, roll: ShownRoll | None, ui_scale: float) -> None:
    """The title and verdict, the dice, and what they needed. With no roll, nothing."""
    if roll is None:
        return
    size, small = round(15 * ui_scale), round(13 * ui_scale)
    colour = verdict_colour(roll)
    verdict = write(
        surface, roll.verdict, rect.topright, size, colour, bold=True, anchor="topright"
    )
    write(surface, roll.title, rect.topleft, size, INK, width=verdict.left - rect.left - size // 2)
    sway = "" if roll.roll is Roll.NORMAL else f" · {roll.roll.label}"
    needs = f"Each die needed {roll.throw.needed} or more{sway}"
    if roll.throw.extra_die is not None:
        needs = f"Needed {roll.throw.needed}+, then 6+ on the wound die{sway}"
    foot = write(
        surface, needs, rect.bottomleft, small, INK_DIM, anchor="bottomleft", width=rect.width
    )
    die = int(min(foot.top - verdict.bottom - 2, 34 * ui_scale, rect.width / span(roll)))
    draw_dice(surface, (rect.left, (verdict.bottom + foot.top) / 2), roll, max(die, 8))


def draw_dice(surface: Target, midleft: Pixel, roll: ShownRoll, size: int) -> None:
    """The Difficulty Dice, then the pool from the highest down, in a row `span` dice long."""
    pool_starts = len(roll.throw.difficulty)
    for place, (face, state) in enumerate(laid_out(roll)):
        partings = (place >= pool_starts) + (place >= pool_starts + len(roll.throw.dice))
        along = place + 0.5 + _PARTING * partings
        stamp(surface, d10(face, state, size), (midleft[0] + along * size, midleft[1]))


def span(roll: ShownRoll) -> float:
    extra = 0 if roll.throw.extra_die is None else _PARTING + 1
    return len(roll.throw.difficulty) + _PARTING + len(roll.throw.dice) + extra


def verdict_colour(roll: ShownRoll) -> Colour:
    return INK_DIM if not roll.throw.stands else GOLD if roll.throw.criticals else INK


def laid_out(roll: ShownRoll) -> list[tuple[int, DieState]]:
    """K2-K4: each die and what it counts for, with the Difficulty Die that was kept first."""
    throw = roll.throw
    kept, *discarded = sorted(throw.difficulty, reverse=roll.roll is Roll.DISADVANTAGE)
    dice = [(kept, DieState.DIFFICULTY), *((face, DieState.DISCARDED) for face in discarded)]
    for face in sorted(throw.dice, reverse=True):
        scoring = DieState.CRITICAL if face == 10 else DieState.SUCCESS
        dice.append((face, scoring if face >= throw.needed else DieState.MISS))
    if throw.extra_die is not None:  # W2
        dice.append((throw.extra_die, DieState.ENDURED if throw.stands else DieState.FALTERED))
    return dice
