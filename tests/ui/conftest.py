"""What every test of the window shares: plain pictures, and nothing left to a clock or a date."""

from datetime import date
from functools import partial
from itertools import count

import pytest

from tools.monkey.isolation import plain_pictures

_HURRIED = (
    "game.timeslice",
    "game.render.terrain.chunk_cache",
    "game.render.terrain.thumbnail",
    "game.ui.menus.title_background",
    "game.ui.play.scheduler",
    "game.ui.play.forecasts.background_tasks",
)
"""Each works until a deadline, and leaves the rest for the next frame."""
_TICK = 0.0002
_UNSEEN = (
    "game.render.terrain.board.Board.draw_rim",
    "game.render.sound.speaker.Speaker.play",
    "game.ui.menus.title_background.TitleBackground.paint",
    "game.ui.table.overlay_painter.OverlayPainter.path",
    "game.ui.table.overlay_painter.OverlayPainter.ring",
)
"""Each only makes pixels or sound."""


class _Calendar(date):
    @classmethod
    def today(cls):
        return date(2030, 1, 1)


@pytest.fixture(autouse=True)
def scenery(request, monkeypatch):
    """Leaves out what is slow to paint, and on which no word or click depends.

    A test that looks at the table or a picture is marked `scenery`, and has it all.
    """
    monkeypatch.setattr("game.ui.menus.setup.map_picker._thumbnails", {})
    if not request.node.get_closest_marker("scenery"):
        for name in _UNSEEN:
            monkeypatch.setattr(name, lambda *what, **how: None)
        for name, stand_in in plain_pictures().items():
            monkeypatch.setattr(name, stand_in)


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """It moves only when it is read, so a frame does as much on a busy machine as on a quiet."""
    clock = partial(next, count(0, _TICK))
    for module in _HURRIED:
        monkeypatch.setattr(f"{module}.perf_counter", clock)


@pytest.fixture(autouse=True)
def today(monkeypatch):
    """The day whose hunt the title offers."""
    monkeypatch.setattr("game.ui.menus.title.date", _Calendar)
    return _Calendar.today()
