"""Generates the few Moves and Actions that are worth trying. Their number bounds the search."""

from collections.abc import Iterator
from itertools import islice
from math import dist, pi
from statistics import fmean

from game.bots.greedy.carcass_hauling import nearest_depots
from game.bots.greedy.estimates import ready_weapon
from game.bots.movement import away_from, hazards, move_along, safe_move_towards
from game.bots.planner.estimates import fights
from game.bots.planner.evaluation import Evaluator
from game.geometry import Circle, Point, ahead, at_most, bearing, gap
from game.model.checks import Roll
from game.model.commands import Attack, CoverGround, Defend, Harvest, Move, Order, Recover, Scavenge
from game.model.model_state import Model
from game.model.table_state import Remains, Table, Token
from game.rules.preview.moves import after_moving, move_and_attack
from game.rules.queries.attack_plan import best_plan, legal_plans
from game.rules.queries.carcasses import contact_base, room_for_carcasses, touches_token
from game.rules.queries.crews import starts_fight
from game.rules.queries.offers import choices, objection, turn_of
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance, hostiles

_JOBS, _TARGETS = 4, 2
"""How many jobs it makes for, and how many targets it tries from one spot."""
_SAME_SPOT = 0.25
_HORIZON, _WAYPOINT_RADIUS = 14.0, 2.0
_DENSE_TERRAIN = 16
"""With more pieces than this within its horizon, ways are dear to find, and it tries fewer."""
_ESCAPE_THRESHOLD = 3.0
"""The RU of coming harm that make it think of running."""


def moves(evaluator: Evaluator, table: Table, model: Model, inches: float) -> list[Move]:
    """Returns the candidate Moves. No two end at the same spot."""
    found: list[Move] = []
    work = (_job_moves if fights(model) else _pack_animal_moves)(evaluator, table, model, inches)
    if len(table.ground.pieces_near(model.base, _HORIZON)) > _DENSE_TERRAIN:
        work = islice(work, 2)
    for move in (*_depot_moves(evaluator, table, model, inches), *work):
        if move and all(dist(move.path[-1], each.path[-1]) > _SAME_SPOT for each in found):
            found.append(move)
    if escape := _escape(evaluator, table, model, inches):
        found.append(escape)
    return found


def actions(evaluator: Evaluator, table: Table, model: Model) -> list[Order]:
    """Returns the candidate Actions that are legal from where the Model stands."""
    if turn_of(table, model).acted:
        return []
    tokens = {each.kind: each for each in table.tokens if touches_token(table, model, each)}
    found: list[Order | None] = [*_attacks(evaluator, table, model), ready_weapon(table, model)]
    found += choices(table, model, Recover) if model.conditions else ()
    if Remains.CARCASS in tokens and room_for_carcasses(table, model):
        found.append(Harvest(model.id, tokens[Remains.CARCASS].id))
    if Remains.BODY in tokens and evaluator.valuation.terms.scavenged:
        found.append(Scavenge(model.id, tokens[Remains.BODY].id))
    if evaluator.estimates.time(model) <= 2 and _chasers(evaluator, table, model, 0):
        found.append(Defend(model.id))
    if turn_of(table, model).moved and evaluator.estimates.time(model) <= 2:
        found += _last_dash(evaluator, table, model)
    return [each for each in found if each and not objection(table, each)]


def _attacks(evaluator: Evaluator, table: Table, model: Model) -> list[Attack]:
    if not fights(model):
        return []
    reach = max((item.weapon.strike.rng for item in model.items if item.readied), default=0)
    near = [
        target
        for id in evaluator.valuation.kill_values
        if (target := table.models[id]).on_table and at_most(distance(table, model, target), reach)
    ]
    if len(near) > _TARGETS:
        ranks = {job.id: n for n, job in enumerate(evaluator.jobs)}
        near.sort(key=lambda each: ranks.get(each.id, len(ranks)))
    found: list[Attack] = []
    for target in near[: 2 * _TARGETS]:
        if len(found) < _TARGETS and (plans := legal_plans(table, model, target)):
            found.append(Attack(model.id, target.id, best_plan(plans).means.id))
    return found


def _last_dash(evaluator: Evaluator, table: Table, model: Model) -> Iterator[Order | None]:
    """R1: the last Action of the Hunt may take any time it likes."""
    pace = evaluator.estimates.pace[model.id]
    if not fights(model):
        for hunter in [each for each in evaluator.estimates.hunters if each.load][:2]:
            yield _towards(table, model, hunter.base, pace)
    elif model.load:
        for depot in nearest_depots(table, model)[:1]:
            if way := depot.walk_from(model.base):
                yield _towards(table, model, depot.place, pace, depot.within)
                yield CoverGround(model.id) if way > 0.7 * pace else None


def _job_moves(
    evaluator: Evaluator, table: Table, model: Model, inches: float
) -> Iterator[Move | None]:
    chosen: list[Model | Token] = []
    for what in evaluator.jobs[: 2 * _JOBS]:
        # Far off, one way leads to every job of a kind that lie together.
        far = gap(model.base, what.base) > 2 * inches
        if len(chosen) < _JOBS and not any(far and dist(what.at, e.at) < 4 for e in chosen):
            chosen.append(what)
    for what in chosen:
        if isinstance(what, Token):
            yield _towards(table, model, contact_base(table, model, what), inches)
        else:
            yield from _attack_moves(evaluator, table, model, what, inches)


