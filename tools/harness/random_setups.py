"""Random set-ups and legal Packs, some altered to reach the rarer rules."""

from random import Random

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.content.definitions import PurchaseKind
from game.content.packs import edits
from game.content.packs.draft import ATTRIBUTES, RAISABLE, PackDraft, to_pack
from game.content.packs.legality import refusal
from game.host.setups import Choices, adversaries, resolve
from game.model.maps import MapLabel
from game.model.profiles import Profile
from game.model.setup import MOST_HERD_COMPANIONS, RANDOM_OBJECTIVE, Pack, Scenario, Setup
from game.model.terms import Role, Stance, Tactic
from game.rules import OPTIONS, map_problem, takes_objectives
from game.rules.queries.standings import goal_of
from game.rules.scenarios.adversary_hunt import COMPANIONS
from game.rules.scenarios.goal import Goal
from game.rules.scenarios.guardian import MOST_LEADERS
from tools.harness.game_matrix import GameSpec, maps_for
from tools.harness.random_maps import RANDOM_MAPS

_PURCHASE_KINDS = (
    *[PurchaseKind.WEAPON, PurchaseKind.GEAR, PurchaseKind.RITUAL] * 3,
    PurchaseKind.ARMOUR,
    PurchaseKind.TALENT,
    PurchaseKind.ARTIFACT,
)
"""In proportion to how often each is tried."""
_PURCHASES_TRIED = 18


def random_pack(goal: Goal, rng: Random) -> Pack:
    """Buys a legal Pack. Half are veterans, as are those that a new Cazador could not afford."""
    draft = _roster(goal, rng)
    draft = replace(draft, veteran=rng.random() < 0.5 or bool(refusal(draft)))
    for member, draft_member in enumerate(draft.members):
        if draft.role(draft_member) is Role.CAZADOR:
            draft = _outfitted(draft, member, rng)
        else:
            draft = edits.set_kit(draft, member, rng.choice(draft.recruit(draft_member).kits))
            purchase_kind = rng.choice((PurchaseKind.WEAPON, PurchaseKind.GEAR))
            extra = rng.choice(edits.items_for_sale(draft, purchase_kind)).id
            draft = _if_legal(draft, edits.buy(draft, member, purchase_kind, extra))
    assert not refusal(draft), refusal(draft)
    return to_pack(draft)


def _roster(goal: Goal, rng: Random) -> PackDraft:
    """Enlists a random legal roster (H1, S1, W6)."""
    draft = edits.new_draft(shipped(), "Motley", herd_hunt=not goal.co_operative)

    def enlist(number: int, *roles: Role, player: int = 1) -> None:
        nonlocal draft
        ids = [
            id for id, each in draft.definitions.recruits.items() if each.unarmoured.role in roles
        ]
        for id in rng.choices(ids, k=number):
            draft = edits.add_member(draft, id, player)

    if goal.shares_pack:
        enlist(rng.randrange(MOST_LEADERS), Role.COMPANION)
        enlist(1, Role.ESCORT)
    elif goal.co_operative:
        players = rng.choice((1, *COMPANIONS))
        enlist(players - 1, Role.CAZADOR)
        for player in range(1, players + 1):
            enlist(rng.choice(COMPANIONS[players]), Role.COMPANION, Role.BEAST, player=player)
    else:
        enlist(rng.randint(0, MOST_HERD_COMPANIONS), Role.COMPANION, Role.BEAST)
        enlist(rng.randint(0, 1), Role.PACK_ANIMAL)
    return draft


def _outfitted(draft: PackDraft, member: int, rng: Random) -> PackDraft:
    first = rng.choice(list(draft.definitions.free_weapons))
    draft = _if_legal(draft, edits.set_kit(draft, member, (first,)))
    for _ in range(_PURCHASES_TRIED):
        draft = _if_legal(draft, _random_purchase(draft, member, rng))
    draft_member = draft.members[member]
    weapons = [draft.definitions.weapons[id] for id in draft_member.weapons]
    for ritual in rng.sample(list(draft.definitions.rituals), sum(each.pages for each in weapons)):
        draft = _if_legal(draft, edits.toggle_book_ritual(draft, member, ritual))
    if draft_member.rituals and any(each.lore for each in weapons):
        draft = edits.update_member(draft, member, symbol=rng.choice(draft_member.rituals))
    return draft


