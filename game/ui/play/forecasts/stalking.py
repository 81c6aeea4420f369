"""The stalking overlay: where herds would notice the acting Model, and how they would react."""

from collections.abc import Hashable, Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple

import pygame

from game.geometry import Circle
from game.model.model_state import Model
from game.model.stalking import BOLT_RANGE, Alarm, CompassPoint
from game.model.table_state import Table
from game.model.terms import Condition
from game.records.text_format import listed
from game.render import strokes, theme
from game.render.display_list import draw_custom
from game.render.label_layout import LabelPriority
from game.rules.preview.herd_reactions import HerdReactions, likeliest_reactions, reactions_to_move
from game.rules.preview.noticed_ground import NoticedGround, noticed_ground
from game.rules.queries.attack_plan import AttackPlan
from game.rules.queries.herds import herds_of
from game.rules.queries.sides import within
from game.rules.queries.stalking import Bolt, herds_are_wary
from game.scheduler import BackgroundTask
from game.ui.play.forecasts.hover_state import HoverState
from game.ui.table.overlay_painter import (
    CachedOverlay,
    OverlayPainter,
    PrerenderedOverlay,
    herd_circle,
)

_NEARBY = 16.0
"""Inches."""
_VERBS = {Alarm.SIGHT: "Seen", Alarm.SCENT: "Smelt", Alarm.NOISE: "Heard"}


class _Prediction(NamedTuple):
    """How the herds would react to the order that is being planned."""

    table: Table
    model: Model
    """Standing where the order would leave it."""
    moves: bool
    attacks: bool
    reactions: HerdReactions
    bolts: list[tuple[Bolt, str]]
    """Every bolt, with the names of those that it tramples."""


class StalkingOverlay:
    """Shades the ground where a herd would notice, and says at the ghost base what herds do."""

    def __init__(self) -> None:
        self.ground: BackgroundTask[NoticedGround] = BackgroundTask()
        self.prediction: BackgroundTask[_Prediction] = BackgroundTask()
        self.shading, self._marks = PrerenderedOverlay(), CachedOverlay()
        self.showing = False
        self._table: Table | None = None
        self._ground_key: Hashable = None

    @property
    def tasks(self) -> list[BackgroundTask[Any]]:
        return [self.prediction, self.ground] if self.showing else []

    def update(self, state: HoverState | None) -> None:
        subject = state.subject if state else None
        self.showing = bool(state and subject and herds_are_wary(state.table))
        if not (state and subject and self.showing):
            return
        if state.table is not self._table:
            self._table, self.prediction = state.table, BackgroundTask()
        if (key := _ground_key(state.table, subject)) != self._ground_key:
            self._ground_key, self.ground = key, BackgroundTask()
            self.shading = PrerenderedOverlay()
        # The whole table takes a second or so to trace, so the animals nearby come first.
        inches = _NEARBY if self.ground.result is None else inf
        self.ground.request(inches, partial(noticed_ground, state.table, subject, inches=inches))
        asked = state.table, subject, state.ghost, state.plan
        self.prediction.request(asked, partial(_predict, *asked))

    def draw_under(self, painter: OverlayPainter) -> None:
        if self.showing and self.ground.result is not None:
            self.shading.draw(painter, _shade, self.ground.result, painter.view)

    def draw_over(self, painter: OverlayPainter) -> None:
        if self.showing and self.prediction.result:
            self._marks.draw(painter, _draw_prediction, self.prediction.result)


def _ground_key(table: Table, model: Model) -> Hashable:
    """All that the shading depends on, so that it stays up from one Turn to the next."""
    animals = tuple([each.base for each in table.standing if each.herd])
    return animals, table.wind, table.areas, model.radius, Condition.HIDDEN in model.conditions


