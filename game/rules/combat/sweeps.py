"""Whom one Attack falls on, when that is not simply its target (F6, W8)."""

from collections.abc import Iterator

from game.model.events import Claimed
from game.model.models import Model
from game.model.profiles import SPLASH_REACH, Strike, Sweep
from game.model.table import Table
from game.model.terms import ModelId
from game.rules.combat.blow import Blow
from game.rules.combat.plan import Plan
from game.rules.combat.ranges import can_reach, figure_mark
from game.rules.foes.aggro import preferred, unconcealed
from game.rules.foes.deck import tree_of
from game.rules.frames import Frame, Play
from game.rules.sides import hostiles, ignores, within


def strike_all(play: Play, plan: Plan) -> None:
    """Queues a blow for each Model concerned. Each is rolled apart."""
    attacker, strike = plan.attacker, plan.means.strike
    if strike.sweep is Sweep.RANDOM:
        play.do(*[RandomBlow(attacker.id, strike)] * strike.blows)
    elif strike.sweep is not Sweep.NOBODY:
        for target in (plan.target, *_besides(play, plan)):
            if strike.sweep is Sweep.TRIANGLE:
                play.do(Claimed(figure_mark(attacker, target)))
            play.do(Blow(attacker.id, target.id, strike, plan.check.aimed))


def in_sweep(table: Table, attacker: Model, strike: Strike) -> list[Model]:
    """Everybody in sight and range whom the Attack may fall on."""
    everyone = strike.sweep is Sweep.EVERYONE
    others = _bystanders(table, attacker) if everyone else hostiles(table, attacker)
    return [each for each in others if can_reach(table, attacker, each, strike)]


def _bystanders(table: Table, attacker: Model) -> list[Model]:
    """The other Models that a sweep may strike. A Foe's leaves animals alone (H10)."""
    return [m for m in table.standing if m.id != attacker.id and not ignores(attacker, m)]


def _besides(play: Play, plan: Plan) -> Iterator[Model]:
    table, attacker, target, strike = play.table, plan.attacker, plan.target, plan.means.strike
    if strike.sweep is Sweep.SPLASH:
        near = within(SPLASH_REACH, target, _bystanders(table, attacker))
        yield from (each for each in near if each.id != target.id)
    elif strike.sweep is not Sweep.ONE:
        others = [each for each in in_sweep(table, attacker, strike) if each.id != target.id]
        if strike.sweep is not Sweep.TWO:
            yield from others
        elif pickable := [each for each in unconcealed(table, attacker) if each in others]:
            tree = tree_of(attacker, attacker.action_cards[-1] if attacker.action_cards else None)
            yield play.dice.pick(preferred(attacker, tree, pickable))


class RandomBlow(Frame, frozen=True, tag="random_blow"):
    attacker: ModelId
    strike: Strike

    def run(self, play: Play) -> None:
        if targets := in_sweep(play.table, play.table.models[self.attacker], self.strike):
            play.do(Blow(self.attacker, play.dice.pick(targets).id, self.strike))
