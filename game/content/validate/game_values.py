"""Validates model values read from a scene or a save: ranges, lengths, ids and consistency.

Forms hold hand-written files to narrower bounds, so whatever they make passes. A new field needs
nothing here unless it names a Model or a crew, or needs bounds of its own.
"""

from collections.abc import Container, Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from game.content.io import size_limits
from game.content.io.schema import is_one_line
from game.content.io.source_location import SourceLocation, abridged
from game.content.profiles.equipment import MOST_ARTIFACTS
from game.content.profiles.pictures import SIDE, is_stored_picture
from game.geometry import TOLERANCE, BaseShape, Circle, Kind, Terrain
from game.model import effects, events
from game.model.checks import Check, DiceRoll, Modifier
from game.model.maps import BrushStroke, GroundArt, MapLabel
from game.model.model_state import CarriedGear, HeldWounds, Item, Model
from game.model.profiles import Artifact, AttackProfile, Gear, GearUse, HitLocation, Profile, Weapon
from game.model.setup import CrewSetup, Pack, PackMember, Scenario, Setup
from game.model.table_state import Area, Clock, Crew, DeploymentZone, Token
from game.model.terms import ACTION_PILE, ACTION_RANKS, LOCATION_PILE, Card, Role, Stat
from game.model.user_text import USER_TEXT_FIELDS, register_user_text

ValueRange = tuple[float, float]
FieldError = tuple[str, str]
"""A field, and what is wrong with it."""

_LARGEST_COUNT = 10**9
LIVERIES = 6
_MOST_DICE = 100
_MOST_ROUNDS = 1_000
_MOST_TICKS = 100

_COUNT = 0, _LARGEST_COUNT
_DICE = 0, _MOST_DICE
_SHIFT = -_MOST_DICE, _MOST_DICE
_FACE = 1, 10
_REACH = 0, size_limits.MAX_TABLE_SIDE
_ACROSS = 0.01, size_limits.MAX_TABLE_SIDE
_WOUNDS = 1, 1_000
_HARM = 0, 10_000
_TICK = 0, 2 * _MOST_ROUNDS * _MOST_TICKS
_STATS = {
    Stat.DEF: (0, 2 * _MOST_DICE),
    Stat.WND: _WOUNDS,
    Stat.SPD: (0, 2 * size_limits.MAX_TABLE_SIDE),
    Stat.RNG: _REACH,
}
_KIT = 0, 50

RANGES: dict[type, dict[str, ValueRange]] = {
    Area: {"shelter": _DICE},
    Artifact: {"bonus": (0, 100)},
    BaseShape: {"length": _ACROSS, "width": _ACROSS},
    BrushStroke: {"size": (0.01, 30), "variant": _COUNT},
    Check: {"pool": _HARM},
    Circle: {"radius": (0.001, size_limits.MAX_TABLE_SIDE)},
    Clock: {"round": (0, _MOST_ROUNDS)},
    Crew: {"livery": (0, LIVERIES - 1)},
    CrewSetup: {"livery": (0, LIVERIES - 1)},
    Gear: {"hands": _DICE},
    GroundArt: {"size": (1, _REACH[1])},
    HeldWounds: {"wounds": _HARM},
    Item: {"ammo": _COUNT},
    HitLocation: {"wounds": _WOUNDS, "stats": (-_MOST_DICE, 20)},
    PackMember: {"player": (1, size_limits.MAX_MODELS)},
    Model: {"lost": _COUNT, "load": _COUNT, "damage": _COUNT, "load_values": (2, 10)}
    | {"height": _ACROSS},
    Token: {"value": (1, 10)},
    Profile: {"base": _ACROSS, "skills": _DICE, "height": _ACROSS, "value": (1, 10)},
    Scenario: {"rounds": (1, _MOST_ROUNDS), "ticks": (1, _MOST_TICKS)}
    | {"adversary_round": (1, _MOST_ROUNDS), "adversary_carcasses": _DICE, "herd_count": (1, 12)},
    AttackProfile: {"dice": _SHIFT, "pool": _DICE, "blows": (1, _MOST_DICE), "pow": _SHIFT}
    | {"rng": _REACH, "min_rng": _REACH, "ticks": (-2, _MOST_TICKS), "speed": (-240, 240)},
    CarriedGear: {"ammo": _COUNT},
    DiceRoll: {"dice": _FACE, "difficulty": _FACE, "extra_die": _FACE},
    GearUse: {"dt": _DICE, "rng": _REACH, "min_rng": _REACH},
    Weapon: {"lore": _DICE, "hands": _DICE, "armour": _SHIFT, "reload_ticks": (0, _MOST_TICKS)},
    DeploymentZone: {"depth": _REACH, "clearance": _REACH, "herd_clearance": _REACH},
    effects.Heal: {"wounds": _WOUNDS},
    effects.Hurt: {"die": (1, _MOST_DICE)},
    effects.LeaveArea: {"across": _ACROSS, "shelter": _DICE},
    effects.OpenPortals: {"across": _ACROSS},
    effects.Resist: {"dt": _DICE},
    events.AmmoSpent: {"left": _COUNT},
    events.Attacked: {"dice": _FACE, "difficulty": _FACE, "extra_die": _FACE},
    events.MarkerPlaced: {"danger": _REACH},
    events.RoundBegan: {"round": (1, _MOST_ROUNDS)},
}
"""The range of a field's number, or of each number that it holds."""

