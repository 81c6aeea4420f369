"""A world for one episode: its own folders and clipboard, and nothing left to chance or a clock."""

import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, chdir, contextmanager
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import Mock, patch

import pygame

from game.render import miniatures
from game.ui.menus.files import FileDialog
from tools.monkey.fence import Fence

_DAWN = datetime(2030, 1, 1)
_PAINTERS = "game.render.board.mosaic", "game.render.board.thumbnail", "game.ui.menus.tableau"
"""Each paints until a deadline."""
_TICK = 0.005
_THINKERS = "game.geometry.pauses", "game.ui.play.allowance", "game.ui.play.foresight.chores"
"""These share their deadlines, which are a few milliseconds off, so they share a finer clock."""
_FINE_TICK = 0.0002


class Cage:
    def __init__(self, folder: Path) -> None:
        self.fence = Fence(folder)
        self.home, self.desk = self.fence.folder / "home", self.fence.folder / "desk"
        """The game's data folder, and the player's working folder."""
        self.clipboard = ""

    def copy(self, text: str) -> None:
        self.clipboard = text


@contextmanager
def caged(seed: int, scenery: bool, patient: bool = False) -> Iterator[Cage]:
    """Without `scenery` the ground is flat and Models are counters, at a fraction of the cost.

    If it is `patient`, a picture that would be painted over many frames is painted in one.
    """
    with ExitStack() as stack:
        cage = Cage(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="monkey-"))))
        cage.desk.mkdir()
        own = dict.fromkeys(("HOME", "USERPROFILE"), str(cage.desk))
        stack.enter_context(patch.dict(os.environ, own, HUNTFIELD_HOME=str(cage.home)))
        stack.enter_context(chdir(cage.desk))
        stand_ins = _desktop(cage) | _dialogs(cage) | _fate(Random(seed), 0 if patient else _TICK)
        if not scenery:
            stand_ins |= plain_pictures()
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch(name, stand_in))
        stack.enter_context(patch("os.startfile", Mock(), create=True))
        stack.enter_context(cage.fence.standing())
        yield cage


def _desktop(cage: Cage) -> dict[str, object]:
    return {
        "tempfile.tempdir": str(cage.desk),
        "os.fsync": lambda file: None,
        "copykitten.copy": cage.copy,
        "copykitten.copy_image": lambda *picture: cage.copy(""),
        "copykitten.paste": lambda: cage.clipboard,
        "pygame.scrap.put_text": cage.copy,
        "pygame.scrap.get_text": lambda: cage.clipboard,
        "game.ui.clipboard.subprocess": Mock(),
    }


def _dialogs(cage: Cage) -> dict[str, object]:
    """They remember nothing of other episodes, and take no step out of the cage."""

    def confined(step: Callable[[FileDialog, Path], None]) -> Callable[[FileDialog, Path], None]:
        return lambda dialog, path: step(dialog, path) if cage.fence.holds(path) else None

    return {
        "game.ui.menus.files.FileDialog._enter": confined(FileDialog._enter),
        "game.ui.menus.files.FileDialog._go_to": confined(FileDialog._go_to),
        "game.ui.menus.files.FileDialog.last_folder": None,
        "game.ui.menus.maps.MapPicker.own": None,
        "game.ui.menus.maps._thumbnails": {},
    }


def _fate(rng: Random, tick: float) -> dict[str, object]:
    minutes, fine = count(), partial(next, count(0, _FINE_TICK))

    def token_hex(size: int) -> str:
        return rng.randbytes(size).hex()

    class Calendar(datetime):
        @classmethod
        def now(cls, tz: object = None) -> Any:  # noqa: ANN401
            return _DAWN + timedelta(minutes=next(minutes))

    return {
        "game.host.setups.randbelow": rng.randrange,
        **{f"game.host.{module}.token_hex": token_hex for module in ("storage", "crashes")},
        **{
            f"game.host.{each}.datetime": Calendar for each in ("storage", "crashes", "drafts.kept")
        },
        "game.host.thinker._LIVES": 0,  # A worker would answer in its own time, not the monkey's.
        "game.host.autosaving.ThreadPoolExecutor": lambda *how: _AtOnce(),
        **{f"{module}.perf_counter": partial(next, count(0, tick)) for module in _PAINTERS},
        **{f"{module}.perf_counter": fine for module in _THINKERS},
    }


class _AtOnce:
    """In place of the autosave's thread, whose timing no seed could repeat."""

    def submit(self, work: Callable[..., object], *arguments: object) -> Future[object]:
        done: Future[object] = Future()
        done.set_result(work(*arguments))
        return done


def plain_pictures() -> dict[str, object]:
    def counter(look: str, diameter: int, side: Any, **pose: Any) -> pygame.Surface:  # noqa: ANN401
        return miniatures.counter(pose["letter"], diameter, side)

    return {
        "game.render.board.landscape.Ground": lambda *art: None,
        "game.render.board.landscape.Landscape.paint": lambda _, at, *how: pygame.Surface(at.size),
        "game.render.miniatures.miniature": counter,
        "pygame.transform.gaussian_blur": lambda picture, radius: picture,
    }
