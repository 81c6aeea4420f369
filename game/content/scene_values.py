"""Reads the model values that a written scene holds in full, and refuses any that is unsound.

They go field for field, so a new field of a Profile, a Model or the Table needs nothing here
unless it names something else, or has narrower bounds than other numbers.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from game.content.gear import MOST_ARTIFACTS
from game.content.limits import MAX_COORDINATE, MAX_PIECES, MAX_TABLE_SIDE, check_count
from game.content.places import Place, abridged
from game.geometry import Circle
from game.model.models import Item, Model
from game.model.profiles import Artifact, Location, Profile, Strike, Weapon
from game.model.setup import Scenario
from game.model.table import Table
from game.model.terms import Stat

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

LONGEST_TEXT = 200
_LARGEST_COUNT = 10**9
_MOST_DICE = 100
_MOST_ITEMS = 50
_MOST_GAINED = 10
"""By a Stat, when a Hit Location is emptied."""
_MOST_OF_STAT = {Stat.WND: 1_000, Stat.SPD: 2 * MAX_TABLE_SIDE, Stat.RNG: MAX_TABLE_SIDE}
_BOUNDS: dict[type, dict[str, tuple[float, float]]] = {
    Artifact: {"bonus": (0, 100)},
    Circle: {"radius": (0.001, MAX_TABLE_SIDE)},
    Item: {"ammo": (0, _LARGEST_COUNT)},
    Location: {"wounds": (1, 1_000)},
    Profile: {"base": (0.01, MAX_TABLE_SIDE)},
    Scenario: {"rounds": (1, _LARGEST_COUNT), "ticks": (1, _LARGEST_COUNT)},
    Strike: {
        "dice": (-_MOST_DICE, _MOST_DICE),
        "pool": (0, _MOST_DICE),
        "blows": (1, _MOST_DICE),
        "pow": (-_MOST_DICE, _MOST_DICE),
        "rng": (0, MAX_TABLE_SIDE),
        "min_rng": (0, MAX_TABLE_SIDE),
    },
    Weapon: {"lore": (0, _MOST_DICE)},
}


def value_from(data: object, kind: type[T], place: Place) -> T:
    try:
        value = msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $")
        place._replace(path=place.path + path).refuse(abridged(cause[0].lower() + cause[1:]))
    _check(value, data, place)
    return value


def amended(value: S, state: Mapping[str, object], fixed: Collection[str], place: Place) -> S:
    """The value with the fields that `state` gives, which may not be among the `fixed`."""
    if not state:
        return value
    kinds = {field.name: field.type for field in fields(value) if field.name not in fixed}
    changes = {}
    for key, data in state.items():
        name = place.spelling(key, kinds, "field")
        changes[name] = value_from(data, kinds[name], place.field(name))
    return replace(value, **changes)


def check_model(model: Model, place: Place) -> None:
    if model.on_table and model.lost >= model.full_wounds:
        cause = f"must be less than its {model.full_wounds} Wounds, or it would be dead"
        place.field("lost").refuse(cause)
    state = place.field("state")
    for name, text in ("profile.id", model.profile.id), ("state.side", model.side):
        if not text.strip():
            place.field(name).refuse("must not be blank")
    for name in "lost", "load":
        _within(getattr(model, name), 0, _LARGEST_COUNT, state.field(name))
    check_count(len(model.items), _MOST_ITEMS, "items", place.source, str(place))
    if len(model.damage) != len(model.profile.locations) or min(model.damage, default=0) < 0:
        state.field("damage").refuse("must be a number from 0 up for each Hit Location")


def check_references(table: Table, known_rules: Collection[str], place: Place) -> None:
    """Refuses a table that speaks of a Model, a crew or a rule that there is not."""
    state = place.field("state")
    _all_known(table.scenario.rules, known_rules, "rule", state.field("scenario.rules"))
    _all_known(table.initiative, table.crews, "crew", state.field("initiative"))
    _all_known([table.turn.model] if table.turn else [], table.models, "Model", state.field("turn"))
    _all_known((token.of for token in table.tokens), table.models, "Model", state.field("tokens"))
    for id, crew in table.crews.items():
        if crew.id != id:
            state.field("crews").refuse(f"“{abridged(id)}” has the id “{abridged(crew.id)}”")
        _all_known(crew.fights, table.crews, "crew", state.field("crews"))
    for model, at in place.each("models", table.models.values()):
        _all_known(model.conditions.values(), table.models, "Model", at.field("state.conditions"))
        _all_known([model.parries, model.band], table.models, "Model", at.field("state"))
        _all_known([model.side if model.is_crew else None], table.crews, "crew", at.field("side"))


def _all_known(ids: Iterable[str | None], known: Collection[str], noun: str, place: Place) -> None:
    for id in ids:
        if id is not None and id not in known:
            place.refuse(f"there is no {noun} “{abridged(id)}”")


def _check(value: object, data: Any, place: Place) -> None:  # noqa: ANN401 - parsed data
    """Goes through a value beside the data that it was made from."""
    match value:
        case Struct() if isinstance(data, dict):
            _check_struct(value, data, place)
        case Struct():
            _check(msgspec.structs.astuple(value), data, place)
        case tuple():
            check_count(len(value), MAX_PIECES, "entries", place.source, str(place))
            for index, (each, given) in enumerate(zip(value, data, strict=False)):
                _check(each, given, place.item(index))
        case dict():
            _check(tuple(value), tuple(data), place)
            for each, (key, given) in zip(value.values(), data.items(), strict=False):
                _check(each, given, place.field(key))
        case str() if len(value) > LONGEST_TEXT or value != one_line(value):
            place.refuse(f"must be one line of text, of up to {LONGEST_TEXT} characters")
        case float():
            _within(value, -MAX_COORDINATE, MAX_COORDINATE, place)
        case int():
            _within(value, -_LARGEST_COUNT, _LARGEST_COUNT, place)


def _check_struct(value: Struct, data: dict[str, object], place: Place) -> None:
    names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
    for key, given in data.items():
        if key in names:
            _check(getattr(value, names[key]), given, place.field(key))
        elif key != value.__struct_config__.tag_field:
            place.refuse(f"there is no field “{abridged(key)}”")
    for name, bounds in _BOUNDS.get(type(value), {}).items():
        if (number := getattr(value, name)) is not None:
            _within(number, *bounds, place.field(name))
    _check_stats(value, place)


def _check_stats(value: Struct, place: Place) -> None:
    if isinstance(value, Profile):
        for stat, number in ({Stat.WND: 0} | value.stats).items():
            least, most = int(stat is Stat.WND), _MOST_OF_STAT.get(stat, _MOST_DICE)
            _within(number, least, most, place.field(f"stats.{stat}"))
        for skill, number in value.skills.items():
            _within(number, 0, _MOST_DICE, place.field(f"skills.{skill}"))
        check_count(len(value.locations), _MOST_ITEMS, "Hit Locations", place.source, str(place))
        check_count(len(value.artifacts), MOST_ARTIFACTS, "artifacts", place.source, str(place))
    if isinstance(value, Location):
        for stat, number in value.stats.items():
            _within(number, -_MOST_DICE, _MOST_GAINED, place.field(f"stats.{stat}"))


def _within(number: float, least: float, most: float, place: Place) -> None:
    if not least <= number <= most:
        place.refuse(f"must be from {least:,} to {most:,}, not {abridged(str(number))}")


def one_line(text: str) -> str:
    """With a space for each control character."""
    return text.translate(dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " "))
