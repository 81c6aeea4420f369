"""Ranks a hunter's jobs (kills, Harvests and bodies) by the RU that each pays per Tick."""

from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter

from msgspec import Struct

from game.bots.greedy.carcass_hauling import nearest_depots
from game.bots.greedy.estimates import (
    best_weapon,
    expected_wounds,
    is_likely_fatal,
    moves_for,
    ticks_left,
)
from game.bots.greedy.stalking import stalk_estimate
from game.bots.greedy.threats import could_kill, enemies, fight_ticks, harm_per_tick
from game.geometry import gap
from game.model.model_state import Model
from game.model.setup import StanceScoring
from game.model.table_state import Table, Token
from game.model.terms import Role
from game.rules import HuntJob, Job
from game.rules.queries.attack_plan import attack_ticks
from game.rules.queries.carcasses import (
    HARVEST_TICKS,
    SCAVENGE_TICKS,
    Depot,
    can_be_scavenged,
    harvest_check,
    room_for_carcasses,
)
from game.rules.queries.crews import starts_fight
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import turn_of
from game.rules.queries.sides import distance, hostiles, within
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.standings import goal_of
from game.rules.queries.stats import speed

_KILLERS_SHARE = 0.55
"""The kill's share of a carcass's price.

The rest is for the Harvest, so each Model takes to what it does best.
"""
_TICKS_PER_CARCASS = 5
"""What a Harvest takes, with the walk to it and the tries that fail."""
_RU_PER_WOUND = 8.0
"""What each Wound that a Character loses costs: its deduction, and far more in lost work."""
_FIGHT_COST = 5.0
"""The RU a Tick that it costs to have made an enemy of a peaceful rival. A second costs double."""
_MOVES_FURTHER = 1.5
"""Game that is so many Moves beyond the nearest is not worth a thought."""
_HARVEST_SKILL = 5
"""The Ticks that it is worth waiting for a hunter who never fails to Harvest."""
_NEAR = 10
"""An enemy further off than this is left to come to us."""


JobTarget = Model | Token
"""A Model to attack, a carcass to Harvest, or a body to Scavenge."""


class _JobEstimate(Struct, frozen=True):
    job: JobTarget
    ru: float
    within: float
    ticks: int
    carcasses: float = 0
    """What it is likely to add to the load."""


def goal_job(table: Table, model: Model) -> Job | None:
    return goal_of(table.scenario).job(table, model)


def is_hunting(table: Table, model: Model) -> bool:
    return isinstance(goal_job(table, model), HuntJob)


def ranked_jobs(table: Table, model: Model) -> list[JobTarget]:
    """Returns the jobs that can be done in time, best first. Each pays for any load it strands."""
    if not room_for_carcasses(table, model):
        return []
    turn, pace, prices = turn_of(table, model), speed(table, model), table.scenario.prices
    depots, found = nearest_depots(table, model), []
    only_camp = prices.on_pack_animal < prices.secured
    if only_camp:  # The pack animal is no quicker, so a load is as far from safety as from camp.
        depots = [each for each in depots if not each.bearer]
    time = ticks_left(table) - (model.due - table.clock.now)
    free_moves = (not turn.moved) + turn.acted
    carcass_value = _fresh_kill_price(table, model)
    prospects = (
        *_harvests(table, model, carcass_value),
        *_bodies(table, model),
        *_kills(table, model, carcass_value),
    )
    for each in prospects:
        there = each.job.base
        moves = moves_for(gap(model.base, there) - each.within, pace)
        walk = moves - free_moves if moves > free_moves else 0
        if walk > time:
            continue
        # Its last Turn has two Moves, and so has this one if it need not move to do the job.
        later = time - walk - each.ticks
        moves_home = (later + 2 if later >= 0 else 0) + (moves < free_moves)
        ru = each.ru
        load = model.load + each.carcasses
        laden = max(pace - 1 - (load > 1), 1) if only_camp else pace
        if load and all(moves_for(depot.walk_from(there), laden) > moves_home for depot in depots):
            ru -= load * (prices.secured - prices.carried)
            if only_camp and not (model.load and _can_get_to(depots, model, pace, time + 2)):
                ru = each.carcasses * prices.carried or each.ru * prices.carried / prices.secured
        if ru > 0:
            found.append((ru / (walk + each.ticks + moves / 4), each.job))
    return [job for _, job in sorted(found, key=itemgetter(0), reverse=True)]


def _can_get_to(depots: Sequence[Depot], model: Model, pace: int, moves: int) -> bool:
    return any(moves_for(depot.walk_from(model.base), pace) <= moves for depot in depots)


def _harvests(table: Table, model: Model, carcass_value: float) -> Iterator[_JobEstimate]:
    if model.is_character and (carcasses := table.carcasses):
        chance = pass_chance(harvest_check(table, model))
        ru = chance * (_carcass_price(table, model) - carcass_value)
        for token in _share_of(table, model, carcasses) if herds_are_wary(table) else carcasses:
            yield _JobEstimate(token, ru * token.value, 0, HARVEST_TICKS, chance)


