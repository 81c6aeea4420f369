"""Finds the fields of a scenario that its rules will not use."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import fields

from game.content.files import as_id
from game.content.places import Place, either
from game.content.scenarios import NO_ADVERSARY, ScenarioForm

_HUNT = ("herd-hunt",)
_FOES = ("wild-hunt", "adversary-hunt", "guardian")
_WILD = ("wild-hunt",)
_CARCASSES = ("carcasses",)

RULES_NEEDED: dict[str, tuple[str, ...]] = {
    "most_crews": _HUNT,
    "herds": ("herds", "staged"),
    "hand_placed": ("herds",),
    "minions": _FOES,
    "extra_minions": _FOES,
    "adversary": _FOES,
    "adversary_round": _WILD,
    "adversary_carcasses": _CARCASSES,
    "prize": ("guardian",),
    "prices": _HUNT,
    "stances": _HUNT,
    "par": _HUNT,
    # In prices, stances and places:
    "carried": _CARCASSES,
    "loose": _CARCASSES,
    "secured": _CARCASSES,
    "carcass": _CARCASSES,
    "silent_kill": _CARCASSES,
    "scavenged": ("bodies",),
    "fight": ("rivals",),
    "minion_round": _WILD,
}
"""By a field's name, at any depth: the rules of which one must be listed for it to be used."""

_NEED_RIVALS = ("loose", "scavenged", "fight")
_NEED_AN_ADVERSARY = ("adversary_round", "adversary_carcasses")


def unused_fields(form: ScenarioForm, place: Place) -> list[str]:
    """A warning for each, with its file, place and cause."""
    found = [*_unused_in(form, form, place), *_surplus_places(form, place)]
    for difficulty, at in place.each("difficulty", form.difficulty):
        found += _unused_in(difficulty, form, at)
    return [f"{at.source}: {at}: is not used, since {cause}" for at, cause in found]


def _unused_in(section: Struct, form: ScenarioForm, place: Place) -> Iterator[tuple[Place, str]]:
    """A field at its default asks for nothing, so it is never reported."""
    for field in fields(section):
        value, at = getattr(section, field.name), place.field(field.name)
        if not value or value == field.default:
            continue
        if cause := _why_unused(field.name, value, form):
            yield at, cause
        elif isinstance(value, Struct):
            yield from _unused_in(value, form, at)


def _why_unused(name: str, value: object, form: ScenarioForm) -> str | None:
    if name == "adversary" and as_id(str(value)) == NO_ADVERSARY:
        return None
    needed = RULES_NEEDED.get(name)
    if needed and not any(as_id(rule) in needed for rule in form.rules):
        return f"that needs the rule {either(needed)}"
    if name in _NEED_RIVALS and form.most_crews == 1:
        return "that needs a rival, and most_crews is 1"
    if name in _NEED_AN_ADVERSARY and not _has_adversary(form):
        return "there is no Adversary"
    return None


def _has_adversary(form: ScenarioForm) -> bool:
    named = (form.adversary, *(each.adversary for each in form.difficulty))
    return any(name and as_id(name) != NO_ADVERSARY for name in named)


def _surplus_places(form: ScenarioForm, place: Place) -> Iterator[tuple[Place, str]]:
    if not (form.places and form.places.minions):
        return
    if not (form.minions or form.extra_minions or any(each.minions for each in form.difficulty)):
        yield place.field("places.minions"), "there are no Minions"
