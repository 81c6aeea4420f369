"""A display list: a frame's draw commands, recorded so that only what changed is repainted.

A `DrawTarget` is a surface or a `DisplayList`, and drawing works alike on both. Two commands are
equal if they would paint the same, and pictures are compared by identity. So **a picture must not
be changed once it has been blitted**, and one that is made afresh on each frame is painted on each.
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar, TypeVarTuple

from msgspec import Struct
from pygame import Rect, Surface
from pygame.typing import Point, RectLike

from game.records.units import display_unit
from game.render.theme import Colour

T = TypeVar("T")
_Args = TypeVarTuple("_Args")

Box = tuple[int, ...]
"""A rectangle that can be hashed."""

_BLIT = Surface.blit
_FILL_ROWS = 32
"""Rows that are filled at a time."""


class DrawCommand(Struct, frozen=True, cache_hash=True, gc=False):
    """One recorded call, `paint(surface, *args)`, which keeps within `box` and the clip."""

    box: Box
    paint: Callable[..., object]
    args: tuple[Hashable, ...]


class DrawGroup:
    """Draw commands that are compared as one, for as long as they are cached together."""

    args = ()

    def __init__(self, commands: list["DrawCommand | DrawGroup"]) -> None:
        self.commands = commands
        self._boxes = [Rect(command.box) for command in commands]
        self.box: Box = (*(self._boxes[0].unionall(self._boxes) if commands else Rect()),)

    def paint(self, surface: Surface) -> None:
        """Runs the commands that reach into the surface's clip."""
        blits: list[Any] = []  # Several at once take a third of the time.
        for index in surface.get_clip().collidelistall(self._boxes):
            command = self.commands[index]
            if command.paint is _BLIT:
                blits.append(command.args)
                continue
            if blits:
                surface.fblits(blits)
                blits = []
            command.paint(surface, *command.args)
        surface.fblits(blits)


class DisplayList:
    """Records draw commands, through the part of a surface's interface that can be deferred."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        self.commands: list[DrawCommand | DrawGroup] = []
        self._clip = self.get_rect()

    def get_rect(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def get_clip(self) -> Rect:
        return self._clip.copy()

    def set_clip(self, rect: Rect) -> None:
        self._clip = rect.clip(0, 0, self.width, self.height)

    def blit(self, picture: Surface, at: Point | Rect = (0, 0), *, special_flags: int = 0) -> None:
        corner, size = (int(at[0]), int(at[1])), picture.size
        x, y, width, height = box = (*self._clip.clip(corner, size),)
        if (width, height) == size and not special_flags:
            self.commands.append(DrawCommand(box, _BLIT, (picture, corner)))
        elif width and height:
            area = x - corner[0], y - corner[1], width, height
            args = (picture, (x, y), area, special_flags)
            self.commands.append(DrawCommand(box, _blit_part, args))

    def fblits(self, blits: Iterable[tuple[Surface, Point | Rect]]) -> None:
        for picture, at in blits:
            self.blit(picture, at)

    def fill(self, colour: Colour, rect: RectLike | None = None) -> None:
        if box := self._clip if rect is None else self._clip.clip(rect):
            self.commands.append(DrawCommand((*box,), _fill, (colour, (*box,))))


DrawTarget: TypeAlias = Surface | DisplayList


def draw_custom(
    surface: DrawTarget, box: Rect, draw: Callable[[Surface, *_Args], object], *args: *_Args
) -> None:
    """Draws or records what is neither a blit nor a fill, and so needs a real surface.

    `draw` keeps within `box`, and depends on nothing but `args`, which can be hashed.
    """
    if isinstance(surface, Surface):
        draw(surface, *args)
    elif box := box.clip(clip := surface.get_clip()):
        surface.commands.append(DrawCommand((*box,), _draw_whole, ((*box,), (*clip,), draw, args)))


class DrawCache(Generic[T]):
    """Caches the draw commands of one part of a frame until its key changes."""

    def __init__(self, capacity: int = 1) -> None:
        """`capacity` is above 1 for a part that goes back and forth among a few keys."""
        self._entries: deque[tuple[object, DrawGroup, T]] = deque(maxlen=capacity)

    def clear(self) -> None:
        self._entries.clear()

    def draw(self, surface: DrawTarget, key: object, draw: Callable[[], T]) -> T:
        """Calls `draw`, or replays its commands. It depends only on `key`, which is not mutated."""
        if isinstance(surface, Surface):
            return draw()
        key = key, surface.get_clip(), display_unit()
        for index, (known, group, result) in enumerate(self._entries):
            if known == key:
                self._entries[index] = key, group, result  # The very same is quicker to compare.
                surface.commands.append(group)
                return result
        first, result = len(surface.commands), draw()
        group = DrawGroup(surface.commands[first:])
        surface.commands[first:] = [group]
        self._entries.appendleft((key, group, result))
        return result


def _blit_part(surface: Surface, picture: Surface, at: Point, part: Box, flags: int) -> None:
    surface.blit(picture, at, part, flags)


def _fill(surface: Surface, colour: Colour, box: Box) -> None:
    """Fills by copying, which is several times as fast as SDL's `fill` on a tall strip."""
    part, swatch = surface.get_clip().clip(box), _fill_strip(colour, surface.width)
    for top in range(part.top, part.bottom, _FILL_ROWS):
        rows = min(_FILL_ROWS, part.bottom - top)
        surface.blit(swatch, (part.left, top), (0, 0, part.width, rows))