RANGES_BY_FIELD_NAME: dict[str, ValueRange] = {
    **dict.fromkeys(("ammo", "count", "criticals", "herd", "successes"), _COUNT),
    **dict.fromkeys(("location", "locations", "slot", "slots", "place", "weapon"), _COUNT),
    **dict.fromkeys(("alert_since", "due", "now", "until"), _TICK),
    **dict.fromkeys(("inches", "onward"), (-TOLERANCE, 10_000)),
    "wounds": _HARM,
}
"""The same, for a field of this name in any value."""

LENGTHS: dict[type, dict[str, ValueRange]] = {
    Model: dict.fromkeys(("items", "gear"), _KIT),
    Pack: {"members": (1, size_limits.MAX_MODELS)},
    Profile: dict.fromkeys(("readied", "stowed", "gear", "strikes", "locations"), _KIT)
    | {"artifacts": (0, MOST_ARTIFACTS), "parts": (0, 3), "brings": _KIT},
    Scenario: {"minions": (0, size_limits.MAX_MODELS)},
    events.WeaponsChanged: {"items": _KIT},
}


def _consistency_errors(value: Struct) -> Iterator[FieldError]:
    """Yields the fields of a value that are within bounds but contradict each other."""
    if isinstance(value, Profile):
        yield from _profile_errors(value)
        yield from _deck_errors(value)
    elif isinstance(value, Model):
        yield from _model_errors(value)
    elif isinstance(value, Scenario):
        yield from _scenario_errors(value)
    elif isinstance(value, Card) and value not in (*ACTION_PILE, *LOCATION_PILE):
        yield "rank", "must be 2 to 10, J, Q, K or A"
    elif isinstance(value, effects.LeaveArea) and Kind.IMPASSABLE in value.kinds:
        yield "kinds", "an Area may land on a Model, so it cannot be Impassable"


def range_error(span: ValueRange, number: float) -> str | None:
    least, most = span
    if least <= number <= most:
        return None
    return f"must be from {least:,} to {most:,}, not {str(number)[:30]}"


def _profile_errors(profile: Profile) -> Iterator[FieldError]:
    if not profile.id.strip():
        yield "id", "must not be blank"
    for stat, number in ({Stat.WND: 0} | profile.stats).items():
        if cause := range_error(_STATS.get(stat, _DICE), number):
            yield f"stats.{stat}", cause
    if any(each.role is not Role.MINION or each.brings for each in profile.brings):
        yield "brings", "must be Minions, which bring nobody"
    if profile.picture and not is_stored_picture(profile.picture):
        yield "picture", f"must be a small PNG, {SIDE} pixels square"
    if len(set(profile.parts)) < len(profile.parts):
        yield "parts", "names one Model twice"


