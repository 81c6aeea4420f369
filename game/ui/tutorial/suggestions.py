"""Suggests a newcomer's next order. Each click is tried on an `OrderPlanner` first."""

from collections.abc import Iterator
from itertools import product
from math import dist

from game.geometry import Circle, Point, length
from game.model.commands import EndHunt, Hide, Reload, Switch
from game.model.events import Banked, HerdBolted
from game.model.model_state import Model
from game.model.table_state import Token
from game.model.terms import Condition, ModelId
from game.records.text_format import count, percent
from game.rules.preview.herd_reactions import reactions_to_move
from game.rules.queries.attack_plan import AttackPlan, reach, readied_means
from game.rules.queries.carcasses import drop
from game.rules.queries.line_of_sight import sees
from game.rules.queries.offers import turn_of
from game.rules.queries.sides import distance, hostiles
from game.ui import formatting
from game.ui.play.orders.click_to_order import OrderPlanner
from game.ui.play.orders.order_buttons import OrderButtons
from game.ui.table.camera_input import TablePointer
from game.ui.tutorial.ambush import AmbushPlan, plan_ambush
from game.ui.tutorial.lesson_messages import LessonMessage, TutorialProgress, lesson_message

_RING_RADIUS = 0.45
"""The radius of the ring on the ground. All of it is within the Move."""
_MIN_CHASE_TICKS = 3
"""The fewest Ticks left in which a chase is worth starting."""
_CLICK_MARGIN = 0.25
"""A click this near a base may be taken for a click on its Model."""


