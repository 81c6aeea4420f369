"""Handles an internal error: saves the game, and writes a report that reproduces it."""

import platform
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from tempfile import gettempdir
from traceback import format_exception, walk_tb
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game import __version__
from game.content.io.files import write_atomically
from game.host.match import Match
from game.host.saves import autosaves, files
from game.host.user_data.data_folder import data_folder_path
from game.host.user_data.path_redaction import file_name, without_folders
from game.injectables import now, token_hex
from game.model.setup import Setup
from game.records.save_format import AnyCommand


class CrashReport(Struct, frozen=True, kw_only=True):
    """The contents of a crash report file."""

    format: str = "huntfield-report"
    version: int = 1
    huntfield: str
    system: str
    arguments: tuple[str, ...]
    traceback: tuple[str, ...]
    seed: int | None
    seats: tuple[str | None, ...] = ()
    commands: tuple[AnyCommand, ...] = ()
    attempted: AnyCommand | None = None
    """The command that was given after those, and not carried out."""
    setup: Setup | None


class CrashNotice(NamedTuple):
    """What the player is told after an internal error, a sentence each."""

    game: str
    """Empty if no game was being played."""
    report: str
    path: Path | None
    """The report's file, if it could be written."""


def report_error(error: Exception, match: Match | None, arguments: Sequence[str]) -> CrashNotice:
    """Saves the game and writes a crash report. Never raises, even if saving is broken."""
    game = _save(match) if match else ""
    name = f"error-{now():%Y-%m-%d-%H%M%S}-{token_hex(2)}.json"
    for in_temp_folder in (False, True):
        with suppress(Exception):
            folder = Path(gettempdir()) if in_temp_folder else data_folder_path() / "reports"
            path, report = folder / name, _report(error, match, arguments)
            write_atomically(msgspec.json.format(msgspec.json.encode(report)) + b"\n", path)
            return CrashNotice(game, f"A report that reproduces it is in {path}", path)
    failure = f"No report could be written. The error is {type(error).__name__}."
    return CrashNotice(game, failure, None)


def _save(match: Match) -> str:
    with suppress(Exception):
        return autosaves.autosave(match) or "Your game is saved."
    return "Your game could not be saved just now. Continue opens its last autosave."


def _report(error: Exception, match: Match | None, arguments: Sequence[str]) -> CrashReport:
    setup = match.setup if match else _setup_from_traceback(error)
    traceback = "".join(format_exception(error)).splitlines()
    return CrashReport(
        huntfield=__version__,
        system=f"Python {sys.version.split()[0]} on {platform.platform()}",
        arguments=tuple(_encodable(_redacted_argument(each)) for each in arguments),
        traceback=tuple(_encodable(_redacted_line(line)) for line in traceback),
        seed=setup.seed if setup else None,
        seats=match.seats if match else (),
        commands=tuple(match.commands) if match else (),
        attempted=match.attempted if match else None,
        setup=files.without_map_folder(setup) if setup else None,
    )


def _redacted_argument(argument: str) -> str:
    flag, equals, value = argument.partition("=") if argument[:2] == "--" else ("", "", argument)
    return flag + equals + file_name(without_folders(value))


def _redacted_line(line: str) -> str:
    """A line of a traceback. A frame's file is named from its package, as in `game/cli/map.py`."""
    if frame := re.fullmatch(r'([ |]*File ")(.*)(", line .*)', line):
        file = Path(frame[2])
        packages = takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents[:-1])
        name = "/".join([*reversed([folder.name for folder in packages]), file_name(frame[2])])
        return frame[1] + name + frame[3]
    return without_folders(line)


def _setup_from_traceback(error: Exception) -> Setup | None:
    """Finds the Setup in a traceback, for a game that broke before it had a match."""
    held = (value for frame, _ in walk_tb(error.__traceback__) for value in frame.f_locals.values())
    return next((value for value in held if isinstance(value, Setup)), None)


def _encodable(text: str) -> str:
    """Escapes bytes that are not Unicode, which a file's name may hold."""
    return text.encode(errors="backslashreplace").decode()