def _deck_errors(profile: Profile) -> Iterator[FieldError]:
    """Checks that every card that can be turned means something (F4-F6)."""
    if profile.gambits and sorted(profile.gambits) != sorted(ACTION_RANKS):
        yield "gambits", "must have one each for A, K, Q and J"
    if profile.locations:
        starts = [each.lowest for each in profile.locations]
        ends = [each.highest + 1 for each in profile.locations]
        if [*starts, 11] != [2, *ends] or starts != sorted(set(starts) - {11}):
            yield "locations", "must cover the cards 2 to 10 in order"
        if {each.part for each in profile.locations} != set(profile.parts or [""]):
            yield "locations", "each must belong to one of its parts, and each part have one"


def _model_errors(model: Model) -> Iterator[FieldError]:
    if not model.side.strip():
        yield "side", "must not be blank"
    if len(model.damage) != len(model.profile.locations):
        yield "damage", "must be a number from 0 up for each Hit Location"
    for field, pile in ("action_cards", ACTION_PILE), ("location_cards", LOCATION_PILE):
        if not set(getattr(model, field)) <= set(pile):
            yield field, "has a card from the wrong pile"
    if model.next_card and (model.next_card not in ACTION_PILE or not model.profile.gambits):
        yield "next_card", "must be an Action card of an Adversary"


def _scenario_errors(scenario: Scenario) -> Iterator[FieldError]:
    if len(set(scenario.rules)) < len(scenario.rules):
        yield "rules", "lists a rule twice"
    if not all(0 < len(herd) <= _KIT[1] for herd in scenario.herds):
        yield "herds", f"each must have from 1 to {_KIT[1]} animals"
    if wounds := scenario.adversary_wounds:
        foe = scenario.adversary
        if not foe or not 0 <= wounds.lost < foe.stats[Stat.WND]:
            yield "adversary_wounds", "must be fewer than the Adversary has"
        elif len(wounds.damage) != len(foe.locations) or min(wounds.damage, default=0) < 0:
            yield "adversary_wounds", "must have a number from 0 up for each Hit Location"
    extras = [each for minions in scenario.extra_minions.values() for each in minions]
    by_role = (
        ("herds", Role.ANIMAL, [animal for herd in scenario.herds for animal in herd]),
        ("minions", Role.MINION, [*scenario.minions, *extras]),
        ("objective_minions", Role.MINION, [*scenario.objective_minions.values()]),
        ("adversary", Role.ADVERSARY, [scenario.adversary] if scenario.adversary else []),
    )
    for field, role, profiles in by_role:
        if any(profile.role is not role for profile in profiles):
            yield field, f"may have only the role “{role}”"


_LONGEST_TEXT = 1_000
"""The game joins names together, so this is several times the longest that a file may give."""
_MODEL_ID_FIELDS = frozenset({
    "against", "animal", "attacker", "away_from", "band", "braved", "by", "conditions", "friend",
    "held_conditions", "model", "models", "mover", "of", "onto", "orders", "origins", "parries",
    "paths", "quarry", "roller", "shooter", "shooters", "source", "spots", "target",
    "attacked_by", "bearer", "heard", "led",
})  # fmt: skip
_CREW_ID_FIELDS = frozenset({
    "always_fire", "crew", "crews_first", "fights", "initiative", "last_crew", "rival", "rolls",
    "scatters_herds", "set_up_unasked",
})  # fmt: skip
_NOT_ID_FIELDS = ((Modifier, "source"),)
_UNCHECKED = ((Setup, "seed"), (Scenario, "seed"), (MapLabel, "source"))
_NEVER_EMPTY = ("path", "paths", "waypoints", "openings", "spans")


class KnownIds(NamedTuple):
    """The Model and crew ids that a value may refer to."""

    models: Container[str]
    crews: Container[str]


