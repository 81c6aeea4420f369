"""The key to the marks on a proof card. It lists only those that the picture has."""

from collections.abc import Iterator
from enum import Enum, auto

import pygame

from game.model.verdicts import AttackFinding, Finding, RouteFinding, Verdict
from game.render import strokes
from game.render.proof.marks import BLOCKED, CLEAR, COVER, RANGE, TAPE, limits_shown, tape_shown
from game.render.text import line_height, measure, write
from game.render.theme import BACKDROP, INK_DIM, Colour, mix

_SAMPLE = 40
_GAP = 26


class _Mark(Enum):
    LINE = auto()
    DASHES = auto()
    ARC = auto()
    PATCH = auto()
    GHOST = auto()


def draw_legend(card: pygame.Surface, box: pygame.Rect, finding: Finding, size: int) -> int:
    """Returns where it ends, down the card."""
    x, y, step = box.left, box.top, line_height(size) + 6
    for mark, colour, meaning in _entries(finding):
        width = _SAMPLE + 10 + measure(meaning, size)[0]
        if x + width > box.right:
            x, y = box.left, y + step
        _draw_sample(card, x, y + step // 2, mark, colour)
        write(card, meaning, (x + _SAMPLE + 10, y + step // 2), size, INK_DIM, anchor="midleft")
        x += width + _GAP
    return y + step * (x > box.left)


def _entries(finding: Finding) -> Iterator[tuple[_Mark, Colour, str]]:
    match finding:
        case AttackFinding(verdict):
            yield from _entries(verdict)
        case RouteFinding(path=path) if path:
            yield _Mark.LINE, CLEAR, "The cheapest route"
        case Verdict():
            entries = (
                (finding.line, _Mark.LINE, CLEAR, "Clear line"),
                (finding.blockers, _Mark.PATCH, BLOCKED, "Blocker"),
                (tape_shown(finding), _Mark.DASHES, TAPE, "Distance"),
                (limits_shown(finding), _Mark.ARC, RANGE, "Range limit"),
                (finding.cover, _Mark.PATCH, COVER, "Cover"),
                (finding.sidestep, _Mark.GHOST, CLEAR, "Would see from here"),
            )
            yield from ((mark, colour, words) for shown, mark, colour, words in entries if shown)


def _draw_sample(card: pygame.Surface, x: int, y: int, mark: _Mark, colour: Colour) -> None:
    ends = (x, y), (x + _SAMPLE, y)
    match mark:
        case _Mark.LINE:
            strokes.line(card, *ends, colour, 4)
        case _Mark.DASHES:
            strokes.dashed(card, ends, colour, 2.5, dash=8)
        case _Mark.ARC:
            arc = [(x + along, y - 5 + (along - 20) ** 2 / 40) for along in range(0, 41, 5)]
            strokes.polyline(card, arc, colour, 3.5)
        case _Mark.PATCH:
            patch, fill = pygame.Rect(x + 4, y - 12, _SAMPLE - 6, 24), mix(BACKDROP, colour, 0.3)
            strokes.panel(card, patch, fill, radius=4, border=colour, border_width=3)
        case _Mark.GHOST:
            strokes.ring(card, (x + _SAMPLE - 16, y), 12, colour, 3, dash=6)
