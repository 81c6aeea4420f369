"""What things are worth to a crew, in RU: a Tick, a carcass on the ground, a kill, a Wound."""

from math import dist, exp
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.planner.survey import HARVESTING, Survey, fights, wounds_to_lose
from game.geometry import Point
from game.model.models import Model
from game.model.terms import ModelId, Role
from game.rules.combat.plan import ATTACK_TICKS
from game.rules.scenarios.rivals import starts_fight
from game.rules.sides import distance, hostiles
from game.rules.standings import total

_ON_THE_GROUND = 0.5
"""The share of a carcass's price that the kill earns. The Harvest earns the rest."""
_GLUT = 0.84
"""What each carcass that lies about is worth, beside the one before it."""
_AT_WORK = 0.52
"""The share of a hunter's Ticks that go on blows and Harvests, and not on getting to them."""
_TICKS_TO_HARVEST, _TICKS_TO_HUNT = 4.5, 11
_WOUND = 5.0
"""What a Wound costs one of its own, in deductions and in work lost."""
_BATTLE_WOUND = 10.0
"""Where no RU are scored, the Adversary's Wounds are the money."""
_RIVALS_WAGE = 3.5
_FEUD = 1.0
"""What each Tick of a fight that it started costs, beyond what it costs the rival."""
_SAFE_LEAD = 100
_DEPOT = 120.0
"""What a pack animal is worth unladen: without it, most loads never get home."""
_COOLING = 0.04
"""The share of a carcass's worth that goes with each Tick before somebody can get to it."""
_NEAR = 12
"""An enemy further off than this is left to come to us."""


class Bounty(NamedTuple):
    """On the head of a Hostile."""

    ru: float
    """For its death, apart from an animal's carcass."""
    unscored: float
    """The part of that which will show neither in the score nor on the ground."""
    earned: float
    """The share of that which its Wounds earn on the way, if it is never finished off."""


