"""An overlay that is rendered off screen by a background task."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.scheduler import BackgroundTask
from game.ui.table.overlay_painter import Args, CachedOverlay, OverlayPainter


class PrerenderedOverlay:
    """An overlay that renders each change off screen first, and shows the last until then."""

    def __init__(self) -> None:
        self.task: BackgroundTask[tuple[Any, ...]] = BackgroundTask()
        self._overlay = CachedOverlay(capacity=2)

    def draw(
        self, painter: OverlayPainter, draw: Callable[[OverlayPainter, *Args], object], *args: *Args
    ) -> None:
        """Draws as a cached overlay does. Always pass the same `draw`."""
        if self.task.would_start(args):
            work = partial(_prerender, self._overlay, painter.offscreen(), draw, args)
            self.task.request(args, work)
        if self.task.result:
            self._overlay.draw(painter, draw, *self.task.result)


def _prerender(
    cache: CachedOverlay, painter: OverlayPainter, draw: Callable[..., Any], args: tuple[Any, ...]
) -> tuple[Any, ...]:
    cache.draw(painter, draw, *args)
    return args
