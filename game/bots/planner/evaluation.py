"""The evaluation function: how far ahead a crew can expect to end from a table, in RU."""

from math import dist
from typing import NamedTuple

from game.bots.greedy.stalking import disturbance, is_hidden
from game.bots.planner.estimates import TableEstimates, fights, wounds_to_lose
from game.bots.planner.job_assignment import JobAssigner, JobShortlist, ValuedJob
from game.bots.planner.valuation import Valuation
from game.model.model_state import Model
from game.model.table_state import Table, Token
from game.model.terms import Condition, ModelId, Posture, Role
from game.rules.queries.crews import starts_fight
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.standings import ending, total, winners

_VICTORY = 3000.0
_CONDITION_COST = 8.0
"""What a Condition costs: about the Ticks to Recover from it."""
_OTHER_TARGET_CHANCE = 0.33
"""The chance that an Adversary's card sweeps, or picks by some other rule than the usual one."""
_PACK_ANIMAL_RISK = 1.6
"""A pack animal that is hit is often Placed or Stunned too, and then hit again."""
_RIVAL_ATTACK_CHANCE = 0.15
"""The chance that a rival at peace falls on a pack animal that is worth a fight."""
_HIDDEN, _DISTURBANCE = 6.0, 0.6
"""The RU for being Hidden among wary herds, and for each inch of `disturbance`."""
_FERRIED = 0.9
"""The chance that a pack animal gets its load to camp."""
_LAST_STALK = 6
"""With fewer Ticks left than this, it no longer matters what the herds notice."""
_FIGHT_WORTH = 3
"""The load that makes a pack animal worth a fight."""


class Evaluation(NamedTuple):
    """The value of a table to a crew, in parts that add up."""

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


