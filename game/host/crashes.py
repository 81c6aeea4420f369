"""After an internal error: saves the game, and writes a report that reproduces the fault."""

import platform
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from traceback import format_exception, walk_tb
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.content.files import write_whole
from game.host import storage
from game.host.data_folder import home
from game.host.match import Match
from game.model.setup import Setup
from game.records.saves import AnyCommand


class Report(Struct, frozen=True, kw_only=True):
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
    """Said after the commands, and not carried out."""
    setup: Setup | None


class Aftermath(NamedTuple):
    """What the player is told, a sentence each."""

    game: str
    """Empty if no game was being played."""
    report: str
    path: Path | None
    """Of the report, if it could be written."""


def report_error(error: Exception, match: Match | None, arguments: Sequence[str]) -> Aftermath:
    """It never raises, though saving may be the very thing that is broken."""
    game = _save(match) if match else ""
    name = f"error-{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(2)}.json"
    for spare in (False, True):
        with suppress(Exception):
            folder = Path(gettempdir()) if spare else home() / "reports"
            path, report = folder / name, _report(error, match, arguments)
            write_whole(msgspec.json.format(msgspec.json.encode(report)) + b"\n", path)
            return Aftermath(game, f"A report that reproduces it is in {path}", path)
    return Aftermath(
        game, f"No report could be written. The error is {type(error).__name__}.", None
    )


def _save(match: Match) -> str:
    with suppress(Exception):
        return storage.autosave(match) or "Your game is saved."
    return "Your game could not be saved just now. Continue opens its last autosave."


def _report(error: Exception, match: Match | None, arguments: Sequence[str]) -> Report:
    setup = match.setup if match else _setup_in_hand(error)
    return Report(
        huntfield=_version(),
        system=f"Python {sys.version.split()[0]} on {platform.platform()}",
        arguments=tuple(map(_encodable, arguments)),
        traceback=tuple(_encodable("".join(format_exception(error))).splitlines()),
        seed=setup.seed if setup else None,
        seats=match.seats if match else (),
        commands=tuple(match.commands) if match else (),
        attempted=match.attempted if match else None,
        setup=setup,
    )


def _setup_in_hand(error: Exception) -> Setup | None:
    """A game that breaks as it is set up has no match yet, and its seed is recorded nowhere."""
    held = (value for frame, _ in walk_tb(error.__traceback__) for value in frame.f_locals.values())
    return next((value for value in held if isinstance(value, Setup)), None)


def _encodable(text: str) -> str:
    """A file's name may hold bytes that are not Unicode."""
    return text.encode(errors="backslashreplace").decode()


def _version() -> str:
    try:
        return version("huntfield")
    except PackageNotFoundError:
        return "run from its source"
