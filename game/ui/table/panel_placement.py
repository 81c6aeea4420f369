"""Places a floating panel at the edge of the view, clear of the action."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from pygame import Rect

from game.geometry import Circle, Path, length, split
from game.model.model_state import Model
from game.model.table_state import Table
from game.render.camera import Camera
from game.render.label_layout import overlap_area
from game.rules.queries.stats import speed
from game.ui.table.weather import weather_boxes
from game.ui.widgets.context import UiContext

_MARGIN = 30
"""Points between a panel and the edge of the view, which leave the rim's numbers clear."""
_CLEARANCE = 24
"""Points between a panel and the action."""
_ALONG = [step / 8 for step in range(9)]
_SLOTS = sorted(
    ((x, y) for x in _ALONG for y in _ALONG if {x, y} & {0, 1}),
    key=lambda slot: (not {*slot} <= {0, 1}, slot[1], -slot[0]),
)
"""Shares of the way across and down the view: the corners, then along the edges."""


class ActionInView(NamedTuple):
    """What a panel should keep off."""

    table: Table
    actor: Model | None
    """The Model whose Turn it is."""
    circles: Sequence[Circle] = ()
    """The ghost base, targets and paths."""


class PanelPlacer:
    """Chooses one panel's place, and keeps it until another would hide less."""

    def __init__(self) -> None:
        self._slot = _SLOTS[0]
        self._key: object = None
        self.box = Rect()
        self.is_clear = True
        """Whether the panel last placed is inside the view, and covers no action and no Model."""

    def place(
        self, ui: UiContext, camera: Camera, size: tuple[int, int], action: ActionInView
    ) -> Rect:
        """The box, in points, that hides least: of the action, the other Models, then the Move."""
        if (key := (camera.view, ui.scale, size, action)) != self._key:
            self._key, self.box = key, self._best(ui, camera, size, action)
        return self.box

    def _best(
        self, ui: UiContext, camera: Camera, size: tuple[int, int], action: ActionInView
    ) -> Rect:
        room = ui.points(camera.viewport).inflate(-2 * _MARGIN, -2 * _MARGIN)
        table, actor, circles = action
        bases = *(each.base for each in table.standing), *(each.base for each in table.tokens)
        acting = [actor] if actor and actor.on_table else []
        reach = [Circle(each.at, each.radius + speed(table, each)) for each in acting]
        busy, figures, ground = (
            [ui.points(camera.box_of(each)) for each in group]
            for group in ((*circles, *(each.base for each in acting)), bases, reach)
        )
        figures += weather_boxes(ui.points(camera.viewport), table).values()

        def box(slot: tuple[float, float]) -> Rect:
            x, y = slot[0] * (room.width - size[0]), slot[1] * (room.height - size[1])
            return Rect((room.x + x, room.y + y), size)

        def hidden(slot: tuple[float, float]) -> tuple[int, ...]:
            at = box(slot)
            near = at.inflate(2 * _CLEARANCE, 2 * _CLEARANCE)
            counts = (len(at.collidelistall(each)) for each in (busy, figures))
            return *counts, overlap_area(at, ground), len(near.collidelistall(busy))

        self._slot = min((self._slot, *_SLOTS), key=hidden)
        fits = ui.points(camera.viewport).contains(box(self._slot))
        self.is_clear = fits and not any(hidden(self._slot)[:2])
        return box(self._slot)


def along(paths: Iterable[Path], radius: float = 0.5) -> Iterator[Circle]:
    """Circles about two inches apart along each path, for a panel to keep off."""
    for path in filter(None, paths):
        inches = length(path)
        steps = ceil(inches / 2)
        yield Circle(path[-1], radius)
        for n in range(1, steps):
            yield Circle(split(path, inches * n / steps)[1][0], radius)
