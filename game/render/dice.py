"""Dice and cards: cached sprites of a `d10`, `d6` and `card`, and a whole roll drawn in a row.

A die's sprite is `size` pixels square. What a d10 counts for shows in its shape as well as its
colour: a miss is hollow, a Success solid, a Critical has rays, the Difficulty Die is ringed, and
one discarded is struck out.
"""

import math
from enum import Enum

import pygame

from game.model.checks import Roll
from game.render.display_list import DrawTarget
from game.render.playback import RollSummary
from game.render.surface_cache import blank, blit_centred, cached_surface, css, from_svg
from game.render.text import write, write_centred_glyphs
from game.render.theme import BLACK, GOLD, INK, INK_DARK, INK_DIM, PANEL, WHITE, Colour, Pixel, mix

_IVORY: Colour = (240, 232, 212)
_RED: Colour = (176, 48, 44)


class DieState(Enum):
    """What a d10 counts for in a Check (K1-K4)."""

    DIFFICULTY = "difficulty"
    DISCARDED = "discarded"
    MISS = "miss"
    SUCCESS = "success"
    CRITICAL = "critical"
    ENDURED = "endured"
    FALTERED = "faltered"
    """W2: these two are the extra die of a grievous wound, which bears a drop of blood."""


_BODY_AND_INK = {
    DieState.DIFFICULTY: (_RED, WHITE),
    DieState.DISCARDED: (mix(_RED, PANEL, 0.65), INK_DIM),
    DieState.MISS: (PANEL, INK_DIM),
    DieState.SUCCESS: (_IVORY, INK_DARK),
    DieState.CRITICAL: (GOLD, INK_DARK),
    DieState.ENDURED: (mix(_IVORY, _RED, 0.45), INK_DARK),
    DieState.FALTERED: (PANEL, INK),
}

_D10_OUTLINE = "M0-44 42-12 42 14 0 44-42 14-42-12Z"
_DROP = "M33-48Q47-28 47-21A14 14 0 0 1 19-21Q19-28 33-48Z"
_D10_FACETS = (  # each with how much light it catches, from -1 to 1
    ("M0-44-42-12-42 14-30 15Z", 0.3),
    ("M0-44 42-12 42 14 30 15Z", -0.22),
    ("M-42 14-30 15 0 31 0 44Z", -0.16),
    ("M42 14 30 15 0 31 0 44Z", -0.4),
    ("M0-44 30 15 0 31-30 15Z", 0.04),
)

_SUITS = {
    "spades": "M0-46C14-26 40-14 40 8 40 28 16 32 5 18Q7 36 18 44H-18Q-7 36-5 18"
    "C-16 32-40 28-40 8-40-14-14-26 0-46Z",
    "hearts": "M0 44C-12 24-42 6-42-18-42-44-8-48 0-22 8-48 42-44 42-18 42 6 12 24 0 44Z",
    "diamonds": "M0-46Q16-20 36 0 16 20 0 46-16 20-36 0-16-20 0-46Z",
    "clubs": "M-11-9A20 20 0 1 1 11-9 20 20 0 1 1 5 17Q7 36 18 44H-18Q-7 36-5 17A20 20 0 1 1-11-9Z",
}


@cached_surface(megabytes=3)
def d10(face: int, state: DieState, size: int) -> pygame.Surface:
    """A ten-sided die showing `face`."""
    body, ink = _BODY_AND_INK[state]
    facets = "".join(
        f'<path d="{path}" fill="{css(mix(body, WHITE if light > 0 else BLACK, abs(light)))}"/>'
        for path, light in _D10_FACETS
    )
    edge, thickness = {
        DieState.DIFFICULTY: (INK, 9),
        DieState.MISS: (mix(PANEL, INK_DIM, 0.55), 7),
        DieState.FALTERED: (_RED, 7),
    }.get(state, (mix(body, BLACK, 0.6), 5))
    shapes = (
        f'<path d="{_D10_OUTLINE}" fill="{css(body)}" stroke="{css(edge)}" '
        f'stroke-width="{thickness}"/>{facets}'
    )
    if state is DieState.CRITICAL:
        rays = " ".join(
            "{:.1f},{:.1f}".format(*pygame.Vector2(0, -36 if n % 2 else -51).rotate(n * 11.25))
            for n in range(32)
        )
        shapes = (
            f'<polygon points="{rays}" fill="{css(mix(GOLD, WHITE, 0.55))}"/>'
            f'<g transform="scale(.88)">{shapes}</g>'
        )
    if state in (DieState.ENDURED, DieState.FALTERED):
        shapes += f'<path d="{_DROP}" fill="{css(_RED)}" stroke="{css(INK)}" stroke-width="4"/>'
    die = from_svg(shapes, (size, size))
    write_centred_glyphs(die, str(face), (size / 2, size * 0.52), round(size * 0.46), ink)
    if state is DieState.DISCARDED:
        slash = f'<path d="M-38 38 38-38" stroke="{css(INK)}" stroke-width="4" opacity=".8"/>'
        die.blit(from_svg(slash, die.size))
    return die


