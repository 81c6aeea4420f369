"""A fixture's set-up: as shipped, or with random Packs, and bent to reach the rarer rules."""

from random import Random

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.host.latitude import Latitude
from game.host.setups import Choices, adversaries, resolve
from game.model.maps import MapLabel
from game.model.profiles import Profile
from game.model.setup import Scenario, Setup
from game.model.terms import Role, Stance, Tactic
from game.rules import OPTIONS, unsuitable
from tools.harness.packs import any_pack
from tools.harness.sweeps import Fixture, maps_for
from tools.harness.wilds import WILDS

_READY_PACKS = 0.1
_BENT = 0.5
_MADE_UP = 0.3
"""The shares of games with the scenario's own Pack, with other game, and on a made-up map."""
_CREWS = (1, 1, 2, 2, 2, 3, 3, 4, 5, 6)


def variation(fixture: Fixture) -> Setup:
    rng = Random(fixture.seed)
    scenario = shipped().scenarios[rng.choice(fixture.scenarios())].scenario
    latitude = Latitude.of(scenario)
    setup = resolve(_choices(fixture, scenario, latitude, rng))
    if rng.random() >= _READY_PACKS:
        crews = tuple(replace(each, pack=any_pack(latitude, rng)) for each in setup.crews)
        setup = replace(setup, crews=crews)
    if latitude.herds and rng.random() < _BENT:
        setup = replace(setup, scenario=_bent(setup.scenario, rng))
    name = fixture.map or (rng.choice(list(WILDS)) if rng.random() < _MADE_UP else None)
    if name in WILDS:
        terrain = WILDS[name](rng)
        while unsuitable(scenario, terrain):
            terrain = WILDS[name](rng)
        setup = replace(setup, terrain=terrain, map=MapLabel(name.title(), name, ""))
    return setup


def _choices(fixture: Fixture, scenario: Scenario, latitude: Latitude, rng: Random) -> Choices:
    most = 1 if latitude.co_operative else latitude.most_seats
    crews = fixture.crews or rng.choice([each for each in _CREWS if each <= most])
    swappable = scenario.adversary and not latitude.guarded
    options = tuple(each for each in OPTIONS if rng.random() < 0.5)
    maps = maps_for(scenario.id)
    return Choices(
        scenario=scenario.id,
        seed=fixture.seed,
        map=fixture.map if fixture.map in maps else rng.choice(maps),
        crews=crews,
        stances=tuple(rng.choices(list(Stance), k=crews)),
        tactic=rng.choice(list(Tactic)),
        options=options if fixture.options is None else fixture.options,
        hand_placed=latitude.herds and rng.random() < 0.5,
        adversary=fixture.adversary or (rng.choice(list(adversaries())) if swappable else None),
    )


def _bent(scenario: Scenario, rng: Random) -> Scenario:
    """With other game, and any Foes coming sooner and in other numbers."""
    herds = [tuple(rng.choices(_profiles(Role.ANIMAL), k=3)) for _ in range(rng.randint(1, 5))]
    minions = rng.choices(_profiles(Role.MINION), k=rng.randint(0, 5) if scenario.minions else 0)
    return replace(
        scenario, herds=tuple(herds), minions=tuple(minions), adversary_round=rng.randint(1, 3)
    )


def _profiles(role: Role) -> list[Profile]:
    return [each for each in shipped().profiles.values() if each.role is role]
