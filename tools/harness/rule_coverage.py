"""Records which rules and content came up in a game, and lists those that never did."""

from collections.abc import Iterable, Iterator
from typing import get_args

from game.content.catalogue import shipped
from game.model.commands import ANY_COMMAND
from game.model.events import (
    ANY_EVENT,
    ActionCardTurned,
    ActionTaken,
    Attacked,
    ConditionGained,
    Event,
    GearUsed,
    LocationEmptied,
    RitualCast,
)
from game.model.profiles import Profile
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, Action, Card, Condition
from game.rules import ANY_TASK

CoverageItem = tuple[str, str]
"""A family, such as "Rituals", and a name in it."""

_UNIONS = {"Tasks": ANY_TASK, "Commands": ANY_COMMAND, "Events": ANY_EVENT}
_KINDS = {kind: (family, kind.__name__) for family, u in _UNIONS.items() for kind in get_args(u)}


def items_for_types(types: Iterable[type]) -> set[CoverageItem]:
    """Returns the coverage items for types of tasks, commands and events."""
    return {_KINDS[each] for each in types}


def item_for_event(event: Event, before: Table) -> CoverageItem | None:
    match event:
        case ActionTaken():
            return "Actions", event.action.label
        case Attacked() if before.models[event.attacker].is_crew:
            return "Weapons", event.weapon
        case GearUsed():
            return "Special Gear", before.models[event.model].gear[event.slot].gear.name
        case RitualCast():
            return "Rituals", event.name
        case ConditionGained():
            return "Conditions", event.condition.label
        case ActionCardTurned():
            return _card(before.models[event.model].profile, event.card)
        case LocationEmptied():
            return _location(before.models[event.model].profile, event.location)
    return None


def uncovered(coverages: Iterable[set[CoverageItem]]) -> dict[str, list[str]]:
    """Returns, for each family, the names that no game covered."""
    seen: set[CoverageItem] = set().union(*coverages)
    missing: dict[str, list[str]] = {}
    for family, name in _everything():
        missing.setdefault(family, []).extend([] if (family, name) in seen else [name])
    return missing


def _everything() -> Iterator[CoverageItem]:
    catalogue = shipped()
    yield from _KINDS.values()
    yield from (("Actions", each.label) for each in Action)
    yield from (("Weapons", each.name) for each in catalogue.weapons.values())
    yield from (("Special Gear", each.name) for each in catalogue.gear.values())
    yield from (("Rituals", each.name) for each in catalogue.rituals.values())
    yield from (("Conditions", each.label) for each in Condition)
    for foe in catalogue.profiles.values():
        yield from (_card(foe, card) for card in ACTION_PILE if foe.gambits)
        yield from (_location(foe, place) for place in range(len(foe.locations)))


def _card(adversary: Profile, card: Card) -> CoverageItem:
    return "Action cards", f"{adversary.id} {card.rank} of {card.suit.name.lower()}"


def _location(adversary: Profile, place: int) -> CoverageItem:
    return "Emptied Hit Locations", f"{adversary.id} {adversary.locations[place].name}"
