"""The planner's Turn on an errand: of the Moves that make equal progress, it takes the safest."""

from collections.abc import Iterator
from math import ceil, dist

from msgspec.structs import replace

from game.bots.foe_estimate import HostileState, estimate_turn, foe_plays
from game.bots.movement import ring, straight_moves
from game.bots.planner.advice import Advice, explain_unsearched
from game.geometry import Circle, Point, ahead, bearing, gap
from game.model.checks import Roll
from game.model.commands import Flee, Move, Order
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.rules import Job, KeepAwayJob, LeaveJob, MoveJob
from game.rules.preview.moves import after_moving
from game.rules.queries.adversaries import next_action_cards
from game.rules.queries.attack_plan import ATTACK_TICKS
from game.rules.queries.deployment import EXIT_REACH, exit_gap, nearest_exit
from game.rules.queries.odds import estimate_wound_odds
from game.rules.queries.offers import PASS_TICKS, has_free_move, objection, ticks_for, turn_of
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed

_NEAR = 14.0
"""A Foe further off than this can do nothing before the Model's next Turn."""
_SPOTS = 16
"""How many places are tried on each ring."""
_MARGIN = 0.02
_DEATH = 8.0
"""What a death costs, in Wounds beyond the last."""
_ACTOR_WEIGHT = 2.0
"""The errand is lost with its Model, so harm to that one counts for more."""
_CLOSENESS = 0.1
"""What each inch between the Model and a Foe is worth, in Wounds, for the Turns after the next."""
_LEAST_GAIN = 0.05


def errand_turn(table: Table, greedy_order: Order, job: Job) -> Advice:
    """Returns the greedy bot's order, unless a Move that loses no time is safer."""
    model = table.models[greedy_order.model]
    foes = [
        m for m in table.standing if m.is_foe and not m.inert and distance(table, model, m) <= _NEAR
    ]
    plain = explain_unsearched(table, greedy_order)
    searched = isinstance(job, MoveJob | LeaveJob | KeepAwayJob) and isinstance(greedy_order, Move)
    if not (searched and foes and has_free_move(table, model)):
        return plain
    assert isinstance(greedy_order, Move)
    harm, limit = (
        _HarmEstimate(table, model, foes),
        _moves_left(table, model, job, greedy_order.path[-1]),
    )
    spots = (at for at in _spots(table, model, job) if _moves_left(table, model, job, at) <= limit)

    def cost(move: Move) -> float:
        then = _order_after(table, job, move)
        ticks = ticks_for(table, then) if then else 0 if turn_of(table, model).acted else PASS_TICKS
        return harm.at(move.path[-1], model.due + ticks) - _LEAST_GAIN * (move is greedy_order)

    best = min((greedy_order, *straight_moves(table, model, spots)), key=cost)
    then = _order_after(table, job, best)
    there = after_moving(table, model, best.path[-1])[0]
    advice = explain_unsearched(there, then) if then else plain
    return replace(advice, commands=(best, then) if then else (best,), searched=True)


def _moves_left(table: Table, model: Model, job: Job, at: Point) -> int:
    """The Moves that a job would still need from a place, in a straight line."""
    base = Circle(at, model.radius)
    match job:
        case MoveJob(place, within=within):
            inches = gap(base, place) - within
        case KeepAwayJob(place, inches=apart):
            inches = apart - gap(base, place)
        case _:
            inches = exit_gap(table.terrain, base) - EXIT_REACH
    return max(ceil(round(inches / max(speed(table, model), 1), 4)), 0)


def _spots(table: Table, model: Model, job: Job) -> Iterator[Point]:
    """Yields places a full Move and half a Move away, and those at which the job can be done."""
    pace = speed(table, model)
    spots = ring(model.at, 0, pace, _SPOTS) + ring(model.at, 0, pace / 2, _SPOTS)
    if isinstance(job, MoveJob):
        radius = job.place.radius + job.within + model.radius - _MARGIN
        spots += ring(job.place.centre, 0, radius, _SPOTS)
    elif isinstance(job, LeaveJob):
        exits = [(nearest_exit(table.terrain, at), at) for at in spots]
        inside = EXIT_REACH + model.radius - _MARGIN
        spots += [ahead(foot, bearing(foot, at), inside) for foot, at in exits]
    return (at for at in spots if dist(at, model.at) <= pace + _MARGIN)


def _order_after(table: Table, job: Job, move: Move) -> Order | None:
    """The job's own order, if it could follow a Move in the same Turn."""
    order = job.order if isinstance(job, MoveJob) else None
    if isinstance(job, LeaveJob):
        order = Flee(move.model)
    there, model = after_moving(table, table.models[move.model], move.path[-1])
    arrived = not _moves_left(there, model, job, model.at)
    return order if order and arrived and not objection(there, order) else None


class _HarmEstimate:
    """Estimates what the Foes would cost the crew, for each place at which one Model may stop."""

    def __init__(self, table: Table, actor: Model, foes: list[Model]) -> None:
        self._table, self._actor = table, actor
        self._plays = [(foe, foe_plays(table, foe, next_action_cards(foe))) for foe in foes]
        crew = (m for m in table.standing if m.is_crew and not m.inert and m.id != actor.id)
        self._others = [HostileState.of(table, each) for each in crew]

    def at(self, spot: Point, until: int) -> float:
        """Returns the cost in Wounds, if the Model's next Turn is on that Tick."""
        crew = [HostileState.of(self._table, self._actor)._replace(at=spot), *self._others]
        cost = 0.0
        for foe, plays in self._plays:
            cost -= _CLOSENESS * min(dist(spot, foe.at), _NEAR)
            turns = (until - foe.due) // ATTACK_TICKS + 1
            for play in plays if turns > 0 else ():
                for id, attacks in estimate_turn(foe, play, crew).attacks.items():
                    harm = self._harm(foe, play.strike, self._table.models[id])
                    cost += turns * play.chance * attacks * harm
        return cost

    def _harm(self, foe: Model, strike: AttackProfile, victim: Model) -> float:
        odds = estimate_wound_odds(self._table, foe, strike, victim, Roll.NORMAL)
        left = victim.wounds_left
        harm = sum(chance * (n if n < left else left + _DEATH) for n, chance in enumerate(odds))
        return harm * (_ACTOR_WEIGHT if victim.id == self._actor.id else 1)
