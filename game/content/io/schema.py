"""Validates parsed TOML or JSON against a schema: a `Form`, which lists a file's fields.

The data is first normalised, so that case and stray spaces do not matter and a misspelt name gets a
suggestion. Then msgspec checks it, and any error is reworded for players.
"""

import json
import re
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec import inspect as info

from game.content.io.names import fold
from game.content.io.size_limits import MAX_ENTRIES, MAX_VERTICES, check_count
from game.content.io.source_location import SourceLocation, abridged, quoted_alternatives
from game.model.errors import too_new
from game.model.user_text import USER_TEXT_FIELDS, register_user_text

VERSION = 1
"""The newest version of scenes and content files that this game reads."""

LONGEST_NAME = 200

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Reference = Annotated[str, Meta(min_length=1)]
"""An id or a path."""

_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


class Form(Struct, frozen=True, kw_only=True):
    """The base of the Structs that list what part of an input file may hold."""


class FileForm(Form, frozen=True, kw_only=True):
    """The schema of a whole file, which has a version."""

    version: Annotated[int, Meta(ge=1)] = VERSION


F = TypeVar("F", bound=FileForm)


def parse_form(form: type[F], data: object, place: SourceLocation) -> F:
    """Converts a whole file's data to that form, or refuses it at its first error."""
    _refuse_newer(data, place)
    wanted = _type_info(form)
    normalised = _normalise(data, wanted, place)
    try:
        return msgspec.convert(normalised, form)
    except msgspec.ValidationError as error:
        _, _, path = str(error).partition(" - at `$")
        value, expected, place = _follow(path, normalised, wanted, place)
        written = abridged(json.dumps(value, ensure_ascii=False, default=str))
        place.refuse(f"must be {_describe_type(expected)}, not {written}")


def is_one_line(text: str) -> bool:
    return not _CONTROL_CHARACTER.search(text)


def one_line(text: str) -> str:
    """Replaces each control character with a space."""
    return _CONTROL_CHARACTER.sub(" ", text)


def _refuse_newer(data: object, place: SourceLocation) -> None:
    """Refuses a newer version first, since its other errors are only unknown fields."""
    for key, version in data.items() if isinstance(data, dict) else ():
        if fold(str(key)) == "version" and isinstance(version, int | float) and version > VERSION:
            place.field("version").refuse(too_new(abridged(str(version)), VERSION))


_type_info = cache(info.type_info)


def _unwrap_optional(wanted: info.Type, value: object = None) -> info.Type:
    """Returns a union's form, if it has one and the value has fields; or else its first type."""
    if not isinstance(wanted, info.UnionType):
        return wanted
    forms = (each for each in wanted.types if isinstance(each, info.StructType))
    return next(forms, wanted.types[0]) if isinstance(value, dict) else wanted.types[0]


def _normalise(value: object, wanted: info.Type, place: SourceLocation) -> object:
    match _unwrap_optional(wanted, value), value:
        case info.StructType() as form, dict():
            return _normalise_form(value, form, place)
        case info.VarTupleType(item_type=item, max_length=most), list():
            if isinstance(item, info.TupleType):  # points: very many, and nothing to tidy
                check_count(len(value), most or MAX_VERTICES, "vertices", place.source, str(place))
                return value
            check_count(len(value), most or MAX_ENTRIES, "entries", place.source, str(place))
            return [_normalise(each, item, place.item(n, each)) for n, each in enumerate(value)]
        case info.EnumType() | info.LiteralType() as choice, str():
            noun = choice.cls.__name__ if isinstance(choice, info.EnumType) else "choice"
            return place.match_name(value, _choices(choice), noun)
        case info.StrType(), str():
            if not is_one_line(value.strip()):
                place.refuse("must be one line of text, with no control characters")
            return value.strip()
        case info.IntType(), float() if value.is_integer():
            return int(value)
    return value


def _normalise_form(given: dict[Any, Any], form: info.StructType, place: SourceLocation) -> object:
    fields = {field.name: field for field in form.fields}
    normalised = {}
    for key, value in given.items():
        name = place.match_name(str(key), fields, "field")
        if name in normalised:
            place.field(name).refuse("is given twice")
        normalised[name] = _normalise(value, fields[name].type, place.field(name))
        if name in USER_TEXT_FIELDS and isinstance(value, str):
            register_user_text(value[:LONGEST_NAME])
    for field in form.fields:
        if field.required and field.name not in normalised:
            place.field(field.name).refuse(f"is missing; it must be {_describe_type(field.type)}")
    return normalised


def _follow(
    path: str,
    value: Any,  # noqa: ANN401 - parsed data
    wanted: info.Type,
    place: SourceLocation,
) -> tuple[object, info.Type, SourceLocation]:
    """What was given and what was wanted at the end of the path in one of msgspec's errors."""
    for name, index in _STEP.findall(path):
        wanted, value = _unwrap_optional(wanted, value), value[name or int(index)]
        place = place.field(name) if name else place.item(int(index), value)
        match wanted:
            case info.StructType(fields=fields):
                wanted = next(field.type for field in fields if field.name == name)
            case info.TupleType(item_types=items):
                wanted = items[int(index)]
            case info.VarTupleType(item_type=item):
                wanted = item
    return value, wanted, place


def _describe_type(wanted: info.Type) -> str:
    match _unwrap_optional(wanted):
        case info.IntType() as number:
            return "a whole number" + _bounds(number)
        case info.FloatType() as number:
            return "a number" + _bounds(number)
        case info.BoolType():
            return "true or false"
        case info.StrType(max_length=most):
            return f"text of 1 to {most} characters" if most else "a name"
        case info.EnumType() | info.LiteralType() as choice:
            return quoted_alternatives(_choices(choice))
        case info.TupleType(item_types=items):
            things = "names" if isinstance(items[0], info.StrType) else "numbers"
            return f"a list of {len(items)} {things}"
        case info.VarTupleType(min_length=fewest):
            return f"a list of {fewest} or more" if fewest else "a list"
    return "a set of named fields"


def _bounds(number: info.IntType | info.FloatType) -> str:
    if number.le is None:
        return "" if number.ge is None else f" from {number.ge:,} up"
    if number.ge is None:
        return f" more than {number.gt:,} and at most {number.le:,}"
    return f" from {number.ge:,} to {number.le:,}"


def _choices(choice: info.EnumType | info.LiteralType) -> list[str]:
    return list(map(str, choice.cls if isinstance(choice, info.EnumType) else choice.values))
