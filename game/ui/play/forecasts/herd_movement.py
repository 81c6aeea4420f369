"""The herd forecast overlay: where one herd may end, and labels for what is at stake."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import ceil, dist

import pygame
from pygame import Rect

from game.geometry import Circle, Point, ahead
from game.model.events import Urge
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId
from game.records.text_format import percent
from game.render import strokes, theme
from game.render.display_list import Box
from game.render.label_layout import LabelPriority
from game.render.surface_cache import area_to_paint, blank, cached_surface, css, from_svg
from game.render.theme import Pixel
from game.rules.preview import herd_forecast
from game.rules.preview.herd_forecast import RUNS, HerdForecast, HerdRun, RoundForecast
from game.rules.queries.sides import distance, friends
from game.scheduler import BackgroundTask
from game.timeslice import may_pause
from game.ui.play.forecasts.hover_state import HoverState
from game.ui.table.overlay_painter import (
    CachedOverlay,
    OverlayPainter,
    PrerenderedOverlay,
    herd_circle,
)

_GLOW_PIXELS_PER_INCH = 4
"""Pixels to an inch in the glow, before it is stretched."""
_GLOW_RADIUS = 1.1
"""Inches of glow round each end."""
_BATCH = 18
"""Runs. A new place for the ghost base changes only the few that it gets in the way of."""
_STRIP = 64
"""Pixels."""
_End = tuple[float, float, bool]


class HerdHeatmap:
    """Where one herd may end: a glow, and a dot for each run, or a cross if it leaves.

    The glow is too soft to show what the ghost base does to a run, so it is drawn once a table.
    """

    def __init__(self, herd: HerdForecast) -> None:
        self._first, self._glow = herd, CachedOverlay()
        self._batches = {start: CachedOverlay() for start in range(0, RUNS, _BATCH)}

    def draw(self, painter: OverlayPainter, herd: HerdForecast) -> None:
        if herd.animals != self._first.animals:
            self._first = herd
        self._glow.draw(painter, _draw_glow, self._first.middle, self._first.runs)
        for start, batch in self._batches.items():
            may_pause()
            batch.draw(painter, _draw_dots, herd.middle, herd.runs[start : start + _BATCH])


def _ends(middle: Point, runs: Sequence[HerdRun], scale: float) -> Iterator[_End]:
    """Yields each wander's end in pixels from the table's corner, and whether it leaves."""
    for run in runs:
        if run.urge is Urge.WANDER:
            x, y = ahead(middle, run.heading, run.inches)
            yield x * scale, y * scale, run.leaves


def _draw_dots(painter: OverlayPainter, middle: Point, runs: Sequence[HerdRun]) -> None:
    size = round(min(max(painter.camera.scale * 0.35, 7 * painter.scale), 11 * painter.scale))
    left, top = (each - size // 2 for each in painter.camera.origin)
    marks, ends = (_mark(size, False), _mark(size, True)), _ends(middle, runs, painter.camera.scale)
    painter.surface.fblits([(marks[leaves], (left + x, top + y)) for x, y, leaves in ends])


def _draw_glow(painter: OverlayPainter, middle: Point, runs: Sequence[HerdRun]) -> None:
    camera, (left, top) = painter.camera, painter.camera.origin
    scale, ends = camera.scale, tuple(_ends(middle, runs, camera.scale))
    furthest = max((run.inches for run in runs if run.urge is Urge.WANDER), default=0)
    across = 2 * scale * (furthest + 2 * _GLOW_RADIUS)
    box = Rect(0, 0, across, across).move_to(center=(middle[0] * scale, middle[1] * scale))
    if ends and (box := area_to_paint(box, painter.surface.get_clip().move(-left, -top))):
        strips = _glow(ends, (*box,), scale)
        painter.surface.fblits((strip, (left + x, top + y)) for strip, (x, y) in strips)


@lru_cache(maxsize=4)
def _glow(ends: tuple[_End, ...], box: Box, scale: float) -> list[tuple[pygame.Surface, Pixel]]:
    """Renders the glow as strips, each cropped to its light, with their positions."""
    (left, top, width, height), shrink = box, _GLOW_PIXELS_PER_INCH / scale
    small = blank((ceil(width * shrink), ceil(height * shrink)), theme.HERD)
    radius = _GLOW_RADIUS * _GLOW_PIXELS_PER_INCH
    dots = [strokes.dot(radius, colour, 20) for colour in (theme.HERD, theme.DANGER)]
    half = dots[0].width / 2
    may_pause()
    small.fblits(
        (dots[leaves], (round((x - left) * shrink - half), round((y - top) * shrink - half)))
        for x, y, leaves in ends
    )
    may_pause()
    small = pygame.transform.box_blur(small, 1)
    may_pause()
    tall = pygame.transform.smoothscale(small, (small.width, height))
    strips: list[tuple[pygame.Surface, Pixel]] = []
    for y in range(0, height, _STRIP):
        may_pause()
        rows = tall.subsurface(0, y, tall.width, min(_STRIP, height - y))
        strip = pygame.transform.smoothscale(rows, (width, rows.height))
        may_pause()
        if lit := strip.get_bounding_rect():
            strips.append((strip.subsurface(lit), (left + lit.x, top + y + lit.y)))
    return strips


@cached_surface(megabytes=1)
def _mark(size: int, leaves: bool) -> pygame.Surface:
    if not leaves:
        return from_svg(f'<circle r="24" fill="{css(theme.INK)}" opacity="0.85"/>', (size, size))
    cross = (
        '<path d="M-34-34 34 34M34-34-34 34" stroke-linecap="round" stroke="{}" stroke-width="{}"/>'
    )
    paths = cross.format(css(theme.PLATE), 36) + cross.format(css(theme.DANGER), 20)
    return from_svg(paths, (size, size))


_NEAR = 14.0
"""Inches within which the ghost base brings a herd forward."""
_MIN_LABELLED_CHANCE = 0.1
"""A smaller chance is told only of what the player is looking at."""


class HerdForecastOverlay:
    """Draws one herd's forecast in full, and labels trample and leaving risks."""

    def __init__(self) -> None:
        self.task: BackgroundTask[RoundForecast] = BackgroundTask()
        self._forecaster = herd_forecast.HerdForecaster()
        self._heatmaps: dict[int | None, HerdHeatmap] = {}
        self._state: HoverState | None = None
        self._table: Table | None = None
        self._chosen: HerdForecast | None = None
        self._has_herds = False
        self.ends, self._labels = PrerenderedOverlay(), CachedOverlay()

    def update(self, state: HoverState | None) -> None:
        table = state.table if state else None
        if table is not self._table:
            self._table, self._heatmaps = table, {}
            self.task, self.ends = BackgroundTask(), PrerenderedOverlay()
            self._has_herds = table is not None and any(each.herd for each in table.standing)
        state = self._state = state if self._has_herds else None
        if state and self.task.would_start(state.ghost):
            work = partial(self._forecaster.forecast, state.table, state.ghost)
            self.task.request(state.ghost, work)

    def draw_under(self, painter: OverlayPainter, main: bool) -> None:
        state, forecast = self._state, self.task.result
        if not state or not forecast:
            return
        chosen = self._chosen = _focused_herd(state, forecast)
        if chosen and (number := chosen.animals[0].herd) not in self._heatmaps:
            self._heatmaps[number] = HerdHeatmap(chosen)
        heatmap = (self._heatmaps[number], chosen) if chosen and main else None
        flights = []
        for herd in forecast.herds.values():
            driven = state.ghost and herd.six.away_from == state.ghost.id
            if herd is chosen or (driven and main and _near(state, herd)):
                flights.append((herd.animals, herd.six, herd is chosen and main))
        self.ends.draw(painter, _draw_ends, heatmap, flights)

    def draw_over(self, painter: OverlayPainter, main: bool) -> None:
        if (state := self._state) and (forecast := self.task.result):
            self._labels.draw(painter, _label, state, forecast, self._chosen, main)