class Evaluator:
    """Evaluates the tables that one Model's Turn may lead to."""

    def __init__(self, table: Table, actor: Model) -> None:
        self.estimates = TableEstimates(table, actor)
        self.valuation = Valuation(self.estimates)
        self.shortlist = JobShortlist(self.valuation)
        self._harms: dict[tuple[ModelId, ModelId, int, int], float] = {}
        self._jobs: dict[int, tuple[Table, dict[ModelId, ValuedJob]]] = {}
        """By the identity of each table that it has evaluated, which it keeps alive."""
        self._wary = herds_are_wary(table)
        self._rivals = self._rivals_score(table)

    @property
    def jobs(self) -> list[Model | Token]:
        """The actor's jobs, best first."""
        return self.shortlist.ranked.get(self.estimates.actor.id, [])

    def next_jobs(self, table: Table) -> dict[ModelId, ValuedJob]:
        known = self._jobs.get(id(table))
        return known[1] if known else JobAssigner(self.shortlist, table).assign()

    def evaluate(self, table: Table) -> Evaluation:
        if ending(table):
            return Evaluation(self._result(table), 0, 0, 0, 0)
        assigner = JobAssigner(self.shortlist, table)
        self._jobs[id(table)] = table, assigner.assign()
        jobs = self.next_jobs(table).values()
        return Evaluation(
            self._score(table),
            assigner.on_the_ground() + self._damage_value(table, assigner),
            sum(job.ru for job in jobs) + self._stealth(table),
            -sum(job.hauling for job in jobs),
            -self._injury_costs(table) - self.expected_harm(table),
        )

    def _stealth(self, table: Table) -> float:
        """V2-V4: what it is worth that the actor is Hidden, less the herds that it disturbs."""
        actor = table.models[self.estimates.actor.id]
        if not self._wary or not actor.on_table or self.valuation.ticks_left < _LAST_STALK:
            return 0
        struck = next((each.herd for each in table.standing if each.attacked_by), None)
        disturbed = disturbance(table, actor, actor.at, struck)
        return _HIDDEN * is_hidden(actor) - _DISTURBANCE * disturbed

    def expected_harm(self, table: Table) -> float:
        """What each enemy's next Attack is likely to cost."""
        estimates, cost = self.estimates, 0.0
        ours = [each for each in table.standing if each.side == estimates.crew]
        laden = [e for e in ours if e.role is Role.PACK_ANIMAL and e.load >= _FIGHT_WORTH]
        for enemy in table.standing:
            if enemy.is_animal or enemy.side == estimates.crew or enemy.id not in estimates.pace:
                continue
            if fights(enemy) and estimates.time(enemy) > 0 and wounds_to_lose(enemy):
                if starts_fight(table, estimates.actor, enemy):
                    cost += _RIVAL_ATTACK_CHANCE * self._next_attack_cost(table, enemy, laden)
                else:
                    cost += self._next_attack_cost(table, enemy, ours)
        return cost

    def _next_attack_cost(self, table: Table, enemy: Model, victims: list[Model]) -> float:
        estimates, turn = self.estimates, table.turn
        pace, attack = estimates.pace[enemy.id], estimates.next_attack(enemy)
        likeliest, shares, cost, besides = 0.0, 0.0, 0.0, 0.0
        for victim in victims:
            beyond = dist(enemy.at, victim.at) - enemy.radius - victim.radius - attack.reach - pace
            if turn and turn.model == victim.id and not turn.moved:
                beyond += estimates.pace[victim.id] / 2
            elif not fights(victim):
                beyond += estimates.pace[victim.id] / 2 * max(0, enemy.due - victim.due)
            if beyond >= 2 * pace:
                continue
            chance = min(1, 0.7 - beyond / 20) if beyond <= 0 else 0.35 * (1 - beyond / (2 * pace))
            # F2: a Foe mostly goes for whoever has most Wounds left.
            share = chance * (wounds_to_lose(victim) ** 4 if enemy.is_foe else 1)
            likeliest, shares = max(likeliest, chance), shares + share
            cost += share * self._harm(enemy, victim)
            if enemy.profile.gambits:
                risk = 1 if fights(victim) else _PACK_ANIMAL_RISK
                besides += _OTHER_TARGET_CHANCE * risk * chance * self._harm(enemy, victim)
        aimed = attack.strike.blows * likeliest * cost / shares if shares else 0
        return besides + aimed * (0.6 if enemy.profile.gambits else 1)

    def _harm(self, enemy: Model, victim: Model) -> float:
        key = enemy.id, victim.id, wounds_to_lose(victim), victim.load
        if (known := self._harms.get(key)) is None:
            odds = enumerate(self.estimates.odds(enemy, victim))
            known = self._harms[key] = sum(p * self.valuation.hurt(victim, n) for n, p in odds)
        guarded = Posture.DEFENDING in victim.postures and enemy.due < victim.due
        return known * (0.7 if guarded else 1)

    def _result(self, table: Table) -> float:
        """Returns the value of a game that is over. Only a lone hunter cares by how much."""
        crew = self.estimates.crew
        if not self.estimates.hunting:
            return _VICTORY if any(each.side == crew for each in table.standing) else -_VICTORY
        if len(table.crews) == 1:
            return total(table, crew)
        return _VICTORY if crew in winners(table) else -_VICTORY

    def _score(self, table: Table) -> float:
        estimates, valuation = self.estimates, self.valuation
        if not estimates.hunting:
            return 0
        unsafe = valuation.prices.secured - valuation.prices.carried
        started = len(table.crews[estimates.crew].fights)
        score = total(table, estimates.crew) - valuation.fight_cost() * started
        score += unsafe * sum(table.models[each.id].load for each in estimates.hunters)
        score += unsafe * sum(table.models[each.id].extra_value() for each in estimates.hunters)
        if unbanked := valuation.prices.secured - valuation.prices.on_pack_animal:
            mules = (e for e in table.members(estimates.crew) if e.role is Role.PACK_ANIMAL)
            score += _FERRIED * unbanked * sum(each.load for each in mules if each.alive)
        untouched = all(table.models[each.id] is each for each in estimates.rivals)
        rivals = self._rivals if untouched else self._rivals_score(table)
        return score - valuation.rival_weight * rivals

    def _rivals_score(self, table: Table) -> float:
        estimates, prices = self.estimates, self.valuation.prices
        hauling = (each for each in estimates.rivals if fights(each) and estimates.time(each) > 0)
        loads = sum(table.models[each.id].load for each in hauling)
        scores = sum(total(table, each) for each in table.crews if each != estimates.crew)
        return scores + loads * (prices.secured - prices.carried)

    def _damage_value(self, table: Table, assigner: JobAssigner) -> float:
        ru = 0.0
        for id, value in self.valuation.kill_values.items():
            target = table.models[id]
            if not (target.lost or target.held_wounds or target.conditions):
                continue
            if target.band not in (None, id):
                continue
            left = wounds_to_lose(target) if target.band is None else target.wounds_left
            if left:
                ru += assigner.price_of(target) * value.earned * (1 - left / target.full_wounds)
                ru += 0 if target.is_animal else _CONDITION_COST * len(target.conditions)
            else:
                ru += value.unscored
        return ru

    def _injury_costs(self, table: Table) -> float:
        return sum(
            self.valuation.injury_cost(each, wounds_to_lose(each))
            + min(2 * _CONDITION_COST, 0.9 * max(0, self.estimates.time(each)))
            * len(each.conditions.keys() - {Condition.HIDDEN})
            for each in table.members(self.estimates.crew)
            if each.lost or each.conditions or each.held_wounds
        )
