"""The judgement of a table: how far ahead a crew can expect to end, in RU."""

from math import dist
from typing import NamedTuple

from game.bots.planner.market import Market
from game.bots.planner.survey import Survey, fights, wounds_to_lose
from game.bots.planner.work import Job, Prospects, Work
from game.model.models import Model
from game.model.table import Table, Token
from game.model.terms import Condition, ModelId, Posture, Role
from game.rules.scenarios.rivals import starts_fight
from game.rules.standings import ending, total, winners

_VICTORY = 3000.0
_AFFLICTION = 8.0
"""What a Condition costs: about the Ticks to Recover from it."""
_ANYBODY = 0.33
"""The chance that an Adversary's card sweeps, or picks by some other rule than the usual one."""
_SKITTISH = 1.6
"""A pack animal that is hit is often Placed or Stunned too, and then hit again."""
_DISTRUST = 0.15
"""The chance that a rival at peace falls on a pack animal that is worth a fight."""
_FIGHT_WORTH = 3
"""The load that is."""


class Outlook(NamedTuple):
    """Its parts add up."""

    score: float
    """As it stands, with loads counted as safe, less the rivals'."""
    spoils: float
    """Carcasses on the ground, and the Wounds that Hostiles have lost."""
    work: float
    """What its hunters will earn in the time that they have left."""
    hauling: float
    """Less than 0: getting loads home, or failing to."""
    safety: float
    """Less than 0: its hurts, and the blows that are about to fall."""