def _label(
    painter: OverlayPainter,
    state: HoverState,
    forecast: RoundForecast,
    chosen: HerdForecast | None,
    main: bool,
) -> None:
    for id in _at_risk(state, forecast, main):
        human = state.ghost if state.ghost and state.ghost.id == id else state.table.models[id]
        words = f"{percent(forecast.trampled[id])} trample risk"
        priority = LabelPriority.WARNING if state.subject and id == state.subject.id else None
        painter.label(words, human.base, theme.HERD, key=("trampled", id), priority=priority)
    if chosen and main:
        _label_flight(painter, state, chosen)
    for number, herd in forecast.herds.items():
        words = f"{percent(herd.leaves)} to leave"
        if herd is chosen and (main or herd.leaves):
            held = "Knocked Down: it stays" * (herd.runs[0].urge is Urge.WAIT)
            words = f"Herd {number}: {words} the table" if herd.leaves else f"Herd {number}"
            priority = LabelPriority.NORMAL if main else LabelPriority.MINOR
            painter.label(words, _ring(herd), theme.HERD, held, key=number, priority=priority)
        elif main and not state.focus and herd.leaves >= _MIN_LABELLED_CHANCE:
            painter.label(
                words, _ring(herd), theme.INK_DIM, key=number, priority=LabelPriority.ON_REQUEST
            )


