"""The random bot's set-up: it tries a few random spots, then leaves it to the rules."""

from math import tau
from random import Random

from game.geometry import Point
from game.geometry.terrain import Box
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
from game.rules.queries.herds import herd_formation, herd_objection
from game.rules.scenarios import deployment

_TRIES = 4


def set_up(table: Table, decision: PickHerdSite | PickEdge | PlaceCrew, rng: Random) -> Command:
    match decision:
        case PickHerdSite(herd=herd):
            return _herd_site(table, herd, rng)
        case PickEdge(edges=edges):
            return ChooseEdge(rng.choice(edges))
    return _deploy(table, decision, rng)


def _herd_site(table: Table, herd: int, rng: Random) -> Command:
    for _ in range(_TRIES):
        at = _anywhere((0, 0, table.terrain.width, table.terrain.height), rng)
        heading = rng.uniform(0, tau)
        if not herd_objection(table, herd_formation(table, herd, at, heading)):
            return StampHerd(at, heading)
    return ScatterHerd()


def _deploy(table: Table, decision: PlaceCrew, rng: Random) -> Command:
    crew = table.crews[decision.crew]
    assert crew.zone
    spots = [_anywhere(deployment.bounds(table.terrain, crew.zone), rng) for _ in range(_TRIES)]
    if decision.camps and crew.camp is None:
        camps = (MarkCamp(at) for at in spots if not deployment.camp_objection(table, crew.id, at))
        return next(camps, ArrangeCrew())
    if not decision.waiting and rng.random() < 0.7:
        return Ready()
    model = table.models[rng.choice(decision.waiting or [m.id for m in table.members(crew.id)])]
    legal = (
        Deploy(model.id, at) for at in spots if not deployment.deploy_objection(table, model, at)
    )
    return next(legal, ArrangeCrew())


def _anywhere(box: Box, rng: Random) -> Point:
    left, top, right, bottom = box
    return rng.uniform(left, right), rng.uniform(top, bottom)
