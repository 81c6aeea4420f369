"""Estimates that one decision's Turns share: distances, odds and the time left.

Each is worked out once, from the table as it stands, however many Turns are tried.
"""

from functools import cache, partial
from math import dist
from typing import NamedTuple

from game.bots.greedy.estimates import best_weapon, moves_for
from game.bots.greedy.job_ranking import is_hunting
from game.geometry import SLOWING, Kind, Point
from game.model.checks import Roll
from game.model.commands import Reload, Switch
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import ModelId, Role
from game.rules.queries.attack_plan import attack_ticks, reach
from game.rules.queries.carcasses import harvest_check
from game.rules.queries.odds import estimate_wound_odds, pass_chance
from game.rules.queries.offers import base_ticks, ticks_for
from game.rules.queries.stats import speed

_BATTLE_TICKS = 24
"""How far it looks in a scenario that will be settled long before its time is up."""
_MAX_DIFFICULT_INCHES = 5.0
"""Any more inches of Difficult ground than this are likely to have a way round."""


class NextAttack(NamedTuple):
    """How a Model would attack next."""

    strike: AttackProfile
    reach: float
    ticks: int
    readying: int
    """The Ticks of the Switch or Reload that must come first."""


def fights(model: Model) -> bool:
    return model.is_foe or (model.is_crew and model.role is not Role.PACK_ANIMAL)


def wounds_to_lose(model: Model) -> int:
    """Returns the Wounds that a Model has left. A dead one of a band has none."""
    return model.wounds_after_tick if model.alive else 0


def difficult_inches(table: Table, start: Point, goal: Point) -> float:
    """Returns the inches of Difficult ground on a straight line."""
    return sum(end - begin for begin, end in table.ground.stretches((start, goal), SLOWING))


class TableEstimates:
    """Cached estimates of walks, weapons and odds on one table."""

    def __init__(self, table: Table, actor: Model) -> None:
        self.table, self.actor, self.crew = table, actor, actor.side
        scenario, self.now = table.scenario, table.clock.now
        self.hunting = is_hunting(table, actor)
        self.last = scenario.last_tick if self.hunting else self.now + _BATTLE_TICKS
        self.herds_run = table.round_end
        """The last Tick before the herds run."""
        walkers = [each for each in table.standing if not each.is_animal]
        self.pace = {each.id: max(1, speed(table, each)) for each in walkers}
        self.hunters = [each for each in walkers if each.side == self.crew and fights(each)]
        self.rivals = [each for each in walkers if each.is_crew and each.side != self.crew]
        self.harvest_chance = {
            each.id: pass_chance(harvest_check(table, each))
            for each in self.hunters
            if each.is_character and self.hunting
        }
        """Each of its Characters' chance to Harvest."""
        self._difficult_inches = cache(partial(difficult_inches, table))
        self._next_attacks: dict[ModelId, tuple[object, NextAttack]] = {}
        self._odds: dict[tuple[ModelId, ModelId, str], tuple[float, ...]] = {}

    def time(self, model: Model) -> int:
        """Returns the number of Ticks on which a Model can still begin a Turn."""
        return self.last - max(model.due, self.now) + 1

    def walk_cost(self, start: Point, goal: Point, short: float) -> float:
        """About what it costs to come within so many inches of a point."""
        apart = dist(start, goal)
        if apart <= short:
            return 0.0
        difficult = self._difficult_inches(start, goal)
        return apart - short + min(difficult * (1 - short / apart), _MAX_DIFFICULT_INCHES)

    def arrival(self, model: Model, goal: Point, short: float) -> int:
        """Returns the first Tick on which a Model could act at a point, by a straight line."""
        moves = moves_for(dist(model.at, goal) - short - model.radius, self.pace[model.id])
        return max(model.due, self.now) + max(0, moves - 1)

    def next_attack(self, model: Model) -> NextAttack:
        known = self._next_attacks.get(model.id)
        if known is None or known[0] is not model.items:
            known = self._next_attacks[model.id] = model.items, _next_attack(self.table, model)
        return known[1]

    def odds(self, attacker: Model, target: Model) -> tuple[float, ...]:
        """The chance of each number of Wounds, if it attacked where the target now stands."""
        strike = self.next_attack(attacker).strike
        key = attacker.id, target.id, strike.name
        if (known := self._odds.get(key)) is None:
            # C10: nothing stands by an animal or an outnumbered Minion, so any blade Surrounds it.
            lone = target.role in (Role.ANIMAL, Role.MINION) and not strike.shooting
            covered = Kind.OBSCURING in self.table.ground.kinds_at(target.at)
            roll = (Roll.DISADVANTAGE, Roll.NORMAL, Roll.ADVANTAGE)[1 + lone - covered]
            known = estimate_wound_odds(self.table, attacker, strike, target, roll)
            self._odds[key] = known
        return known

    def expected_wounds(self, attacker: Model, target: Model) -> float:
        """Returns the Wounds of a Model's average Attack on a target."""
        return sum(n * chance for n, chance in enumerate(self.odds(attacker, target)))


def _next_attack(table: Table, model: Model) -> NextAttack:
    if model.is_foe:
        strike = max(model.profile.strikes, key=lambda s: s.rng, default=AttackProfile(name=""))
        inches = reach(table, model, strike) + bool(model.profile.gambits)
        return NextAttack(strike, inches, attack_ticks(strike), 0)
    weapon = best_weapon(table, model)
    strike, slot = weapon.strike, weapon.slot
    readying = 0
    if slot is not None and not model.items[slot].readied:
        readying += base_ticks(table, Switch)
    if slot is not None and not model.items[slot].loaded:
        readying += ticks_for(table, Reload(model.id, slot))
    return NextAttack(strike, strike.rng, attack_ticks(strike), readying)