def _share_of(table: Table, model: Model, carcasses: Sequence[Token]) -> list[Token]:
    """Returns the carcasses that are left once each Friend who is sooner there has taken one."""

    def arrival(hunter: Model, token: Token) -> float:
        walk = gap(hunter.base, token.base) / (speed(table, hunter) or 1)
        return (
            hunter.due + max(walk, 1) - _HARVEST_SKILL * pass_chance(harvest_check(table, hunter))
        )

    harvesters = [each for each in _hunters(table, model) if room_for_carcasses(table, each)]
    pairs = sorted(product(harvesters, carcasses), key=lambda pair: arrival(*pair))
    left, busy = list(carcasses), set()
    for hunter, token in pairs:
        if hunter.id == model.id and token in left:
            break
        if hunter.id not in busy and token in left:
            busy.add(hunter.id)
            left.remove(token)
    return left


def _bodies(table: Table, model: Model) -> Iterator[_JobEstimate]:
    ru = _stance_prices(table, model).scavenged
    for token in table.tokens if ru and model.is_character else ():
        if can_be_scavenged(table, model, token):
            yield _JobEstimate(token, ru, 0, SCAVENGE_TICKS)


def _kills(table: Table, model: Model, carcass_value: float) -> Iterator[_JobEstimate]:
    strike = best_weapon(table, model).strike
    kill_value = carcass_value + strike.silent * _stance_prices(table, model).silent_kill
    game = _animals_near(table, model, strike.rng) if kill_value else []
    kill_values = [(each, kill_value + _extra_value(table, model, each)) for each in game]
    near = within(table, _NEAR, model, _allowed_targets(table, model))
    kill_values += [(each, _kill_value(table, model, each, carcass_value)) for each in near]
    ticks, wary = attack_ticks(strike), herds_are_wary(table)
    for target, value in kill_values:
        wounds = expected_wounds(table, model, strike, target) if value > 0 else 0
        if wounds and target.herd and wary:
            wounds, delay = stalk_estimate(table, model, target, wounds)
            ru = value * wounds / target.wounds_left
            yield _JobEstimate(target, ru, strike.rng, ticks + delay)
        elif wounds and _dares(table, model, target, wounds):
            ru = value * wounds / target.wounds_left
            yield _JobEstimate(target, ru, strike.rng, ticks)


def _animals_near(table: Table, model: Model, rng: float) -> list[Model]:
    """Returns near animals in the table's order, so that between equals all pick one herd."""
    game = [(distance(table, model, each), each) for each in table.standing if each.is_animal]
    nearest = min([apart for apart, _ in game], default=0)
    limit = max(nearest, rng) + _MOVES_FURTHER * speed(table, model)
    return [each for apart, each in game if apart <= limit or each.profile.value > 1]


def _dares(table: Table, model: Model, target: Model, wounds: float) -> bool:
    """Whether to attack a target. A Model near death goes for an enemy only to finish it."""
    harmless = target.is_animal or target.role is Role.PACK_ANIMAL
    return harmless or is_likely_fatal(wounds, target) or not could_kill(table, [target], model)


def _allowed_targets(table: Table, model: Model) -> list[Model]:
    """Returns a Model's enemies; and every rival, if its stance pays nothing for a fight."""
    if _stance_prices(table, model).fight < 0:
        return enemies(table, model)
    return [each for each in hostiles(table, model) if not each.is_animal]


def _kill_value(table: Table, model: Model, enemy: Model, carcass_value: float) -> float:
    """The harm that its death would spare the crew, and its spoils, if it can be killed in time."""
    spared = ticks_left(table) - fight_ticks(table, model, enemy)
    if spared <= 0:
        return 0
    carcasses = table.scenario.adversary_carcasses if enemy.role is Role.ADVERSARY else 0
    capacity = spared * len(_hunters(table, model)) // _TICKS_PER_CARCASS
    harvested = min(carcasses + enemy.load, capacity)
    spoils = harvested * carcass_value + enemy.is_character * _stance_prices(table, model).scavenged
    if enemy.is_crew:  # What a rival drops is lost to it, and it has so many rivals.
        spoils += enemy.load * table.scenario.prices.secured / (len(table.crews) - 1)
    if enemy.is_foe or enemy in enemies(table, model):
        return spoils + spared * harm_per_tick(table, enemy, model) * _RU_PER_WOUND
    fights = 1 + len(table.crews[model.side].fights)
    return spoils - starts_fight(table, model, enemy) * fights * spared * _FIGHT_COST


def _fresh_kill_price(table: Table, model: Model) -> float:
    """Returns a new carcass's value, which falls to 0 when more lie about than can be Harvested."""
    time = ticks_left(table)
    capacity = sum(
        max(0, time - (each.due - table.clock.now)) / _TICKS_PER_CARCASS
        for each in _hunters(table, model)
    )
    wanted = min(1.0, max(0.0, capacity - len(table.carcasses)))
    return wanted * _KILLERS_SHARE * _carcass_price(table, model)


def _extra_value(table: Table, model: Model, animal: Model) -> float:
    """B14: what its kill is worth beyond a plain one's, however many carcasses lie about."""
    return (animal.profile.value - 1) * _KILLERS_SHARE * _carcass_price(table, model)


def _carcass_price(table: Table, model: Model) -> int:
    return table.scenario.prices.secured + _stance_prices(table, model).carcass


def _stance_prices(table: Table, model: Model) -> StanceScoring:
    return table.scenario.prices.of(table.crews[model.side].stance)


def _hunters(table: Table, model: Model) -> list[Model]:
    return [each for each in table.standing if each.side == model.side and each.is_character]
