"""What a newcomer might do next. Each click is tried on the Turn's own plotter first."""

from collections.abc import Iterator
from itertools import product
from math import dist

from game.geometry import Circle, Point, length
from game.model.commands import EndHunt, Harvest, Reload, Switch
from game.model.events import Banked, Checked
from game.model.models import Model
from game.model.table import Token
from game.model.terms import ModelId
from game.records.phrases import count
from game.render.charts import percent
from game.rules.actions.procedure import turn_of
from game.rules.combat.plan import Plan, arsenal
from game.rules.combat.ranges import reach
from game.rules.scenarios.carcasses import drop
from game.rules.sides import distance, hostiles
from game.rules.sight import sees
from game.ui import phrases
from game.ui.coach.lessons import Cue, cue
from game.ui.coach.story import Story
from game.ui.play.pad import Pad
from game.ui.play.plotter import Aim, Plotter
from game.ui.viewer import Pointer

_SPOT = 0.45
"""The radius of the ring on the ground. All of it is within the Move."""
_A_CHASE = 3
"""The fewest Ticks left in which one is worth starting."""
_ELBOW_ROOM = 0.25
"""A click this near a base may be taken for a click on its Model."""


class Advice:
    def __init__(self, pad: Pad, story: Story) -> None:
        self.table, self.model, self.offers, self.story = pad.table, pad.model, pad.offers, story
        self.plotter = Plotter(self.table, self.model, pad.plotter.inches)
        self.turn, self.learnt = turn_of(self.table, self.model), story.learnt
        self.hostiles = sorted(
            hostiles(self.table, self.model), key=lambda each: distance(self.model, each)
        )

    def best(self) -> Cue:
        """The first of these that applies."""
        steps = (
            self._bank,
            self._first_move,
            self._fight,
            self._first_load,
            self._harvest,
            self._carry,
            self._hunt,
            self._reload,
            self._fetch,
            self._switch,
            self._chase,
        )
        return next((told for step in steps for told in step()), None) or self._rest()

    def _say(self, lesson: str, at: Circle | str, /, **facts: object) -> Cue:
        return cue(lesson, at, name=self.model.name, **facts)

    def _first_move(self) -> Iterator[Cue]:
        if "Moving" in self.learnt or self.turn.moved or not self.plotter.inches:
            return
        moving = self.plotter.mover
        for quarry in sorted(self.hostiles, key=lambda h: not sees(self.table, self.model, h)):
            if route := moving.approach(self.model.at, quarry.base, 2 * _SPOT):
                path = moving.afford(route.path, self.plotter.inches - _SPOT)
                if length(path) > 1 and self._is_clear(path[-1]):
                    yield self._say("move", Circle(path[-1], _SPOT))

    def _fight(self) -> Iterator[Cue]:
        for plan in self._attacks([each for each in self.hostiles if each.is_foe]):
            wounds = count(plan.target.wounds_left, "Wound")
            lesson = "fight-again" if plan.target.lost else "fight"
            yield self._say(lesson, plan.target.base, wounds=wounds, **self._odds(plan))

    def _hunt(self) -> Iterator[Cue]:
        for plan in self._attacks(self.hostiles):
            strike = plan.means.strike
            longest = f"{reach(self.table, self.model, strike):g}”"
            first = "shoot" if strike.shooting else "strike"
            yield self._say(
                "attack-again" if "Range" in self.learnt else first,
                plan.target.base,
                weapon=strike.name,
                reach=f"from {strike.min_rng:g}” to {longest}" if strike.min_rng else longest,
                distance=phrases.measured(distance(plan.attacker, plan.target)),
                **self._odds(plan),
            )

    def _attacks(self, targets: list[Model]) -> list[Plan]:
        """The likeliest kill first. Bare hands will do only for one with no weapon to use."""
        plans = [aim.plan for aim in map(self.plotter.strike, targets) if aim and aim.plan]
        if not self.offers[Reload].refusal or any(item.usable for item in self.model.items):
            plans = [plan for plan in plans if plan.means in arsenal(self.model)]
        return sorted(plans, key=lambda plan: (-plan.kill_chance, -plan.hit_chance))

    def _reload(self) -> Iterator[Cue]:
        offer = self.offers[Reload]
        if not offer.refusal and self.hostiles:
            item = next(item for item in self.model.items if item.readied and not item.loaded)
            ticks, ammo = phrases.ticks(offer.ticks), count(item.ammo or 0, "shot")
            yield self._say("reload", offer.title, weapon=item.weapon.name, ticks=ticks, ammo=ammo)

    def _switch(self) -> Iterator[Cue]:
        offer, items = self.offers[Switch], self.model.items
        spent = all(item.ammo == 0 for item in items if item.readied)
        if (
            spent
            and any(item.usable for item in items)
            and self.hostiles
            and not (offer.refusal or self._late)
        ):
            yield self._say("switch", offer.title, ticks=phrases.ticks(offer.ticks))

    def _harvest(self) -> Iterator[Cue]:
        tries = [each for each in self.story.all(Checked) if each.purpose == "harvest"]
        lesson = "harvest-again" if "Harvest" in self.learnt else "harvest"
        for token, aim in self._carcasses():
            if isinstance(aim.orders[-1], Harvest):
                failed = not aim.path and tries and not tries[-1].throw.stands
                yield self._say("harvest-failed" if failed else lesson, token.base)

    def _fetch(self) -> Iterator[Cue]:
        """Until Harvesting is learnt, any carcass will do."""
        for token, _ in self._carcasses():
            if "Harvest" not in self.learnt or token == self._share():
                yield self._say("fetch", token.base)

    def _share(self) -> Token | None:
        """Its own carcass, when they are shared out one to a hunter, the shortest walk first."""
        hunters = [each for each in self.table.standing if each.is_character]
        walks = product(hunters, self.table.carcasses)
        shares: dict[ModelId, Token] = {}
        for hunter, token in sorted(walks, key=lambda walk: dist(walk[0].at, walk[1].at)):
            if token not in shares.values():
                shares.setdefault(hunter.id, token)
        return shares.get(self.model.id)

    def _carcasses(self) -> Iterator[tuple[Token, Aim]]:
        """Those on which a click would do something, the nearest first."""
        for token in sorted(self.table.carcasses, key=lambda each: dist(each.at, self.model.at)):
            aim = self.plotter.aim(Pointer(token.at, None, token, 0))
            if aim.orders and self._is_clear(token.at):
                yield token, aim

    def _first_load(self) -> Iterator[Cue]:
        """It goes straight home, so that the camp is learnt in good time."""
        return iter(()) if "Camp" in self.learnt else self._carry()

    def _carry(self) -> Iterator[Cue]:
        camp, prices = self.table.crews[self.model.side].camp, self.table.scenario.prices
        if not (self.model.load and camp):
            return
        aim = self.plotter.aim(Pointer(camp, None, None, 0))
        if aim.path:
            yield self._say(
                "carry-again" if "Camp" in self.learnt else "carry",
                Circle(camp, 0.7) if self._is_clear(camp) else Circle(aim.path[-1], _SPOT),
                load=count(self.model.load, "carcass"),
                carried=prices.carried,
                secured=prices.secured,
            )

    def _bank(self) -> Iterator[Cue]:
        if self.model.load and isinstance(drop(self.table, self.model, 1), Banked):
            yield self._say("bank", "Bank, end")

    def _chase(self) -> Iterator[Cue]:
        for quarry in [] if self.turn.acted or self._late else self.hostiles:
            if self.plotter.aim(Pointer(quarry.at, quarry, None, 0)).path:
                yield self._say("chase", quarry.base, target=quarry.name)

    def _rest(self) -> Cue:
        laden = any(each.load for each in self.table.standing)
        if (ending := self.offers.get(EndHunt)) and not ending.refusal and not laden:
            return self._say("end-hunt", ending.title)
        if self.turn.acted:
            return self._say("end-turn", "End Turn")
        return self._say("pass", "Pass")

    @property
    def _late(self) -> bool:
        return self.table.scenario.last_tick - self.table.clock.now < _A_CHASE

    def _is_clear(self, at: Point) -> bool:
        others = (each for each in self.table.standing if each.id != self.model.id)
        return all(dist(at, each.at) > each.radius + _ELBOW_ROOM for each in others)

    def _odds(self, plan: Plan) -> dict[str, str]:
        moves = plan.attacker.at != self.model.at
        return {
            "target": plan.target.name,
            "chance": percent(plan.hit_chance),
            "attack": "move and attack" if moves else "attack",
            "will_be": "will, after a Move, be" if moves else "is",
        }
