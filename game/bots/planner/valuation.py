"""What things are worth to a crew, in RU: a Tick, a carcass on the ground, a kill, a Wound."""

from math import dist, exp
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.planner.estimates import TableEstimates, fights, wounds_to_lose
from game.geometry import Point
from game.model.model_state import Model
from game.model.terms import ModelId, Role
from game.rules.queries.attack_plan import ATTACK_TICKS
from game.rules.queries.carcasses import HARVEST_TICKS
from game.rules.queries.crews import starts_fight
from game.rules.queries.sides import distance, hostiles
from game.rules.queries.standings import total

_ON_THE_GROUND = 0.5
"""The share of a carcass's price that the kill earns. The Harvest earns the rest."""
_SURPLUS_DISCOUNT = 0.84
"""What each carcass that lies about is worth, beside the one before it."""
_AT_WORK = 0.52
"""The share of a hunter's Ticks that go on blows and Harvests, and not on getting to them."""
_TICKS_TO_HARVEST, _TICKS_TO_HUNT = 4.5, 11
_WOUND = 5.0
"""What a Wound costs one of its own, in deductions and in work lost."""
_BATTLE_WOUND = 10.0
"""Where no RU are scored, each of the Adversary's Wounds is worth this."""
_RIVAL_TICK_VALUE = 3.5
_FIGHT_COST = 1.0
"""What each Tick of a fight that it started costs, beyond what it costs the rival."""
_SAFE_LEAD = 100
_PACK_ANIMAL_VALUE = 120.0
"""What a pack animal is worth unladen: without it, most loads never get home."""
_DELAY_DISCOUNT = 0.04
"""The share of a carcass's worth that goes with each Tick before somebody can get to it."""
_NEAR = 12
"""An enemy further off than this is left to come to us."""


class KillValue(NamedTuple):
    """What killing a Hostile is worth."""

    ru: float
    """The RU for its death, apart from an animal's carcass."""
    unscored: float
    """The part of that which will show neither in the score nor on the ground."""
    earned: float
    """The share of that which its Wounds earn on the way, if it is never finished off."""