class Market:
    def __init__(self, survey: Survey) -> None:
        self.survey, table = survey, survey.table
        self.prices = table.scenario.prices
        self.terms = self.prices.of(table.crews[survey.crew].stance)
        self.secured = self.prices.secured + self.terms.carcass
        self.carcass = _ON_THE_GROUND * self.secured
        self.spite = 1 / max(1, len(table.crews) - 1)
        """What one RU of a rival's costs it."""
        self.ticks_left = survey.last - survey.now
        self._harvests = sum(self._harvests_left(e) for e in survey.hands if e.is_character)
        scores = {crew: total(table, crew) for crew in table.crews} if survey.rivals else {}
        self._lead = scores.pop(survey.crew, 0) - max(scores.values(), default=0)
        self._rivals_due: dict[Point, int] = {}
        self.bounties = {
            each.id: bounty
            for each in hostiles(table, survey.actor)
            if (bounty := self._bounty(each))
        }
        self.wages = self._wages()

    def time(self, model: Model, ticks: float) -> float:
        """What it would earn with so many Ticks. The last Action may overrun them (R1)."""
        return self.wages.get(model.id, 0) * (ticks + 0.5) if ticks > 0 else 0

    def wanted(self, before: int) -> float:
        """The share of its worth that a carcass keeps, with so many lying about already."""
        return min(1.0, max(0.0, self._harvests - before)) * _GLUT**before

    def claim(self, at: Point, ours: int) -> float:
        """From 1 if a carcass there is the crew's, down to less than 0 if it is a rival's.

        `ours` is the first Tick on which the crew could Harvest it.
        """
        survey = self.survey
        if (theirs := self._rivals_due.get(at)) is None:
            ticks = (survey.arrival(each, at, 0.5) for each in survey.rivals if each.is_character)
            theirs = self._rivals_due[at] = min(ticks, default=survey.last + 1)
        if theirs > survey.last:
            return (ours <= survey.last) * max(0.5, 1 - _COOLING * (ours - survey.now))
        share = 0 if ours > survey.last else 1 / (1 + exp(min(9, (ours - theirs - 1) / 1.5)))
        return share - self.spite * (1 - share) * 0.7

    def feud(self) -> float:
        """What a fight that it starts costs. Whoever is well ahead has more to lose by one."""
        return (_FEUD * self.ticks_left + 0.5 * max(0, self._lead - _SAFE_LEAD)) / self.spite

    def frailty(self, model: Model, left: int) -> float:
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
        cost = self.frailty(model, after) - self.frailty(model, left)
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
            return load + _DEPOT
        return load + 1.4 * self.time(model, self.survey.time(model))

    def _harvests_left(self, model: Model) -> float:
        ticks = self.survey.time(model) - ATTACK_TICKS * (model.id == self.survey.actor.id)
        return 0 if ticks <= 0 else 0.5 + ticks / _TICKS_TO_HARVEST

    def _wages(self) -> dict[ModelId, float]:
        """What a Tick of each hunter's is worth: less, if the game will run out before the time."""
        survey, table = self.survey, self.survey.table
        if not survey.hunting:
            foes = [each for each in table.standing if each.role is Role.ADVERSARY][:1]
            return {
                hand.id: sum(survey.bite(hand, foe) for foe in foes)
                * 0.8
                * _BATTLE_WOUND
                / survey.arm(hand).ticks
                for hand in survey.hands
            }
        game = [each for each in table.standing if each.is_animal]
        work = len(game) * _TICKS_TO_HUNT + len(table.carcasses) * _TICKS_TO_HARVEST
        hunters = [*survey.hands, *filter(fights, survey.rivals)]
        plenty = min(1.0, work / max(1, sum(max(0, survey.time(each)) for each in hunters)))
        wages = {}
        for hand in survey.hands:
            rate = survey.knack.get(hand.id, 0) * (self.secured - self.carcass)
            rate /= HARVESTING.base_ticks
            for prey in sorted(game, key=lambda each: dist(each.at, hand.at))[:1]:
                kills = sum(survey.odds(hand, prey)[prey.full_wounds :])
                price = self.carcass + self.terms.silent_kill
                rate = max(rate, kills * price / survey.arm(hand).ticks)
            wages[hand.id] = _AT_WORK * rate * max(plenty, 0.3)
        return wages

    def _bounty(self, target: Model) -> Bounty | None:
        survey = self.survey
        if target.is_animal:
            return Bounty(0, 0, 0.45)
        if not survey.hunting:
            ru = _BATTLE_WOUND * target.full_wounds
            return Bounty(ru, ru, 1 if target.role is Role.ADVERSARY else 0.6)
        if not survey.hands or min(distance(target, each) for each in survey.hands) > _NEAR:
            return None
        at_blows = target.is_foe or not starts_fight(survey.table, survey.actor, target)
        unscored = self._menace(target) if at_blows and fights(target) else 0
        if target.is_foe:
            meat = survey.table.scenario.adversary_carcasses * (target.role is Role.ADVERSARY)
            scored = self.carcass * sum(map(self.wanted, range(1, meat + 1)))
        else:
            unscored += self.spite * self.ticks_left * (_RIVALS_WAGE if fights(target) else 1.5)
            scored = 0.85 * target.load * self.prices.secured
            scored = self.spite * (scored - target.is_character * self.prices.killed)
            scored += target.is_character * self.terms.scavenged / 2
        return Bounty(unscored + scored, unscored, 0.8 * self._chance_to_fell(target))

    def _menace(self, enemy: Model) -> float:
        """The harm that it would go on to do."""
        survey = self.survey
        bite = sum(survey.bite(enemy, each) for each in survey.hands) / len(survey.hands)
        blows = max(0, survey.time(enemy) - wounds_to_lose(enemy) / 2) / survey.arm(enemy).ticks
        untouched = sum(not each.bloodied for each in survey.hands) * self.terms.untouched
        return blows * (
            bite + 0.5 * bool(survey.arm(enemy).strike.crits)
        ) * _WOUND + untouched * min(0.3, blows / 10)

    def _chance_to_fell(self, target: Model) -> float:
        """Roughly, if the whole crew set about it. A pack animal does not stay for more."""
        survey, dealt = self.survey, 0.0
        end = min(survey.last, survey.now + (12 if fights(target) else 4))
        for hand in survey.hands:
            arm = survey.arm(hand)
            first = survey.arrival(hand, target.at, arm.reach + target.radius) + arm.readying
            if first <= end:
                dealt += (1 + (end - first) // arm.ticks) * survey.bite(hand, target)
        return min(1.0, max(0.0, dealt / max(1, wounds_to_lose(target)) - 0.5))