class Judge:
    """Of the tables that one Model's Turn may lead to."""

    def __init__(self, table: Table, actor: Model) -> None:
        self.survey = Survey(table, actor)
        self.market = Market(self.survey)
        self.prospects = Prospects(self.market)
        self._harms: dict[tuple[ModelId, ModelId, int, int], float] = {}
        self._jobs: dict[int, tuple[Table, dict[ModelId, Job]]] = {}
        """By the identity of each table that it has judged, which it keeps alive."""
        self._rivals = self._rivals_score(table)

    @property
    def jobs(self) -> list[Model | Token]:
        """The actor's, best first."""
        return self.prospects.ranked.get(self.survey.actor.id, [])

    def next_jobs(self, table: Table) -> dict[ModelId, Job]:
        known = self._jobs.get(id(table))
        return known[1] if known else Work(self.prospects, table).shared_out()

    def outlook(self, table: Table) -> Outlook:
        if ending(table):
            return Outlook(self._result(table), 0, 0, 0, 0)
        work = Work(self.prospects, table)
        self._jobs[id(table)] = table, work.shared_out()
        jobs = self.next_jobs(table).values()
        return Outlook(
            self._score(table),
            work.on_the_ground() + self._inroads(table, work),
            sum(job.ru for job in jobs),
            -sum(job.hauling for job in jobs),
            -self._hurts(table) - self.peril(table),
        )

    def peril(self, table: Table) -> float:
        """What each enemy's next Attack is likely to cost."""
        survey, cost = self.survey, 0.0
        ours = [each for each in table.standing if each.side == survey.crew]
        laden = [e for e in ours if e.role is Role.PACK_ANIMAL and e.load >= _FIGHT_WORTH]
        for enemy in table.standing:
            if enemy.is_animal or enemy.side == survey.crew or enemy.id not in survey.pace:
                continue
            if fights(enemy) and survey.time(enemy) > 0 and wounds_to_lose(enemy):
                if starts_fight(table, survey.actor, enemy):
                    cost += _DISTRUST * self._next_blow(table, enemy, laden)
                else:
                    cost += self._next_blow(table, enemy, ours)
        return cost

    def _next_blow(self, table: Table, enemy: Model, victims: list[Model]) -> float:
        survey, turn = self.survey, table.turn
        pace, arm = survey.pace[enemy.id], survey.arm(enemy)
        likeliest, shares, cost, besides = 0.0, 0.0, 0.0, 0.0
        for victim in victims:
            beyond = dist(enemy.at, victim.at) - enemy.radius - victim.radius - arm.reach - pace
            if turn and turn.model == victim.id and not turn.moved:
                beyond += survey.pace[victim.id] / 2
            elif not fights(victim):
                beyond += survey.pace[victim.id] / 2 * max(0, enemy.due - victim.due)
            if beyond >= 2 * pace:
                continue
            chance = min(1, 0.7 - beyond / 20) if beyond <= 0 else 0.35 * (1 - beyond / (2 * pace))
            # F2: a Foe mostly goes for whoever has most Wounds left.
            share = chance * (wounds_to_lose(victim) ** 4 if enemy.is_foe else 1)
            likeliest, shares = max(likeliest, chance), shares + share
            cost += share * self._harm(enemy, victim)
            if enemy.profile.gambits:
                besides += (
                    _ANYBODY
                    * (1 if fights(victim) else _SKITTISH)
                    * chance
                    * self._harm(enemy, victim)
                )
        aimed = arm.strike.blows * likeliest * cost / shares if shares else 0
        return besides + aimed * (0.6 if enemy.profile.gambits else 1)

    def _harm(self, enemy: Model, victim: Model) -> float:
        key = enemy.id, victim.id, wounds_to_lose(victim), victim.load
        if (known := self._harms.get(key)) is None:
            odds = enumerate(self.survey.odds(enemy, victim))
            known = self._harms[key] = sum(p * self.market.hurt(victim, n) for n, p in odds)
        guarded = Posture.DEFENDING in victim.postures and enemy.due < victim.due
        return known * (0.7 if guarded else 1)

    def _result(self, table: Table) -> float:
        """Of a game that is over. Only a lone hunter cares by how much."""
        crew = self.survey.crew
        if not self.survey.hunting:
            return _VICTORY if any(each.side == crew for each in table.standing) else -_VICTORY
        if len(table.crews) == 1:
            return total(table, crew)
        return _VICTORY if crew in winners(table) else -_VICTORY

    def _score(self, table: Table) -> float:
        survey, market = self.survey, self.market
        if not survey.hunting:
            return 0
        unsafe = market.prices.secured - market.prices.carried
        score = total(table, survey.crew) - market.feud() * len(table.crews[survey.crew].fights)
        score += unsafe * sum(table.models[each.id].load for each in survey.hands)
        untouched = all(table.models[each.id] is each for each in survey.rivals)
        return score - market.spite * (self._rivals if untouched else self._rivals_score(table))

    def _rivals_score(self, table: Table) -> float:
        survey, prices = self.survey, self.market.prices
        hauling = (each for each in survey.rivals if fights(each) and survey.time(each) > 0)
        loads = sum(table.models[each.id].load for each in hauling)
        scores = sum(total(table, each) for each in table.crews if each != survey.crew)
        return scores + loads * (prices.secured - prices.carried)

    def _inroads(self, table: Table, work: Work) -> float:
        ru = 0.0
        for id, bounty in self.market.bounties.items():
            target = table.models[id]
            if not (target.lost or target.held_wounds or target.conditions):
                continue
            if target.band not in (None, id):
                continue
            left = wounds_to_lose(target) if target.band is None else target.wounds_left
            if left:
                ru += work.price_of(target) * bounty.earned * (1 - left / target.full_wounds)
                ru += 0 if target.is_animal else _AFFLICTION * len(target.conditions)
            else:
                ru += bounty.unscored
        return ru

    def _hurts(self, table: Table) -> float:
        return sum(
            self.market.frailty(each, wounds_to_lose(each))
            + min(2 * _AFFLICTION, 0.9 * max(0, self.survey.time(each)))
            * len(each.conditions.keys() - {Condition.HIDDEN})
            for each in table.members(self.survey.crew)
            if each.lost or each.conditions or each.held_wounds
        )
