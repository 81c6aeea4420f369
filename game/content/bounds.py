"""What each of the game's own values must be like, beyond its type, for the rules to trust it.

Forms hold hand-written files to narrower bounds than these, so whatever they make is within them.
"""

from collections.abc import Iterator

from msgspec import Struct

from game.content.gear import MOST_ARTIFACTS
from game.content.limits import MAX_MODELS, MAX_TABLE_SIDE
from game.geometry import TOLERANCE, Circle, Kind
from game.model import effects, events
from game.model.cards import ACTION_PILE, ACTION_RANKS, LOCATION_PILE, Card
from game.model.checks import Check, Throw
from game.model.models import HeldWounds, Item, Model, Supply
from game.model.profiles import Artifact, Gear, Location, Profile, Strike, Use, Weapon
from game.model.setup import Entrant, Member, Pack, Scenario
from game.model.table import Area, Clock, Crew, Zone
from game.model.terms import Role, Stat

Span = tuple[float, float]
Flaw = tuple[str, str]
"""A field, and what is wrong with it."""

LARGEST_COUNT = 10**9
LIVERIES = 6
_MOST_DICE = 100
_MOST_ROUNDS = 1_000
_MOST_TICKS = 100

_COUNT = 0, LARGEST_COUNT
_DICE = 0, _MOST_DICE
_SHIFT = -_MOST_DICE, _MOST_DICE
_FACE = 1, 10
_REACH = 0, MAX_TABLE_SIDE
_ACROSS = 0.01, MAX_TABLE_SIDE
_WOUNDS = 1, 1_000
_HARM = 0, 10_000
_TICK = 0, 2 * _MOST_ROUNDS * _MOST_TICKS
_STATS = {
    Stat.DEF: (0, 2 * _MOST_DICE),
    Stat.WND: _WOUNDS,
    Stat.SPD: (0, 2 * MAX_TABLE_SIDE),
    Stat.RNG: _REACH,
}
_KIT = 0, 50

NUMBERS: dict[type, dict[str, Span]] = {
    Area: {"shelter": _DICE},
    Artifact: {"bonus": (0, 100)},
    Check: {"pool": _HARM},
    Circle: {"radius": (0.001, MAX_TABLE_SIDE)},
    Clock: {"round": (0, _MOST_ROUNDS)},
    Crew: {"livery": (0, LIVERIES - 1)},
    Entrant: {"livery": (0, LIVERIES - 1)},
    Gear: {"hands": _DICE},
    HeldWounds: {"wounds": _HARM},
    Item: {"ammo": _COUNT},
    Location: {"wounds": _WOUNDS, "stats": (-_MOST_DICE, 20)},
    Member: {"player": (1, MAX_MODELS)},
    Model: {"lost": _COUNT, "load": _COUNT, "damage": _COUNT},
    Profile: {"base": _ACROSS, "skills": _DICE},
    Scenario: {"rounds": (1, _MOST_ROUNDS), "ticks": (1, _MOST_TICKS)}
    | {"adversary_round": (1, _MOST_ROUNDS), "adversary_carcasses": _DICE},
    Strike: {"dice": _SHIFT, "pool": _DICE, "blows": (1, _MOST_DICE), "pow": _SHIFT}
    | {"rng": _REACH, "min_rng": _REACH, "ticks": (-2, _MOST_TICKS), "speed": (-240, 240)},
    Supply: {"ammo": _COUNT},
    Throw: {"dice": _FACE, "difficulty": _FACE, "extra_die": _FACE},
    Use: {"dt": _DICE, "rng": _REACH, "min_rng": _REACH},
    Weapon: {"lore": _DICE, "hands": _DICE, "armour": _SHIFT, "reload_ticks": (0, _MOST_TICKS)},
    Zone: {"depth": _REACH, "clearance": _REACH},
    effects.Heal: {"wounds": _WOUNDS},
    effects.Hurt: {"die": (1, _MOST_DICE)},
    effects.LeaveArea: {"across": _ACROSS, "shelter": _DICE},
    effects.OpenPortals: {"across": _ACROSS},
    effects.Resist: {"dt": _DICE},
    events.AmmoSpent: {"left": _COUNT},
    events.Attacked: {"dice": _FACE, "difficulty": _FACE, "extra_die": _FACE},
    events.RoundBegan: {"round": (1, _MOST_ROUNDS)},
}
"""The span of a field's number, or of each number that it holds."""