def _at_risk(state: HoverState, forecast: RoundForecast, main: bool) -> list[ModelId]:
    """Returns whose risk to label: the hovered Model, the subject, and the Friend most at risk."""
    risks, subject, focus = forecast.trampled, state.subject, state.focus
    shown = [focus.id] if focus else []
    if subject and (main or risks.get(subject.id, 0) >= _MIN_LABELLED_CHANCE):
        shown.append(subject.id)
    if subject and main:
        own = (each.id for each in friends(state.table, subject))
        at_risk = [id for id in own if risks.get(id, 0) >= _MIN_LABELLED_CHANCE]
        shown += sorted(at_risk, key=lambda id: -risks[id])[:1]
    return [id for id in risks if id in shown]


def _focused_herd(state: HoverState, forecast: RoundForecast) -> HerdForecast | None:
    """The herd that is pointed at or picked, or else the one nearest to the ghost base."""
    if focus := state.focus:
        return forecast.herds.get(focus.herd or 0)
    near = [herd for herd in forecast.herds.values() if _near(state, herd)]
    ghost = state.ghost
    return min(near, key=lambda herd: dist(herd.middle, ghost.at)) if ghost and near else None


def _near(state: HoverState, herd: HerdForecast) -> bool:
    return any(
        state.ghost and distance(state.table, state.ghost, each) < _NEAR for each in herd.animals
    )


def _ring(herd: HerdForecast, run: HerdRun | None = None) -> Circle:
    ring = herd_circle(herd.animals)
    return Circle(ahead(ring.centre, run.heading, run.inches), ring.radius) if run else ring


def _draw_ends(
    painter: OverlayPainter,
    heatmap: tuple[HerdHeatmap, HerdForecast] | None,
    flights: list[tuple[Sequence[Model], HerdRun, bool]],
) -> None:
    if heatmap:
        heatmap[0].draw(painter, heatmap[1])
    for flight in flights:
        _draw_flight(painter, *flight)


def _draw_flight(
    painter: OverlayPainter, animals: Sequence[Model], run: HerdRun, bold: bool
) -> None:
    ring = herd_circle(animals)
    if not run.away_from:
        return
    colour = theme.DANGER if run.leaves else theme.INK if bold else theme.HERD
    if run.inches > ring.radius:
        start, end = (ahead(ring.centre, run.heading, each) for each in (ring.radius, run.inches))
        ends = painter.camera.to_screen(start), painter.camera.to_screen(end)
        width = (2.5 if bold else 1.5) * painter.scale
        strokes.arrow(painter.surface, *ends, colour, width, edged=True)
    for animal in animals if bold else ():
        painter.ring(Circle(ahead(animal.at, run.heading, run.inches), animal.radius), colour, 1.5)


def _label_flight(painter: OverlayPainter, state: HoverState, herd: HerdForecast) -> None:
    run = herd.six
    if run.away_from:
        dice = "2 to 6: flees" if run.urge is Urge.PANIC else "A 6 runs from"
        words = f"{dice} {state.table.models[run.away_from].name}"
        colour, fate = (theme.DANGER, "and off the table") if run.leaves else (theme.INK, "")
        painter.label(words, _ring(herd, run), colour, fate, key="six")
