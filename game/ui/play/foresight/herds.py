"""The herd forecast on the table: one herd in full, and a label wherever something is at stake."""

from collections.abc import Sequence
from functools import partial
from math import dist

from game.geometry import Circle, ahead
from game.model.events import Urge
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.render import strokes, theme
from game.render.charts import percent
from game.rules.herds.forecast import Forecast, Forecaster, HerdForecast
from game.rules.herds.runs import Run
from game.rules.piecemeal import finish
from game.rules.sides import distance, friends
from game.ui.herds import ring_round
from game.ui.pen import Pen
from game.ui.play.foresight.chores import Chore
from game.ui.play.foresight.cloud import Cloud
from game.ui.play.foresight.moment import Moment
from game.ui.play.foresight.rehearsed import Rehearsed
from game.ui.tracing import Tracing

_NEAR = 14.0
"""Inches within which the ghost base brings a herd forward."""
_WORTH_SAYING = 0.1
"""A smaller chance is told only of what the player is looking at."""


class HerdOutlook:
    def __init__(self) -> None:
        self.chore: Chore[Forecast] = Chore()
        self._forecaster = Forecaster()
        self._clouds: dict[int | None, Cloud] = {}
        self._moment: Moment | None = None
        self._table: Table | None = None
        self._chosen: HerdForecast | None = None
        self._grazed = False
        self.ends, self._labels = Rehearsed(), Tracing()

    def attend(self, moment: Moment | None) -> None:
        table = moment.table if moment else None
        if table is not self._table:
            self._table, self.chore, self.ends, self._clouds = table, Chore(), Rehearsed(), {}
            self._grazed = table is not None and any(each.herd for each in table.standing)
        moment = self._moment = moment if self._grazed else None
        if moment and self.chore.wants(moment.ghost):
            work = self._forecaster.forecast(moment.table, moment.ghost)
            self.chore.ask(moment.ghost, partial(finish, work))

    def draw_under(self, pen: Pen, main: bool) -> None:
        moment, forecast = self._moment, self.chore.answer
        if not moment or not forecast:
            return
        chosen = self._chosen = _chosen(moment, forecast)
        if chosen and (number := chosen.animals[0].herd) not in self._clouds:
            self._clouds[number] = Cloud(chosen)
        cloud = (self._clouds[number], chosen) if chosen and main else None
        flights = []
        for herd in forecast.herds.values():
            driven = moment.ghost and herd.six.away_from == moment.ghost.id
            if herd is chosen or (driven and main and _near(moment, herd)):
                flights.append((herd.animals, herd.six, herd is chosen and main))
        self.ends.draw(pen, _draw_ends, cloud, flights)

    def draw_over(self, pen: Pen, main: bool) -> None:
        if (moment := self._moment) and (forecast := self.chore.answer):
            self._labels.draw(pen, _label, moment, forecast, self._chosen, main)


def _label(
    pen: Pen, moment: Moment, forecast: Forecast, chosen: HerdForecast | None, main: bool
) -> None:
    for id in _at_risk(moment, forecast, main):
        human = moment.ghost if moment.ghost and moment.ghost.id == id else moment.table.models[id]
        words = f"{percent(forecast.trampled[id])} trample risk"
        pen.label(words, human.base, theme.HERD, key=("trampled", id))
    if chosen and main:
        _label_flight(pen, moment, chosen)
    for number, herd in forecast.herds.items():
        words = f"{percent(herd.leaves)} to leave"
        if herd is chosen and (main or herd.leaves):
            held = "Knocked Down: it stays" * (herd.runs[0].urge is Urge.WAIT)
            words = f"Herd {number}: {words} the table"
            pen.label(words, _ring(herd), theme.HERD, held, key=number)
        elif main and not moment.focus and herd.leaves >= _WORTH_SAYING:
            pen.label(words, _ring(herd), theme.INK_DIM, key=number)


def _at_risk(moment: Moment, forecast: Forecast, main: bool) -> list[ModelId]:
    """Whose risk is told: the one pointed at, the subject, and the Friend in the most danger."""
    risks, subject, focus = forecast.trampled, moment.subject, moment.focus
    told = [focus.id] if focus else []
    if subject and (main or risks.get(subject.id, 0) >= _WORTH_SAYING):
        told.append(subject.id)
    if subject and main:
        own = (each.id for each in friends(moment.table, subject))
        grave = [id for id in own if risks.get(id, 0) >= _WORTH_SAYING]
        told += sorted(grave, key=lambda id: -risks[id])[:1]
    return [id for id in risks if id in told]


def _chosen(moment: Moment, forecast: Forecast) -> HerdForecast | None:
    """The herd that is pointed at or picked, or else the one nearest to the ghost base."""
    if focus := moment.focus:
        return forecast.herds.get(focus.herd or 0)
    near = [herd for herd in forecast.herds.values() if _near(moment, herd)]
    ghost = moment.ghost
    return min(near, key=lambda herd: dist(herd.middle, ghost.at)) if ghost and near else None


def _near(moment: Moment, herd: HerdForecast) -> bool:
    return any(moment.ghost and distance(moment.ghost, each) < _NEAR for each in herd.animals)


def _ring(herd: HerdForecast, run: Run | None = None) -> Circle:
    ring = ring_round(herd.animals)
    return Circle(ahead(ring.centre, run.heading, run.inches), ring.radius) if run else ring


def _draw_ends(
    pen: Pen,
    cloud: tuple[Cloud, HerdForecast] | None,
    flights: list[tuple[Sequence[Model], Run, bool]],
) -> None:
    if cloud:
        cloud[0].draw(pen, cloud[1])
    for flight in flights:
        _draw_flight(pen, *flight)


def _draw_flight(pen: Pen, animals: Sequence[Model], run: Run, bold: bool) -> None:
    ring = ring_round(animals)
    if not run.away_from:
        return
    colour = theme.DANGER if run.leaves else theme.INK if bold else theme.HERD
    if run.inches > ring.radius:
        start, end = (ahead(ring.centre, run.heading, each) for each in (ring.radius, run.inches))
        ends = pen.camera.to_screen(start), pen.camera.to_screen(end)
        strokes.arrow(pen.surface, *ends, colour, (2.5 if bold else 1.5) * pen.scale, edged=True)
    for animal in animals if bold else ():
        pen.ring(Circle(ahead(animal.at, run.heading, run.inches), animal.radius), colour, 1.5)


def _label_flight(pen: Pen, moment: Moment, herd: HerdForecast) -> None:
    run = herd.six
    if run.away_from:
        dice = "2 to 6: flees" if run.urge is Urge.PANIC else "A 6 runs from"
        words = f"{dice} {moment.table.models[run.away_from].name}"
        colour, fate = (theme.DANGER, "and off the table") if run.leaves else (theme.INK, "")
        pen.label(words, _ring(herd, run), colour, fate, key="six")
