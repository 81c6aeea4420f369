"""Setting up at random: it tries a spot by hand, and leaves it to the rules if that will not do."""

from math import tau
from random import Random

from game.geometry import Point
from game.model.commands import (
    ArrangeCrew,
    ChooseEdge,
    Command,
    Deploy,
    MarkCamp,
    Ready,
    ScatterHerd,
    StampHerd,
)
from game.model.decisions import PickEdge, PickHerdSite, PlaceCrew
from game.model.table import Table
from game.rules.herds.placing import herd_objection, stamp
from game.rules.movement.spots import Box
from game.rules.scenarios import zones

_TRIES = 4


def set_up(table: Table, decision: PickHerdSite | PickEdge | PlaceCrew, rng: Random) -> Command:
    match decision:
        case PickHerdSite(herd=herd):
            return _herd_site(table, herd, rng)
        case PickEdge(edges=edges):
            return ChooseEdge(rng.choice(edges))
    return _muster(table, decision, rng)


def _herd_site(table: Table, herd: int, rng: Random) -> Command:
    for _ in range(_TRIES):
        at = _anywhere((0, 0, table.terrain.width, table.terrain.height), rng)
        heading = rng.uniform(0, tau)
        if not herd_objection(table, stamp(table, herd, at, heading)):
            return StampHerd(at, heading)
    return ScatterHerd()


def _muster(table: Table, decision: PlaceCrew, rng: Random) -> Command:
    crew = table.crews[decision.crew]
    assert crew.zone
    spots = [_anywhere(zones.bounds(table.terrain, crew.zone), rng) for _ in range(_TRIES)]
    if decision.camps and crew.camp is None:
        camps = (MarkCamp(at) for at in spots if not zones.camp_objection(table, crew.id, at))
        return next(camps, ArrangeCrew())
    if not decision.waiting and rng.random() < 0.7:
        return Ready()
    model = table.models[rng.choice(decision.waiting or [m.id for m in table.members(crew.id)])]
    legal = (Deploy(model.id, at) for at in spots if not zones.deploy_objection(table, model, at))
    return next(legal, ArrangeCrew())


def _anywhere(box: Box, rng: Random) -> Point:
    left, top, right, bottom = box
    return rng.uniform(left, right), rng.uniform(top, bottom)
