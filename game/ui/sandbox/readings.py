"""What a drawn path comes to: who sees it, and each of the optional rules of movement."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from game.geometry import Circle, Path, Polygon, Span, at_most, length, part_of
from game.model.commands import Charge
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Talent
from game.model.verdicts import Verdict
from game.records.phrases import count, listed
from game.render import theme
from game.render.charts import percent
from game.rules.actions.procedure import Refusal
from game.rules.exposure import Exposure, exposure
from game.rules.foresight import snap_threats
from game.rules.movement.paths import mover, path_objection
from game.rules.options.charge_plan import engagers
from game.rules.options.lines_of_fire import fire_from
from game.rules.options.passing_charge import ChargePlan, Charging, plan_charge, run_of
from game.rules.previews import standing_at
from game.rules.sides import hostile
from game.rules.stats import speed
from game.ui import forecast, movement_options, phrases
from game.ui.forecast import Forecast
from game.ui.pen import Pen
from game.ui.sandbox.bench import Bench

_SEEN, _IN_RANGE = theme.GOOD, theme.DANGER


class Move(NamedTuple):
    """The verdict's target takes the path, and its viewer stands still."""

    bench: Bench
    verdict: Verdict
    path: Path

    @property
    def runner(self) -> Model:
        return self.verdict.target

    @property
    def watcher(self) -> Model:
        return self.verdict.viewer


class Reading(NamedTuple):
    name: str
    draw: Callable[[Pen, Move], None]
    report: Callable[[Forecast, Move], None]
    option: str | None = None
    """The id of the optional rule that it needs."""
    talent: Talent | None = None
    """The one that bears on it."""


def _exposure(move: Move) -> Exposure:
    return move.bench.ask(exposure, move.runner, move.path, move.watcher, move.verdict.reach)


def _draw_sight(pen: Pen, move: Move) -> None:
    exposed = _exposure(move)
    for spans, colour, width in ((exposed.seen, _SEEN, 3), (exposed.seen_in_range, _IN_RANGE, 6)):
        for span in spans:
            pen.path(part_of(move.path, *span), colour, width)
    for span in exposed.seen[:3]:
        first_seen = Circle(part_of(move.path, *span)[0], move.runner.radius)
        if span[0] > 0:
            pen.ring(first_seen, _SEEN, 1.5)
            pen.label(f"Seen after {phrases.measured(span[0])}", first_seen, _SEEN)


def _report_sight(panel: Forecast, move: Move) -> None:
    exposed = _exposure(move)
    if exposed.seen:
        panel.say(f"{move.watcher.name} sees it {_stretches(exposed.seen)}.", _SEEN)
    else:
        panel.say(f"{move.watcher.name} never sees it.")
    if exposed.seen_in_range:
        panel.say(f"Seen and in range {_stretches(exposed.seen_in_range)}.", _IN_RANGE)
    elif exposed.seen and move.verdict.reach:
        panel.say("It is never both seen and in range.")
    _report_cost(panel, move)


def _report_cost(panel: Forecast, move: Move) -> None:
    if objection := move.bench.ask(path_objection, move.runner, move.path, inf):
        panel.say(f"Not a legal move: {objection}", theme.INK_DIM)
    else:
        cost = mover(move.bench.table, move.runner).price(move.path)
        panel.say(f"The move costs {phrases.measured(cost)}.", theme.INK_DIM)


def _charge(table: Table, runner: Model, path: Path, target: Model) -> ChargePlan | Refusal:
    order = Charge(runner.id, target.id, path)
    return Charging().refusal(table, runner) or plan_charge(table, order)


def _run_limits(table: Table, runner: Model) -> tuple[list[Polygon], list[Polygon]]:
    moving, run = mover(table, runner), run_of(table, runner)
    return moving.reach(runner.at, run / 2), moving.reach(runner.at, run)


def _stoppers(move: Move, charge: ChargePlan) -> list[Model]:
    table, there = standing_at(move.bench.table, move.runner, move.path[-1])
    return engagers(table, there, move.watcher.id, charge.onward) if charge.onward else []


def _draw_charge(pen: Pen, move: Move) -> None:
    """M1-M4."""
    bench, runner, run = move.bench, move.runner, run_of(move.bench.table, move.runner)
    movement_options.draw_run_limits(pen, *bench.ask(_run_limits, runner, can_wait=True), run)
    movement_options.draw_charge(pen, move.path, _paid_for(bench.table, runner, move.path, run / 2))
    if isinstance(charge := bench.ask(_charge, runner, move.path, move.watcher), ChargePlan):
        stoppers, odds = _stoppers(move, charge), f"{percent(charge.attack.hit_chance)} to hit"
        onward = (
            f"May go on {phrases.measured(charge.onward)}" if charge.onward else "May not go on"
        )
        pen.halo(move.watcher.base, theme.GOLD)
        pen.label(odds, move.watcher.base, theme.GOLD, onward, key="charge")
        movement_options.draw_engagements(pen, bench.table, stoppers)
        for each in stoppers:
            pen.label("Would stop it", each.base, theme.DANGER, key=(each.id, "stops"))


