"""Works out the orders that a click on the table would give, as the pointer moves."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from game import geometry
from game.geometry import Circle, Climb, Mover, Path, Point, Polygon, Route, at_most, length
from game.geometry.regions import region_of
from game.host import hauling_orders, place_orders, standing_orders
from game.host.auto_answers import Disturbance, StandingOrder
from game.host.order_runner import why_no_step
from game.model.commands import Attack, EndTurn, Errand, Harvest, Move, Order, Scavenge
from game.model.model_state import Model
from game.model.table_state import Remains, Table, Token
from game.model.terms import Action, Condition, ModelId
from game.records.text_format import capitalised, percent
from game.records.units import length_number
from game.rules import OrderPlace, Refusal
from game.rules.preview.attack_positions import plan_from
from game.rules.preview.moves import after_moving, move_and_attack, standing_at
from game.rules.queries import attack_plan
from game.rules.queries.attack_plan import UNARMED, AttackPlan, plan_attack, weapon_ranges
from game.rules.queries.carcasses import Depot, contact_base, depots, room_for_carcasses
from game.rules.queries.climbing import climb_ticks, needs_climbing_action, next_move
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import (
    cannot_act,
    check_for,
    choices,
    order_at,
    place_at,
    procedure_for,
    ticks_for,
    turn_of,
)
from game.rules.queries.paths import dangerous_entries, mover, terror_refusal
from game.rules.queries.sides import hostile
from game.timeslice import may_pause
from game.ui.formatting import climb_text, distance_text, tick_text, ticks
from game.ui.table.camera_input import TablePointer

_OVERSHOOT = 1.0
"""A click this little past the limit means the limit, not a standing order."""

_STANDING_ORDER = "Standing order"


class PlannedOrder(NamedTuple):
    """The orders that a click or a button would give, with their preview or their refusal."""

    orders: tuple[Order, ...] = ()
    path: Path = ()
    later_path: Path = ()
    """The rest of a standing order's route."""
    standing: StandingOrder | None = None
    label: str = ""
    detail: str = ""
    target: Model | None = None
    plan: AttackPlan | None = None
    refusal: Refusal | None = None
    errand: Errand | None = None
    """To be done on the way, by the Move that is still being planned."""
    assigned: tuple[tuple[ModelId, StandingOrder], ...] = ()
    """Standing orders that are given with no first step, if there are no `orders`."""
    is_climbing_action: bool = False
    """E3: the move takes the Action, though the free Move may be unspent."""
    warning: str = ""
    """The harm that the move may do to the Model, which is shown whatever it goes there for."""


class PartialMove(NamedTuple):
    """A move as far as its last waypoint."""

    table: Table
    model: Model
    path: Path
    waypoints: tuple[Point, ...]