def _attack_moves(
    evaluator: Evaluator, table: Table, model: Model, target: Model, inches: float
) -> Iterator[Move | None]:
    """Yields a Move into reach; and round the target too, if the nearest spot gives a poor roll."""
    attack = evaluator.estimates.next_attack(model)
    if turn_of(table, model).acted or distance(table, model, target) > inches + attack.reach:
        yield _towards(
            table, model, target.base, inches, (attack.strike.min_rng + attack.reach) / 2
        )
        return
    if attack.strike.shooting and (opening := move_and_attack(table, model, target, inches)):
        yield move_along(model, opening.path)
        plans = [opening.plan]
    else:
        move = _towards(table, model, target.base, inches, attack.reach)
        yield move
        end = move.path[-1] if move else model.at
        plans = legal_plans(*after_moving(table, model, end), target)
    hoped = Roll.NORMAL if attack.strike.shooting else Roll.ADVANTAGE
    if not plans or plans[0].check.roll not in (hoped, Roll.ADVANTAGE):
        apart = (
            model.radius + target.radius + max(attack.strike.min_rng + 0.05, min(attack.reach, 0.5))
        )
        for turn in (0, pi / 2, -pi / 2):
            spot = ahead(target.at, bearing(target.at, model.at) + turn, apart)
            there = legal_plans(*after_moving(table, model, spot), target)
            to_beat = best_plan(plans).mean_wounds if plans else -1
            better = there and best_plan(there).mean_wounds > to_beat
            if better and dist(model.at, spot) <= inches:
                yield _to(table, model, spot, inches)
                return


def _depot_moves(
    evaluator: Evaluator, table: Table, model: Model, inches: float
) -> Iterator[Move | None]:
    """Yields Moves to a depot: by the shortest way, and to the side that faces the next job."""
    job = next(iter(evaluator.jobs), None)
    harvests = isinstance(job, Token) and evaluator.estimates.time(model) <= 6
    for depot in nearest_depots(table, model)[:1] if model.load or harvests else ():
        if job and depot.walk_from(model.base) <= inches:
            centre, rim = depot.place.centre, depot.place.radius + depot.within + model.radius
            yield _to(table, model, ahead(centre, bearing(centre, job.at), rim), inches)
        if model.load:
            yield _towards(table, model, depot.place, inches, depot.within)


def _pack_animal_moves(
    evaluator: Evaluator, table: Table, model: Model, inches: float
) -> Iterator[Move | None]:
    """A pack animal goes to those who are laden, to the next Harvests, or among them all."""
    jobs = evaluator.next_jobs(table)
    hunters = sorted(evaluator.estimates.hunters, key=lambda each: (not each.load, each.due))
    spots = [job.what.at if job.what else table.models[id].at for id, job in jobs.items()]
    for hunter in hunters[:3]:
        if hunter.load:
            yield _towards(table, model, hunter.base, inches)
        if isinstance(what := jobs[hunter.id].what, Token):
            yield _towards(table, model, what.base, inches, hunter.radius)
    if spots:
        middle = fmean(x for x, _ in spots), fmean(y for _, y in spots)
        yield _towards(table, model, Circle(middle, 0), inches, 0.5)


def _escape(evaluator: Evaluator, table: Table, model: Model, inches: float) -> Move | None:
    chasers = _chasers(evaluator, table, model, 1)
    if not chasers or evaluator.expected_harm(table) < _ESCAPE_THRESHOLD:
        return None
    return away_from(table, model, chasers, inches, hazards(table, model))


def _chasers(evaluator: Evaluator, table: Table, model: Model, margin: float) -> list[Model]:
    """Returns the Hostiles that could move and strike the Model, and might."""
    estimates = evaluator.estimates
    return [
        each
        for each in hostiles(table, model)
        if fights(each)
        and distance(table, model, each)
        <= estimates.pace[each.id] + estimates.next_attack(each).reach + margin
        and not (fights(model) and starts_fight(table, model, each))
    ]


def _to(table: Table, model: Model, spot: Point, inches: float) -> Move | None:
    """Returns a Move all the way to a spot, or None."""
    route = mover(table, model).route(model.at, spot) if dist(model.at, spot) <= inches else None
    return move_along(model, route.path) if route and at_most(route.cost, inches) else None


def _towards(
    table: Table, model: Model, goal: Circle, inches: float, within: float = 0
) -> Move | None:
    """Returns a Move towards a goal, or a waypoint if it is far: long routes are slow to find."""
    if dist(model.at, goal.centre) > _HORIZON + _WAYPOINT_RADIUS + within:
        waypoint = ahead(model.at, bearing(model.at, goal.centre), _HORIZON)
        goal, within = Circle(waypoint, _WAYPOINT_RADIUS), 0
    return safe_move_towards(table, model, goal, inches, within)