class OrderSuggester:
    """Chooses the suggestion for one Model's Turn."""

    def __init__(self, buttons: OrderButtons, progress: TutorialProgress) -> None:
        table, model = self.table, self.model = buttons.table, buttons.model
        self.offers, self.progress = buttons.offers, progress
        self.planner = OrderPlanner(table, model, buttons.planner.inches)
        self.turn, self.learnt = turn_of(table, model), progress.learnt
        self.hostiles = sorted(
            hostiles(table, model), key=lambda each: distance(table, model, each)
        )

    def best(self) -> LessonMessage:
        """Returns the first suggestion that applies."""
        steps = (
            self._bank,
            self._fight,
            self._ambush,
            self._first_move,
            self._catch,
            self._harvest,
            self._carry,
            self._hunt,
            self._reload,
            self._switch,
            self._chase,
        )
        return next((message for step in steps for message in step()), None) or self._fallback()

    def _message(self, lesson: str, at: Circle | str, /, **facts: object) -> LessonMessage:
        return lesson_message(lesson, at, name=self.model.name, **facts)

    def _ambush(self) -> Iterator[LessonMessage]:
        """Suggests this hunter's next step in the ambush, until a blow is struck or a Foe comes."""
        table, model = self.table, self.model
        ambush = plan_ambush(table)
        if not ambush or self.progress.attacks or any(each.is_foe for each in self.hostiles):
            return
        if table.carcasses or model.id not in ambush.ideal_places:
            return
        drives = model.id == ambush.driver.id
        if self.turn.acted:
            yield self._message("end-turn", "End Turn")
        elif Condition.HIDDEN in model.conditions and drives:
            yield from self._drive(ambush)
        elif Condition.HIDDEN in model.conditions:
            yield self._message("lie-in-wait", "Lie in wait")
        elif ambush.is_in_place(table, model):
            offer, lesson = self.offers[Hide], "hide-again" if "Hiding" in self.learnt else "hide"
            yield self._message(lesson, offer.title, ticks=formatting.ticks(offer.ticks))
        elif place := ambush.hiding_place(table, model):
            lesson = "get-downwind" if drives else "take-post"
            if self.planner.plan_click(TablePointer(place, None, None, 0)).path:
                yield self._message(lesson, Circle(place, _RING_RADIUS), driver=ambush.driver.name)

    def _drive(self, ambush: AmbushPlan) -> Iterator[LessonMessage]:
        catcher = ambush.catcher
        if not (catcher and ambush.hiding_place(self.table, catcher)):
            return
        if Condition.HIDDEN not in catcher.conditions:
            yield self._message("hold", "Pass", other=catcher.name)
        for plan in self._attacks(ambush.animals):
            yield self._message(
                "drive", plan.target.base, other=catcher.name, target=plan.target.name
            )

    def _catch(self) -> Iterator[LessonMessage]:
        """Suggests striking from hiding at a herd that has bolted within reach."""
        if Condition.HIDDEN in self.model.conditions and self.progress.events_of(HerdBolted):
            for plan in self._attacks(self.hostiles):
                yield self._message("catch", plan.target.base, **self._odds(plan))

    def _first_move(self) -> Iterator[LessonMessage]:
        """Suggests walking straight up to a herd, which only one that is not wary allows."""
        if self.table.wind or "Moving" in self.learnt or self.turn.moved or not self.planner.inches:
            return
        moving = self.planner.mover
        for quarry in sorted(self.hostiles, key=lambda h: not sees(self.table, self.model, h)):
            if route := moving.approach(self.model.at, quarry.base, 2 * _RING_RADIUS):
                path = moving.within_budget(route.path, self.planner.inches - _RING_RADIUS)
                if length(path) > 1 and self._is_clear(path[-1]):
                    yield self._message("move", Circle(path[-1], _RING_RADIUS))

    def _fight(self) -> Iterator[LessonMessage]:
        for plan in self._attacks([each for each in self.hostiles if each.is_foe]):
            wounds = count(plan.target.wounds_left, "Wound")
            lesson = "fight-again" if plan.target.lost else "fight"
            yield self._message(lesson, plan.target.base, wounds=wounds, **self._odds(plan))

    def _hunt(self) -> Iterator[LessonMessage]:
        for plan in self._attacks(self.hostiles):
            strike = plan.means.strike
            longest = f"{reach(self.table, self.model, strike):g}”"
            first = "shoot" if strike.shooting else "strike"
            yield self._message(
                "attack-again" if "Range" in self.learnt else first,
                plan.target.base,
                weapon=strike.name,
                reach=f"from {strike.min_rng:g}” to {longest}" if strike.min_rng else longest,
                distance=formatting.distance_text(distance(self.table, plan.attacker, plan.target)),
                **self._odds(plan),
            )

    def _attacks(self, targets: list[Model]) -> list[AttackPlan]:
        """Returns Attacks, likeliest kill first. Bare hands count only with no weapon to use."""
        plans = [each.plan for each in map(self.planner.plan_strike, targets) if each and each.plan]
        if not self.offers[Reload].refusal or any(item.usable for item in self.model.items):
            plans = [plan for plan in plans if plan.means in readied_means(self.model)]
        return sorted(plans, key=lambda plan: (-plan.kill_chance, -plan.hit_chance))

    def _reload(self) -> Iterator[LessonMessage]:
        offer = self.offers[Reload]
        if not offer.refusal and self.hostiles:
            item = next(item for item in self.model.items if item.readied and not item.loaded)
            ticks, ammo = formatting.ticks(offer.ticks), count(item.ammo or 0, "shot")
            weapon = item.weapon.name
            yield self._message("reload", offer.title, weapon=weapon, ticks=ticks, ammo=ammo)

    def _switch(self) -> Iterator[LessonMessage]:
        offer, items = self.offers[Switch], self.model.items
        spent = all(item.ammo == 0 for item in items if item.readied)
        spare = next((item.weapon.name for item in items if item.usable), "")
        if spent and spare and self.hostiles and not (offer.refusal or self._late):
            ticks = formatting.ticks(offer.ticks)
            message = self._message("switch", offer.title, ticks=ticks, weapon=spare)
            yield message._replace(choice=spare)

    def _harvest(self) -> Iterator[LessonMessage]:
        """Suggests fetching a carcass. Until Harvesting is learnt, any will do."""
        if self.model.load:
            return
        assigned = self._assigned_carcass()
        for token in sorted(self._carcasses(), key=lambda each: each != assigned):
            if "Harvest" not in self.learnt:
                yield self._message("harvest", token.base)
            elif token == assigned:
                yield self._message("fetch", token.base)

    def _assigned_carcass(self) -> Token | None:
        """Returns this Model's carcass, when each hunter is given one, the shortest walk first."""
        hunters = [each for each in self.table.standing if each.is_character and not each.load]
        walks = product(hunters, self.table.carcasses)
        shares: dict[ModelId, Token] = {}
        for hunter, token in sorted(walks, key=lambda walk: dist(walk[0].at, walk[1].at)):
            if token not in shares.values():
                shares.setdefault(hunter.id, token)
        return shares.get(self.model.id)

    def _carcasses(self) -> Iterator[Token]:
        """Yields the carcasses on which a click would do something, the nearest first."""
        for token in sorted(self.table.carcasses, key=lambda each: dist(each.at, self.model.at)):
            planned = self.planner.plan_click(TablePointer(token.at, None, token, 0))
            if (planned.orders or planned.assigned) and self._is_clear(token.at):
                yield token

    def _carry(self) -> Iterator[LessonMessage]:
        camp, ru = self.table.crews[self.model.side].camp, self.table.scenario.prices
        if not (self.model.load and camp):
            return
        planned = self.planner.plan_click(TablePointer(camp, None, None, 0))
        if path := planned.path or planned.later_path:
            lesson = "carry-again" if "Camp" in self.learnt else "carry"
            at = Circle(camp, 0.7) if self._is_clear(camp) else Circle(path[-1], _RING_RADIUS)
            load = count(self.model.load, "carcass")
            yield self._message(lesson, at, load=load, carried=ru.carried, secured=ru.secured)

    def _bank(self) -> Iterator[LessonMessage]:
        if self.model.load and isinstance(drop(self.table, self.model, 1), Banked):
            yield self._message("bank", "Bank, end")

    def _chase(self) -> Iterator[LessonMessage]:
        for quarry in [] if self.turn.acted or self._late else self.hostiles:
            path = self.planner.plan_click(TablePointer(quarry.at, quarry, None, 0)).path
            if path and not reactions_to_move(self.table, self.model, path[-1]).alerts:
                yield self._message("chase", quarry.base, target=quarry.name)

    def _fallback(self) -> LessonMessage:
        laden = any(each.load for each in self.table.standing)
        if (ending := self.offers.get(EndHunt)) and not ending.refusal and not laden:
            return self._message("end-hunt", ending.title)._replace(choice="Yes, end the Hunt")
        if self.turn.acted:
            return self._message("end-turn", "End Turn")
        return self._message(
            "wait", "Lie in wait" if Condition.HIDDEN in self.model.conditions else "Wait"
        )

    @property
    def _late(self) -> bool:
        return self.table.scenario.last_tick - self.table.clock.now < _MIN_CHASE_TICKS

    def _is_clear(self, at: Point) -> bool:
        others = (each for each in self.table.standing if each.id != self.model.id)
        return all(dist(at, each.at) > each.radius + _CLICK_MARGIN for each in others)

    def _odds(self, plan: AttackPlan) -> dict[str, str]:
        moves = plan.attacker.at != self.model.at
        return {
            "target": plan.target.name,
            "chance": percent(plan.hit_chance),
            "attack": "move and attack" if moves else "attack",
            "will_be": "will, after a Move, be" if moves else "is",
        }