@lru_cache(maxsize=16)
def _fill_strip(colour: Colour, width: int) -> Surface:
    swatch = Surface((width, _FILL_ROWS), depth=32)
    swatch.fill(colour)
    return swatch


def _draw_whole(
    surface: Surface, box: Box, clip: Box, draw: Callable[..., object], args: tuple[object, ...]
) -> None:
    """Draws unclipped and then crops, since an antialiased line shifts when it is clipped."""
    wanted = surface.get_clip()
    part = wanted.clip(box)
    page = surface if part == Rect(box) else _scratch_surface(surface.size)
    page.set_clip(clip)
    if page is surface:
        draw(page, *args)
        surface.set_clip(wanted)
    else:
        page.blit(surface, part, part)
        draw(page, *args)
        surface.blit(page, part, part)


@lru_cache(maxsize=1)
def _scratch_surface(size: tuple[int, int]) -> Surface:
    return Surface(size, depth=32)


_Commands = list[DrawCommand | DrawGroup]

_OVERHEAD = 12_000
"""So many pixels take about as long to paint as one more rectangle takes to begin."""


class Repainter:
    """Paints only the dirty rectangles: the parts in which a frame differs from the last.

    After anything else draws on its surface, call `invalidate`.
    """

    def __init__(self) -> None:
        self._shown: _Commands = []
        self._on: tuple[Surface, tuple[int, int]] | None = None

    def invalidate(self) -> None:
        self._on = None

    def show(self, frame: DisplayList, surface: Surface) -> list[Rect]:
        """Paints a frame, which must cover every pixel, and returns the dirty rectangles."""
        known, self._on = self._on == (surface, surface.size), None
        dirty = _merged(_changes(self._shown, frame.commands)) if known else [surface.get_rect()]
        whole = DrawGroup(frame.commands if dirty else [])
        try:
            for part in dirty:
                surface.set_clip(part)
                whole.paint(surface)
        finally:
            surface.set_clip(None)
        self._shown, self._on = frame.commands, (surface, surface.size)
        return dirty


def _changes(old: _Commands, new: _Commands) -> set[Box]:
    """The box of each command that has come, gone, or changed its place in the order."""
    if old == new:
        return set()
    changed = set(old) ^ set(new)
    if groups := {each for each in changed if isinstance(each, DrawGroup)}:
        return _changes(_ungrouped(old, groups), _ungrouped(new, groups))
    # They differ if one has been doubled, or has moved up or down.
    if _without(changed, old) != _without(changed, new):
        changed.update(command for command, _ in Counter(old).items() ^ Counter(new).items())
        pairs = zip(_without(changed, old), _without(changed, new), strict=True)
        changed.update([command for pair in pairs if pair[0] != pair[1] for command in pair])
    return {command.box for command in changed}


def _without(changed: set[DrawCommand | DrawGroup], commands: _Commands) -> _Commands:
    return [command for command in commands if command not in changed]


def _ungrouped(commands: _Commands, groups: set[DrawGroup]) -> _Commands:
    opened: _Commands = []
    for command in commands:
        if isinstance(command, DrawGroup) and command in groups:
            opened += command.commands
        else:
            opened.append(command)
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