class _Field(NamedTuple):
    name: str = ""
    span: ValueRange | None = None
    length: ValueRange = 0, size_limits.MAX_ENTRIES
    names: str | None = None
    """What its text is the id of."""


class _InvalidValueError(Exception):
    """A validation error. Its path is built while unwinding, since most values are valid."""

    def __init__(self, cause: str, path: str = "") -> None:
        self.cause, self.path = cause, path


def check_value(value: object, place: SourceLocation, known: KnownIds | None = None) -> None:
    """Refuses an invalid value, giving the path of its first error.

    Ids are checked only with `known`. Terrain is left to `check_terrain`.
    """
    try:
        _check(value, _Field(), known, 0)
    except _InvalidValueError as error:
        place._replace(path=(place.path + error.path).removeprefix(".")).refuse(error.cause)


def _check(value: Any, field: _Field, known: KnownIds | None, depth: int) -> None:  # noqa: ANN401
    kind = type(value)
    if kind is float or kind is int:
        most = size_limits.MAX_COORDINATE if kind is float else _LARGEST_COUNT
        if cause := range_error(field.span or (-most, most), value):
            raise _InvalidValueError(cause)
    elif kind is str:
        _check_text(value, field, known)
    elif depth > size_limits.MAX_NESTING:
        raise _InvalidValueError(size_limits.TOO_DEEP)
    elif isinstance(value, Struct) or hasattr(value, "_fields"):
        _check_fields(value, known, depth + 1)
    elif kind is dict or kind is tuple or kind is list:
        _check_entries(value, field, known, depth + 1)


def _check_text(text: str, field: _Field, known: KnownIds | None) -> None:
    if len(text) > _LONGEST_TEXT or not is_one_line(text):
        raise _InvalidValueError(f"must be one line of text, of up to {_LONGEST_TEXT:,} characters")
    if field.name in USER_TEXT_FIELDS:
        register_user_text(text)
    if not (known and field.names):
        return
    if text not in (known.crews if field.names == "crew" else known.models):
        raise _InvalidValueError(f"there is no {field.names} “{abridged(text)}”")


def _check_entries(value: Any, field: _Field, known: KnownIds | None, depth: int) -> None:  # noqa: ANN401
    length, (fewest, most) = len(value), field.length
    if length < fewest:
        raise _InvalidValueError("must not be empty")
    if length > most:
        raise _InvalidValueError(f"has more than the limit of {most:,} entries")
    for key, each in value.items() if type(value) is dict else enumerate(value):
        if type(key) is str:
            _check_text(key, field, known)
        try:
            _check(each, field, known, depth)
        except _InvalidValueError as error:
            step = f"[{key}]" if type(key) is int else f".{abridged(str(key))}"
            raise _InvalidValueError(error.cause, step + error.path) from None


def _check_fields(value: Any, known: KnownIds | None, depth: int) -> None:  # noqa: ANN401
    kind: type = type(value)
    for field in _fields(kind):
        try:
            _check(getattr(value, field.name), field, known, depth)
        except _InvalidValueError as error:
            raise _InvalidValueError(error.cause, f".{field.name}{error.path}") from None
    for name, cause in _consistency_errors(value):
        raise _InvalidValueError(cause, f".{name}")


@cache
def _fields(kind: Any) -> tuple[_Field, ...]:  # noqa: ANN401 - a Struct or a named tuple
    if kind is Terrain:
        return ()
    names = kind.__struct_fields__ if issubclass(kind, Struct) else kind._fields
    return tuple(_field(kind, name) for name in names if (kind, name) not in _UNCHECKED)


@cache
def _field(kind: type, name: str) -> _Field:
    span = RANGES.get(kind, {}).get(name) or RANGES_BY_FIELD_NAME.get(name)
    length = LENGTHS.get(kind, {}).get(name, (name in _NEVER_EMPTY, size_limits.MAX_ENTRIES))
    names = "Model" if name in _MODEL_ID_FIELDS else "crew" if name in _CREW_ID_FIELDS else None
    return _Field(name, span, length, None if (kind, name) in _NOT_ID_FIELDS else names)
