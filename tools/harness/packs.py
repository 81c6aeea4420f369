"""Random legal Packs, bought as in the Pack builder."""

from random import Random

from msgspec.structs import replace

from game.content import building
from game.content.catalogue import shipped
from game.content.drafts import ATTRIBUTES, RAISABLE, Draft, to_pack
from game.content.pack_limits import refusal
from game.content.wares import Ware
from game.host.latitude import Latitude
from game.model.allowances import MOST_HERD_COMPANIONS
from game.model.setup import Pack
from game.model.terms import Role
from game.rules.scenarios.adversary_hunt import COMPANIONS
from game.rules.scenarios.guardian import MOST_LEADERS

_WARES = (*[Ware.WEAPON, Ware.GEAR, Ware.RITUAL] * 3, Ware.ARMOUR, Ware.TALENT, Ware.ARTIFACT)
"""In proportion to how often each is tried."""
_PURCHASES_TRIED = 18


def any_pack(latitude: Latitude, rng: Random) -> Pack:
    """Half are veterans, as are those whose roster costs more than a new Cazador may spend."""
    draft = _roster(latitude, rng)
    draft = replace(draft, veteran=rng.random() < 0.5 or bool(refusal(draft)))
    for member, hire in enumerate(draft.members):
        if draft.role(hire) is Role.CAZADOR:
            draft = _outfitted(draft, member, rng)
        else:
            draft = building.kitted(draft, member, rng.choice(draft.recruit(hire).kits))
            ware = rng.choice((Ware.WEAPON, Ware.GEAR))
            extra = rng.choice(building.offers(draft, ware)).id
            draft = _if_legal(draft, building.bought(draft, member, ware, extra))
    assert not refusal(draft), refusal(draft)
    return to_pack(draft)


def _roster(latitude: Latitude, rng: Random) -> Draft:
    """H1, S1, W6."""
    draft = building.new_draft(shipped(), "Motley", herd_hunt=not latitude.co_operative)

    def enlist(number: int, *roles: Role, player: int = 1) -> None:
        nonlocal draft
        ids = [id for id, each in draft.stock.recruits.items() if each.unarmoured.role in roles]
        for id in rng.choices(ids, k=number):
            draft = building.enlisted(draft, id, player)

    if latitude.guarded:
        enlist(rng.randrange(MOST_LEADERS), Role.COMPANION)
        enlist(1, Role.ESCORT)
    elif latitude.co_operative:
        players = rng.choice((1, *COMPANIONS))
        enlist(players - 1, Role.CAZADOR)
        for player in range(1, players + 1):
            enlist(rng.choice(COMPANIONS[players]), Role.COMPANION, Role.BEAST, player=player)
    else:
        enlist(rng.randint(0, MOST_HERD_COMPANIONS), Role.COMPANION, Role.BEAST)
        enlist(rng.randint(0, 1), Role.PACK_ANIMAL)
    return draft


def _outfitted(draft: Draft, member: int, rng: Random) -> Draft:
    first = rng.choice(list(draft.stock.free_choices))
    draft = _if_legal(draft, building.kitted(draft, member, (first,)))
    for _ in range(_PURCHASES_TRIED):
        draft = _if_legal(draft, _any_purchase(draft, member, rng))
    hire = draft.members[member]
    weapons = [draft.stock.weapons[id] for id in hire.weapons]
    for ritual in rng.sample(list(draft.stock.rituals), sum(each.pages for each in weapons)):
        draft = _if_legal(draft, building.inscribed(draft, member, ritual))
    if hire.rituals and any(each.lore for each in weapons):
        draft = building.amended(draft, member, symbol=rng.choice(hire.rituals))
    return draft


def _any_purchase(draft: Draft, member: int, rng: Random) -> Draft:
    """It leans to Attributes, without which random play seldom brings an Adversary down."""
    if rng.random() < 0.4:
        what = rng.choice((*RAISABLE, *ATTRIBUTES * 2))
        return building.trained(draft, member, what, rng.randint(1, 3))
    ware = rng.choice(_WARES)
    id = rng.choice(building.offers(draft, ware)).id
    after = building.bought(draft, member, ware, id)
    wieldable = ware is Ware.ARTIFACT and id in draft.stock.weapons
    return building.readied(after, member, id) if wieldable else after


def _if_legal(before: Draft, after: Draft) -> Draft:
    return before if refusal(after) else after
