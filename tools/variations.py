"""Set-ups for the harness: each shipped scenario as it comes, and bent to reach its rarer rules."""

from math import tau
from random import Random

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.geometry import Circle, Kind, Line, Piece, Polygon, Shape, Terrain, ahead
from game.host.setups import Choices, resolve
from game.model.maps import MapLabel
from game.model.profiles import Profile, Weapon
from game.model.setup import Entrant, Member, Pack, Scenario, Setup
from game.model.terms import Condition, Role, Stance, Stat
from game.rules import unsuitable
from game.rules.actions.weapons import HANDS

_AS_SHIPPED = 0.25
_VETERAN = {Stat.PROW: 7, Stat.SHRP: 7, Stat.WIT: 7}
"""Random play needs pools like these to bring an Adversary down."""
_GROUNDS = (
    (Kind.DANGEROUS,),
    (Kind.DIFFICULT, Kind.OBSCURING),
    (Kind.BLOCKING, Kind.DIFFICULT),
    (Kind.BLOCKING, Kind.IMPASSABLE),
    (Kind.IMPASSABLE,),
)


def variation(seed: int) -> Setup:
    rng, scenarios = Random(seed), list(shipped().scenarios)
    scenario = scenarios[seed % len(scenarios)]
    setup = resolve(Choices(scenario=scenario, seed=seed, stances=(rng.choice(list(Stance)),)))
    if rng.random() < _AS_SHIPPED:
        return setup
    crews = rng.choice((1, 1, 1, 2, 2, 3, 4, 6))
    setup = replace(
        setup,
        scenario=_bent(setup.scenario, crews, rng),
        crews=tuple(
            Entrant(f"Crew {livery + 1}", _motley_pack(rng), rng.choice(list(Stance)), livery)
            for livery in range(crews)
        ),
    )
    terrain = rng.choice((None, _badlands(rng), _ploughland()))
    if terrain is None or unsuitable(setup.scenario, terrain):
        return setup
    return replace(setup, terrain=terrain, map=MapLabel("Wilds", "wilds", ""))


def _bent(scenario: Scenario, crews: int, rng: Random) -> Scenario:
    """With rivals, other game or none, and Foes that come sooner and in other numbers."""
    rules = dict.fromkeys((*scenario.rules, "rivals") if crews > 1 else scenario.rules)
    herds = [tuple(rng.choices(_profiles(Role.ANIMAL), k=3)) for _ in range(rng.randint(0, 5))]
    return replace(
        scenario,
        rules=tuple(rules),
        most_crews=crews,
        herds=tuple(herds),
        minions=tuple(rng.choices(_profiles(Role.MINION), k=rng.randint(0, 5))),
        adversary=rng.choice(_profiles(Role.ADVERSARY)),
        adversary_round=rng.randint(1, 3),
    )


def _motley_pack(rng: Random) -> Pack:
    """H1."""
    companions = rng.choices(_profiles(Role.COMPANION, Role.BEAST), k=rng.randint(0, 3))
    profiles = [rng.choice(_profiles(Role.CAZADOR)), *companions]
    profiles = [each if each.role is Role.BEAST else _rearmed(each, rng) for each in profiles]
    if rng.random() < 0.5:
        profiles = [replace(each, stats=each.stats | _VETERAN) for each in profiles]
    profiles += rng.choices(_profiles(Role.PACK_ANIMAL), k=rng.randint(0, 1))
    return Pack("Motley", tuple(Member(f"{p.name} {n}", p) for n, p in enumerate(profiles, 1)))


def _rearmed(profile: Profile, rng: Random) -> Profile:
    """C3: up to three weapons, with the first in hand, and the second too if it can be."""
    weapons = rng.sample(list(shipped().weapons.values()), rng.randint(1, 3))
    weapons = [_enchanted(each, rng) if rng.random() < 0.4 else each for each in weapons]
    held = 2 if sum(each.hands for each in weapons[:2]) <= HANDS else 1
    return replace(profile, readied=tuple(weapons[:held]), stowed=tuple(weapons[held:]))


def _enchanted(weapon: Weapon, rng: Random) -> Weapon:
    """With Crits for Conditions that nothing shipped may cause."""
    crits = rng.sample([each for each in Condition if each is not Condition.HIDDEN], 3)
    return replace(weapon, strike=replace(weapon.strike, crits=tuple(crits)))


def _profiles(*roles: Role) -> list[Profile]:
    return [each for each in shipped().profiles.values() if each.role in roles]


def _badlands(rng: Random) -> Terrain:
    """A small table strewn with every kind of ground, overlapping anyhow."""
    width, height = rng.choice((36, 40)), 36
    pieces = (
        Piece(f"Piece {number}", rng.choice(_GROUNDS), _shape(width, height, rng))
        for number in range(rng.randint(12, 30))
    )
    return Terrain(width, height, tuple(pieces))


def _ploughland() -> Terrain:
    """Dangerous every 2”. Little else fells a Model just as it is passing through a Friend."""
    furrows = (Line(((x, 0), (x, 36))) for x in range(1, 36, 2))
    return Terrain(36, 36, tuple(Piece("Furrow", (Kind.DANGEROUS,), each) for each in furrows))


def _shape(width: float, height: float, rng: Random) -> Shape:
    centre, size = (rng.uniform(0, width), rng.uniform(0, height)), rng.uniform(1, 3.5)
    corners, turn = rng.randint(3, 7), rng.uniform(0, tau)
    outline = tuple(
        ahead(centre, turn + tau * corner / corners, size * rng.uniform(0.4, 1))
        for corner in range(corners)
    )
    return rng.choice((Circle(centre, size), Polygon(outline), Line(outline[:3])))
