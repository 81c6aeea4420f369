"""What the table shows while a move or an Attack is being planned."""

from collections.abc import Iterable
from functools import partial
from math import dist

from game.geometry import Circle, Point, at_most
from game.geometry.pauses import may_pause
from game.host.habits import Habits
from game.model.models import Model
from game.model.table import Table
from game.records.effect_wording import describe
from game.render import theme
from game.render.charts import percent
from game.rules.actions.procedure import Refusal
from game.rules.combat.plan import Plan, arsenal, plan_attack
from game.rules.combat.ranges import reach
from game.rules.previews import after_moving, standing_at
from game.rules.sides import distance, hostiles, within
from game.rules.sight import view
from game.ui import facts, phrases
from game.ui.pen import Pen
from game.ui.play.plotter import Aim, Begun, Plotter

_MOST_LABELS = 5
_NEARLY = 3.0
"""A target this far out of range is still labelled."""

Verdict = tuple[Model, float, Plan | Refusal]
"""A target, its distance, and the Attack on it or why there is none."""


def verdicts(table: Table, model: Model, aim: Aim, quarry: Model | None = None) -> list[Verdict]:
    """The targets worth a label, judged from where the ghost base stands.

    A picked `quarry` has the table to itself, and one refusal serves for a whole herd.
    """
    may_pause()
    if aim.path:
        table, model = after_moving(table, model, aim.path[-1])
    longest = max((reach(table, model, means.strike) for means in arsenal(model)), default=0)
    near = [quarry] if quarry else within(longest + _NEARLY, model, hostiles(table, model))
    others = sorted((each for each in near if each != aim.target), key=partial(distance, model))
    judged: list[Verdict] = []
    for target in filter(None, (aim.target, *others)):
        may_pause()
        apart = distance(model, target)
        if at_most(apart, longest) or _has_room(judged, target, aim):
            plan = (target is aim.target and aim.plan) or plan_attack(table, model, target)
            judged.append((target, apart, plan))
    may_pause()
    judged.sort(key=lambda each: (each[0] is not aim.target, isinstance(each[2], Refusal)))
    told: list[Verdict] = []
    for verdict in judged:
        if isinstance(verdict[2], Plan) or _has_room(told, verdict[0], aim):
            told.append(verdict)
    return told


def _has_room(told: list[Verdict], target: Model, aim: Aim) -> bool:
    """Whether a refusal of this target would be worth a label."""
    if aim.target:
        return target is aim.target
    repeats = target.herd and any(target.herd == other.herd for other, _, _ in told)
    return len(told) < _MOST_LABELS and not repeats


def draw_reach(pen: Pen, plotter: Plotter) -> None:
    pen.shade(plotter.reach, phrases.side_colour(plotter.table, plotter.model.side))


def draw_course(pen: Pen, begun: Begun, aim: Aim, lined: bool = True) -> None:
    """Unless it is `lined`, the path itself is left for the caller to draw."""
    table, model = begun.table, begun.model
    colour = phrases.side_colour(table, model.side)
    pen.path(aim.beyond or (), colour, 2, dashed=True)
    if lined:
        pen.path(aim.path or begun.path, colour)
    for waypoint in begun.waypoints:
        pen.dot(waypoint, colour)
    if aim.beyond:
        pen.ring(Circle(aim.beyond[-1], model.radius), colour, dashed=True)
    ghost = Circle(aim.path[-1] if aim.path else model.at, model.radius)
    if aim.path:
        pen.stage.draw_ghost(pen.surface, table, model, ghost.centre)
    if aim.beyond and aim.detail:
        pen.label(aim.detail, Circle(aim.beyond[-1], model.radius), colour, key="goal")
    if aim.words:
        pen.label(aim.words, ghost, colour, "" if aim.beyond else aim.detail, key="ghost")


