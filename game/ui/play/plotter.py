"""What a click on the table would do, worked out as the pointer moves."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import (
    Circle,
    Kind,
    Mover,
    Path,
    Point,
    Polygon,
    Route,
    ahead,
    at_most,
    bearing,
    length,
    split,
)
from game.geometry.pauses import may_pause
from game.host import standing_orders
from game.host.habits import StandingOrder
from game.model.commands import Attack, EndTurn, Errand, Harvest, Move, Order, Scavenge
from game.model.models import Model
from game.model.table import Table, Token
from game.model.terms import Action, ModelId, Role
from game.rules.actions.offers import choices, ticks_for
from game.rules.actions.procedure import Refusal, cannot_act, turn_of
from game.rules.combat.plan import UNARMED, Plan, arsenal, plan_attack
from game.rules.combat.ranges import reach
from game.rules.combat.vantage import plan_from
from game.rules.movement.paths import mover, terror_refusal
from game.rules.previews import after_moving, sortie, standing_at
from game.rules.scenarios.carcasses import CAMP_REACH, contact_base
from game.rules.sides import distance, hostile
from game.ui import phrases
from game.ui.viewer import Pointer

_OVERSHOOT = 1.0
"""A click this little past the limit means the limit, not a standing order."""


class Aim(NamedTuple):
    orders: tuple[Order, ...] = ()
    path: Path = ()
    beyond: Path = ()
    """The rest of a standing order's route."""
    standing: StandingOrder | None = None
    words: str = ""
    detail: str = ""
    target: Model | None = None
    plan: Plan | None = None
    refusal: Refusal | None = None
    errand: Errand | None = None
    """To be done on the way, by the Move that is still being plotted."""


class Begun(NamedTuple):
    """A move as far as its last waypoint."""

    table: Table
    model: Model
    path: Path
    waypoints: tuple[Point, ...]


