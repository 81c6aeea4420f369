"""What can be shown on the table, one at a time, about the viewer and its target."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.geometry import Circle, Polygon, ahead, at_least, at_most, bearing, hull, touching
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.model.verdicts import Reach
from game.records.phrases import count
from game.render import theme
from game.rules.combat.plan import arsenal
from game.rules.combat.ranges import reach
from game.rules.combat.surrounded import is_surrounded, neighbours
from game.rules.exposure import seen_area
from game.rules.movement.paths import mover
from game.rules.sides import distance
from game.rules.sight import cover, sees
from game.rules.stats import melee_reach, speed
from game.ui import phrases
from game.ui.pen import Pen
from game.ui.sandbox.bench import Bench

_RING = theme.mix(theme.GOLD, theme.INK, 0.4)


class Overlay(NamedTuple):
    name: str
    meaning: str
    rule: str
    draw: Callable[[Pen, Bench, Model], None]
    """Under the Models, about the viewer."""


def _ranges(pen: Pen, bench: Bench, viewer: Model) -> None:
    """A band for each weapon, from its least range to its greatest."""
    table = bench.table
    strikes = [means.strike for means in arsenal(viewer)]
    bands = [Reach(reach(table, viewer, each), each.min_rng, each.name) for each in strikes]
    bands += [Reach(bench.range)] if bench.target and bench.range else []
    heading = math.pi / 2 * (1 if viewer.at[1] < table.middle[1] else -1)
    for band in bands:
        outer, inner = (Circle(viewer.at, viewer.radius + n) for n in (band.most, band.least))
        pen.tint_between(inner, outer, _RING)
        for ring in (outer, inner) if band.least else (outer,):
            pen.ring(ring, _RING, 1.5, dashed=True)
        on = Circle(bench.on_table(ahead(viewer.at, heading, outer.radius)), 0)
        least = f"{band.least:g}–" if band.least else ""
        pen.label(f"{band.weapon or 'Range'} {least}{band.most:g}”", on, _RING)
    for other in _others(table, viewer):
        apart = distance(viewer, other)
        if any(at_least(apart, band.least) and at_most(apart, band.most) for band in bands):
            pen.halo(other.base, _RING, 1.5)


def _seen(pen: Pen, bench: Bench, viewer: Model) -> None:
    pen.veil_all_but(bench.ask(seen_area, viewer, bench.target), _RING)
    seen = bench.ask(_in_sight, viewer, can_wait=True)
    for other in _others(bench.table, viewer):
        if other.id in seen:
            pen.halo(other.base, theme.GOOD)
        else:
            pen.halo(other.base, theme.DANGER, 1.5, dashed=True)


def _in_sight(table: Table, viewer: Model) -> list[ModelId]:
    return [other.id for other in _others(table, viewer) if sees(table, viewer, other)]


def _cover(pen: Pen, bench: Bench, viewer: Model) -> None:
    if target := bench.target:
        pieces = cover(bench.table, viewer, target)
        pen.shade([hull(viewer.base, target.base)], theme.GOLD if pieces else theme.INK, 70)
        for piece in pieces:
            pen.outline(piece.shape, theme.GOLD)


def _contact(pen: Pen, bench: Bench, viewer: Model) -> None:
    for number, model in enumerate(bench.table.standing):
        for other in bench.table.standing[:number]:
            apart = distance(model, other)
            if apart < 1:
                near = ahead(model.at, bearing(model.at, other.at), model.radius + apart / 2)
                touch = touching(model.base, other.base)
                words = "In base contact" if touch else f"{phrases.measured(apart, 0)} apart"
                colour = theme.GOOD if touch else theme.INK_DIM
                pen.label(words, Circle(near, 0.5), colour, key=(model.id, other.id))
                for each in (model, other) if touch else ():
                    pen.halo(each.base, theme.GOOD)


def _surrounded(pen: Pen, bench: Bench, viewer: Model) -> None:
    table, model = bench.table, bench.target or viewer
    against, beside = neighbours(table, model)
    for other in _others(table, model):
        counts = other in against or other in beside
        colour = theme.DANGER if other in against else theme.GOOD if counts else theme.INK_DIM
        arm = melee_reach(table, other)
        if counts or distance(other, model) < arm + 3:
            pen.ring(Circle(other.at, other.radius + arm), colour, 1.5, dashed=not counts)
        if counts:
            pen.path((other.at, model.at), colour, 3)
    ringed = is_surrounded(table, model)
    tally = f"{count(len(against), 'Hostile')} and {count(len(beside), 'Friend')} in reach of it"
    words, colour = ("Surrounded", theme.DANGER) if ringed else ("Not Surrounded", theme.INK)
    pen.label(words, model.base, colour, tally, key="surrounded")


def _reach(pen: Pen, bench: Bench, viewer: Model) -> None:
    colour = phrases.side_colour(bench.table, viewer.side)
    pen.shade(bench.ask(_one_move, viewer), colour)
    pen.label(f"Speed {speed(bench.table, viewer)}”", viewer.base, colour, key="reach")


def _one_move(table: Table, model: Model) -> list[Polygon]:
    return mover(table, model).reach(model.at, speed(table, model))


def _others(table: Table, model: Model) -> list[Model]:
    return [other for other in table.standing if other.id != model.id]


OVERLAYS = (
    Overlay("Range rings", "How far the viewer's weapons reach, from its rim.", "C1", _ranges),
    Overlay(
        "Seen area",
        "All that the viewer sees. A base is seen if any part of it is in the light, and one "
        "inside a thicket can be seen though it stands in the dark. Trust the ring: green if it "
        "is seen, and broken red if not.",
        "T4",
        _seen,
    ),
    Overlay("Cover", "Obscuring terrain that reaches into this band gives Cover.", "T5", _cover),
    Overlay("Base contact", "Bases that touch, and those that nearly do.", "T2", _contact),
    Overlay("Surrounded", "Who has the target in sight and melee reach.", "C10", _surrounded),
    Overlay("One Move", "Where the viewer's centre can end a Move.", "T6", _reach),
)
