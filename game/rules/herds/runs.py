"""All the runs that one herd might make, as far as terrain, Foes and Areas decide them."""

from collections.abc import Sequence
from functools import cache, partial
from math import tau
from typing import NamedTuple, TypeVar

from game.geometry import ahead, bearing, length
from game.model.events import HerdLeft, Moved, Urge
from game.model.models import Model, Whereabouts
from game.model.table import Table
from game.model.terms import Gait, ModelId
from game.rules.gear.areas import entries
from game.rules.herds.course import pace, reaches_edge, steer, stride
from game.rules.herds.running import DIE, middle_of, urge_of
from game.rules.movement.travel import Travel
from game.rules.piecemeal import Work
from game.rules.rehearsal import rehearse
from game.rules.sides import distance

T = TypeVar("T")

HEADINGS = 72
"""Runs to each face of the die. Each face's are turned a little, to fall between the others'."""
RUNS = DIE * HEADINGS
_GOLDEN = 0.618034


class Run(NamedTuple):
    die: int
    urge: Urge
    away_from: ModelId | None = None
    heading: float = 0
    inches: float = 0
    leaves: bool = False


_Halts = list[tuple[float, tuple[float, bool]]]
"""The chance of each end to a run: its inches, and whether the herd has left."""


class Runs:
    """One herd's. It remembers them until the herd, or a Foe or an Area near it, changes."""

    def __init__(self) -> None:
        self._setting: object = None
        self._wanders: dict[int, list[Run]] = {}

    def list_for(
        self, table: Table, animals: Sequence[Model], fallen: dict[ModelId, float]
    ) -> Work[list[Run]]:
        """`RUNS` of them, all as likely. `fallen` is each human's chance to be dead by then."""
        movement = pace(table, animals)
        foes = [
            each.base
            for each in table.standing
            if each.is_foe and any(distance(each, a) <= DIE + movement + 1 for a in animals)
        ]
        if (setting := (table.terrain, table.areas, animals, foes)) != self._setting:
            self._setting, self._wanders = setting, {}
        runs, wanders = [], self._wanders
        for die in range(1, DIE + 1):
            urge, threat = urge_of(table, animals, die)
            if urge in (Urge.WAIT, Urge.GRAZE):
                runs += [Run(die, urge)] * HEADINGS
            elif urge is not Urge.WANDER:
                runs += yield from _flights(table, animals, die, (urge, threat), fallen)
            else:
                if die not in wanders:
                    wanders[die] = yield from _wanders(table, animals, die)
                runs += wanders[die]
        return runs


def _wanders(table: Table, animals: Sequence[Model], die: int) -> Work[list[Run]]:
    runs, allowance = [], die + pace(table, animals)
    stride_along = cache(partial(stride, table, animals, allowance))
    for n in range(HEADINGS):
        heading, (inches, _) = steer(tau * (n + (die % 4 + 0.5) / 4) / HEADINGS, stride_along)
        halts = yield from _halts(table, animals, heading, inches)
        share = (die * HEADINGS + n) * _GOLDEN % 1
        runs.append(Run(die, Urge.WANDER, None, heading, *_at_share(halts, share)))
    return runs


def _flights(
    table: Table,
    animals: Sequence[Model],
    die: int,
    first: tuple[Urge, Model | None],
    fallen: dict[ModelId, float],
) -> Work[list[Run]]:
    """From the nearest human, or the next nearest as often as an earlier herd has killed that."""
    runs: list[Run] = []
    unmet, (urge, threat) = 1.0, first
    while len(runs) < HEADINGS:
        if threat is None:
            return runs + (yield from _wanders(table, animals, die))[len(runs) :]
        unmet *= fallen.get(threat.id, 0) if urge is Urge.BOLT else 0
        count = round(HEADINGS * (1 - unmet)) - len(runs)
        stride_along = partial(stride, table, animals, die + pace(table, animals))
        heading, (inches, _) = steer(bearing(threat.at, middle_of(animals)), stride_along)
        halts = yield from _halts(table, animals, heading, inches)
        ends = [(chance, Run(die, urge, threat.id, heading, *halt)) for chance, halt in halts]
        runs += [_at_share(ends, (n + 0.5) / count) for n in range(count)]
        if len(runs) < HEADINGS:
            table = table.with_model(threat.id, whereabouts=Whereabouts.GONE)
            urge, threat = urge_of(table, animals, die)
    return runs


def _halts(table: Table, animals: Sequence[Model], heading: float, inches: float) -> Work[_Halts]:
    """A run through a trap or a portal is rehearsed, since it may end there."""
    yield
    paths = {each.id: (each.at, ahead(each.at, heading, inches)) for each in animals}
    if not (table.areas and any(entries(table, a, paths[a.id], Gait.RUN) for a in animals)):
        return [(1, (inches, reaches_edge(table, animals, heading, inches)))]
    halts = []
    for future in (yield from rehearse(table, Travel(dict(paths), Gait.RUN))):
        legs = (e for e in future.events if isinstance(e, Moved) and e.gait is Gait.RUN)
        ran = sum(max(map(length, leg.paths.values())) for leg in legs)
        halts.append((future.chance, (ran, any(isinstance(e, HerdLeft) for e in future.events))))
    return sorted(halts, key=lambda each: each[1])


def _at_share(halts: Sequence[tuple[float, T]], share: float) -> T:
    for chance, halt in halts:
        if (share := share - chance) < 0:
            return halt
    return halts[-1][1]
