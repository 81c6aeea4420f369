"""How far an attack reaches (C1, C9)."""

from itertools import pairwise

from game.geometry import Circle, Point, at_least, at_most, spans_within
from game.model.models import Model
from game.model.profiles import Strike, Sweep
from game.model.table import Table
from game.model.terms import Stat
from game.rules.sides import distance
from game.rules.sight import sees
from game.rules.stats import stat


def reach(table: Table, attacker: Model, strike: Strike) -> float:
    return stat(table, attacker, Stat.RNG) + strike.rng


def in_range(table: Table, attacker: Model, target: Model, strike: Strike) -> bool:
    if strike.sweep is Sweep.TRIANGLE:
        corners = [each.at for each in table.band(attacker) if each.on_table]
        fresh = figure_mark(attacker, target) not in table.clock.claimed
        return fresh and _touches(corners, target.base)
    apart = distance(attacker, target)
    return at_least(apart, strike.min_rng) and at_most(apart, reach(table, attacker, strike))


def can_reach(table: Table, attacker: Model, target: Model, strike: Strike) -> bool:
    return in_range(table, attacker, target, strike) and sees(table, attacker, target)


def figure_mark(attacker: Model, target: Model) -> str:
    """One card of a band strikes each Hostile in its figure once, whichever of them fires."""
    return f"figure/{attacker.band}/{len(attacker.action_cards)}/{target.id}"


def _touches(corners: list[Point], base: Circle) -> bool:
    outline = (*corners, corners[0])
    x, y = base.centre
    turns = [
        (bx - ax) * (y - ay) - (by - ay) * (x - ax) for (ax, ay), (bx, by) in pairwise(outline)
    ]
    inside = all(turn > 0 for turn in turns) or all(turn < 0 for turn in turns)
    return inside or bool(spans_within(outline, 0, base))