class Plotter:
    """Plots one move of one Model. With no inches to spend it plots only Actions."""

    def __init__(self, table: Table, model: Model, inches: float, own_turn: bool = True) -> None:
        self.table, self.model, self.inches, self.own_turn = table, model, inches, own_turn
        self.mover = mover(table, model)
        self.waypoints: list[Point] = []
        self.errands: tuple[Errand, ...] = ()
        self.so_far = Route((model.at,), 0)
        self.quarry: Model | None = None
        """A picked target, which a move goes on to attack if it can."""
        self._opening: Point | None = None
        self._at_targets: dict[ModelId, Aim] = {}
        self._latest: tuple[object, Aim] = None, Aim()

    @property
    def begun(self) -> Begun:
        return Begun(self.table, self.model, self.so_far.path, (*self.waypoints,))

    @cached_property
    def reach(self) -> list[Polygon]:
        left = self.inches - self.so_far.cost
        return self.mover.reach(self.so_far.path[-1], left) if left > 0.01 else []

    @property
    def may_move_and_attack(self) -> bool:
        acts = not cannot_act(self.table, self.model, Action.ATTACK)
        return acts and self._may_then_act and self.inches > 0

    def add_waypoint(self, pointer: Pointer) -> None:
        aim = self.aim(pointer)
        if path := aim.beyond or aim.path:
            self._go_by([*self.waypoints, path[-1]])

    def take_back(self) -> bool:
        """Removes the last waypoint, if there is one."""
        had = bool(self.waypoints)
        self._go_by(self.waypoints[:-1])
        return had

    def note_opening(self, target: Model, at: Point) -> bool:
        """Returns whether that is news: the quick search for a spot tries only a few."""
        known = self._at_targets.get(target.id)
        if not known or known.plan or at == self._opening:
            return False
        self._opening = at
        route = self.mover.route(self.so_far.path[-1], at)
        aim = self._then_attack(self._along(route), target) if route else Aim()
        self._at_targets[target.id] = aim if aim.plan else known
        return aim.plan is not None

    def aim(self, pointer: Pointer) -> Aim:
        if (other := pointer.model) and hostile(self.model, other):
            if other.id not in self._at_targets:
                self._at_targets[other.id] = self._at_target(other)
            return self._at_targets[other.id]
        return self._recalled(self._at_place, pointer)

    def walk(self, pointer: Pointer) -> Aim:
        """Toward the pointer, whatever it is on."""
        return self._recalled(self._toward, pointer)

    def _recalled(self, plot: Callable[[Pointer], Aim], pointer: Pointer) -> Aim:
        """The same question twice running costs nothing, so it can be asked ahead of need."""
        asked = plot.__name__, pointer, self.so_far, (*self.waypoints,), self.errands, self.quarry
        if asked != self._latest[0]:
            self._latest = asked, plot(pointer)
        return self._latest[1]

    def _at_place(self, pointer: Pointer) -> Aim:
        other, token = pointer.model, pointer.token
        if token and (not other or other.id == self.model.id):
            return self._at_token(token)
        at_home = other and other.id == self.model.id and not self.waypoints
        if not self.inches or (at_home and pointer.slack):  # Unsnapped, it may shuffle a little.
            return Aim()
        if other and self.would_load(other):
            return self._up_to(other.base, 0, f"to load {other.name}", other)
        if self.model.load and (camp := self._camp) and dist(pointer.at, camp.centre) < CAMP_REACH:
            return self._up_to(camp, CAMP_REACH, "within reach of camp")
        return self._then_attack(self._toward(pointer), self.quarry)

    def would_load(self, friend: Model) -> bool:
        """H16: whether there is a load to bring to it, and some way still to go."""
        model = self.model
        packs = friend.role is Role.PACK_ANIMAL and friend.id != model.id
        apart = not at_most(distance(model, friend), 0)
        return packs and friend.side == model.side and apart and bool(model.load and self.inches)

    def strike(self, target: Model) -> Aim | None:
        """An Attack on the target this Turn, after the free Move if it needs one."""
        table, model = self.table, self.model
        if not self.own_turn or cannot_act(table, model, Action.ATTACK):
            return None
        attack, plan = Attack(model.id, target.id), plan_attack(table, model, target)
        if isinstance(plan, Plan) and not self.waypoints:
            return Aim((attack,), target=target, plan=plan)
        left = self.inches - self.so_far.cost if self._may_then_act else 0
        found = left > 0 and sortie(*standing_at(table, model, self.so_far.path[-1]), target, left)
        if not found:
            return None
        aim = self._along(Route(found.path, found.cost))
        return aim._replace(orders=(*aim.orders, attack), target=target, plan=found.plan)

    def _then_attack(self, aim: Aim, target: Model | None) -> Aim:
        if not (target and aim.path and self.may_move_and_attack) or aim.standing:
            return aim
        plan = plan_from(self.table, self.model, target, aim.path[-1])
        orders = *aim.orders, Attack(self.model.id, target.id)
        return aim._replace(orders=orders, target=target, plan=plan) if plan else aim

    def _at_target(self, target: Model) -> Aim:
        if aim := self.strike(target):
            return aim
        table, model = self.table, self.model
        why = cannot_act(table, model, Action.ATTACK) or plan_attack(table, model, target)
        refusal = why if isinstance(why, Refusal) else None
        chases = self.inches and not (refusal and refusal.cure)
        if chases and (terror := self._too_terrified_for(target)):
            return Aim(target=target, refusal=terror)
        aim = self._after(target) if chases else Aim()
        if aim.path and not cannot_act(table, model, Action.ATTACK):
            there = plan_attack(*after_moving(table, model, aim.path[-1]), target)
            refusal = there if isinstance(there, Refusal) else refusal
        return aim._replace(target=target, refusal=refusal)

    def _too_terrified_for(self, target: Model) -> Refusal | None:
        """N9: the refusal, if only terror keeps the Model from getting the target in range."""
        start, longest = self.so_far.path[-1], self._longest_reach
        return terror_refusal(
            self.table, self.model, lambda moving: moving.approach(start, target.base, longest)
        )

    @property
    def _longest_reach(self) -> float:
        """That of the weapons in hand that still have Ammo, if they need any."""
        table, model = self.table, self.model
        held = [m for m in arsenal(model) if m.slot is None or model.items[m.slot].ammo != 0]
        return max(reach(table, model, each.strike) for each in [*held, UNARMED])

    def _after(self, target: Model) -> Aim:
        """Toward a spot from which the target can be attacked, or failing that, into range."""
        table, model = standing_at(self.table, self.model, self.so_far.path[-1])
        note = f"toward {target.name}"
        if found := sortie(table, model, target, inf):
            route = Route(found.path, found.cost)
            return self._next_turn(route, target) or self._along(route, note, target, overshoot=0)
        aim = self._up_to(target.base, self._longest_reach, note, target)
        return aim if aim.orders else self._up_to(target.base, 0, note, target)

    def _next_turn(self, route: Route, target: Model) -> Aim | None:
        """A Pass and a standing order, if the free Move is spent and the next would arrive.

        That is a Tick sooner than a second Move, and leaves the Action for the Attack.
        """
        table, model = self.table, self.model
        is_second_move = self.own_turn and not self._may_then_act and not self.waypoints
        if not is_second_move or at_most(route.cost, 0) or not at_most(route.cost, self.inches):
            return None
        passing = EndTurn(model.id)
        due = model.due + ticks_for(table, passing)
        if due > table.scenario.last_tick or table.ground.entries(route.path, Kind.DANGEROUS):
            return None
        return Aim(
            (passing,),
            beyond=route.path,
            standing=standing_orders.give(table, model, [route.path[-1]], target),
            detail=f"Pass, then a free Move: arrives {phrases.moment(table, due)}",
        )

    @property
    def _camp(self) -> Circle | None:
        camp = self.table.crews[self.model.side].camp
        return Circle(camp, 0) if camp else None

    @property
    def _may_then_act(self) -> bool:
        return self.own_turn and not turn_of(self.table, self.model).moved

    def _go_by(self, waypoints: list[Point]) -> None:
        if route := standing_orders.route_through(self.mover, self.model.at, waypoints):
            self.waypoints, self.so_far = waypoints, route
            self.errands = tuple(e for e in self.errands if at_most(e.inches, length(route.path)))
            self.__dict__.pop("reach", None)
            self._at_targets.clear()

    def _at_token(self, token: Token) -> Aim:
        goal = contact_base(self.table, self.model, token)
        aim = self._up_to(goal, 0, f"touching the {token.kind}")
        if aim.standing or (aim.path and not self._may_then_act) or not self.own_turn:
            return aim
        there = standing_at(self.table, self.model, aim.path[-1] if aim.path else self.model.at)
        for kind in (Harvest, Scavenge):
            if (order := kind(self.model.id, token.id)) in choices(*there, kind):
                deed = kind.__name__
                words = f"{aim.words}, then {deed}" if aim.path else deed
                return aim._replace(orders=(*aim.orders, order), words=words, detail="")
        return aim

    def _up_to(self, goal: Circle, within: float, note: str, quarry: Model | None = None) -> Aim:
        if not self.inches:
            return Aim()

        def find_route(moving: Mover) -> Route | None:
            return moving.approach(self.so_far.path[-1], goal, within)

        if (route := find_route(self.mover)) is None:
            return Aim(refusal=terror_refusal(self.table, self.model, find_route))
        aim = self._along(route, note, quarry, overshoot=0)
        order = aim.standing and replace(
            aim.standing, near=goal.centre, within=goal.radius + within
        )
        return aim._replace(standing=order)

    def _toward(self, pointer: Pointer) -> Aim:
        near = list(self._snaps(pointer.at, pointer.slack))
        near.sort(key=lambda each: dist(each[0], pointer.at))
        goal, note = next((each for each in near if self.mover.fits(each[0])), (pointer.at, ""))
        may_pause()
        start = self.so_far.path[-1]
        route = standing_orders.route_through(self.mover, start, [goal])
        terror = terror_refusal(self.table, self.model, lambda moving: moving.route(start, goal))
        if route is None:
            no_route = Refusal("no route", f"{self.model.name} has no way to get there.")
            return Aim(refusal=terror or no_route)
        aim = self._along(route, "Terrified: it may go no nearer" if terror else note)
        return aim if aim.orders else aim._replace(refusal=terror)

    def _snaps(self, at: Point, slack: float) -> Iterator[tuple[Point, str]]:
        for base, apart, note in self._rings:
            radius = base.radius + apart + self.model.radius
            if abs(dist(base.centre, at) - radius) < slack:
                yield ahead(base.centre, bearing(base.centre, at), radius), note

    @cached_property
    def _rings(self) -> list[tuple[Circle, float, str]]:
        """Base contact, the limits of the Readied weapons, and the camp's reach."""
        table, model = self.table, self.model
        rings = [(token.base, 0.0, f"touching the {token.kind}") for token in table.tokens]
        if model.load and self._camp:
            rings.append((self._camp, CAMP_REACH, "within reach of camp"))
        for other in table.standing:
            if other.id != model.id:
                rings.append((other.base, 0, f"touching {other.name}"))
            for means in arsenal(model) if hostile(model, other) else ():
                limits = filter(None, (reach(table, model, means.strike), means.strike.min_rng))
                rings += [(other.base, each, f"{each:g}” from {other.name}") for each in limits]
        return rings

    def _along(
        self, leg: Route, note: str = "", quarry: Model | None = None, overshoot: float = _OVERSHOOT
    ) -> Aim:
        may_pause()
        table, model = self.table, self.model
        whole, cost = self.so_far.path + leg.path[1:], self.so_far.cost + leg.cost
        is_standing = self.own_turn and not at_most(cost, self.inches + overshoot)
        waypoints = [*self.waypoints, whole[-1]]
        if is_standing and not self.errands:  # An errand's place is a distance along this route.
            direct = Route(whole, cost)
            whole = standing_orders.round_friends(table, model, self.mover, direct, waypoints).path
        path = whole if at_most(cost, self.inches) else self.mover.afford(whole, self.inches)
        if at_most(length(path), 0):
            return Aim()
        errands = tuple(each for each in self.errands if at_most(each.inches, length(path)))
        words = f"{phrases.measured(self.mover.price(path))} of {round(self.inches, 2):g}"
        if self.own_turn and not self._may_then_act:
            words += ", as the Action"
        aim = Aim((Move(model.id, path, errands),), path, words=words, detail=note)
        if is_standing:
            may_pause()
            order = standing_orders.give(table, model, waypoints, quarry)
            when = phrases.moment(table, standing_orders.arrival(table, model, self.mover, whole))
            aim = aim._replace(
                beyond=split(whole, length(path))[1],
                standing=standing_orders.after(order, path),
                detail=f"Standing order: arrives {when}",
            )
        elif path is not whole:
            aim = aim._replace(detail="")
        if dangers := table.ground.entries(whole if aim.standing else path, Kind.DANGEROUS):
            aim = aim._replace(detail=f"{dangers[0][1].name} is Dangerous: it may fall")
        return aim
