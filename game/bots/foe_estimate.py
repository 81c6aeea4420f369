"""Estimates a Foe's Turn by straight lines, fast enough to compare dozens of places to stand.

`rules/preview/foe_intent.py` has the exact answer, which costs a route for each card.
"""

from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from game.geometry import TOLERANCE, Point, ahead, bearing
from game.model.model_state import Model
from game.model.profiles import AttackProfile, Sweep
from game.model.table_state import Table
from game.model.terms import Card, Condition, ModelId, Tree
from game.rules.queries.adversaries import NOTICE_RANGE, card_in_play, tree_of
from game.rules.queries.attack_plan import attack_ticks, reach
from game.rules.queries.offers import MOVE_TICKS, PASS_TICKS
from game.rules.queries.stats import melee_reach, speed


class HostileState(NamedTuple):
    """What a Foe's tree asks about one of its Hostiles."""

    id: ModelId
    at: Point
    radius: float
    wounds: int
    hidden: bool
    melee_reach: float

    @classmethod
    def of(cls, table: Table, model: Model) -> "HostileState":
        hidden = Condition.HIDDEN in model.conditions
        reach = melee_reach(table, model)
        return cls(model.id, model.at, model.radius, model.wounds_left, hidden, reach)


class FoePlay(NamedTuple):
    """A tree and an attack with which a Foe may play its Turn."""

    chance: float
    tree: Tree
    strike: AttackProfile
    reach: float
    pace: int


class EstimatedTurn(NamedTuple):
    """Whom a Foe would attack, and the Ticks that its Turn would take."""

    attacks: dict[ModelId, float]
    """The number of Attacks that each Model can expect."""
    ticks: int


def foe_plays(table: Table, foe: Model, cards: Sequence[Card]) -> list[FoePlay]:
    """Returns the ways in which a Foe may play one of these cards, or its own longest attack."""
    if foe.profile.gambits:
        ways = Counter(card_in_play(table, foe, card) for card in cards)
    else:
        strikes = sorted(foe.profile.strikes, key=lambda each: -each.rng)
        close = [each for each in strikes if _has_target(table, foe, each)]
        ways = Counter((tree_of(foe, None), each) for each in close[-1:] or strikes[:1])
    pace = speed(table, foe)
    return [
        FoePlay(n / ways.total(), tree, strike, reach(table, foe, strike), pace + strike.speed)
        for (tree, strike), n in ways.items()
    ]


def _has_target(table: Table, foe: Model, strike: AttackProfile) -> bool:
    limit = foe.radius + speed(table, foe) + reach(table, foe, strike)
    return any(dist(foe.at, m.at) - m.radius <= limit for m in table.standing if m.is_crew)


def estimate_turn(foe: Model, play: FoePlay, crew: Sequence[HostileState]) -> EstimatedTurn:
    """Follows a Foe's tree (F3) as if the table were bare."""
    if play.strike.sweep is Sweep.NOBODY:
        return EstimatedTurn({}, attack_ticks(play.strike))
    gaps = _gaps(foe.at, foe, crew)
    near = [each for each in crew if not each.hidden and gaps[each.id] <= NOTICE_RANGE]
    limit, idle = play.reach + TOLERANCE, PASS_TICKS
    out_of_reach = all(gaps[each.id] > limit for each in near)
    if play.tree is Tree.DEFENSIVE and any(gaps[e.id] <= e.melee_reach + TOLERANCE for e in near):
        gaps = {id: apart + play.pace for id, apart in gaps.items()}
    elif near and (play.tree is Tree.DEFENSIVE or (play.tree is Tree.AGGRESSIVE and out_of_reach)):
        quarry = _preferred(play.tree, near, gaps)[0]
        end = ahead(foe.at, bearing(foe.at, quarry.at), min(play.pace, gaps[quarry.id]))
        gaps, idle = _gaps(end, foe, crew), MOVE_TICKS
    able = [each for each in near if gaps[each.id] <= limit]
    if not able or play.strike.sweep is Sweep.TRIANGLE:  # It seldom catches anybody.
        return EstimatedTurn({}, idle)
    caught = [each.id for each in crew if gaps[each.id] <= limit]
    match play.strike.sweep:
        case Sweep.HOSTILES | Sweep.EVERYONE:
            attacks = dict.fromkeys(caught, 1.0)
        case Sweep.RANDOM:
            attacks = dict.fromkeys(caught, play.strike.blows / len(caught))
        case _:
            picked = _preferred(play.tree, able, gaps)
            attacks = {each.id: 1 / len(picked) for each in picked}
    return EstimatedTurn(attacks, attack_ticks(play.strike))


def _gaps(at: Point, foe: Model, crew: Sequence[HostileState]) -> dict[ModelId, float]:
    return {each.id: dist(at, each.at) - foe.radius - each.radius for each in crew}


def _preferred(
    tree: Tree, among: list[HostileState], gaps: dict[ModelId, float]
) -> list[HostileState]:
    if len(among) == 1:
        return among
    sign = 1 if tree is Tree.DEFENSIVE else -1
    ranks = [gaps[e.id] if tree is Tree.SENTRY else sign * e.wounds for e in among]
    best = min(ranks) + TOLERANCE
    return [each for each, rank in zip(among, ranks, strict=True) if rank <= best]
