"""The Renown that each Cazador of a draft has spent, and may spend."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from game.content.definitions import NO_ARMOUR, PurchaseKind
from game.content.packs.draft import ATTRIBUTES, DraftMember, PackDraft
from game.model.terms import Role, Skill, Stat, Talent, Term

NEW_RENOWN, VETERAN_RENOWN = 10, 25
TALENTS = {Talent.FAST_SHOT: 1, Talent.RELENTLESS: 1}
"""The Talents for sale, with their prices."""


class SpendingCategory(Term):
    """A category of Renown spending, with its own limit for a new Cazador."""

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


CREATION_LIMITS = {
    SpendingCategory.ATTRIBUTES: 3,
    SpendingCategory.SPEED_AND_WOUNDS: 3,
    SpendingCategory.SKILLS: 5,
    SpendingCategory.RITUALS: 2,
    SpendingCategory.EQUIPMENT: 2,
    SpendingCategory.COMPANIONS: 2,
    SpendingCategory.TALENTS: 2,
}


class LedgerLine(Struct, frozen=True):
    """The Renown spent in one category, and its limit."""

    spent: int
    limit: int | None
    """None for a veteran, who has only the ceilings."""


class Ledger(Struct, frozen=True):
    """One Cazador's Renown, and its spending by category."""

    renown: int
    lines: dict[SpendingCategory, LedgerLine]

    @property
    def spent(self) -> int:
        return sum(line.spent for line in self.lines.values())

    @property
    def left(self) -> int:
        return self.renown - self.spent


def ledger(draft: PackDraft, index: int = 0) -> Ledger:
    """Returns the ledger of the Cazador who pays for the member at this index."""
    cazador = _paying_cazador(draft, draft.members[index])
    spent = dict.fromkeys(SpendingCategory, 0)
    for category, renown in _purchases(draft, cazador):
        spent[category] += renown
    lines = {
        category: LedgerLine(spent[category], None if draft.veteran else limit)
        for category, limit in CREATION_LIMITS.items()
    }
    return Ledger(VETERAN_RENOWN if draft.veteran else NEW_RENOWN, lines)


def price(draft: PackDraft, kind: PurchaseKind, id: str) -> int:
    """The list price. Artifacts are won, not bought."""
    if kind is PurchaseKind.TALENT:
        return TALENTS.get(Talent(id), 0)
    if kind is PurchaseKind.RECRUIT and (
        draft.herd_hunt or draft.definitions.profiles[id].role is Role.CAZADOR
    ):
        return 0
    return draft.definitions.renown.get((kind, id), 0)


def _paying_cazador(draft: PackDraft, member: DraftMember) -> DraftMember:
    """Returns a member's own player's Cazador, or else the Pack's first (W6)."""
    cazadores = [each for each in draft.members if draft.role(each) is Role.CAZADOR]
    own = (each for each in cazadores if each.player == member.player)
    return next(own, cazadores[0] if cazadores else member)


def followers(draft: PackDraft, cazador: DraftMember) -> list[DraftMember]:
    return [each for each in draft.members if each != cazador == _paying_cazador(draft, each)]


def category_of(what: Stat | Skill) -> SpendingCategory:
    if isinstance(what, Skill):
        return SpendingCategory.SKILLS
    return SpendingCategory.ATTRIBUTES if what in ATTRIBUTES else SpendingCategory.SPEED_AND_WOUNDS


def _free_weapon(draft: PackDraft, cazador: DraftMember) -> str | None:
    """Returns a Cazador's free weapon: the dearest eligible one that it carries."""
    choices = (id for id in cazador.weapons if id in draft.definitions.free_weapons)
    return max(choices, key=lambda id: price(draft, PurchaseKind.WEAPON, id), default=None)


def _purchases(draft: PackDraft, cazador: DraftMember) -> Iterator[tuple[SpendingCategory, int]]:
    yield from ((category_of(what), points) for what, points in cazador.raised.items())
    weapons = list(cazador.weapons)
    if free := _free_weapon(draft, cazador):
        weapons.remove(free)
    included = cazador.armour in (draft.recruit(cazador).armour, NO_ARMOUR)
    recruits = followers(draft, cazador)
    for category, kind, ids in (
        (SpendingCategory.RITUALS, PurchaseKind.RITUAL, cazador.rituals),
        (SpendingCategory.EQUIPMENT, PurchaseKind.WEAPON, weapons),
        (SpendingCategory.EQUIPMENT, PurchaseKind.ARMOUR, [] if included else [cazador.armour]),
        (SpendingCategory.EQUIPMENT, PurchaseKind.GEAR, cazador.gear),
        (SpendingCategory.COMPANIONS, PurchaseKind.RECRUIT, [each.profile for each in recruits]),
        (SpendingCategory.TALENTS, PurchaseKind.TALENT, cazador.talents),
    ):
        yield category, sum(price(draft, kind, id) for id in ids)
    yield SpendingCategory.EQUIPMENT, sum(_equipment_price(draft, each) for each in recruits)


def _equipment_price(draft: PackDraft, follower: DraftMember) -> int:
    """The price of a follower's gear, and of its weapons beyond the kit that covers most."""
    extras = (Counter(follower.weapons) - Counter(kit) for kit in draft.recruit(follower).kits)
    weapons = min(
        sum(price(draft, PurchaseKind.WEAPON, id) for id in each.elements()) for each in extras
    )
    return weapons + sum(price(draft, PurchaseKind.GEAR, id) for id in follower.gear)