NUMBERS_ANYWHERE: dict[str, Span] = {
    **dict.fromkeys(("ammo", "count", "criticals", "herd", "successes"), _COUNT),
    **dict.fromkeys(("location", "locations", "slot", "slots", "place", "weapon"), _COUNT),
    **dict.fromkeys(("due", "now", "until"), _TICK),
    **dict.fromkeys(("inches", "onward"), (-TOLERANCE, 10_000)),
    "wounds": _HARM,
}
"""The same, for a field of this name in any value."""

LENGTHS: dict[type, dict[str, Span]] = {
    Model: dict.fromkeys(("items", "gear"), _KIT),
    Pack: {"members": (1, MAX_MODELS)},
    Profile: dict.fromkeys(("readied", "stowed", "gear", "strikes", "locations"), _KIT)
    | {"artifacts": (0, MOST_ARTIFACTS), "parts": (0, 3), "brings": _KIT},
    Scenario: {"minions": (0, MAX_MODELS)},
}


def flaws(value: Struct) -> Iterator[Flaw]:
    """Where a value's fields, each within its bounds, do not agree with each other."""
    if isinstance(value, Profile):
        yield from _profile_flaws(value)
        yield from _deck_flaws(value)
    elif isinstance(value, Model):
        yield from _model_flaws(value)
    elif isinstance(value, Scenario):
        yield from _scenario_flaws(value)
    elif isinstance(value, Card) and value not in (*ACTION_PILE, *LOCATION_PILE):
        yield "rank", "must be 2 to 10, J, Q, K or A"
    elif isinstance(value, effects.LeaveArea) and Kind.IMPASSABLE in value.kinds:
        yield "kinds", "an Area may land on a Model, so it cannot be Impassable"


def outside(span: Span, number: float) -> str | None:
    least, most = span
    if least <= number <= most:
        return None
    return f"must be from {least:,} to {most:,}, not {str(number)[:30]}"


def _profile_flaws(profile: Profile) -> Iterator[Flaw]:
    if not profile.id.strip():
        yield "id", "must not be blank"
    for stat, number in ({Stat.WND: 0} | profile.stats).items():
        if cause := outside(_STATS.get(stat, _DICE), number):
            yield f"stats.{stat}", cause
    if any(each.role is not Role.MINION or each.brings for each in profile.brings):
        yield "brings", "must be Minions, which bring nobody"
    if len(set(profile.parts)) < len(profile.parts):
        yield "parts", "names one Model twice"


def _deck_flaws(profile: Profile) -> Iterator[Flaw]:
    """F4-F6: whichever card is turned, it must mean something."""
    if profile.gambits and sorted(profile.gambits) != sorted(ACTION_RANKS):
        yield "gambits", "must have one each for A, K, Q and J"
    if profile.locations:
        starts = [each.lowest for each in profile.locations]
        ends = [each.highest + 1 for each in profile.locations]
        if [*starts, 11] != [2, *ends] or starts != sorted(set(starts) - {11}):
            yield "locations", "must cover the cards 2 to 10 in order"
        if {each.part for each in profile.locations} != set(profile.parts or [""]):
            yield "locations", "each must belong to one of its parts, and each part have one"


def _model_flaws(model: Model) -> Iterator[Flaw]:
    if not model.side.strip():
        yield "side", "must not be blank"
    if len(model.damage) != len(model.profile.locations):
        yield "damage", "must be a number from 0 up for each Hit Location"
    for field, pile in ("action_cards", ACTION_PILE), ("location_cards", LOCATION_PILE):
        if not set(getattr(model, field)) <= set(pile):
            yield field, "has a card from the wrong pile"


def _scenario_flaws(scenario: Scenario) -> Iterator[Flaw]:
    if len(set(scenario.rules)) < len(scenario.rules):
        yield "rules", "lists a rule twice"
    if not all(0 < len(herd) <= _KIT[1] for herd in scenario.herds):
        yield "herds", f"each must have from 1 to {_KIT[1]} animals"
    extras = [each for minions in scenario.extra_minions.values() for each in minions]
    casts = (
        ("herds", Role.ANIMAL, [animal for herd in scenario.herds for animal in herd]),
        ("minions", Role.MINION, [*scenario.minions, *extras]),
        ("adversary", Role.ADVERSARY, [scenario.adversary] if scenario.adversary else []),
    )
    for field, role, profiles in casts:
        if any(profile.role is not role for profile in profiles):
            yield field, f"may have only the role “{role}”"
