"""Label layout: places text labels clear of each other and of what they must not hide.

Keep one `LabelLayout` for as long as the screen lives, since it remembers where each label sat.
`add` each frame's labels, then `draw`, which empties the list. Those added first get the best
places. A layout that has a `focus` shows only the labels that `choose_labels` picks.
"""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from functools import lru_cache, partial
from math import dist

import pygame
from msgspec import Struct
from pygame import Vector2

from game.records.units import in_display_unit
from game.render import strokes
from game.render.display_list import Box, DrawCache, DrawTarget
from game.render.surface_cache import blank, cached_surface
from game.render.text import measure, write
from game.render.theme import DANGER, INK, INK_DIM, PLATE, Colour, Pixel, mix

MOST_LABELS = 4

# Below, above, beside, then the corners; and then the same again, further and further out.
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_RINGS = range(5)
_GAP = 4

_Slot = tuple[int, int]
"""A ring, and a side."""


class LabelPriority(IntEnum):
    """Which labels are shown first, when there are too many."""

    ORDER = 0
    """What a click would do."""
    WARNING = 1
    """What could go wrong with it. A label in the colour of danger is one, unless told."""
    NORMAL = 2
    MINOR = 3
    """A dim label is one, unless told."""
    ON_REQUEST = 4
    """Shown only if the pointer is on its subject and there is room, or all are asked for."""


_PRIORITY_BY_COLOUR = {DANGER: LabelPriority.WARNING, INK_DIM: LabelPriority.MINOR}


class TableLabel(Struct, frozen=True):
    """The text to show beside a circle on the screen."""

    key: Hashable
    anchor: Pixel
    clearance: float
    colour: Colour
    text: str
    detail: str
    priority: LabelPriority


def choose_labels(labels: Sequence[TableLabel], focus: Pixel) -> list[TableLabel]:
    """At most `MOST_LABELS` labels, in their order: by priority, then the nearest to `focus`."""

    def gap(label: TableLabel) -> float:
        return max(dist(label.anchor, focus) - label.clearance, 0)

    wanted = (each for each in labels if each.priority < LabelPriority.ON_REQUEST or not gap(each))
    best = sorted(wanted, key=lambda each: (each.priority, gap(each)))[:MOST_LABELS]
    return [each for each in labels if any(each is other for other in best)]


class LabelLayout:
    """The labels of one frame, and the places they had on the last."""

    def __init__(self) -> None:
        self.labels: list[TableLabel] = []
        self.focus: Pixel | None = None
        """The pointer, or what stands for it. With none, every label is shown."""
        self.show_all = False
        """The player has asked for every label."""
        self.shown: list[TableLabel] = []
        """The labels that the last `draw` showed."""
        self._slots: dict[Hashable, _Slot] = {}
        self._placed: DrawCache[list[pygame.Rect]] = DrawCache()

    def add(
        self,
        text: str,
        anchor: Pixel,
        clearance: float = 0,
        colour: Colour = INK,
        *,
        detail: str = "",
        key: Hashable = None,
        priority: LabelPriority | None = None,
    ) -> None:
        """Label the circle of radius `clearance` round `anchor`; `detail` is a second line.

        Give a `key` if the text changes or is shared, so the label is known again next frame.
        """
        name = text if key is None else key
        if priority is None:
            priority = _PRIORITY_BY_COLOUR.get(colour, LabelPriority.NORMAL)
        self.labels.append(TableLabel(name, anchor, clearance, colour, text, detail, priority))

    def draw(
        self,
        surface: DrawTarget,
        viewport: pygame.Rect,
        avoid: Sequence[pygame.Rect] = (),
        ui_scale: float = 1,
    ) -> list[pygame.Rect]:
        """Draws the labels whose circles reach `viewport`, and returns their boxes in order."""
        labels, self.labels = [each for each in self.labels if _reaches(each, viewport)], []
        if self.focus and not self.show_all:
            labels = choose_labels(labels, self.focus)
        self.shown = labels
        lay = partial(self._lay_out, surface, labels, viewport, avoid, ui_scale)
        return self._placed.draw(surface, (labels, (*viewport,), avoid, ui_scale), lay)

    def prewarm(self, viewport: pygame.Rect, ui_scale: float) -> None:
        """Renders and caches the labels' pictures for a later `draw`."""
        for label in self.labels:
            _picture(label, viewport, ui_scale)

    def _lay_out(
        self,
        surface: DrawTarget,
        labels: list[TableLabel],
        viewport: pygame.Rect,
        avoid: Sequence[pygame.Rect],
        ui_scale: float,
    ) -> list[pygame.Rect]:
        taken: list[pygame.Rect] = []
        pictures, slots, room = [], {}, (*viewport.inflate(-_GAP, -_GAP),)
        avoid = [*avoid, *map(_labelled_box, labels)]
        for label in labels:
            picture = _picture(label, viewport, ui_scale)
            places = partial(_candidate_boxes, label.anchor, label.clearance, picture.size, room)
            last = self._slots.get(label.key, (0, 0))
            ring, side = slots[label.key] = _choose_slot(places, last, taken, avoid)
            taken.append(places(ring)[side])
            pictures.append(picture)
            _draw_leader_line(surface, label, taken[-1])
        surface.fblits(zip(pictures, taken, strict=True))
        self._slots = slots
        return taken