class Valuation:
    """The RU values of time, carcasses, kills and Wounds for one crew at one decision."""

    def __init__(self, estimates: TableEstimates) -> None:
        self.estimates, table = estimates, estimates.table
        self.prices = table.scenario.prices
        self.terms = self.prices.of(table.crews[estimates.crew].stance)
        self.secured = self.prices.secured + self.terms.carcass
        self.carcass = _ON_THE_GROUND * self.secured
        self.rival_weight = 1 / max(1, len(table.crews) - 1)
        """What one RU of a rival's costs it."""
        self.ticks_left = estimates.last - estimates.now
        self._harvests = sum(self._harvests_left(e) for e in estimates.hunters if e.is_character)
        scores = {crew: total(table, crew) for crew in table.crews} if estimates.rivals else {}
        self._lead = scores.pop(estimates.crew, 0) - max(scores.values(), default=0)
        self._rivals_due: dict[Point, int] = {}
        self.kill_values = {
            each.id: value
            for each in hostiles(table, estimates.actor)
            if (value := self._kill_value(each))
        }
        self.tick_values = self._tick_values()

    def time(self, model: Model, ticks: float) -> float:
        """Returns what a Model would earn in so many Ticks. Its last Action may overrun (R1)."""
        return self.tick_values.get(model.id, 0) * (ticks + 0.5) if ticks > 0 else 0

    def wanted(self, before: int) -> float:
        """The share of its worth that a carcass keeps, with so many lying about already."""
        return min(1.0, max(0.0, self._harvests - before)) * _SURPLUS_DISCOUNT**before

    def claim(self, at: Point, ours: int) -> float:
        """From 1 if a carcass there is the crew's, down to less than 0 if it is a rival's.

        `ours` is the first Tick on which the crew could Harvest it.
        """
        estimates = self.estimates
        if (theirs := self._rivals_due.get(at)) is None:
            ticks = (estimates.arrival(m, at, 0.5) for m in estimates.rivals if m.is_character)
            theirs = self._rivals_due[at] = min(ticks, default=estimates.last + 1)
        if theirs > estimates.last:
            return (ours <= estimates.last) * max(0.5, 1 - _DELAY_DISCOUNT * (ours - estimates.now))
        share = 0 if ours > estimates.last else 1 / (1 + exp(min(9, (ours - theirs - 1) / 1.5)))
        return share - self.rival_weight * (1 - share) * 0.7

    def fight_cost(self) -> float:
        """Returns the cost of starting a fight. Whoever is well ahead has more to lose by one."""
        cost = _FIGHT_COST * self.ticks_left + 0.5 * max(0, self._lead - _SAFE_LEAD)
        return cost / self.rival_weight

    def injury_cost(self, model: Model, left: int) -> float:
        """What being so near to death costs one of its own, beyond today's score."""
        share = 1 - left / model.full_wounds
        ahead = min(1.0, self.ticks_left / 8)
        if model.role is Role.PACK_ANIMAL:
            return 0.6 * min(1.0, self.ticks_left / 5) * self._life(model) * share**2
        return ahead * (model.full_wounds * share + 0.4 * self._life(model) * share**3)

    def hurt(self, model: Model, wounds: int) -> float:
        """What losing so many Wounds would cost one of its own."""
        if not wounds:
            return 0
        left, prices = wounds_to_lose(model), self.prices
        after = max(0, left - wounds)
        cost = self.injury_cost(model, after) - self.injury_cost(model, left)
        if not after:
            cost = max(cost, self._life(model))
        if model.is_character:
            worse = replace(model, lost=model.full_wounds - after)
            cost += prices.of_tier(model.tier) - prices.of_tier(worse.tier)
            cost += 0 if model.bloodied else 0.7 * self.terms.untouched
        return cost

    def _life(self, model: Model) -> float:
        load = model.load * (self.secured - self.carcass / 2)
        if model.role is Role.PACK_ANIMAL:
            return load + _PACK_ANIMAL_VALUE
        return load + 1.4 * self.time(model, self.estimates.time(model))

    def _harvests_left(self, model: Model) -> float:
        ticks = self.estimates.time(model) - ATTACK_TICKS * (model.id == self.estimates.actor.id)
        return 0 if ticks <= 0 else 0.5 + ticks / _TICKS_TO_HARVEST

    def _tick_values(self) -> dict[ModelId, float]:
        """What a Tick of each hunter's is worth: less, if the game will run out before the time."""
        estimates, table = self.estimates, self.estimates.table
        if not estimates.hunting:
            foes = [each for each in table.standing if each.role is Role.ADVERSARY][:1]
            return {
                hunter.id: sum(estimates.expected_wounds(hunter, foe) for foe in foes)
                * 0.8
                * _BATTLE_WOUND
                / estimates.next_attack(hunter).ticks
                for hunter in estimates.hunters
            }
        game = [each for each in table.standing if each.is_animal]
        work = len(game) * _TICKS_TO_HUNT + len(table.carcasses) * _TICKS_TO_HARVEST
        hunters = [*estimates.hunters, *filter(fights, estimates.rivals)]
        plenty = min(1.0, work / max(1, sum(max(0, estimates.time(each)) for each in hunters)))
        values = {}
        for hunter in estimates.hunters:
            rate = estimates.harvest_chance.get(hunter.id, 0) * (self.secured - self.carcass)
            rate /= HARVEST_TICKS
            for prey in sorted(game, key=lambda each: dist(each.at, hunter.at))[:1]:
                kills = sum(estimates.odds(hunter, prey)[prey.full_wounds :])
                price = self.carcass + self.terms.silent_kill
                rate = max(rate, kills * price / estimates.next_attack(hunter).ticks)
            values[hunter.id] = _AT_WORK * rate * max(plenty, 0.3)
        return values

    def _kill_value(self, target: Model) -> KillValue | None:
        estimates = self.estimates
        if target.is_animal:
            return KillValue(0, 0, 0.45)
        if not estimates.hunting:
            ru = _BATTLE_WOUND * target.full_wounds
            return KillValue(ru, ru, 1 if target.role is Role.ADVERSARY else 0.6)
        if all(distance(estimates.table, target, each) > _NEAR for each in estimates.hunters):
            return None
        is_enemy = target.is_foe or not starts_fight(estimates.table, estimates.actor, target)
        unscored = self._future_harm(target) if is_enemy and fights(target) else 0
        if target.is_foe:
            is_adversary = target.role is Role.ADVERSARY
            carcasses = estimates.table.scenario.adversary_carcasses * is_adversary
            scored = self.carcass * sum(map(self.wanted, range(1, carcasses + 1)))
        else:
            tick_value = _RIVAL_TICK_VALUE if fights(target) else 1.5
            unscored += self.rival_weight * self.ticks_left * tick_value
            scored = 0.85 * target.load * self.prices.secured
            scored = self.rival_weight * (scored - target.is_character * self.prices.killed)
            scored += target.is_character * self.terms.scavenged / 2
        return KillValue(unscored + scored, unscored, 0.8 * self._kill_chance(target))

    def _future_harm(self, enemy: Model) -> float:
        """Returns the harm that an enemy would go on to do."""
        estimates, hunters = self.estimates, self.estimates.hunters
        attack = estimates.next_attack(enemy)
        wounds = sum(estimates.expected_wounds(enemy, each) for each in hunters) / len(hunters)
        wounds += 0.5 * bool(attack.strike.crits)
        blows = max(0, estimates.time(enemy) - wounds_to_lose(enemy) / 2) / attack.ticks
        untouched = sum(not each.bloodied for each in hunters) * self.terms.untouched
        return blows * wounds * _WOUND + untouched * min(0.3, blows / 10)

    def _kill_chance(self, target: Model) -> float:
        """Estimates the crew's chance to kill a target. A pack animal does not stay for long."""
        estimates, dealt = self.estimates, 0.0
        end = min(estimates.last, estimates.now + (12 if fights(target) else 4))
        for hunter in estimates.hunters:
            attack = estimates.next_attack(hunter)
            arrival = estimates.arrival(hunter, target.at, attack.reach + target.radius)
            if (first := arrival + attack.readying) <= end:
                blows = 1 + (end - first) // attack.ticks
                dealt += blows * estimates.expected_wounds(hunter, target)
        return min(1.0, max(0.0, dealt / max(1, wounds_to_lose(target)) - 0.5))
