"""Isolates a run: temporary folders, a fake clipboard and clocks, and a guard on file writes."""

import errno
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager
from datetime import datetime, timedelta
from functools import cache, lru_cache, partial
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import pygame

from game.host.planner_process import max_worker_failures
from game.injectables import (
    Replacements,
    background_thread,
    injected,
    monotonic,
    now,
    randbelow,
    token_hex,
)
from game.model.errors import BadInputError
from game.render import sprites
from game.render.surface_cache import blurred
from game.render.terrain.canvas import Decal
from game.render.terrain.ground import art_decals, grass_decals
from game.render.terrain.patch_painter import TerrainPainter
from game.render.village import village_picture
from game.scheduler import AwaitedWork, time_slice
from game.ui import clipboard
from game.ui.dialogs.file_picker import FileDialog
from game.ui.menus.setup import map_thumbnails
from game.ui.own_table import photo_screen

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CHANGES = {
    **dict.fromkeys(("open", "os.remove", "os.mkdir", "os.rmdir", "os.truncate"), 1),
    **dict.fromkeys(("os.chmod", "os.utime"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
}
"""Python's audit events that change files, and how many of their arguments are paths."""


class WriteGuard:
    """Refuses any change to a file outside one folder, whatever the game is made to do."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.violations: list[str] = []
        """What has been refused. The game would only take a refusal for a read-only disk."""

    def contains(self, path: str | Path) -> bool:
        try:
            return Path(os.path.realpath(path)).is_relative_to(self.folder)
        except ValueError:
            return False

    @contextmanager
    def active(self) -> Iterator["WriteGuard"]:
        """Makes changing a file outside the folder raise PermissionError, on any thread."""
        _install_audit_hook()
        _ACTIVE_GUARDS.append(self)
        try:
            with patch.object(sys, "dont_write_bytecode", True):
                yield self
        finally:
            _ACTIVE_GUARDS.remove(self)


_ACTIVE_GUARDS: list[WriteGuard] = []


@cache
def _install_audit_hook() -> None:
    """Installs the hook only once, since an audit hook cannot be removed."""
    sys.addaudithook(_audit_hook)


def _audit_hook(event: str, arguments: tuple[Any, ...]) -> None:
    if (
        event not in _CHANGES
        or not _ACTIVE_GUARDS
        or (event == "open" and not arguments[2] & _WRITING)
    ):
        return
    guard = _ACTIVE_GUARDS[-1]
    for path in arguments[: _CHANGES[event]]:
        if not (isinstance(path, int) or path == os.devnull or guard.contains(os.fsdecode(path))):
            guard.violations.append(f"{event} of {path}")
            raise PermissionError(errno.EACCES, "outside the monkey’s folder", path)


_START_TIME = datetime(2030, 1, 1)
_TICK = 0.0002
"""Seconds by which the fake clock moves each time that it is read."""


class IsolatedEnvironment:
    """The folders, clipboard and write guard of one run."""

    def __init__(self, folder: Path) -> None:
        self.guard = WriteGuard(folder)
        self.home, self.work_folder = self.guard.folder / "home", self.guard.folder / "work"
        """The game's data folder, and the player's working folder."""
        self.clipboard = ""

    def copy(self, text: str) -> None:
        self.clipboard = text


@contextmanager
def isolated(seed: int, scenery: bool, synchronous: bool = False) -> Iterator[IsolatedEnvironment]:
    """Runs a block in an isolated, repeatable environment.

    Without `scenery` the ground is flat and Models are counters, at a fraction of the cost. If
    `synchronous`, a picture that would be painted over many frames is painted in one.
    """
    with ExitStack() as stack:
        environment = IsolatedEnvironment(
            Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="monkey-")))
        )
        environment.work_folder.mkdir()
        map_thumbnails.thumbnail_cache.clear()
        own = dict.fromkeys(("HOME", "USERPROFILE"), str(environment.work_folder))
        stack.enter_context(patch.dict(os.environ, own, HUNTFIELD_HOME=str(environment.home)))
        stack.enter_context(chdir(environment.work_folder))
        for replacements in (
            _fake_desktop(environment),
            _repeatable(Random(seed)),
            {time_slice: _unlimited_time_slice if synchronous else _short_time_slice},
            {} if scenery else plain_pictures(),
        ):
            stack.enter_context(injected(replacements))
        for each in (*_library_patches(environment), *_dialog_patches(environment)):
            stack.enter_context(each)
        stack.enter_context(environment.guard.active())
        yield environment


def _fake_desktop(environment: IsolatedEnvironment) -> Replacements:
    return {
        clipboard.write_text: environment.copy,
        clipboard.write_image: lambda *picture: environment.copy(""),
        clipboard.read_text: lambda: environment.clipboard,
        clipboard.show_file: lambda path: True,
    }


def _library_patches(environment: IsolatedEnvironment) -> Iterator[AbstractContextManager[object]]:
    """Yields patches for the temporary folder, the disk, and the clipboard of pygame_gui."""
    yield patch.object(tempfile, "tempdir", str(environment.work_folder))
    yield patch.object(os, "fsync", lambda file: None)
    yield patch.object(pygame.scrap, "put_text", environment.copy)
    yield patch.object(pygame.scrap, "get_text", lambda: environment.clipboard)


def _dialog_patches(environment: IsolatedEnvironment) -> Iterator[AbstractContextManager[object]]:
    """Yields patches that keep the file dialog in the run's folder, and read photos at once."""

    def confined(step: Callable[[FileDialog, Path], None]) -> Callable[[FileDialog, Path], None]:
        return lambda dialog, path: step(dialog, path) if environment.guard.contains(path) else None

    yield patch.object(FileDialog, "_enter", confined(FileDialog._enter))
    yield patch.object(FileDialog, "_go_to", confined(FileDialog._go_to))
    yield patch.object(photo_screen, "_WORKER", _InlineExecutor())


def ticking_clock(tick: float = _TICK) -> Callable[[], float]:
    """Returns a clock that moves only when read, so that a busy machine does as much in a frame."""
    return partial(next, count(0, tick))


def _repeatable(rng: Random) -> Replacements:
    """Returns replacements for all that would differ from one run to the next."""
    minutes = count()
    return {
        randbelow: rng.randrange,
        token_hex: lambda size: rng.randbytes(size).hex(),
        monotonic: ticking_clock(),
        now: lambda: _START_TIME + timedelta(minutes=next(minutes)),
        max_worker_failures: lambda: 0,
        background_thread: lambda name: _InlineExecutor(),
    }


def _unlimited_time_slice(work: AwaitedWork) -> float:
    return work.value if work is AwaitedWork.COMMAND else inf


def _short_time_slice(work: AwaitedWork) -> float:
    """Returns time for one chunk of terrain a frame, so that a coarse table is exercised too."""
    return 1.5 * _TICK if work is AwaitedWork.TERRAIN else work.value


class _InlineExecutor(Executor):
    """Runs each job at once, on the caller's thread. Any error but a refusal is raised there."""

    def submit(self, work: Callable[..., Any], /, *args: object, **kwargs: object) -> Future[Any]:
        done: Future[Any] = Future()
        try:
            done.set_result(work(*args, **kwargs))
        except BadInputError as refusal:
            done.set_exception(refusal)
        return done


@lru_cache(maxsize=2)
def _blank_picture(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size)


def plain_pictures() -> Replacements:
    """Returns replacements for the slow pictures: flat ground, counters and no blur."""

    def counter(look: str, diameter: int, side: Any, **pose: Any) -> pygame.Surface:  # noqa: ANN401
        return sprites.counter(pose["letter"], diameter, side)

    blank_decal = Decal(pygame.Surface((1, 1)), (0, 0), (1, 1))
    return {
        art_decals: lambda images: [blank_decal for _ in images[:1]],
        grass_decals: lambda width, height: [],
        TerrainPainter.paint: lambda _, rect, *how: pygame.Surface(rect.size),
        sprites.miniature: counter,
        village_picture: lambda look, size: _blank_picture(size),
        blurred: lambda picture, radius: picture,
    }