def _report_charge(panel: Forecast, move: Move) -> None:
    table, run = move.bench.table, run_of(move.bench.table, move.runner)
    charge = move.bench.ask(_charge, move.runner, move.path, move.watcher)
    if isinstance(charge, Refusal):
        panel.say(f"No Charge. {charge.reason}", theme.DANGER)
        return
    came, odds = phrases.measured(charge.cost, run / 2), percent(charge.attack.hit_chance)
    panel.say(f"Charges {move.watcher.name}, {came} of {run}”: {odds} to hit.")
    for line in forecast.of_charge(table, charge).lines:
        panel.say(*line)
    if stoppers := _stoppers(move, charge):
        panel.say(f"{listed(each.name for each in stoppers)} would stop it.", theme.DANGER)


def _free_move(move: Move) -> Path:
    table = move.bench.table
    return _paid_for(table, move.runner, move.path, speed(table, move.runner))


def _draw_fire(pen: Pen, move: Move) -> None:
    """M5."""
    path = _free_move(move)
    line = move.bench.ask(fire_from, move.runner, path, move.watcher)
    movement_options.draw_line_of_fire(pen, path, line)
    if line.best:
        movement_options.draw_marker(pen, move.runner, line.best[1])


def _report_fire(panel: Forecast, move: Move) -> None:
    path = _free_move(move)
    line = move.bench.ask(fire_from, move.runner, path, move.watcher)
    movement_options.draw_key(panel.sheet, panel.room.move_to(height=movement_options.KEY_HEIGHT))
    panel.room.update(panel.room.move(0, 22).clip(panel.room))
    if line.best:
        inches, plan = line.best
        panel.say(f"It can shoot {move.watcher.name} {_stretches(line.open)}.", _SEEN)
        panel.say(f"Best after {phrases.measured(inches)}: {percent(plan.hit_chance)} to hit.")
        for said in forecast.of_plan(move.bench.table, plan).lines:
            panel.say(*said)
    elif line.in_range:
        panel.say(f"It has {move.watcher.name} in range, but no shot.", theme.DANGER)
    else:
        panel.say(f"It has no Shooting weapon in range of {move.watcher.name}.", theme.DANGER)
    if path != move.path:
        panel.say(f"Its free Move ends after {phrases.measured(length(path))}.", theme.INK_DIM)
    _report_cost(panel, move)


def _draw_threats(pen: Pen, move: Move) -> None:
    """M7."""
    for shooter, line in move.bench.ask(snap_threats, move.runner, move.path):
        movement_options.draw_exposure(pen, move.path, shooter, line)


def _report_threats(panel: Forecast, move: Move) -> None:
    threats, watcher = move.bench.ask(snap_threats, move.runner, move.path), move.watcher
    for shooter, line in threats:
        odds = f": {percent(line.best[1].hit_chance)} to hit" if line.best else ""
        words = f"{shooter.name} may take a Snap Shot {_stretches(line.open)}{odds}."
        panel.say(words, theme.DANGER)
    if not threats:
        panel.say("Nobody has a Snap Shot at this move.", theme.GOOD)
    if not hostile(watcher, move.runner):
        panel.say(f"{watcher.name} is not Hostile to it.", theme.INK_DIM)
    elif Talent.FAST_SHOT not in watcher.profile.talents:
        panel.say(f"{watcher.name} would need Fast Shot.", theme.INK_DIM)
    _report_cost(panel, move)


def _paid_for(table: Table, runner: Model, path: Path, inches: float) -> Path:
    moving = mover(table, runner)
    return path if at_most(moving.price(path), inches) else moving.afford(path, inches)


def _stretches(spans: list[Span]) -> str:
    told = [f"from {start:.2f}” to {end:.2f}”" for start, end in spans[:3]]
    return listed([*told, f"in {count(len(spans) - 3, 'more place')}"] if spans[3:] else told)


SIGHT = Reading("Sight", _draw_sight, _report_sight)
READINGS = (
    SIGHT,
    Reading("Charge", _draw_charge, _report_charge, "passing-charge", Talent.RELENTLESS),
    Reading("Shoot", _draw_fire, _report_fire, "moving-fire"),
    Reading("Snap", _draw_threats, _report_threats, "snap-shot", Talent.FAST_SHOT),
)
