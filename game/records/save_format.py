"""The save format: one versioned JSON object. `docs/formats.md` describes its fields."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec
from msgspec import Raw, Struct

from game.model.commands import ANY_COMMAND, Command
from game.model.events import ANY_EVENT, Event
from game.model.setup import Setup
from game.model.table_state import Table
from game.model.terms import Stat
from game.records.json_format import JsonFormat
from game.records.log_text import describe
from game.records.text_format import LIVERY_NAMES

FORMAT = "huntfield-save"
VERSION = 1
SAVE_FORMAT = JsonFormat(FORMAT, VERSION, "save")

INCONSISTENT_DATA_ERRORS = (LookupError, ValueError, ArithmeticError, StopIteration)
"""What well-typed data raises when it speaks of things that are not on the table."""

# msgspec needs every member of a union spelt out; a type checker needs only the base class.
if TYPE_CHECKING:
    AnyEvent = Event
    AnyCommand = Command
else:
    AnyEvent = ANY_EVENT
    AnyCommand = ANY_COMMAND


class Save(Struct, frozen=True, kw_only=True):
    """The contents of a save file."""

    format: str = FORMAT
    version: int = VERSION
    setup: Setup
    seats: tuple[str | None, ...]
    """For each crew, its bot's name, or None for a person."""
    snapshot: Raw
    """What is needed to play on. It speaks of rules, so only `host` can read it."""
    events: tuple[AnyEvent, ...]
    commands: tuple[AnyCommand, ...]


def encode(save: Save) -> bytes:
    return msgspec.json.encode(save) + b"\n"


def decode(
    text: str, source: object, validate: Callable[[Save, object], None] | None = None
) -> Save:
    """Decodes a save whose events all apply and have log text, or raises BadInputError.

    The error names `source`. `validate` may refuse the save before any event is played.
    """
    save = SAVE_FORMAT.decode(text, Save, source)
    _check_setup(save, source)
    if validate:
        validate(save, source)
    _check_events(save, source)
    return save


def _check_setup(save: Save, source: object) -> None:
    scenario, crews = save.setup.scenario, save.setup.crews
    if not crews or len(save.seats) != len(crews):
        raise SAVE_FORMAT.damaged(source, "it needs one seat for each crew", "seats")
    if min(scenario.rounds, scenario.ticks) < 1:
        raise SAVE_FORMAT.damaged(
            source, "it needs at least one Round and one Tick", "setup.scenario"
        )
    for index, crew in enumerate(crews):
        place = f"setup.crews[{index}]"
        if not 0 <= crew.livery < len(LIVERY_NAMES):
            raise SAVE_FORMAT.damaged(source, f"there is no livery {crew.livery}", place)
        for member in crew.pack.members:
            if member.profile.base <= 0 or member.profile.stats.get(Stat.WND, 0) < 1:
                raise SAVE_FORMAT.damaged(
                    source, f"{member.name} needs a base and some Wounds", place
                )


def _check_events(save: Save, source: object) -> None:
    table = Table.opening(save.setup)
    for index, event in enumerate(save.events):
        try:
            describe(event, table)
            table = event.apply(table)
        except INCONSISTENT_DATA_ERRORS:
            cause = f"the event “{event.__struct_config__.tag}” does not fit the game so far"
            raise SAVE_FORMAT.damaged(source, cause, f"events[{index}]") from None
