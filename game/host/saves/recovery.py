"""Recovers the last good state of a damaged save. The damaged file is only ever read."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from game.content.io.files import decode_text, read_bytes
from game.content.io.size_limits import MAX_SAVED_VALUES, check_json_size
from game.host.match import Match
from game.host.saves.files import parse_save
from game.host.saves.named_saves import backup_path
from game.host.saves.resume_from_turn import resume_from_turn, turn_starts
from game.model.errors import BadInputError
from game.model.setup import Setup
from game.records import save_format
from game.records.replay import moments
from game.records.save_format import INCONSISTENT_DATA_ERRORS, AnyCommand, AnyEvent, Save

T = TypeVar("T")

_READER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,]*")
_UNREADABLE = (*INCONSISTENT_DATA_ERRORS, msgspec.DecodeError, RecursionError, BadInputError)


class RecoveredGame(NamedTuple):
    """A game recovered from a damaged save, and where it came from."""

    match: Match
    """A match with no file, so that playing on replaces none."""
    origin: str
    """Where it comes from, as in "the save before it"."""


def recover_save(path: Path) -> RecoveredGame | None:
    """The save before this one, or else the start of the last Turn that can still be read."""
    with suppress(BadInputError):
        match = Match.load(backup_path(path))
        match.path = None
        return RecoveredGame(match, "the save before it")
    with suppress(*_UNREADABLE):
        save = _readable_part(path)
        *_, last = turn_starts(moments(save.setup, save.events))
        match = resume_from_turn(save, last, path)
        return RecoveredGame(match, "the start of its last readable Turn")
    return None


def _readable_part(path: Path) -> Save:
    data = read_bytes(path)
    try:
        text = decode_text(data, path)
    except BadInputError:  # It may be cut off in the middle of a letter.
        text = data.decode(errors="replace")
    check_json_size(text, path, values=MAX_SAVED_VALUES)
    save = Save(
        version=_value(text, "version", int),
        setup=_value(text, "setup", Setup),
        seats=_value(text, "seats", tuple[str | None, ...]),
        snapshot=Raw(b"null"),
        events=tuple(_items(text, "events", AnyEvent)),
        commands=tuple(_items(text, "commands", AnyCommand)),
    )
    return _valid_part(save, path)


def _value(text: str, key: str, kind: type[T]) -> T:
    start = _after(text, rf'"{key}"\s*:\s*')
    return msgspec.json.decode(text[start : _READER.raw_decode(text, start)[1]], type=kind)


def _items(text: str, key: str, kind: type[T]) -> Iterator[T]:
    """A list's members, as far as the first that is damaged."""
    decoder = msgspec.json.Decoder(kind)
    with suppress(*_UNREADABLE):
        start = _after(text, rf'"{key}"\s*:\s*\[')
        while gap := _BETWEEN.match(text, start):
            start = _READER.raw_decode(text, gap.end())[1]
            yield decoder.decode(text[gap.end() : start])


def _after(text: str, pattern: str) -> int:
    return next(re.finditer(pattern, text)).end()


def _valid_part(save: Save, path: Path) -> Save:
    """Cuts the events, and the commands, at the first that the reader of saves refuses."""
    try:
        return parse_save(save_format.encode(save).decode(), path)
    except BadInputError as error:
        if not (fault := re.match(r"(events|commands)\[(\d+)]", error.place)):
            raise
    part, sound = fault[1], int(fault[2])
    return _valid_part(replace(save, **{part: getattr(save, part)[:sound]}), path)