def _predict(
    table: Table, model: Model, ghost: Model | None, plan: AttackPlan | None
) -> _Prediction:
    there = ghost or model
    found = likeliest_reactions(table, plan) if plan else reactions_to_move(table, model, there.at)
    moved = table.with_model(there.id, at=there.at)
    bolts = [
        (bolt, listed(each.name for each in bolt.tramples(moved)))
        for bolt in (*found.bolts, *found.other_bolts)
    ]
    return _Prediction(table, there, ghost is not None, plan is not None, found, bolts)


def _shade(painter: OverlayPainter, ground: NoticedGround, rendered_view: object) -> None:
    """Shades the ground. While the view moves it is only outlined, as a tint is slow to paint."""
    for regions, colour in (ground.sight, theme.ALERT), (ground.scent, theme.SCENT):
        if painter.view == rendered_view:
            painter.shade(regions, colour, 62, width=1.2)
        elif regions:
            rings = (ring for each in regions for ring in (each.points, *each.holes))
            loops = tuple(map(painter.pixels, rings))
            draw_custom(painter.surface, painter.camera.viewport, _draw_loops, loops, colour)


def _draw_loops(
    surface: pygame.Surface, loops: Sequence[Sequence[theme.Pixel]], colour: theme.Colour
) -> None:
    for loop in loops:
        pygame.draw.lines(surface, colour, True, loop, 2)


def _draw_prediction(painter: OverlayPainter, found: _Prediction) -> None:
    for bolt, trampled in found.bolts:
        _draw_bolt(painter, found, bolt, trampled)
    if words := _ghost_words(found):
        text, colour, detail = words
        painter.label(text, found.model.base, colour, detail, "noticed", LabelPriority.ORDER)


def _ghost_words(found: _Prediction) -> tuple[str, theme.Colour, str] | None:
    """The label of the ghost base: its text, colour and detail. A bolt has a label of its own."""
    table, reactions = found.table, found.reactions
    bolting = [each.herd for each in reactions.bolts]
    alerts = {each.herd: each.cause for each in reactions.alerts if each.herd not in bolting}
    watching = {n: how for n, how in reactions.noticed_by.items() if n not in bolting}
    near = any(within(table, BOLT_RANGE, found.model, table.herd(n)) for n in watching)
    warning = "It bolts next Tick, if you stay" * near
    if alerts:
        how = listed(dict.fromkeys(_VERBS[each].lower() for each in alerts.values())).capitalize()
        return (
            f"Alerts {_herds(list(alerts))}",
            theme.ALERT,
            ". ".join(filter(None, (how, warning))),
        )
    if not found.moves or found.attacks or bolting or not herds_of(table):
        return None
    if watching:
        return f"Noticed by {_herds(list(watching))}", theme.HERD, warning or "Alert already"
    return "Unnoticed", theme.GOOD, ""


def _herds(numbers: list[int]) -> str:
    return f"Herd{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"


def _draw_bolt(painter: OverlayPainter, found: _Prediction, bolt: Bolt, trampled: str) -> None:
    """Draws where each animal would stop. The label goes there too, if that is in view."""
    own = bolt.away_from.id == found.model.id
    colour = theme.DANGER if bolt.leaves else theme.ALERT
    ring, camera = herd_circle(bolt.animals), painter.camera
    for animal, end in zip(bolt.animals, bolt.ends, strict=True):
        painter.ring(Circle(end, animal.radius), colour, 2, dashed=not own)
    if bolt.course.inches > 1:
        ends = camera.to_screen(ring.centre), camera.to_screen(bolt.end)
        strokes.arrow(painter.surface, *ends, colour, 2.5 * painter.scale, edged=True)
    in_view = camera.shows(bolt.end)
    way = "to here" if in_view else CompassPoint.nearest(bolt.course.heading)
    words = f"Herd {bolt.herd} bolts {'off the table' if bolt.leaves else way}"
    detail = f"Trampling {trampled}" if trampled else "" if own else f"From {bolt.away_from.name}"
    place = Circle(bolt.end, ring.radius) if in_view else found.model.base if own else ring
    priority = LabelPriority.ORDER if own else LabelPriority.WARNING
    painter.label(words, place, colour, detail, ("bolt", bolt.herd), priority)
