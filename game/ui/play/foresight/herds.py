"""The herd forecast on the table: one herd in full, and a label wherever something is at stake."""

from functools import partial
from math import dist

from game.geometry import Circle, ahead
from game.model.events import Urge
from game.model.table import Table
from game.render import strokes, theme
from game.render.charts import percent
from game.rules.herds.forecast import Forecast, Forecaster, HerdForecast
from game.rules.herds.runs import Run
from game.rules.sides import distance
from game.ui.herds import ring_round
from game.ui.pen import Pen
from game.ui.play.foresight.chores import Chore
from game.ui.play.foresight.cloud import Cloud
from game.ui.play.foresight.moment import Moment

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

    def attend(self, moment: Moment | None) -> None:
        if moment and not any(each.herd for each in moment.table.standing):
            moment = None
        self._moment, table = moment, moment.table if moment else None
        if table is not self._table:
            self._table, self.chore, self._clouds = table, Chore(), {}
        if moment:
            self.chore.ask(
                moment.ghost, partial(self._forecaster.forecast, moment.table, moment.ghost)
            )

    def draw_under(self, pen: Pen, main: bool) -> None:
        moment, forecast = self._moment, self.chore.answer
        if not moment or not forecast:
            return
        chosen = _chosen(moment, forecast)
        if chosen and main:
            self._clouds.setdefault(chosen.animals[0].herd, Cloud()).draw(pen, chosen)
        for herd in forecast.herds.values():
            driven = moment.ghost and herd.six.away_from == moment.ghost.id
            if herd is chosen or (driven and main and _near(moment, herd)):
                _draw_flight(pen, herd, bold=herd is chosen and main)

    def draw_over(self, pen: Pen, main: bool) -> None:
        moment, forecast = self._moment, self.chore.answer
        if not moment or not forecast:
            return
        chosen = _chosen(moment, forecast)
        for id, chance in forecast.trampled.items():
            human = moment.table.models[id]
            own = moment.subject and human.side == moment.subject.side
            steered = human == moment.subject
            worth = own and chance >= _WORTH_SAYING and (main or steered)
            if worth or human == moment.focus or (steered and main):
                base = moment.ghost.base if moment.ghost and moment.ghost.id == id else human.base
                pen.label(f"{percent(chance)} trample risk", base, theme.HERD, key=("trampled", id))
        if chosen and main:
            _label_flight(pen, moment, chosen)
        for number, herd in forecast.herds.items():
            words = f"{percent(herd.leaves)} to leave"
            if herd is chosen and (main or herd.leaves):
                held = "Knocked Down: it stays" * (herd.runs[0].urge is Urge.WAIT)
                words = f"Herd {number}: {words} the table"
                pen.label(words, _ring(herd), theme.HERD, held, key=number)
            elif main and herd.leaves:
                pen.label(words, _ring(herd), theme.INK_DIM, key=number)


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


def _draw_flight(pen: Pen, herd: HerdForecast, bold: bool) -> None:
    run, ring = herd.six, _ring(herd)
    if not run.away_from:
        return
    colour = theme.DANGER if run.leaves else theme.INK if bold else theme.HERD
    if run.inches > ring.radius:
        start, end = (ahead(ring.centre, run.heading, each) for each in (ring.radius, run.inches))
        ends = pen.camera.to_screen(start), pen.camera.to_screen(end)
        strokes.arrow(pen.surface, *ends, colour, (2.5 if bold else 1.5) * pen.scale, edged=True)
    for animal in herd.animals if bold else ():
        pen.ring(Circle(ahead(animal.at, run.heading, run.inches), animal.radius), colour, 1.5)


def _label_flight(pen: Pen, moment: Moment, herd: HerdForecast) -> None:
    run = herd.six
    if run.away_from:
        dice = "2 to 6: flees" if run.urge is Urge.PANIC else "A 6 runs from"
        words = f"{dice} {moment.table.models[run.away_from].name}"
        colour, fate = (theme.DANGER, "and off the table") if run.leaves else (theme.INK, "")
        pen.label(words, _ring(herd, run), colour, fate, key="six")
