"""The evaluation function for a battle: what a Turn gains, in the Adversary's Wounds.

A battle is a race. A Tick is worth the Wounds that its owner deals in one, and the crew's Wounds
are priced so that the two sides' Ticks are worth about the same.
"""

from collections.abc import Sequence
from functools import cache
from math import dist
from statistics import fmean
from typing import NamedTuple

from game.bots.foe_estimate import EstimatedTurn, FoePlay, HostileState, estimate_turn, foe_plays
from game.bots.greedy.estimates import best_weapon, expected_wounds, moves_for
from game.bots.greedy.special_actions import crit_worth, new_condition_cost
from game.bots.greedy.threats import fighters, harm_per_tick
from game.bots.movement import target_has_cover
from game.geometry import TOLERANCE, Point
from game.model.checks import Roll
from game.model.effects import Inflict
from game.model.model_state import Model
from game.model.profiles import AttackProfile, Sweep
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, Condition, ModelId, Posture, Role, Stat, Tree
from game.rules.queries.adversaries import next_action_cards, possible_cards
from game.rules.queries.attack_plan import ATTACK_TICKS, AttackPlan
from game.rules.queries.odds import estimate_wound_odds
from game.rules.queries.stats import speed, stat

_CAUTION = 0.45
"""The share of its price at which harm to the crew is counted. More only loses it Attacks."""
_DEATH = 2.0
"""What a death costs, in Wounds beyond the last."""
_LOW_WOUNDS = 0.5
"""How much dearer a Model's last Wounds are than its first."""
_KILL = 6.0
"""What ending the battle is worth, beyond the Wounds."""
_FOE_FIRST = 0.6
"""The chance that a Foe goes first, on a Tick on which both are due."""
_USUAL_SHARE = 0.7
"""The share of a Foe's Ticks that go on Attacks that nobody answers."""
_TICK_SHARE = 0.95
"""The share of a Model's Ticks that go on Attacks."""
_BY_STRENGTH = 0.8
"""How far a Model's Wounds are priced by the harm that it deals, and not all alike."""
_TERROR_HIT = 0.9
"""The chance that an Attack which deals no Wounds hits."""
_PARRY_USED = 0.9
"""The most likely that a Parry is to cancel a hit, however many are coming."""
_SAME_PLACE_VALUE = 0.01
_STEP_BACK = 0.35
"""The Ticks that it costs to stand a whole Move out of range. A free Move is often enough."""
_SENTRY_SHARE = 0.3
"""The share of its usual harm that a Sentry Minion does, since it does not give chase."""
_PARRY_PRICE = 1.3
"""A cancelled hit counts nearer its full price: unlike a dodge, it falls on nobody else."""
_NEIGHBOUR = 1.5
"""The inches within which another Foe is likely to help Surround a Model."""
_PAIRED = 0.3
"""What it is worth to stay within a Friend's melee reach, against being Surrounded later."""
_ROLLS = Roll.DISADVANTAGE, Roll.NORMAL, Roll.ADVANTAGE


class ExpectedHarm(NamedTuple):
    """What some of a Foe's Turns cost the crew."""

    net: float
    """Its harm, less the worth of the Ticks that it spends."""
    defended: float
    """The part of that which the actor would save by Defending."""
    parried: float
    """The part which it would save by cancelling every melee hit."""
    hits: float
    """The melee hits on the actor."""


class _TurnCost(NamedTuple):
    """What one Turn of a Foe's costs the crew, on average over its cards."""

    exposure: ExpectedHarm
    ticks: dict[int, float]
    """The chance of each length of Turn."""