class OrderPlanner:
    """Plans one move of one Model. With no inches to spend it plans only Actions."""

    def __init__(self, table: Table, model: Model, inches: float, own_turn: bool = True) -> None:
        self.table, self.model, self.inches, self.own_turn = table, model, inches, own_turn
        self.mover = mover(table, model).leaping(inches)
        self._depots = depots(table, model) if model.load else []
        self.waypoints: list[Point] = []
        self.errands: tuple[Errand, ...] = ()
        self.so_far = Route((model.at,), 0)
        self.picked_target: Model | None = None
        """A picked target, which a move goes on to attack if it can."""
        self._attack_spot: Point | None = None
        self._target_cache: dict[ModelId, PlannedOrder] = {}
        self._latest: tuple[object, PlannedOrder] = None, PlannedOrder()

    @property
    def partial_move(self) -> PartialMove:
        return PartialMove(self.table, self.model, self.so_far.path, (*self.waypoints,))

    @cached_property
    def reach(self) -> list[Polygon]:
        left = self.inches - self.so_far.cost
        return self.mover.reach(self.so_far.path[-1], left) if left > 0.01 else []

    @cached_property
    def nearest_climb(self) -> tuple[Point, tuple[Climb, ...]] | None:
        """A point of the nearest part of the reach that takes a climb, and that climb (E3)."""
        if not self.table.terrain.has_heights:
            return None
        start, left = self.so_far.path[-1], self.inches - self.so_far.cost
        inner = (region_of(each).point_on_surface() for each in self.reach)
        points = ((each.x, each.y) for each in inner)
        for at in sorted(points, key=lambda at: dist(at, start)):
            if (route := self.mover.route(start, at, left)) and route.climbs:
                return at, route.climbs
        return None

    @property
    def may_move_and_attack(self) -> bool:
        acts = not cannot_act(self.table, self.model, Action.ATTACK)
        return acts and self._may_then_act and self.inches > 0

    def add_waypoint(self, pointer: TablePointer) -> None:
        planned = self.plan_click(pointer)
        if path := planned.later_path or planned.path:
            self._set_waypoints([*self.waypoints, path[-1]])

    def pop_waypoint(self) -> bool:
        """Removes the last waypoint, if there is one."""
        had = bool(self.waypoints)
        self._set_waypoints(self.waypoints[:-1])
        return had

    def suggest_attack_spot(self, target: Model, at: Point) -> bool:
        """Tries a spot that the quick search may have missed. Returns whether it serves."""
        known = self._target_cache.get(target.id)
        if not known or known.plan or at == self._attack_spot:
            return False
        self._attack_spot = at
        route = self.mover.route(self.so_far.path[-1], at)
        planned = self._then_attack(self._plan_route(route), target) if route else PlannedOrder()
        self._target_cache[target.id] = planned if planned.plan else known
        return planned.plan is not None

    def plan_click(self, pointer: TablePointer) -> PlannedOrder:
        if (other := pointer.model) and hostile(self.model, other):
            if other.id not in self._target_cache:
                self._target_cache[other.id] = self._at_target(other)
            return self._target_cache[other.id]
        return self._cached(self._at_place, pointer)

    def plan_walk(self, pointer: TablePointer) -> PlannedOrder:
        """Plans a move toward the pointer, whatever it is on."""
        return self._cached(self._toward, pointer)

    def _cached(
        self, plan: Callable[[TablePointer], PlannedOrder], pointer: TablePointer
    ) -> PlannedOrder:
        """Caches the latest plan, so that it can be computed ahead of need."""
        move = self.so_far, (*self.waypoints,), self.errands, self.picked_target
        key = plan.__name__, pointer, move
        if key != self._latest[0]:
            self._latest = key, plan(pointer)
        return self._latest[1]

    def _at_place(self, pointer: TablePointer) -> PlannedOrder:
        other, token = pointer.model, pointer.token
        if token and (not other or other.id == self.model.id):
            return self._at_token(token)
        on_itself = other and other.id == self.model.id and not self.waypoints
        if self.own_turn and (place := place_at(self.table, self.model, pointer.at)):
            return self._at_order_place(place)
        if depot := self._depot_at(pointer):
            return self._at_depot(depot)
        # With snapping off, a click on its own base moves it a little.
        if not self.inches or (on_itself and pointer.snap_distance):
            return PlannedOrder()
        return self._then_attack(self._toward(pointer), self.picked_target)

    def would_load(self, friend: Model) -> bool:
        """Whether a click on a Friend would take a load to it."""
        can_go = self.own_turn or self.inches
        return bool(can_go) and any(each.bearer == friend for each in self._depots)

    def plan_strike(self, target: Model) -> PlannedOrder | None:
        """Plans an Attack on the target this Turn, after the free Move if it needs one."""
        table, model = self.table, self.model
        if not self.own_turn or cannot_act(table, model, Action.ATTACK):
            return None
        attack, plan = Attack(model.id, target.id), plan_attack(table, model, target)
        if isinstance(plan, AttackPlan) and not self.waypoints:
            return PlannedOrder((attack,), target=target, plan=plan)
        left = self.inches - self.so_far.cost if self._may_then_act else 0
        if left <= 0:
            return None
        found = move_and_attack(*standing_at(table, model, self.so_far.path[-1]), target, left)
        if not found:
            return None
        planned = self._plan_route(Route(found.path, found.cost))
        return planned._replace(orders=(*planned.orders, attack), target=target, plan=found.plan)

    def _then_attack(self, planned: PlannedOrder, target: Model | None) -> PlannedOrder:
        if not (target and planned.path and self.may_move_and_attack) or planned.standing:
            return planned
        if planned.is_climbing_action:
            return planned
        plan = plan_from(self.table, self.model, target, planned.path[-1])
        orders = *planned.orders, Attack(self.model.id, target.id)
        return planned._replace(orders=orders, target=target, plan=plan) if plan else planned

    def _at_target(self, target: Model) -> PlannedOrder:
        if planned := self.plan_strike(target):
            return planned
        table, model = self.table, self.model
        why = cannot_act(table, model, Action.ATTACK) or plan_attack(table, model, target)
        refusal = why if isinstance(why, Refusal) else None
        chases = self.inches and not (refusal and refusal.cure)
        if chases and (terror := self._too_terrified_for(target)):
            return PlannedOrder(target=target, refusal=terror)
        planned = self._approach(target) if chases else PlannedOrder()
        if planned.path and not cannot_act(table, model, Action.ATTACK):
            there = plan_attack(*after_moving(table, model, planned.path[-1]), target)
            refusal = there if isinstance(there, Refusal) else refusal
        return planned._replace(target=target, refusal=refusal)

    def _too_terrified_for(self, target: Model) -> Refusal | None:
        """N9: the refusal, if only terror keeps the Model from getting the target in range."""
        start, longest = self.so_far.path[-1], self._longest_reach
        return terror_refusal(
            self.table, self.model, lambda moving: moving.approach(start, target.base, longest)
        )

    @property
    def _longest_reach(self) -> float:
        """The longest reach of the weapons in hand that still have Ammo, if they need any."""
        table, model = self.table, self.model
        readied = attack_plan.readied_means(model)
        held = [m for m in readied if m.slot is None or model.items[m.slot].ammo != 0]
        return max(attack_plan.reach(table, model, each.strike) for each in [*held, UNARMED])

    def _approach(self, target: Model) -> PlannedOrder:
        """Plans a move toward a spot from which to attack the target, or else into range."""
        table, model = standing_at(self.table, self.model, self.so_far.path[-1])
        note = f"toward {target.name}"
        if found := move_and_attack(table, model, target, inf):
            route = Route(found.path, found.cost)
            waiting = self._next_turn(route, target)
            return waiting or self._plan_route(route, note, target, overshoot=0)
        planned = self._up_to(target.base, self._longest_reach, note, target)
        return planned if planned.orders else self._up_to(target.base, 0, note, target)

    def _next_turn(self, route: Route, target: Model) -> PlannedOrder | None:
        """A Pass and a standing order, if the free Move is spent and the next would arrive.

        That is a Tick sooner than a second Move, and leaves the Action for the Attack.
        """
        table, model = self.table, self.model
        is_second_move = self.own_turn and not self._may_then_act and not self.waypoints
        if not is_second_move or at_most(route.cost, 0) or not at_most(route.cost, self.inches):
            return None
        passing = EndTurn(model.id)
        due = model.due + ticks_for(table, passing)
        if due > table.scenario.last_tick or dangerous_entries(table, model, route.path):
            return None
        return PlannedOrder(
            (passing,),
            later_path=route.path,
            standing=standing_orders.move_order(table, model, [route.path[-1]], target),
            detail=f"Pass, then a free Move: arrives {tick_text(table, due)}",
        )

    @property
    def _camps(self) -> list[Depot]:
        return [each for each in self._depots if not each.bearer]

    @property
    def _may_then_act(self) -> bool:
        return self.own_turn and not turn_of(self.table, self.model).moved

    def _spends_action(self, planned: PlannedOrder) -> bool:
        return bool(planned.path) and (planned.is_climbing_action or not self._may_then_act)

    def _set_waypoints(self, waypoints: list[Point]) -> None:
        if route := standing_orders.route_through(self.mover, self.model.at, waypoints):
            self.waypoints, self.so_far = waypoints, route
            self.errands = tuple(e for e in self.errands if at_most(e.inches, length(route.path)))
            self.__dict__.pop("reach", None)
            self.__dict__.pop("nearest_climb", None)
            self._target_cache.clear()

    def _depot_at(self, pointer: TablePointer) -> Depot | None:
        bearers = (each for each in self._depots if each.bearer and each.bearer == pointer.model)
        camps = (each for each in self._camps if dist(pointer.at, each.place.centre) < each.within)
        return next(bearers, None) or next(camps, None)

    def _at_depot(self, depot: Depot) -> PlannedOrder:
        words = f"to load {depot.bearer.name}" if depot.bearer else "to bank the load"
        planned = self._up_to(depot.place, depot.within, words)
        if not self.own_turn or planned.refusal or self.errands:
            return planned
        order = hauling_orders.delivery_order(self.table, self.model, depot)
        return self._with_purpose(planned, order, f"Goes {words}")

    def _at_token(self, token: Token) -> PlannedOrder:
        table, model = self.table, self.model
        planned = self._up_to(contact_base(table, model, token), 0, f"touching the {token.kind}")
        if not self.own_turn or planned.refusal:
            return planned
        if not (planned.standing or self._spends_action(planned)):
            planned = self._then_pick_up(planned, token)
        if token.kind is not Remains.CARCASS or not model.is_character:
            return planned
        order = hauling_orders.harvest_order(table, model, token)
        if not room_for_carcasses(table, model):
            return self._with_purpose(PlannedOrder(), order, "Unloads first, then Harvests it")
        return self._with_purpose(planned, order, "Harvests it, and takes it home")

    def _at_order_place(self, place: OrderPlace) -> PlannedOrder:
        """Plans going to a marker and acting on it: in this Turn, or else by a standing order."""
        table, model = self.table, self.model
        there = at_most(geometry.gap(model.base, place.circle), place.within) and not self.waypoints
        note = f"to {place.name}"
        planned = PlannedOrder() if there else self._up_to(place.circle, place.within, note)
        if planned.refusal or not (there or planned.path):
            return planned
        words = f"{procedure_for(table, place.order).title}: {place.name}"
        if check := check_for(table, place.order):
            words += f", {percent(pass_chance(check))}"
        order = place_orders.place_order(table, model, place)
        acted = turn_of(table, model).acted
        if planned.standing or acted or self._spends_action(planned):
            later = self._with_purpose(planned, order, words)
            return later._replace(label=words, detail=later.detail.removeprefix(words))
        end = planned.path[-1] if planned.path else model.at
        action = order_at(*standing_at(table, model, end), place)
        if isinstance(action, Refusal):
            return planned._replace(refusal=action, detail=action.reason)
        planned = planned._replace(orders=(*planned.orders, action), label=words)
        if action != place.order:
            first = procedure_for(table, action).title
            return planned._replace(standing=order, detail=f"{first} comes first")
        return planned

    def _then_pick_up(self, planned: PlannedOrder, token: Token) -> PlannedOrder:
        end = planned.path[-1] if planned.path else self.model.at
        there = standing_at(self.table, self.model, end)
        for kind in (Harvest, Scavenge):
            if (order := kind(self.model.id, token.id)) in choices(*there, kind):
                words = f"{planned.label}, then " * bool(planned.path) + kind.__name__
                return planned._replace(orders=(*planned.orders, order), label=words, detail="")
        return planned

    def _with_purpose(
        self, planned: PlannedOrder, order: StandingOrder, words: str
    ) -> PlannedOrder:
        """Has a standing order go on from a planned move. A second Move is for the last Turn."""
        has_moved = standing_orders.has_moved(self.table, self.model)
        spends_action = planned.path and has_moved and not self.waypoints
        if not planned.orders and (why := why_no_step(self.table, self.model, order)):
            return PlannedOrder(refusal=Refusal(why, f"{capitalised(why)}."))
        if spends_action or not planned.orders:
            route = planned.path + planned.later_path[1:]
            assigned = ((self.model.id, order),)
            label, detail = ("", words) if route else (words, "")
            later = PlannedOrder(later_path=route, assigned=assigned, label=label, detail=detail)
            return later._replace(warning=planned.warning)
        if moving := planned.standing:
            order = replace(order, waypoints=moving.waypoints, accepted=moving.accepted)
        detail = planned.detail.replace(_STANDING_ORDER, words) if planned.later_path else words
        return planned._replace(standing=order, detail=detail)

    def _up_to(
        self, goal: Circle, within: float, note: str, quarry: Model | None = None
    ) -> PlannedOrder:
        if not self.inches:
            return PlannedOrder()

        def find_route(moving: Mover) -> Route | None:
            return moving.approach(self.so_far.path[-1], goal, within)

        if (route := find_route(self.mover)) is None:
            return PlannedOrder(refusal=terror_refusal(self.table, self.model, find_route))
        planned = self._plan_route(route, note, quarry, overshoot=0)
        order, radius = planned.standing, goal.radius + within
        return planned._replace(standing=order and replace(order, near=goal.centre, within=radius))

    def _toward(self, pointer: TablePointer) -> PlannedOrder:
        near = list(self._snap_points(pointer.at, pointer.snap_distance))
        near.sort(key=lambda each: dist(each[0], pointer.at))
        goal, note = next((each for each in near if self.mover.fits(each[0])), (pointer.at, ""))
        may_pause()
        start = self.so_far.path[-1]
        route = standing_orders.route_through(self.mover, start, [goal])
        terror = terror_refusal(self.table, self.model, lambda moving: moving.route(start, goal))
        if route is None:
            no_route = Refusal("no route", f"{self.model.name} has no way to get there.")
            if not self.model.can_climb and self.table.ground.elevation(Circle(goal, 0)):
                no_route = Refusal("cannot climb", f"{self.model.name} cannot climb.")
            return PlannedOrder(refusal=terror or no_route)
        planned = self._plan_route(route, "Terrified: it may go no nearer" if terror else note)
        return planned if planned.orders else planned._replace(refusal=terror)

    def _snap_points(self, at: Point, slack: float) -> Iterator[tuple[Point, str]]:
        for base, apart, note in self._snap_rings:
            radius = base.radius + apart + self.model.radius
            if abs(dist(base.centre, at) - radius) < slack:
                yield geometry.ahead(base.centre, geometry.bearing(base.centre, at), radius), note

    @cached_property
    def _snap_rings(self) -> list[tuple[Circle, float, str]]:
        """The rings that the pointer snaps to: base contact, weapon limits and the camp's reach."""
        table, model = self.table, self.model
        rings = [(token.base, 0.0, f"touching the {token.kind}") for token in table.tokens]
        rings += [(camp.place, camp.within, "within reach of camp") for camp in self._camps]
        for other in table.standing:
            if other.id != model.id:
                rings.append((other.base, 0, f"touching {other.name}"))
            for weapon in weapon_ranges(table, model) if hostile(model, other) else ():
                limits = filter(None, (weapon.most, weapon.least))
                rings += [(other.base, each, f"{each:g}” from {other.name}") for each in limits]
        return rings

    def _plan_route(
        self, leg: Route, note: str = "", quarry: Model | None = None, overshoot: float = _OVERSHOOT
    ) -> PlannedOrder:
        may_pause()
        table, model = self.table, self.model
        whole, cost = self.so_far.path + leg.path[1:], self.so_far.cost + leg.cost
        # A click just past the limit but over an edge does not mean the edge.
        overshoot = 0 if leg.climbs or self.mover.leaps(leg.path) else overshoot
        may_climb = self.own_turn and not (self.errands or turn_of(table, model).acted)
        is_one_climb = may_climb and climb_ticks(self.mover, whole, self.inches)
        is_standing = self.own_turn and not (is_one_climb or at_most(cost, self.inches + overshoot))
        waypoints = [*self.waypoints, whole[-1]]
        if is_standing and not self.errands:  # An errand's place is a distance along this route.
            detour = standing_orders.detour_round_friends
            whole = detour(table, model, self.mover, Route(whole, cost), waypoints).path
        path = whole if at_most(cost, self.inches) else self._first_part(whole)
        if at_most(length(path), 0):
            return PlannedOrder()
        accepted: tuple[Disturbance, ...] = ()
        if is_standing:
            path, accepted = standing_orders.first_move(table, model, self.mover, path, quarry)
        errands = tuple(each for each in self.errands if at_most(each.inches, length(path)))
        planned = self._labelled(Move(model.id, path, errands), note)
        if is_standing:
            may_pause()
            order = standing_orders.move_order(table, model, waypoints, quarry)
            order = replace(order, accepted=accepted)
            herd = standing_orders.herd_ahead(table, model, whole, accepted)
            stops = herd and f"stops before Herd {herd.herd} {'bolts' if herd.bolts else 'notices'}"
            later = geometry.split(whole, length(path))[1]
            planned = planned._replace(
                later_path=(path[-1], *later[1:]),
                standing=standing_orders.without_passed_waypoints(order, path),
                detail=f"{_STANDING_ORDER}: {stops or self._outlook(whole, later)}",
            )
        if planned.is_climbing_action or not (is_standing or path == whole):
            planned = planned._replace(detail="")
        warnings = []
        if dangers := dangerous_entries(table, model, whole if planned.standing else path):
            warnings.append(f"Dangerous ({dangers[0][1].name}): it may fall")
            planned = planned._replace(detail="")
        if Condition.BLEEDING in model.conditions:
            warnings.append("Bleeding: each Move costs a Wound")
        return planned._replace(warning=". ".join(warnings))

    def _first_part(self, route: Path) -> Path:
        """The part of too long a route that is taken now. In a Turn, that may be a climb (E3)."""
        if self.own_turn and not self.errands:
            return next_move(self.table, self.model, self.mover, route, self.inches)
        return self.mover.within_budget(route, self.inches)

    def _labelled(self, move: Move, note: str) -> PlannedOrder:
        """Plans a Move, with its cost and any climb in words."""
        path, climb = move.path, climb_text(self.mover.climbs(move.path))
        planned = PlannedOrder((move,), path, detail=note)
        if action_ticks := climb_ticks(self.mover, path, self.inches):
            words = f"{climb.capitalize()} as the Action: {ticks(action_ticks)}"
            return planned._replace(label=words, is_climbing_action=True)
        cost = f"{distance_text(self.mover.path_cost(path))} of {length_number(self.inches, 2)}"
        action = "as the Action" * (self.own_turn and not self._may_then_act)
        return planned._replace(label=", ".join(filter(None, (cost, climb, action))))

    def _outlook(self, route: Path, later: Path) -> str:
        """What a standing order still has to climb after its first Move, and when it arrives."""
        climb = climb_text(self.mover.climbs(later))
        if needs_climbing_action(self.mover, later, self.inches):
            return f"{climb} as an Action"
        arrival = standing_orders.arrival_tick(self.table, self.model, self.mover, route)
        return ", ".join(filter(None, (climb, f"arrives {tick_text(self.table, arrival)}")))
