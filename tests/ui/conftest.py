"""Fixtures for every test of the window: plain pictures, and a fake clock, date and clipboard."""

from datetime import date

import pytest

from game import injectables
from game.render.sound import Speaker
from game.render.terrain import Board
from game.ui.clipboard import read_text, write_image, write_text
from game.ui.menus.setup import map_thumbnails
from game.ui.menus.title_background import TitleBackground
from game.ui.table.overlay_painter import OverlayPainter
from tools.monkey.isolation import plain_pictures, ticking_clock

_OUTPUT_ONLY = (
    Board.draw_rim,
    Speaker.play,
    TitleBackground.paint,
    OverlayPainter.path,
    OverlayPainter.ring,
)
"""Each only makes pixels or sound."""


@pytest.fixture(autouse=True)
def plain_graphics(request, inject):
    """Leaves out what is slow to paint, and on which no word or click depends.

    A test that looks at the table or a picture is marked `full_graphics`, and has it all.
    """
    map_thumbnails.thumbnail_cache.clear()
    if not request.node.get_closest_marker("full_graphics"):
        inject(dict.fromkeys(_OUTPUT_ONLY, lambda *args, **kwargs: None))
        inject(plain_pictures())


@pytest.fixture(autouse=True)
def today(inject):
    """The fixed date. The clock is replaced too."""
    day = date(2030, 1, 1)
    inject({injectables.monotonic: ticking_clock(), injectables.today: lambda: day})
    return day


@pytest.fixture(autouse=True)
def clipboard(inject):
    """What was last copied, as "text" or "picture". No test touches the machine's own."""
    held = {"text": ""}
    inject(
        {
            write_text: lambda text: held.update(text=text),
            write_image: lambda *picture: held.update(picture=picture),
            read_text: lambda: held["text"],
        }
    )
    return held
