"""The play screen's work in spare frame time: the route preview, Foresight and prewarming."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.model.model_state import Model
from game.model.table_state import Table
from game.render.camera import Camera
from game.render.table import prewarm_headings
from game.render.theme import Pixel
from game.scheduler import FrameBudget
from game.timeslice import Pausable, may_pause
from game.ui.play.forecasts.layer import ForecastLayer
from game.ui.play.hud.side_panel import SidePanel
from game.ui.play.orders.click_to_order import PlannedOrder
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.movement import PathPrompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter


class _RouteSearch(NamedTuple):
    shown: PlannedOrder
    """What the prompt showed at the start. If that has since changed, the search is stale."""
    pointer: TablePointer
    work: Pausable[None]


class RoutePreview:
    """Time-slices the pointer's route. The prompt shows its last route until the next is known.

    A click bypasses this, so it never acts on an old route.
    """

    def __init__(self, new_painter: Callable[[], OverlayPainter]) -> None:
        """`new_painter` makes an offscreen painter, to draw a route before it is shown."""
        self._new_painter = new_painter
        self.lags = False
        """Whether the prompt has yet to be told where the pointer is."""
        self._search: _RouteSearch | None = None
        self._last: TablePointer | None = None

    def update(self, prompt: Prompt | None, pointer: TablePointer | None, seconds: float) -> None:
        """Follows the pointer for up to `seconds`. Call on every frame."""
        rests, self._last = pointer == self._last, pointer
        step = prompt.step if isinstance(prompt, TurnPrompt) else prompt
        search, self._search, reported = self._search, None, pointer
        if prompt and pointer and pointer != prompt.pointer and isinstance(step, PathPrompt):
            # While the pointer moves, a route once begun is finished, so that answers keep coming.
            left_behind = search and rests and search.pointer != pointer
            if not search or search.shown is not step.planned or left_behind:
                work = Pausable(partial(_precompute, step, pointer, self._new_painter()))
                search = _RouteSearch(step.planned, pointer, work)
            if search.work.run(seconds):
                reported = search.pointer
            else:
                reported, self._search = prompt.pointer, search
        if prompt:
            prompt.hover(reported)
        self.lags = reported != pointer

    def work_ahead(self, seconds: float) -> None:
        if self._search:
            self._search.work.run(seconds)


def _precompute(step: PathPrompt, pointer: TablePointer, painter: OverlayPainter) -> None:
    with painter.clip_to_table():
        step.precompute(pointer, painter)
    painter.renderer.label_layout.prewarm(painter.camera.viewport, painter.scale)


class CachePrewarmer:
    """Warms the picture caches in idle frames."""

    def __init__(self, camera: Camera, new_painter: Callable[[], OverlayPainter]) -> None:
        self._camera, self._new_painter = camera, new_painter
        self._key: object = None
        self._work: Pausable[None] | None = None

    def work_ahead(self, table: Table, subject: Model, side: SidePanel, seconds: float) -> None:
        if (key := (table, subject, side.playback, self._camera.view)) != self._key:
            self._key, self._work = key, None
            return
        if not self._work:
            self._work = Pausable(partial(_prewarm, self._new_painter(), table, subject, side))
        self._work.run(seconds)

    def cancel(self) -> None:
        """Drops the paused work, which would keep the screen from being freed."""
        self._key = self._work = None


def _prewarm(painter: OverlayPainter, table: Table, subject: Model, side: SidePanel) -> None:
    """Draws the ghost base at each heading, every card, and what is just out of view."""
    prewarm_headings(painter.camera, table, subject)
    for model in table.standing:
        may_pause()
        side.prewarm_card(painter.ui, model)
    painter.renderer.prewarm(side.playback, painter.scale)


class IdleWork:
    """Spends spare frame time in order: overlays, the route preview, Foresight, then prewarming."""

    def __init__(
        self, forecasts: ForecastLayer, camera: Camera, new_painter: Callable[[], OverlayPainter]
    ) -> None:
        self._forecasts = forecasts
        self.budget, self.route_preview = FrameBudget(), RoutePreview(new_painter)
        self._prewarmer = CachePrewarmer(camera, new_painter)
        self._pointer: object = None

    def before_draw(self, prompt: Prompt | None, pointer: TablePointer | None, at: Pixel) -> None:
        """Updates the route preview. A frame with a new overlay to paint keeps its time for it."""
        self._forecasts.pointer_still = (pointer, at) == self._pointer
        self._pointer = pointer, at
        seconds = 0 if self._forecasts.overlay_ready else self.budget.before_draw
        self.route_preview.update(prompt, pointer, seconds)

    def work_ahead(self, subject: Model | None, side: SidePanel) -> None:
        """Runs background work, after the frame is drawn."""
        forecasts, budget = self._forecasts, self.budget
        if not budget.finish_drawing():
            return
        forecasts.prerender(budget.left)
        self.route_preview.work_ahead(budget.left)
        forecasts.work_ahead(budget.left)
        busy = self.route_preview.lags or side.playback.busy or forecasts.busy
        if subject and forecasts.pointer_still and not busy:
            self._prewarmer.work_ahead(side.playback.table, subject, side, budget.left)

    def close(self) -> None:
        self._prewarmer.cancel()
