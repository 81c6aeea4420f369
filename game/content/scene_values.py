"""Reads the model values that a written scene holds in full, and refuses any that is unsound."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from game.content.places import Place, abridged
from game.content.values import Cast, check_value
from game.model.models import Model
from game.model.table import Table

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


def value_from(data: object, kind: type[T], place: Place) -> T:
    try:
        value = msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $")
        place._replace(path=place.path + path).refuse(abridged(cause[0].lower() + cause[1:]))
    check_value(value, place)
    _check_keys(value, data, place)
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


def check_references(table: Table, known_rules: Collection[str], place: Place) -> None:
    """Refuses a table that speaks of a Model, a crew or a rule that there is not."""
    state = place.field("state")
    _all_known(table.scenario.rules, known_rules, "rule", state.field("scenario.rules"))
    cast = Cast(table.models, table.crews)
    for id, crew in table.crews.items():
        if crew.id != id:
            state.field("crews").refuse(f"“{abridged(id)}” has the id “{abridged(crew.id)}”")
    if len({token.id for token in table.tokens}) < len(table.tokens):
        state.field("tokens").refuse("two of them have the same id")
    check_value(replace(table, models={}), state, cast)
    for model, at in place.each("models", table.models.values()):
        check_value(model, at.field("state"), cast)
        _all_known([model.side] if model.is_crew else [], table.crews, "crew", at.field("side"))


def _all_known(ids: Iterable[str], known: Collection[str], noun: str, place: Place) -> None:
    for id in ids:
        if id not in known:
            place.refuse(f"there is no {noun} “{abridged(id)}”")


def _check_keys(value: object, data: object, place: Place) -> None:
    """Goes through a value beside the data that it was made from, for any that was left over."""
    match value, data:
        case Struct(), dict():
            names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
            for key, given in data.items():
                if key in names:
                    _check_keys(getattr(value, names[key]), given, place.field(key))
                elif key != value.__struct_config__.tag_field:
                    place.refuse(f"there is no field “{abridged(key)}”")
        case tuple(), list() | tuple():
            for index, (each, given) in enumerate(zip(value, data, strict=False)):
                _check_keys(each, given, place.item(index))
        case dict(), dict():
            for each, (key, given) in zip(value.values(), data.items(), strict=False):
                _check_keys(each, given, place.field(key))
