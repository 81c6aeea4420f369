"""Goes through one of the game's own values, as a scene or a save held it, for any unsound part.

A new field needs nothing here unless it names a Model or a crew, or needs an entry in `bounds`.
"""

from collections.abc import Container, Iterable
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from game.content import bounds
from game.content.bounds import LARGEST_COUNT, Span
from game.content.forms import is_one_line
from game.content.limits import MAX_COORDINATE, MAX_ENTRIES, MAX_NESTING, TOO_DEEP
from game.content.places import Place, abridged
from game.geometry import Terrain
from game.model.checks import Modifier
from game.model.maps import MapLabel
from game.model.setup import Scenario, Setup

_LONGEST_TEXT = 1_000
"""The game joins names together, so this is several times the longest that a file may give."""
_NAMES_A_MODEL = frozenset({
    "against", "animal", "attacker", "away_from", "band", "braved", "by", "conditions", "friend",
    "held_conditions", "model", "models", "mover", "of", "onto", "orders", "origins", "parries",
    "paths", "quarry", "roller", "shooter", "shooters", "source", "spots", "target",
})  # fmt: skip
_NAMES_A_CREW = frozenset({
    "always_fire", "crew", "crews_first", "fights", "initiative", "last_crew", "rival", "rolls",
    "scatters_herds", "set_up_unasked",
})  # fmt: skip
_NAMES_NOBODY = ((Modifier, "source"),)
_ANYTHING_GOES = ((Setup, "seed"), (Scenario, "seed"), (MapLabel, "source"))
_NEVER_EMPTY = ("path", "paths", "waypoints", "openings", "spans")


class Cast(NamedTuple):
    """The ids of which a value may speak."""

    models: Container[str]
    crews: Container[str]


class _Field(NamedTuple):
    name: str = ""
    span: Span | None = None
    length: Span = 0, MAX_ENTRIES
    names: str | None = None
    """What its text is the id of."""


class _FlawError(Exception):
    """Its path is built on the way out, since nearly every value is sound."""

    def __init__(self, cause: str, path: str = "") -> None:
        self.cause, self.path = cause, path


def check_value(value: object, place: Place, cast: Cast | None = None) -> None:
    """Refuses it by the path of its first flaw. Terrain is left to `limits.check_terrain`.

    Ids are checked only with a `cast`.
    """
    try:
        _check(value, _Field(), cast, 0)
    except _FlawError as flaw:
        place._replace(path=(place.path + flaw.path).removeprefix(".")).refuse(flaw.cause)


def _check(value: Any, field: _Field, cast: Cast | None, depth: int) -> None:  # noqa: ANN401
    kind = type(value)
    if kind is float or kind is int:
        most = MAX_COORDINATE if kind is float else LARGEST_COUNT
        if cause := bounds.outside(field.span or (-most, most), value):
            raise _FlawError(cause)
    elif kind is str:
        _check_text(value, field, cast)
    elif depth > MAX_NESTING:
        raise _FlawError(TOO_DEEP)
    elif isinstance(value, Struct) or hasattr(value, "_fields"):
        _check_fields(value, cast, depth + 1)
    elif kind is dict:
        _check_entries(value.items(), len(value), field, cast, depth + 1)
    elif kind is tuple or kind is list:
        _check_entries(enumerate(value), len(value), field, cast, depth + 1)


def _check_text(text: str, field: _Field, cast: Cast | None) -> None:
    if len(text) > _LONGEST_TEXT or not is_one_line(text):
        raise _FlawError(f"must be one line of text, of up to {_LONGEST_TEXT:,} characters")
    if cast and field.names and text not in (cast.crews if field.names == "crew" else cast.models):
        raise _FlawError(f"there is no {field.names} “{abridged(text)}”")


def _check_entries(
    entries: Iterable[tuple[Any, object]], length: int, field: _Field, cast: Cast | None, depth: int
) -> None:
    fewest, most = field.length
    if length < fewest:
        raise _FlawError("must not be empty")
    if length > most:
        raise _FlawError(f"has more than the limit of {most:,} entries")
    for key, each in entries:
        if type(key) is str:
            _check_text(key, field, cast)
        try:
            _check(each, field, cast, depth)
        except _FlawError as flaw:
            step = f"[{key}]" if type(key) is int else f".{abridged(key)}"
            raise _FlawError(flaw.cause, step + flaw.path) from None


def _check_fields(value: Any, cast: Cast | None, depth: int) -> None:  # noqa: ANN401
    kind: type = type(value)
    for field in _fields(kind):
        try:
            _check(getattr(value, field.name), field, cast, depth)
        except _FlawError as flaw:
            raise _FlawError(flaw.cause, f".{field.name}{flaw.path}") from None
    for name, cause in bounds.flaws(value):
        raise _FlawError(cause, f".{name}")


@cache
def _fields(kind: Any) -> tuple[_Field, ...]:  # noqa: ANN401 - a Struct or a named tuple
    if kind is Terrain:
        return ()
    names = kind.__struct_fields__ if issubclass(kind, Struct) else kind._fields
    return tuple(_field(kind, name) for name in names if (kind, name) not in _ANYTHING_GOES)


@cache
def _field(kind: type, name: str) -> _Field:
    span = bounds.NUMBERS.get(kind, {}).get(name) or bounds.NUMBERS_ANYWHERE.get(name)
    length = bounds.LENGTHS.get(kind, {}).get(name, (name in _NEVER_EMPTY, MAX_ENTRIES))
    names = "Model" if name in _NAMES_A_MODEL else "crew" if name in _NAMES_A_CREW else None
    return _Field(name, span, length, None if (kind, name) in _NAMES_NOBODY else names)
