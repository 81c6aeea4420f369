"""Isolates a run: temporary folders, a fake clipboard and clocks, and a guard on file writes."""

import errno
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, chdir, contextmanager
from datetime import datetime, timedelta
from functools import cache, partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import Mock, patch

import pygame

from game.render import sprites
from game.ui.dialogs.file_picker import FileDialog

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
_PAINTING_MODULES = (
    "game.render.terrain.chunk_cache",
    "game.render.terrain.thumbnail",
    "game.ui.menus.title_background",
)
"""Each paints until a deadline."""
_TICK = 0.005
_TIME_SLICED_MODULES = (
    "game.timeslice",
    "game.ui.play.scheduler",
    "game.ui.play.forecasts.background_tasks",
)
"""These share their deadlines, which are a few milliseconds off, so they share a finer clock."""
_FINE_TICK = 0.0002


class IsolatedEnvironment:
    """The folders, clipboard and write guard of one run."""

    def __init__(self, folder: Path) -> None:
        self.guard = WriteGuard(folder)
        self.home, self.work_folder = self.guard.folder / "home", self.guard.folder / "desk"
        """The game's data folder, and the player's working folder."""
        self.clipboard = ""

    def copy(self, text: str) -> None:
        self.clipboard = text


@contextmanager
def isolated(seed: int, scenery: bool, patient: bool = False) -> Iterator[IsolatedEnvironment]:
    """Runs a block in an isolated, repeatable environment.

    Without `scenery` the ground is flat and Models are counters, at a fraction of the cost. If
    `patient`, a picture that would be painted over many frames is painted in one.
    """
    with ExitStack() as stack:
        environment = IsolatedEnvironment(
            Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="monkey-")))
        )
        environment.work_folder.mkdir()
        own = dict.fromkeys(("HOME", "USERPROFILE"), str(environment.work_folder))
        stack.enter_context(patch.dict(os.environ, own, HUNTFIELD_HOME=str(environment.home)))
        stack.enter_context(chdir(environment.work_folder))
        fakes = (
            _desktop_fakes(environment)
            | _dialog_fakes(environment)
            | _randomness_and_clock_fakes(Random(seed), 0 if patient else _TICK)
        )
        if not scenery:
            fakes |= plain_pictures()
        for name, fake in fakes.items():
            stack.enter_context(patch(name, fake))
        stack.enter_context(patch("os.startfile", Mock(), create=True))
        stack.enter_context(environment.guard.active())
        yield environment


def _desktop_fakes(environment: IsolatedEnvironment) -> dict[str, object]:
    return {
        "tempfile.tempdir": str(environment.work_folder),
        "os.fsync": lambda file: None,
        "copykitten.copy": environment.copy,
        "copykitten.copy_image": lambda *picture: environment.copy(""),
        "copykitten.paste": lambda: environment.clipboard,
        "pygame.scrap.put_text": environment.copy,
        "pygame.scrap.get_text": lambda: environment.clipboard,
        "game.ui.clipboard.subprocess": Mock(),
    }


def _dialog_fakes(environment: IsolatedEnvironment) -> dict[str, object]:
    """Returns patches that reset the dialogs' memory, and keep them inside the run's folder."""

    def confined(step: Callable[[FileDialog, Path], None]) -> Callable[[FileDialog, Path], None]:
        return lambda dialog, path: step(dialog, path) if environment.guard.contains(path) else None

    return {
        "game.ui.dialogs.file_picker.FileDialog._enter": confined(FileDialog._enter),
        "game.ui.dialogs.file_picker.FileDialog._go_to": confined(FileDialog._go_to),
        "game.ui.dialogs.file_picker.FileDialog.last_folder": None,
        "game.ui.menus.setup.map_picker.MapPicker.own": None,
        "game.ui.menus.setup.map_picker._thumbnails": {},
    }


def _randomness_and_clock_fakes(rng: Random, tick: float) -> dict[str, object]:
    minutes, fine = count(), partial(next, count(0, _FINE_TICK))

    def token_hex(size: int) -> str:
        return rng.randbytes(size).hex()

    class Calendar(datetime):
        @classmethod
        def now(cls, tz: object = None) -> Any:  # noqa: ANN401
            return _START_TIME + timedelta(minutes=next(minutes))

    return {
        "game.host.setups.randbelow": rng.randrange,
        **{
            f"{module}.token_hex": token_hex
            for module in (
                "game.host.saves.named_saves",
                "game.host.saves.autosaves",
                "game.host.saves.crash_report",
            )
        },
        **{
            f"{each}.datetime": Calendar
            for each in (
                "game.host.saves.named_saves",
                "game.host.saves.autosaves",
                "game.host.saves.crash_report",
                "game.host.scene_editor.saved_scenes",
            )
        },
        # A worker would answer in its own time, not the monkey's.
        "game.host.planner_process._MAX_WORKER_FAILURES": 0,
        "game.host.saves.autosaves.ThreadPoolExecutor": lambda *how: _InlineExecutor(),
        **{f"{module}.perf_counter": partial(next, count(0, tick)) for module in _PAINTING_MODULES},
        **{f"{module}.perf_counter": fine for module in _TIME_SLICED_MODULES},
    }


class _InlineExecutor:
    """Replaces the autosave's thread, whose timing no seed could repeat."""

    def submit(self, work: Callable[..., object], *arguments: object) -> Future[object]:
        done: Future[object] = Future()
        done.set_result(work(*arguments))
        return done


def plain_pictures() -> dict[str, object]:
    def counter(look: str, diameter: int, side: Any, **pose: Any) -> pygame.Surface:  # noqa: ANN401
        return sprites.counter(pose["letter"], diameter, side)

    return {
        "game.render.terrain.patch_painter.GroundPainter": lambda *art: None,
        "game.render.terrain.patch_painter.TerrainPainter.paint": lambda _, at, *how: (
            pygame.Surface(at.size)
        ),
        "game.render.sprites.miniature": counter,
        "pygame.transform.gaussian_blur": lambda picture, radius: picture,
    }
