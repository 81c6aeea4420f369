"""Labels on dark plates that keep clear of each other and of what they must not hide.

Keep one `Plates` for as long as the screen lives, since it remembers where each label sat::

    plates.add("3.1” of 4", ghost_centre, ghost_radius, theme.GOLD, key="ghost")
    plates.add("Deer", deer_centre, deer_radius, detail="92% to hit", key=deer_id)
    plates.draw(surface, viewport, avoid=base_rects)

Labels added first get the best places. `draw` empties the list for the next frame.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial

import pygame
from msgspec import Struct
from pygame import Vector2

from game.render import strokes
from game.render.display_list import Box, Kept, Target
from game.render.pictures import blank, kept
from game.render.text import measure, write
from game.render.theme import INK, INK_DIM, PLATE, Colour, Pixel, mix

# Below, above, beside, then the corners; and then the same again, further and further out.
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_RINGS = range(5)
_GAP = 4

_Slot = tuple[int, int]
"""A ring, and a side."""


class Label(Struct, frozen=True):
    key: Hashable
    anchor: Pixel
    clearance: float
    colour: Colour
    text: str
    detail: str


class Plates:
    """The labels of one frame, and the places they had on the last."""

    def __init__(self) -> None:
        self.labels: list[Label] = []
        self._slots: dict[Hashable, _Slot] = {}
        self._placed: Kept[list[pygame.Rect]] = Kept()

    def add(
        self,
        text: str,
        anchor: Pixel,
        clearance: float = 0,
        colour: Colour = INK,
        *,
        detail: str = "",
        key: Hashable = None,
    ) -> None:
        """Label the circle of radius `clearance` round `anchor`; `detail` is a second line.

        Give a `key` if the text changes or is shared, so the label is known again next frame.
        """
        name = text if key is None else key
        self.labels.append(Label(name, anchor, clearance, colour, text, detail))

    def draw(
        self,
        surface: Target,
        viewport: pygame.Rect,
        avoid: Sequence[pygame.Rect] = (),
        ui_scale: float = 1,
    ) -> list[pygame.Rect]:
        """Draw the labels whose circles reach `viewport`, and return their plates in order."""
        labels, self.labels = self.labels, []
        lay = partial(self._lay, surface, labels, viewport, avoid, ui_scale)
        return self._placed.draw(surface, (labels, (*viewport,), avoid, ui_scale), lay)

    def prepare(self, viewport: pygame.Rect, ui_scale: float) -> None:
        """Paints the labels' pictures, which a later `draw` of the same will find ready."""
        for label in self.labels:
            _picture(label, viewport, ui_scale)

    def _lay(
        self,
        surface: Target,
        labels: list[Label],
        viewport: pygame.Rect,
        avoid: Sequence[pygame.Rect],
        ui_scale: float,
    ) -> list[pygame.Rect]:
        taken: list[pygame.Rect] = []
        pictures, slots, room = [], {}, (*viewport.inflate(-_GAP, -_GAP),)
        avoid = [*avoid, *map(_subject, labels)]
        for label in labels:
            reach = 2 * label.clearance
            if not viewport.inflate(reach, reach).collidepoint(label.anchor):
                continue
            picture = _picture(label, viewport, ui_scale)
            places = partial(_places, label.anchor, label.clearance, picture.size, room)
            last = self._slots.get(label.key, (0, 0))
            ring, side = slots[label.key] = _choose(places, last, taken, avoid)
            taken.append(places(ring)[side])
            pictures.append(picture)
            _lead(surface, label, taken[-1])
        surface.fblits(zip(pictures, taken, strict=True))
        self._slots = slots
        return taken


def _choose(
    places: Callable[[int], list[pygame.Rect]],
    last: _Slot,
    taken: Sequence[pygame.Rect],
    avoid: Sequence[pygame.Rect],
) -> _Slot:
    """The first free slot, else the one that hides least; the last one used leads its ring."""
    blocking = [*avoid, *(each.inflate(_GAP, _GAP) for each in taken)]
    tried = []
    for ring in _RINGS:
        plates, sides = places(ring), range(len(_SIDES))
        for side in (last[1], *sides) if ring == last[0] else sides:
            if plates[side].collidelist(blocking) < 0:
                return ring, side
            tried.append((ring, side))

    def hidden(slot: _Slot) -> tuple[int, int]:
        plate = places(slot[0])[slot[1]]
        return overlap(plate.inflate(_GAP, _GAP), taken), overlap(plate, avoid)

    return min(tried, key=hidden)


def overlap(plate: pygame.Rect, others: Sequence[pygame.Rect]) -> int:
    """How many pixels of the others it hides."""
    shared = (plate.clip(others[index]) for index in plate.collidelistall(others))
    return sum(part.width * part.height for part in shared)


def _subject(label: Label) -> pygame.Rect:
    """The square inside the labelled circle, which no plate should hide."""
    side = label.clearance * 1.4
    return pygame.Rect(0, 0, side, side).move_to(center=label.anchor)


@lru_cache(maxsize=256)
def _places(
    anchor: Pixel, clearance: float, size: tuple[int, int], room: Box, ring: int
) -> list[pygame.Rect]:
    """One for each side. They are shared."""
    (width, height), places = size, []
    left, top = anchor[0] - width / 2, anchor[1] - height / 2
    for across, down in _SIDES:
        out = (clearance + _GAP) * (0.75 if across and down else 1) + ring * (height + _GAP)
        x, y = left + across * (out + width / 2), top + down * (out + height / 2)
        places.append(pygame.Rect(round(x), round(y), width, height).clamp(room))
    return places


def _lead(surface: Target, label: Label, plate: pygame.Rect) -> None:
    """Join a plate to its circle, if they have been parted."""
    anchor = Vector2(label.anchor)
    near = (
        pygame.math.clamp(anchor.x, plate.left + _GAP, plate.right - _GAP),
        pygame.math.clamp(anchor.y, plate.top + _GAP, plate.bottom - _GAP),
    )
    if anchor.distance_to(near) > label.clearance + 4 * _GAP:
        x, y = anchor.move_towards(near, label.clearance)
        # On whole pixels, so that a lead which moves with its plate is the same picture.
        ends = (round(x) + 0.5, round(y) + 0.5), (round(near[0]) + 0.5, round(near[1]) + 0.5)
        strokes.line(surface, *ends, label.colour, 1.5, edged=True)


def _picture(label: Label, viewport: pygame.Rect, ui_scale: float) -> pygame.Surface:
    return _plate(label.text, label.detail, label.colour, round(15 * ui_scale), viewport.width)


@kept(megabytes=4)
def _plate(text: str, detail: str, colour: Colour, size: int, widest: int) -> pygame.Surface:
    pad, small = round(size * 0.55), round(size * 0.9)
    first = measure(text, size, bold=True)
    second = measure(detail, small) if detail else (0, 0)
    room = max(0, min(max(first[0], second[0]), widest - 2 * pad - _GAP))
    plate = blank((room + 2 * pad, first[1] + second[1] + pad))
    rim = mix(PLATE, colour, 0.4)
    strokes.panel(plate, plate.get_rect(), PLATE, radius=size // 3, border=rim, alpha=232)
    at = (plate.width / 2, pad // 2)
    box = write(plate, text, at, size, colour, bold=True, anchor="midtop", width=room)
    write(plate, detail, box.midbottom, small, mix(INK_DIM, INK, 0.5), anchor="midtop", width=room)
    return plate
