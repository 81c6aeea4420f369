"""Chooses the greedy bot's next order, for the job that the scenario's goal gives each Model."""

from collections.abc import Sequence

from game.bots.greedy import estimates
from game.bots.greedy.attacks import (
    attack_or_sidestep,
    best_attack,
    close_with,
    engage,
    with_parting_shot,
)
from game.bots.greedy.carcass_hauling import haul, mule_order, nearest_depots, unload
from game.bots.greedy.goal_jobs import any_attack, errand_order, is_errand, recover_from_terror
from game.bots.greedy.job_ranking import JobTarget, goal_job, is_hunting, ranked_jobs
from game.bots.greedy.retreat import (
    flee,
    hold_off,
    is_beaten,
    is_rearguard,
    retreat,
    should_retreat,
)
from game.bots.greedy.special_actions import best_healing, best_power, best_special_action
from game.bots.greedy.stalking import StalkOrder, StalkReason, is_hidden, stalk_order
from game.bots.greedy.tells import tell_answer
from game.bots.greedy.threats import (
    fighters,
    hide_or_defend,
    in_danger,
    run_away,
    threats,
    urgent_recovery,
)
from game.bots.movement import safe_move_towards
from game.model import commands
from game.model.commands import Attack, Move, Order
from game.model.model_state import Model
from game.model.table_state import Remains, Table, Token
from game.model.terms import Condition, Role, Skill, Tactic, Tier
from game.rules import AttackJob, HuntJob
from game.rules.queries.carcasses import contact_base
from game.rules.queries.offers import cannot_move, choices, has_free_move, objection, turn_of
from game.rules.queries.sides import distance
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.stats import pool, speed

_JOBS_TRIED = 3
_UNLOAD_MOVES = 2
"""The Moves that a hunter goes out of its way to be rid of a load before a stalk."""


def _hunt_order(table: Table, model: Model) -> Order | None:
    if should_retreat(table, model):
        return _go_to_depot(table, model) if model.load else retreat(table, model)
    free = has_free_move(table, model)
    if free and in_danger(table, model) and (escape := run_away(table, model)):
        return with_parting_shot(table, model, escape)
    acted = turn_of(table, model).acted
    if acted and not free:
        return None
    jobs = ranked_jobs(table, model)
    if stalk := _stalk(table, model, jobs):
        return None if isinstance(stalk.order, commands.EndTurn) else stalk.order
    if acted:
        return _move_on(table, model, jobs)
    for job in jobs[:_JOBS_TRIED]:
        if action := _job_action(table, model, job):
            return action
        if not free:
            return estimates.ready_weapon(table, model)
        if order := _approach_job(table, model, job) or estimates.ready_weapon(table, model):
            return order
    return _go_to_depot(table, model) if model.load else _stand_by(table, model)


def stalk_of(table: Table, model: Model) -> StalkOrder | None:
    """Returns a hunter's order and its reason, if its best job is to stalk a wary herd."""
    return _stalk(table, model, ranked_jobs(table, model)) if herds_are_wary(table) else None


def _stalk(table: Table, model: Model, jobs: Sequence[JobTarget]) -> StalkOrder | None:
    prey = jobs[0] if jobs else None
    if not (isinstance(prey, Model) and prey.herd and herds_are_wary(table)):
        return None
    laden = model.load and has_free_move(table, model) and not is_hidden(model)
    unloads = laden and _depot_in_reach(table, model, _UNLOAD_MOVES)
    if unloads and (move := haul(table, model, speed(table, model))):
        return StalkOrder(move, StalkReason.UNLOAD, prey)
    return stalk_order(table, model, prey)


def _move_on(table: Table, model: Model, jobs: Sequence[JobTarget]) -> Move | None:
    """With the Action done, the free Move puts the load away or makes a start on the next job."""
    if model.load and (not jobs or _depot_in_reach(table, model)):
        return haul(table, model, speed(table, model))
    if not jobs or Condition.BLEEDING in model.conditions:
        return None
    if isinstance(job := jobs[0], Token):
        return safe_move_towards(table, model, contact_base(table, model, job), speed(table, model))
    return close_with(table, model, job)


def _job_action(table: Table, model: Model, job: JobTarget) -> Order | None:
    """The Action that does a job from where the Model stands. Animals are not worth gear."""
    if isinstance(job, Token):
        action = commands.Harvest if job.kind is Remains.CARCASS else commands.Scavenge
        return _if_legal(table, action(model.id, job.id))
    power = None if job.is_animal else best_power(table, model, job)
    return power or attack_or_sidestep(table, model, job)


def _approach_job(table: Table, model: Model, job: JobTarget) -> Order | None:
    if isinstance(job, Token):
        return safe_move_towards(table, model, contact_base(table, model, job), speed(table, model))
    return engage(table, model, job)