@cached_surface(megabytes=3)
def d6(face: int, heading: float, size: int) -> pygame.Surface:
    """H11: a herd's die, lying with the top of its numeral, and a mark, toward `heading`.

    The heading is `atan2(dy, dx)` on the screen.
    """
    turn = math.degrees(heading) + 90
    large = 2 * size  # the numeral is turned as a picture, which blurs it less at twice the size

    def square(shift: float, half: float, colour: Colour, opacity: float = 1) -> str:
        return (
            f'<rect x="{-half}" y="{-half}" width="{2 * half}" height="{2 * half}" rx="13" '
            f'transform="translate({shift} {shift}) rotate({turn:.1f})" '
            f'fill="{css(colour)}" opacity="{opacity}"/>'
        )

    die = from_svg(
        square(4, 34, BLACK, 0.35)
        + square(0, 35, INK_DARK)
        + square(0, 33, mix(_IVORY, INK_DARK, 0.35))
        + square(-1.5, 31, WHITE)
        + square(-0.5, 30, _IVORY)
        + f'<path d="M0-29 9-18H-9Z" fill="{css(_RED)}" transform="rotate({turn:.1f})"/>',
        (large, large),
    )
    numeral = blank(die.size, INK_DARK)
    write_centred_glyphs(numeral, str(face), (size, size * 1.1), round(size * 1.04), INK_DARK)
    blit_centred(die, pygame.transform.rotozoom(numeral, -turn, 1), (size, size))
    return pygame.transform.smoothscale(die, (size, size))


@cached_surface(megabytes=3)
def card(rank: str, suit: str, height: int) -> pygame.Surface:
    """F4: a playing card, 5 wide to 7 tall. `rank` is as printed ("A", "10"); `suit` is plural."""
    ink = _RED if suit in ("hearts", "diamonds") else INK_DARK
    face = from_svg(
        f'<rect x="1" y="1" width="98" height="138" rx="11" fill="{css(_IVORY)}" '
        f'stroke="{css(INK_DARK)}" stroke-width="2"/>'
        f'<rect x="7" y="7" width="86" height="126" rx="6" fill="none" '
        f'stroke="{css(mix(_IVORY, ink, 0.3))}" stroke-width="1.5"/>'
        f'<path d="{_SUITS[suit]}" fill="{css(ink)}" transform="translate(50 97) scale(.6)"/>',
        (round(height * 5 / 7), height),
        "0 0 100 140",
    )
    write_centred_glyphs(face, rank, (face.width / 2, height * 0.28), round(height * 0.42), ink)
    return face


_POOL_GAP = 0.4
"""The gap on either side of the pool, in dice."""


def draw_roll(
    surface: DrawTarget, rect: pygame.Rect, roll: RollSummary | None, ui_scale: float
) -> None:
    """Draws a roll's title, verdict, dice and the number needed. With no roll, nothing."""
    if roll is None:
        return
    size, small = round(15 * ui_scale), round(13 * ui_scale)
    colour = verdict_colour(roll)
    at = rect.topright
    verdict = write(surface, roll.verdict, at, size, colour, bold=True, anchor="topright")
    write(surface, roll.title, rect.topleft, size, INK, width=verdict.left - rect.left - size // 2)
    advantage = "" if roll.roll is Roll.NORMAL else f" · {roll.roll.label}"
    needs = f"Each die needed {roll.throw.needed} or more{advantage}"
    if roll.throw.extra_die is not None:
        needs = f"Needed {roll.throw.needed}+, then 6+ on the wound die{advantage}"
    at_foot = rect.bottomleft
    foot = write(surface, needs, at_foot, small, INK_DIM, anchor="bottomleft", width=rect.width)
    die = int(min(foot.top - verdict.bottom - 2, 34 * ui_scale, rect.width / row_length(roll)))
    draw_dice(surface, (rect.left, (verdict.bottom + foot.top) / 2), roll, max(die, 8))


def draw_dice(surface: DrawTarget, midleft: Pixel, roll: RollSummary, size: int) -> None:
    """Draws the Difficulty Dice, then the pool from the highest down, in one row."""
    pool_starts = len(roll.throw.difficulty)
    for place, (face, state) in enumerate(dice_states(roll)):
        gaps = (place >= pool_starts) + (place >= pool_starts + len(roll.throw.dice))
        along = place + 0.5 + _POOL_GAP * gaps
        blit_centred(surface, d10(face, state, size), (midleft[0] + along * size, midleft[1]))


def row_length(roll: RollSummary) -> float:
    extra = 0 if roll.throw.extra_die is None else _POOL_GAP + 1
    return len(roll.throw.difficulty) + _POOL_GAP + len(roll.throw.dice) + extra


def verdict_colour(roll: RollSummary) -> Colour:
    return INK_DIM if not roll.throw.passed else GOLD if roll.throw.criticals else INK


def dice_states(roll: RollSummary) -> list[tuple[int, DieState]]:
    """K2-K4: each die and what it counts for, with the Difficulty Die that was kept first."""
    throw = roll.throw
    kept, *discarded = sorted(throw.difficulty, reverse=roll.roll is Roll.DISADVANTAGE)
    dice = [(kept, DieState.DIFFICULTY), *((face, DieState.DISCARDED) for face in discarded)]
    for face in sorted(throw.dice, reverse=True):
        scoring = DieState.CRITICAL if face == 10 else DieState.SUCCESS
        dice.append((face, scoring if face >= throw.needed else DieState.MISS))
    if throw.extra_die is not None:  # W2
        dice.append((throw.extra_die, DieState.ENDURED if throw.passed else DieState.FALTERED))
    return dice