def draw_ranges(pen: Pen, table: Table, model: Model, aim: Aim) -> None:
    at = aim.path[-1] if aim.path else model.at
    strikes = [means.strike for means in arsenal(model)]
    limits = {
        limit for strike in strikes for limit in (reach(table, model, strike), strike.min_rng)
    }
    for limit in sorted(filter(None, limits)):
        pen.ring(Circle(at, model.radius + limit), theme.mix(theme.GOLD, theme.INK, 0.4), 1, True)


def draw_verdicts(pen: Pen, table: Table, judged: list[Verdict], aim: Aim) -> None:
    """Every target has its halo. The one aimed at has a label, or else the first few have."""
    for place, (target, apart, plan) in enumerate(judged):
        aimed_at = aim.target is not None and target.id == aim.target.id
        if isinstance(plan, Refusal):
            words = f"{phrases.measured(apart, round(apart))} · {plan.brief}"
            pen.label(words, target.base, theme.INK_DIM, key=target.id)
            continue
        pen.halo(target.base, theme.GOLD, 3 if aimed_at else 1.5)
        if place >= _MOST_LABELS or (aim.target and not aimed_at):
            continue
        gap = "touching" if at_most(apart, 0) else phrases.measured(apart)
        words = f"{gap} · {percent(plan.hit_chance)}"
        if aimed_at:
            words += " to hit" + f" · {percent(plan.kill_chance)} to kill" * bool(plan.kill_chance)
            there, attacker = standing_at(table, plan.attacker, plan.attacker.at)
            pen.path(view(there, attacker, target).line or (), theme.GOLD)
        pen.label(words, target.base, theme.GOLD, key=target.id)


def draw_range_band(pen: Pen, user: Model, rng: float, min_rng: float = 0) -> None:
    """Where gear, a Ritual or an Action with a range can be aimed."""
    if rng:
        inner, outer = (Circle(user.at, user.radius + each) for each in (min_rng, rng))
        pen.tint_between(inner, outer, theme.GOLD)
        for limit in (inner, outer):
            pen.ring(limit, theme.GOLD, 1.5)


def draw_caught(pen: Pen, user: Model, caught: Iterable[Model], harms: bool) -> None:
    for model in caught:
        own = harms and model.side == user.side
        colour = theme.DANGER if own else theme.GOLD
        words = "Friend caught" if own and model != user else "Caught"
        pen.halo(model.base, colour, 3)
        pen.label(words if harms else "Affected", model.base, colour, key=model.id)


def name_terrain(pen: Pen, table: Table, at: Point) -> None:
    """Says what is under the pointer besides Models: a marker, or else Areas and terrain."""
    if sign := pen.stage.sign_at(pen.camera.to_screen(at)):
        for told in facts.of_sign(table.models[sign.model], sign.name):
            pen.label(told.title, Circle(at, 0.3), theme.GOLD, told.text)
        return
    areas = {a.name: a for a in table.areas if dist(at, a.circle.centre) <= a.circle.radius}
    for area in areas.values():
        pen.label(area.name, area.circle, theme.INK, describe(area), key=area.name)
        if area.leads_to:
            pen.path((area.circle.centre, area.leads_to), theme.INK, 1.5, dashed=True)
    for piece in [each for each in table.ground.pieces_at(at) if each.name not in areas][:2]:
        kinds = ", ".join(kind.title() for kind in piece.kinds)
        pen.label(piece.name, Circle(at, 0.5), theme.INK_DIM, kinds, key=piece.name)


def draw_standing_orders(pen: Pen, table: Table, habits: Habits) -> None:
    for model in table.standing if habits.orders else ():
        if order := habits.orders.get(model.id):
            colour = theme.mix(phrases.side_colour(table, model.side), theme.PANEL, 0.25)
            if order.until:
                pen.halo(model.base, colour, 2, dashed=True)
                continue
            pen.path((model.at, *order.waypoints), colour, 1.5, dashed=True)
            pen.dot(order.waypoints[-1], colour)