def _go_to_depot(table: Table, model: Model) -> Order | None:
    """Takes a load to a depot at a walk, which costs least; the Hunt's last Action may overrun."""
    if cannot_move(table, model) or unload(table, model):
        return None
    if has_free_move(table, model):
        return haul(table, model, speed(table, model))
    if estimates.ticks_left(table):
        return None
    if _depot_in_reach(table, model):
        return haul(table, model, speed(table, model))
    return _if_legal(table, commands.CoverGround(model.id))


def _stand_by(table: Table, model: Model) -> Order | None:
    """Returns an idle Model's order. H21: nobody with a load would agree to end the Hunt."""
    if cure := best_healing(table, model):
        return cure
    laden = any(each.load for each in table.standing if each.is_character)
    if not laden and (end := choices(table, model, commands.EndHunt)):
        return end[0]
    if not threats(table, model):
        return None
    escape = run_away(table, model) if has_free_move(table, model) else None
    return escape or hide_or_defend(table, model)


def _depot_in_reach(table: Table, model: Model, moves: int = 1) -> bool:
    inches = moves * speed(table, model)
    return any(d.walk_from(model.base) <= inches for d in nearest_depots(table, model))


def _if_legal(table: Table, order: Order) -> Order | None:
    return None if objection(table, order) else order


def _battle_order(table: Table, model: Model, quarry: Model) -> Order | None:
    if model.doomed:
        return any_attack(table, model)
    if is_beaten(table, model, quarry):
        return hold_off(table, model, quarry) if is_rearguard(table, model) else flee(table, model)
    free = has_free_move(table, model)
    if turn_of(table, model).acted:
        return _follow_through(table, model, quarry) if free else None
    return (
        _killing_attack(table, model, quarry)
        or best_special_action(table, model, quarry)
        or attack_or_sidestep(table, model, quarry)
        or estimates.ready_weapon(table, model)
        or (engage(table, model, quarry) if free and not _is_early(table, model, quarry) else None)
        or any_attack(table, model)
        or recover_from_terror(table, model)
        or best_special_action(table, model, quarry, idle=True)
    )


def _killing_attack(table: Table, model: Model, quarry: Model) -> Attack | None:
    """Returns an Attack that is likely to end the fight, which beats any special Action."""
    blow = estimates.best_weapon_wounds(table, model, quarry)
    return best_attack(table, model, quarry) if estimates.is_likely_fatal(blow, quarry) else None


def _is_early(table: Table, model: Model, quarry: Model) -> bool:
    """Whether to wait for slower Friends before the fight starts, so all strike on one Tick."""
    crew = fighters(table, model)
    if any(threats(table, each) for each in crew):
        return False

    def arrival(fighter: Model) -> int:
        beyond = distance(table, fighter, quarry) - estimates.best_weapon(table, fighter).strike.rng
        return fighter.due + max(estimates.moves_for(beyond, speed(table, fighter)), 1)

    return any(arrival(each) > arrival(model) for each in crew if not each.conditions)


def _follow_through(table: Table, model: Model, quarry: Model) -> Move | None:
    """With the Action done, archers, the badly hurt and the wary give ground; the rest close up."""
    if Condition.BLEEDING in model.conditions:
        return None
    shy = estimates.best_weapon(table, model).strike.shooting or _is_wary(table, model)
    if in_danger(table, model) or (shy and threats(table, model)):
        return run_away(table, model)
    return None if shy or _is_early(table, model, quarry) else close_with(table, model, quarry)


def _is_wary(table: Table, model: Model) -> bool:
    """W5: whether a Model is a Measured crew's leader, who comes within reach only to strike.

    One that already counts towards the withdrawal stays, and draws blows off the others.
    """
    is_measured = table.crews[model.side].tactic is Tactic.MEASURED
    return is_measured and model.role is not Role.ESCORT and model.tier in (Tier.UNHURT, Tier.LIGHT)


def next_order(table: Table, due: Sequence[Model]) -> Order:
    model = min(due, key=lambda each: _precedence(table, each))
    order = urgent_recovery(table, model) or _answer(table, model) or _work(table, model)
    return order or unload(table, model) or commands.EndTurn(model.id)


def _answer(table: Table, model: Model) -> Order | None:
    """Returns the answer to a tell. A Model on an errand goes on with that instead."""
    answer = None if is_errand(goal_job(table, model)) else tell_answer(table, model)
    return answer[0] if answer else None


def _precedence(table: Table, model: Model) -> tuple[bool, float, int]:
    """Returns a sort key for the order in which the due Models act.

    The pack animal is first, to be at hand when the hunters end their Turns; then a wide base,
    while there is room; and in a battle the weakest, which may Spot a Weakness.
    """
    dice = 0 if is_hunting(table, model) else pool(table, model, Skill.MELEE)
    return model.role is not Role.PACK_ANIMAL, -model.radius, dice


def _work(table: Table, model: Model) -> Order | None:
    job = goal_job(table, model)
    if job and is_errand(job):
        return errand_order(table, model, job)
    if model.role is Role.PACK_ANIMAL:
        return mule_order(table, model)
    match job:
        case HuntJob():
            return _hunt_order(table, model)
        case AttackJob(target):
            return _battle_order(table, model, target)
    return None
