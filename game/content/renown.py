"""What a Draft has cost each of its Cazadores, against what each may spend."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from game.content.drafts import ATTRIBUTES, Draft, Hire
from game.content.wares import NO_ARMOUR, Ware
from game.model.terms import Role, Skill, Stat, Talent, Term

NEW_RENOWN, VETERAN_RENOWN = 10, 25
TALENTS = {Talent.FAST_SHOT: 1, Talent.RELENTLESS: 1}
"""Those for sale, with their prices."""


class Heading(Term):
    ATTRIBUTES = "attributes"
    SPEED_AND_WOUNDS = "speed-and-wounds"
    SKILLS = "skills"
    RITUALS = "rituals"
    EQUIPMENT = "equipment"
    """Weapons, Armour and Special Gear, those of its Companions included."""
    COMPANIONS = "companions"
    TALENTS = "talents"

    @property
    def label(self) -> str:
        return super().label.replace(" And ", " and ")


AT_CREATION = {
    Heading.ATTRIBUTES: 3,
    Heading.SPEED_AND_WOUNDS: 3,
    Heading.SKILLS: 5,
    Heading.RITUALS: 2,
    Heading.EQUIPMENT: 2,
    Heading.COMPANIONS: 2,
    Heading.TALENTS: 2,
}


class Line(Struct, frozen=True):
    spent: int
    limit: int | None
    """None for a veteran, who has only the ceilings."""


class Ledger(Struct, frozen=True):
    """One Cazador's Renown."""

    renown: int
    lines: dict[Heading, Line]

    @property
    def spent(self) -> int:
        return sum(line.spent for line in self.lines.values())

    @property
    def left(self) -> int:
        return self.renown - self.spent


def ledger(draft: Draft, member: int = 0) -> Ledger:
    """That of the Cazador who pays for this member."""
    cazador = patron(draft, draft.members[member])
    spent = dict.fromkeys(Heading, 0)
    for heading, renown in _purchases(draft, cazador):
        spent[heading] += renown
    lines = {
        heading: Line(spent[heading], None if draft.veteran else limit)
        for heading, limit in AT_CREATION.items()
    }
    return Ledger(VETERAN_RENOWN if draft.veteran else NEW_RENOWN, lines)


def price(draft: Draft, ware: Ware, id: str) -> int:
    """The list price. Artifacts are won, not bought."""
    if ware is Ware.TALENT:
        return TALENTS.get(Talent(id), 0)
    if ware is Ware.RECRUIT and (draft.herd_hunt or draft.stock.profiles[id].role is Role.CAZADOR):
        return 0
    return draft.stock.renown.get((ware, id), 0)


def patron(draft: Draft, hire: Hire) -> Hire:
    """Its own player's Cazador, or for a player with none, the Pack's first (W6)."""
    cazadores = [each for each in draft.members if draft.role(each) is Role.CAZADOR]
    own = (each for each in cazadores if each.player == hire.player)
    return next(own, cazadores[0] if cazadores else hire)


def followers(draft: Draft, cazador: Hire) -> list[Hire]:
    return [each for each in draft.members if each != cazador == patron(draft, each)]


def heading_of(what: Stat | Skill) -> Heading:
    if isinstance(what, Skill):
        return Heading.SKILLS
    return Heading.ATTRIBUTES if what in ATTRIBUTES else Heading.SPEED_AND_WOUNDS


def free_weapon(draft: Draft, cazador: Hire) -> str | None:
    """Its one weapon of choice: the dearest that it carries of those that may be."""
    choices = (id for id in cazador.weapons if id in draft.stock.free_choices)
    return max(choices, key=lambda id: price(draft, Ware.WEAPON, id), default=None)


def _purchases(draft: Draft, cazador: Hire) -> Iterator[tuple[Heading, int]]:
    yield from ((heading_of(what), points) for what, points in cazador.raised.items())
    weapons = list(cazador.weapons)
    if free := free_weapon(draft, cazador):
        weapons.remove(free)
    comes_with = (draft.recruit(cazador).armour, NO_ARMOUR)
    for heading, ware, ids in (
        (Heading.RITUALS, Ware.RITUAL, cazador.rituals),
        (Heading.EQUIPMENT, Ware.WEAPON, weapons),
        (Heading.EQUIPMENT, Ware.ARMOUR, [] if cazador.armour in comes_with else [cazador.armour]),
        (Heading.EQUIPMENT, Ware.GEAR, cazador.gear),
        (Heading.COMPANIONS, Ware.RECRUIT, [each.profile for each in followers(draft, cazador)]),
        (Heading.TALENTS, Ware.TALENT, cazador.talents),
    ):
        yield heading, sum(price(draft, ware, id) for id in ids)
    yield from ((Heading.EQUIPMENT, _equipment(draft, each)) for each in followers(draft, cazador))


def _equipment(draft: Draft, follower: Hire) -> int:
    """The price of a follower's gear, and of its weapons beyond the kit that covers most."""
    extras = (Counter(follower.weapons) - Counter(kit) for kit in draft.recruit(follower).kits)
    weapons = min(sum(price(draft, Ware.WEAPON, id) for id in each.elements()) for each in extras)
    return weapons + sum(price(draft, Ware.GEAR, id) for id in follower.gear)