def _reaches(label: TableLabel, viewport: pygame.Rect) -> bool:
    return viewport.inflate(2 * label.clearance, 2 * label.clearance).collidepoint(label.anchor)


def _choose_slot(
    places: Callable[[int], list[pygame.Rect]],
    last: _Slot,
    taken: Sequence[pygame.Rect],
    avoid: Sequence[pygame.Rect],
) -> _Slot:
    """The first free slot, else the one that hides least; the last one used leads its ring."""
    blocking = [*avoid, *(each.inflate(_GAP, _GAP) for each in taken)]
    tried = []
    for ring in _RINGS:
        boxes, sides = places(ring), range(len(_SIDES))
        for side in (last[1], *sides) if ring == last[0] else sides:
            if boxes[side].collidelist(blocking) < 0:
                return ring, side
            tried.append((ring, side))

    def hidden(slot: _Slot) -> tuple[int, int]:
        box = places(slot[0])[slot[1]]
        return overlap_area(box.inflate(_GAP, _GAP), taken), overlap_area(box, avoid)

    return min(tried, key=hidden)


def overlap_area(box: pygame.Rect, others: Sequence[pygame.Rect]) -> int:
    """How many pixels of the other rectangles a box hides."""
    shared = (box.clip(others[index]) for index in box.collidelistall(others))
    return sum(part.width * part.height for part in shared)


def _labelled_box(label: TableLabel) -> pygame.Rect:
    """The square inside the labelled circle, which no label should hide."""
    side = label.clearance * 1.4
    return pygame.Rect(0, 0, side, side).move_to(center=label.anchor)


@lru_cache(maxsize=256)
def _candidate_boxes(
    anchor: Pixel, clearance: float, size: tuple[int, int], room: Box, ring: int
) -> list[pygame.Rect]:
    """A label's box on each side of its circle, in one ring. The list is shared."""
    (width, height), places = size, []
    left, top = anchor[0] - width / 2, anchor[1] - height / 2
    for across, down in _SIDES:
        out = (clearance + _GAP) * (0.75 if across and down else 1) + ring * (height + _GAP)
        x, y = left + across * (out + width / 2), top + down * (out + height / 2)
        places.append(pygame.Rect(round(x), round(y), width, height).clamp(room))
    return places


def _draw_leader_line(surface: DrawTarget, label: TableLabel, box: pygame.Rect) -> None:
    """Draws a line from a label to its circle, if they are apart."""
    anchor = Vector2(label.anchor)
    near = (
        pygame.math.clamp(anchor.x, box.left + _GAP, box.right - _GAP),
        pygame.math.clamp(anchor.y, box.top + _GAP, box.bottom - _GAP),
    )
    if anchor.distance_to(near) > label.clearance + 4 * _GAP:
        x, y = anchor.move_towards(near, label.clearance)
        # On whole pixels, so that a line which moves with its label is the same picture.
        ends = (round(x) + 0.5, round(y) + 0.5), (round(near[0]) + 0.5, round(near[1]) + 0.5)
        strokes.line(surface, *ends, label.colour, 1.5, edged=True)


def _picture(label: TableLabel, viewport: pygame.Rect, ui_scale: float) -> pygame.Surface:
    text, detail = in_display_unit(label.text), in_display_unit(label.detail)
    return _label_picture(text, detail, label.colour, round(15 * ui_scale), viewport.width)


@cached_surface(megabytes=4)
def _label_picture(
    text: str, detail: str, colour: Colour, size: int, widest: int
) -> pygame.Surface:
    pad, small = round(size * 0.55), round(size * 0.9)
    first = measure(text, size, bold=True)
    second = measure(detail, small) if detail else (0, 0)
    room = max(0, min(max(first[0], second[0]), widest - 2 * pad - _GAP))
    picture = blank((room + 2 * pad, first[1] + second[1] + pad))
    rim = mix(PLATE, colour, 0.4)
    strokes.panel(picture, picture.get_rect(), PLATE, radius=size // 3, border=rim, alpha=232)
    at = (picture.width / 2, pad // 2)
    box = write(picture, text, at, size, colour, bold=True, anchor="midtop", width=room)
    ink = mix(INK_DIM, INK, 0.5)
    write(picture, detail, box.midbottom, small, ink, anchor="midtop", width=room)
    return picture
