"""Paints only those parts of a frame in which it differs from the last."""

from collections import Counter
from collections.abc import Iterable

from pygame import Rect, Surface

from game.render.display_list import Box, DisplayList, Group, Mark

_Marks = list[Mark | Group]

_OVERHEAD = 12_000
"""So many pixels take about as long to paint as one more rectangle takes to begin."""


class Repainter:
    """Nothing else may draw on its surface, unless it is then told to `forget`."""

    def __init__(self) -> None:
        self._shown: _Marks = []
        self._on: tuple[Surface, tuple[int, int]] | None = None

    def forget(self) -> None:
        self._on = None

    def show(self, frame: DisplayList, surface: Surface) -> list[Rect]:
        """The frame must cover every pixel. Returns the parts that were painted."""
        known, self._on = self._on == (surface, surface.size), None
        damage = _merged(_changes(self._shown, frame.marks)) if known else [surface.get_rect()]
        whole = Group(frame.marks if damage else [])
        try:
            for part in damage:
                surface.set_clip(part)
                whole.paint(surface)
        finally:
            surface.set_clip(None)
        self._shown, self._on = frame.marks, (surface, surface.size)
        return damage


def _changes(old: _Marks, new: _Marks) -> set[Box]:
    """The box of each mark that has come, gone, or changed its place in the order."""
    if old == new:
        return set()
    odd = set(old) ^ set(new)
    if groups := {each for each in odd if isinstance(each, Group)}:
        return _changes(_opened(old, groups), _opened(new, groups))
    if _without(odd, old) != _without(odd, new):  # One has been doubled, or has moved up or down.
        odd.update(mark for mark, _ in Counter(old).items() ^ Counter(new).items())
        pairs = zip(_without(odd, old), _without(odd, new), strict=True)
        odd.update([mark for pair in pairs if pair[0] != pair[1] for mark in pair])
    return {mark.box for mark in odd}


def _without(odd: set[Mark | Group], marks: _Marks) -> _Marks:
    return [mark for mark in marks if mark not in odd]


def _opened(marks: _Marks, groups: set[Group]) -> _Marks:
    opened: _Marks = []
    for mark in marks:
        if isinstance(mark, Group) and mark in groups:
            opened += mark.marks
        else:
            opened.append(mark)
    return opened


def _merged(boxes: Iterable[Box]) -> list[Rect]:
    """Rectangles that cover the boxes. Two become one wherever that is quicker to paint."""
    waiting = [*filter(None, map(Rect, boxes))]
    if not waiting:
        return []
    whole = waiting[0].unionall(waiting)
    if _area(whole) <= sum([box.w * box.h for box in waiting]):  # As when the view has moved.
        return [whole]
    waiting.sort(key=_area)
    parts: list[Rect] = []
    while waiting:
        box = waiting.pop()
        if (place := box.collidelist(parts)) >= 0 and parts[place].contains(box):
            continue
        for place in box.inflate(64, 64).collidelistall(parts):
            both = box.union(parts[place])
            if _area(both) <= _area(box) + _area(parts[place]) + _OVERHEAD:
                del parts[place]
                waiting.append(both)
                break
        else:
            parts.append(box)
    return parts


def _area(rect: Rect) -> int:
    return rect.width * rect.height