def _random_purchase(draft: PackDraft, member: int, rng: Random) -> PackDraft:
    """Buys something, favouring Attributes: without them random play seldom slays an Adversary."""
    if rng.random() < 0.4:
        what = rng.choice((*RAISABLE, *ATTRIBUTES * 2))
        return edits.train(draft, member, what, rng.randint(1, 3))
    purchase_kind = rng.choice(_PURCHASE_KINDS)
    known = draft.definitions
    won = known.weapons if purchase_kind is PurchaseKind.WEAPON else known.gear
    is_carried = purchase_kind in (PurchaseKind.WEAPON, PurchaseKind.GEAR)
    ids = [each.id for each in edits.items_for_sale(draft, purchase_kind)]
    id = rng.choice(ids + [each for each in known.trophies if is_carried and each in won])
    after = edits.buy(draft, member, purchase_kind, id)
    wieldable = purchase_kind is PurchaseKind.ARTIFACT and id in draft.definitions.weapons
    return edits.ready_weapon(after, member, id) if wieldable else after


def _if_legal(before: PackDraft, after: PackDraft) -> PackDraft:
    return before if refusal(after) else after


_READY_PACKS = 0.1
_ALTERED = 0.5
_RANDOM_MAP = 0.4
"""The shares of games with the scenario's own Pack, with other animals, and on a random map."""
_CREWS = (1, 1, 2, 2, 2, 3, 3, 4, 5, 6)


def random_setup(spec: GameSpec) -> Setup:
    rng = Random(spec.seed)
    scenario = shipped().scenarios[rng.choice(spec.scenarios())].scenario
    goal = goal_of(scenario)
    setup = resolve(_choices(spec, scenario, goal, rng))
    if rng.random() >= _READY_PACKS:
        crews = tuple(replace(each, pack=random_pack(goal, rng)) for each in setup.crews)
        setup = replace(setup, crews=crews)
    if scenario.places_herds and rng.random() < _ALTERED:
        setup = replace(setup, scenario=_altered(setup.scenario, rng))
    name = spec.map or (rng.choice(list(RANDOM_MAPS)) if rng.random() < _RANDOM_MAP else None)
    if name in RANDOM_MAPS:
        terrain = RANDOM_MAPS[name](rng)
        while map_problem(scenario, terrain):
            terrain = RANDOM_MAPS[name](rng)
        setup = replace(setup, terrain=terrain, map=MapLabel(name.title(), name, ""))
    return setup


def _choices(spec: GameSpec, scenario: Scenario, goal: Goal, rng: Random) -> Choices:
    most = 1 if goal.co_operative else goal.max_seats(scenario)
    crews = spec.crews or rng.choice([each for each in _CREWS if each <= most])
    swappable = scenario.adversary and not goal.fixes_adversary
    options = tuple(each for each in OPTIONS if rng.random() < 0.5)
    maps = maps_for(scenario.id)
    return Choices(
        scenario=scenario.id,
        seed=spec.seed,
        map=spec.map if spec.map in maps else rng.choice(maps),
        crews=crews,
        stances=tuple(rng.choices(list(Stance), k=crews)),
        tactic=rng.choice(list(Tactic)),
        options=options if spec.options is None else spec.options,
        hand_placed=scenario.places_herds and rng.random() < 0.5,
        adversary=spec.adversary or (rng.choice(list(adversaries())) if swappable else None),
        objective=spec.objective or _any_objective(scenario, spec.seed),
    )


def _any_objective(scenario: Scenario, seed: int) -> str | None:
    """Returns a roll for an Objective in half of the games that can have one."""
    rolls = takes_objectives(scenario) and Random(f"objective/{seed}").random() < 0.5
    return RANDOM_OBJECTIVE if rolls else None


def _altered(scenario: Scenario, rng: Random) -> Scenario:
    """Returns a scenario with other animals, and any Foes coming sooner and in other numbers."""
    herds = [tuple(rng.choices(_profiles(Role.ANIMAL), k=3)) for _ in range(rng.randint(1, 5))]
    minions = rng.choices(_profiles(Role.MINION), k=rng.randint(0, 5) if scenario.minions else 0)
    return replace(
        scenario, herds=tuple(herds), minions=tuple(minions), adversary_round=rng.randint(1, 3)
    )


def _profiles(role: Role) -> list[Profile]:
    return [each for each in shipped().profiles.values() if each.role is role]
