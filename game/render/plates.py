"""Labels on dark plates that keep clear of each other and of what they must not hide.

Keep one `Plates` for as long as the screen lives, since it remembers where each label sat::

    plates.add("3.1” of 4", ghost_centre, ghost_radius, theme.GOLD, key="ghost")
    plates.add("Deer", deer_centre, deer_radius, detail="92% to hit", key=deer_id)
    plates.draw(surface, viewport, avoid=base_rects)

Labels added first get the best places. `draw` empties the list for the next frame.
"""

from collections.abc import Hashable, Sequence

import pygame
from msgspec import Struct
from pygame import Vector2

from game.render import strokes
from game.render.pictures import blank, kept
from game.render.text import measure, write
from game.render.theme import INK, INK_DIM, PLATE, Colour, Pixel, mix

# Below, above, beside, then the corners; and then the same again, further and further out.
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_SLOTS = range(5 * len(_SIDES))
_GAP = 4


class _Label(Struct, frozen=True):
    key: Hashable
    anchor: Pixel
    clearance: float
    colour: Colour
    text: str
    detail: str

    @property
    def subject(self) -> pygame.Rect:
        """The square inside the labelled circle, which no plate should hide."""
        side = self.clearance * 1.4
        return pygame.Rect(0, 0, side, side).move_to(center=self.anchor)


class Plates:
    """The labels of one frame, and the places they had on the last."""

    def __init__(self) -> None:
        self._labels: list[_Label] = []
        self._slots: dict[Hashable, int] = {}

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
        self._labels.append(_Label(name, anchor, clearance, colour, text, detail))

    def draw(
        self,
        surface: pygame.Surface,
        viewport: pygame.Rect,
        avoid: Sequence[pygame.Rect] = (),
        ui_scale: float = 1,
    ) -> list[pygame.Rect]:
        """Draw the labels whose circles reach `viewport`, and return their plates in order."""
        size = round(15 * ui_scale)
        taken: list[pygame.Rect] = []
        pictures = []
        slots = {}
        avoid = [*avoid, *(label.subject for label in self._labels)]
        for label in self._labels:
            reach = 2 * label.clearance
            if not viewport.inflate(reach, reach).collidepoint(label.anchor):
                continue
            picture = _plate(label.text, label.detail, label.colour, size, viewport.width)
            slot = slots[label.key] = self._choose(label, picture.size, viewport, taken, avoid)
            taken.append(_place(label, picture.size, slot, viewport))
            pictures.append(picture)
            _lead(surface, label, taken[-1])
        surface.blits(list(zip(pictures, taken, strict=True)))
        self._labels, self._slots = [], slots
        return taken

    def _choose(
        self,
        label: _Label,
        size: tuple[int, int],
        viewport: pygame.Rect,
        taken: Sequence[pygame.Rect],
        avoid: Sequence[pygame.Rect],
    ) -> int:
        """The first free slot, else the one that hides least; the last one used leads its ring."""
        last = self._slots.get(label.key, 0)
        order = list(_SLOTS)
        order.insert(last - last % len(_SIDES), order.pop(last))
        for slot in order:
            plate = _place(label, size, slot, viewport)
            if plate.collidelist(avoid) < 0 and plate.inflate(_GAP, _GAP).collidelist(taken) < 0:
                return slot
        hidden = {}
        for slot in order:
            plate = _place(label, size, slot, viewport)
            hidden[slot] = (overlap(plate.inflate(_GAP, _GAP), taken), overlap(plate, avoid))
        return min(hidden, key=hidden.__getitem__)


def overlap(plate: pygame.Rect, others: Sequence[pygame.Rect]) -> int:
    """How many pixels of the others it hides."""
    shared = (plate.clip(others[index]) for index in plate.collidelistall(others))
    return sum(part.width * part.height for part in shared)


def _place(label: _Label, size: tuple[int, int], slot: int, viewport: pygame.Rect) -> pygame.Rect:
    ring, side = divmod(slot, len(_SIDES))
    across, down = _SIDES[side]
    out = (label.clearance + _GAP) * (0.75 if across and down else 1) + ring * (size[1] + _GAP)
    x = label.anchor[0] + across * (out + size[0] / 2)
    y = label.anchor[1] + down * (out + size[1] / 2)
    plate = pygame.Rect(round(x - size[0] / 2), round(y - size[1] / 2), *size)
    return plate.clamp(viewport.inflate(-_GAP, -_GAP))


def _lead(surface: pygame.Surface, label: _Label, plate: pygame.Rect) -> None:
    """Join a plate to its circle, if they have been parted."""
    anchor = Vector2(label.anchor)
    near = (
        pygame.math.clamp(anchor.x, plate.left + _GAP, plate.right - _GAP),
        pygame.math.clamp(anchor.y, plate.top + _GAP, plate.bottom - _GAP),
    )
    if anchor.distance_to(near) > label.clearance + 4 * _GAP:
        rim = anchor.move_towards(near, label.clearance)
        strokes.line(surface, (rim.x, rim.y), near, label.colour, 1.5, edged=True)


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