class BattleEvaluator:
    """Values the Attacks, places and postures that are open to one Model in a battle."""

    def __init__(self, table: Table, actor: Model, quarry: Model) -> None:
        self.table, self.actor, self.quarry = table, actor, quarry
        self.foes = [each for each in table.standing if each.is_foe and not each.inert]
        crew = fighters(table, actor)
        self._others = [
            HostileState.of(table, m) for m in table.standing if m.is_crew and m.id != actor.id
        ]
        self._own = HostileState.of(table, actor)
        self._harms: dict[tuple[ModelId, str, ModelId, int], tuple[float, float]] = {}
        self._costs: dict[tuple[ModelId, Point], tuple[_TurnCost, _TurnCost]] = {}
        self._baselines: dict[ModelId, list[float]] = {}
        self._has_cover = cache(
            lambda foe, id, at: target_has_cover(table, table.models[id], at, table.models[foe])
        )
        self._plays = {foe.id: self._first_and_later_plays(foe) for foe in self.foes}
        self.tick_value = _TICK_SHARE * harm_per_tick(table, actor, quarry)
        dealt = max(sum(harm_per_tick(table, each, quarry) for each in crew), 0.01)
        self._worth = {
            m.id: 1 + _BY_STRENGTH * (harm_per_tick(table, m, quarry) * len(crew) / dealt - 1)
            for m in crew
        }
        self._usual = {foe.id: self._usual_harm(foe, crew) for foe in self.foes}
        self._price = _CAUTION * dealt / max(sum(self._usual.values()), dealt / 2)
        self._ticks_to_win = quarry.wounds_left / dealt

    def attack(self, plan: AttackPlan) -> float:
        """Returns what an Attack is worth. A Minion is worth the harm that it would yet do."""
        target, strike = plan.target, plan.means.strike
        left = target.wounds_after_tick
        wounds = sum(chance * min(n, left) for n, chance in enumerate(plan.wound_odds))
        if target.role is Role.ADVERSARY:
            crits = crit_worth(target, strike.crits, plan.check.pool)
            return wounds + crits + _KILL * plan.kill_chance
        spared = self._price * self._usual[target.id] * self._ticks_to_win
        if target.profile.tree is Tree.SENTRY:
            spared *= _SENTRY_SHARE
        return spared * wounds / max(left, 1)

    def place(self, at: Point) -> float:
        """Returns a place's worth: a Friend at hand, less the walk back into range and Bleeding."""
        actor, strike = self.actor, best_weapon(self.table, self.actor).strike
        band = (each for each in self.table.band(self.quarry) if each.on_table)
        walk = min(dist(at, m.at) - m.radius for m in band) - actor.radius - strike.rng
        pace = speed(self.table, actor) or 1
        ticks = max(moves_for(walk, pace) - 1, 0) + _STEP_BACK * max(walk, 0) / pace
        bleeds = at != actor.at and Condition.BLEEDING in actor.conditions
        paired = any(
            dist(at, m.at) - m.radius - actor.radius <= m.melee_reach + TOLERANCE
            for m in self._others
            if m.melee_reach
        )
        bonus = _PAIRED * paired * (not strike.shooting)
        return bonus - self.tick_value * ticks - self._price * bleeds

    def set_baseline(self, spots: Sequence[Point]) -> None:
        """Measures every exposure against the safest of the places that are nearest the quarry.

        Otherwise a quick Action would seem to escape a blow that it only puts beyond the horizon.
        """
        adversaries = [each for each in self.foes if each.role is Role.ADVERSARY]
        least = max(map(self.place, spots)) - _SAME_PLACE_VALUE
        spot = min(
            (at for at in spots if self.place(at) >= least),
            key=lambda at: sum(self._turn_costs(foe, at)[0].exposure.net for foe in adversaries),
        )
        for foe in self.foes:
            self._baselines[foe.id] = [each.exposure.net for each in self._turn_costs(foe, spot)]

    def exposures(self, at: Point, until: int) -> dict[ModelId, ExpectedHarm]:
        """Returns what each Foe would cost, if the actor stood there until that Tick."""
        found = {}
        for foe in self.foes:
            if (window := until - foe.due) >= 0:
                first, later = self._turn_costs(foe, at)
                once = 1.0 if window else _FOE_FIRST
                again = sum(p * _turns_in(window - n, later) for n, p in first.ticks.items())
                parts = zip(first.exposure, later.exposure, strict=True)
                net, *rest = (once * a + again * b for a, b in parts)
                usual, usual_later = self._baselines[foe.id]
                found[foe.id] = ExpectedHarm(net - once * usual - again * usual_later, *rest)
        return found

    def parry(self, at: Point, foe: Model, exposure: ExpectedHarm) -> float:
        """Returns what a Parry that has passed is worth: one hit cancelled, and a counter-blow."""
        if not exposure.hits:
            return 0
        used = min(exposure.hits, _PARRY_USED)
        worth = _PARRY_PRICE * exposure.parried / exposure.hits
        strike = best_weapon(self.table, self.actor).strike
        apart = dist(at, foe.at) - foe.radius - self.actor.radius
        closes = apart > stat(self.table, foe, Stat.RNG) + 1
        if not strike.shooting and (closes or apart <= strike.rng + TOLERANCE):
            worth += expected_wounds(self.table, self.actor, strike, foe, Roll.ADVANTAGE)
        return used * worth

    def _first_and_later_plays(self, foe: Model) -> tuple[list[FoePlay], list[FoePlay]]:
        cards = next_action_cards(foe)
        first = foe_plays(self.table, foe, cards)
        if len(cards) > 1:
            return first, first
        later = possible_cards(ACTION_PILE, (*foe.action_cards, *cards))
        return first, foe_plays(self.table, foe, later)

    def _usual_harm(self, foe: Model, crew: Sequence[Model]) -> float:
        """Returns the harm that a Foe does in an average Tick."""
        strikes = [each.strike for each in foe.profile.gambits.values()] or foe.profile.strikes[:1]
        harms = [
            (each.sweep is not Sweep.TRIANGLE) * each.blows * self._harm(foe, each, m, 0)[0]
            for each in strikes
            for m in crew
        ]
        return _USUAL_SHARE * fmean(harms or [0]) / ATTACK_TICKS

    def _turn_costs(self, foe: Model, at: Point) -> tuple[_TurnCost, _TurnCost]:
        if (foe.id, at) not in self._costs:
            crew = [self._own._replace(at=at), *self._others]
            band = [each for each in self.table.band(foe) if each.id in self._plays]
            first, later = self._plays[foe.id]
            turns = _band_turns(band, first, crew)
            later_turns = turns if later is first else _band_turns(band, later, crew)
            for part in band:
                advantages = {each.id: self._advantage(part, each, crew) for each in crew}
                cost = again = self._turn_cost(part, first, turns[part.id], advantages)
                if later is not first:
                    again = self._turn_cost(part, later, later_turns[part.id], advantages)
                self._costs[part.id, at] = cost, again
        return self._costs[foe.id, at]

    def _advantage(self, foe: Model, victim: HostileState, crew: Sequence[HostileState]) -> int:
        """Returns a Foe's Advantages on a Model, less its Disadvantages (C10, T5, A4)."""
        friends = sum(
            dist(each.at, victim.at) - each.radius - victim.radius <= each.melee_reach + TOLERANCE
            for each in crew
            if each is not victim
        )
        hostiles = 1 + sum(
            dist(each.at, victim.at) - each.radius - victim.radius <= _NEIGHBOUR
            for each in self.foes
            if each.id != foe.id
        )
        covered = self._has_cover(foe.id, victim.id, victim.at)
        defends = self._holds(self.table.models[victim.id], Posture.DEFENDING, foe)
        return (hostiles > friends) - covered - defends

    def _holds(self, model: Model, posture: Posture, foe: Model) -> bool:
        """Whether a Model will still have a posture when a Foe acts."""
        fresh = model.id != self.actor.id or model.due > self.table.clock.now
        return posture in model.postures and fresh and model.due >= foe.due

    def _turn_cost(
        self,
        foe: Model,
        plays: list[FoePlay],
        turns: list[EstimatedTurn],
        advantages: dict[ModelId, int],
    ) -> _TurnCost:
        net = defended = parried = hits = 0.0
        ticks: dict[int, float] = {}
        for play, turn in zip(plays, turns, strict=True):
            strike = play.strike
            ticks[turn.ticks] = ticks.get(turn.ticks, 0) + play.chance
            net -= play.chance * turn.ticks * self._usual[foe.id]
            for id, attacks in turn.attacks.items():
                victim, share = self.table.models[id], play.chance * attacks
                harm, hit = self._harm(foe, strike, victim, advantages[id])
                parries = victim.parries == foe.id and self._holds(victim, Posture.PARRYING, foe)
                if parries and not strike.shooting:
                    cancelled = play.chance * min(attacks, 1)
                    weapon = best_weapon(self.table, victim).strike
                    counter = expected_wounds(self.table, victim, weapon, foe) / self._price
                    share, net = share - cancelled, net - cancelled * hit * counter
                net += share * harm
                if id == self.actor.id:
                    if_defending, _ = self._harm(foe, strike, victim, advantages[id] - 1)
                    defended += share * (harm - if_defending)
                    parried += share * harm * (not strike.shooting)
                    hits += share * hit * (not strike.shooting)
        price = self._price
        return _TurnCost(ExpectedHarm(price * net, price * defended, price * parried, hits), ticks)

    def _harm(
        self, foe: Model, strike: AttackProfile, victim: Model, advantage: int
    ) -> tuple[float, float]:
        """Returns what one Attack costs in the crew's Wounds, and its chance to hit."""
        key = foe.id, strike.name, victim.id, advantage
        if key not in self._harms:
            roll = _ROLLS[1 + max(-1, min(1, advantage + strike.advantage))]
            odds = estimate_wound_odds(self.table, foe, strike, victim, roll)
            hit, left = 1 - odds[0] if strike.harms else _TERROR_HIT, victim.wounds_after_tick
            harm = sum(p * _wounds_cost(victim, left, n) for n, p in enumerate(odds) if n)
            inflicted = (each.condition for each in strike.on_hit if isinstance(each, Inflict))
            harm += hit * sum(new_condition_cost(victim, each) for each in inflicted)
            harm += crit_worth(victim, strike.crits, stat(self.table, foe, Stat.ATK))
            self._harms[key] = harm * self._worth.get(victim.id, 1), hit
        return self._harms[key]


def _band_turns(
    band: Sequence[Model], plays: Sequence[FoePlay], crew: Sequence[HostileState]
) -> dict[ModelId, list[EstimatedTurn]]:
    """Returns each Model's Turn for each play. All pay for the dearest Action of the band."""
    turns = {each.id: [estimate_turn(each, play, crew) for play in plays] for each in band}
    if len(band) == 1:
        return turns
    dearest = [max(each.ticks for each in same) for same in zip(*turns.values(), strict=True)]
    return {
        id: [EstimatedTurn(turn.attacks, n) for turn, n in zip(own, dearest, strict=True)]
        for id, own in turns.items()
    }


def _wounds_cost(victim: Model, left: int, wounds: int) -> float:
    lost = min(wounds, left)
    weight = 1 + _LOW_WOUNDS * (1 - 2 * (left - lost / 2) / victim.full_wounds)
    return weight * lost + _DEATH * (0 < left <= wounds)


def _turns_in(window: int, cost: _TurnCost) -> float:
    """Returns the Turns that a Foe takes, if it is due so many Ticks before the actor."""
    if window <= 0:
        return _FOE_FIRST if window == 0 else 0
    return 1 + sum(p * _turns_in(window - n, cost) for n, p in cost.ticks.items())
