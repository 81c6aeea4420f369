"""Checks the herd forecast against real activations, on positions chosen to be awkward.

Run `python -m tools.herd_forecast`. It exits with 1 if any chance is out by over 2 points.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from math import tau
from random import Random

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.geometry import Circle, Point, ahead
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.effects import LeaveArea
from game.model.events import Attacked
from game.model.model_state import Model
from game.model.table_state import Area, Table
from game.model.terms import Condition
from game.rules.engine.hooks import hooks_of
from game.rules.engine.state_machine import Game, step
from game.rules.engine.tasks import Task
from game.rules.engine.turn_order import EndPhase
from game.rules.preview.herd_forecast import RUNS, HerdForecaster
from game.rules.queries.herds import herds_of, humans, middle_of
from game.rules.queries.paths import placer

TOLERANCE = 2.0
"""In percentage points."""


def predicted(table: Table) -> dict[str, float]:
    """Each chance that the forecast gives, by name."""
    forecast = HerdForecaster().forecast(table)
    ends: Counter[str] = Counter()
    for number, herd in forecast.herds.items():
        for run in herd.runs:
            end = None if run.leaves else ahead(herd.middle, run.heading, run.inches)
            ends[_outcome_name(table, number, end)] += 1
    trampled = {f"{id} is trampled": chance for id, chance in forecast.trampled.items()}
    return trampled | {name: count / RUNS for name, count in ends.items()}


def observed(table: Table, rounds: int) -> dict[str, float]:
    """The same chances, counted as the engine plays the end of the Round with so many seeds."""
    hooks = ((hook, each) for each in table.standing for hook in hooks_of(table, each))
    effects = [effect for hook, each in hooks for effect in hook.at_round_end(table, each)]
    stack = (EndPhase(), *(each for each in reversed(effects) if isinstance(each, Task)))
    counts: Counter[str] = Counter()
    for seed in range(rounds):
        game, struck = Game(table, stack, seed), set()
        while game.stack:
            game, events = step(game)
            struck |= {each.target for each in events if isinstance(each, Attacked)}
        counts.update(f"{id} is trampled" for id in struck)
        for number in herds_of(table):
            animals = game.table.herd(number)
            counts[_outcome_name(table, number, middle_of(animals) if animals else None)] += 1
    return {name: count / rounds for name, count in counts.items()}


def gaps(table: Table, rounds: int) -> list[tuple[float, str]]:
    """Returns the forecast's errors in percentage points, the worst first."""
    expected, seen = predicted(table), observed(table, rounds)
    found = (
        (100 * abs(expected.get(name, 0) - seen.get(name, 0)), name) for name in expected | seen
    )
    return sorted(found, reverse=True)


def _outcome_name(table: Table, number: int, end: Point | None) -> str:
    if end is None:
        return f"herd {number} leaves"
    x, y = ahead(middle_of(table.herd(number)), tau / 8, 1)  # So that staying put is no close call.
    quarter = f"{'north' if end[1] < y else 'south'}-{'west' if end[0] < x else 'east'}"
    return f"herd {number} ends to the {quarter}"


def positions() -> Iterator[tuple[str, Table]]:
    yield (
        "Hunters and Foes among the herds",
        _with_others_among_herds(_opening(5, herds=4), Random(5)),
    )
    table = _with_others_among_herds(_with_herds_together(_opening(8, herds=3)), Random(8))
    for human in humans(table):
        table = table.with_model(human.id, lost=human.lost + human.wounds_left - 1)
    yield "Huddled herds, and hunters on their last Wound", table
    yield (
        "Conditions, a stray and snares",
        _with_conditions_and_snares(_with_others_among_herds(_opening(13, herds=6), Random(13))),
    )


def _opening(seed: int, herds: int) -> Table:
    match = Match.new(resolve(Choices(scenario="wild-hunt", seed=seed)), ["greedy"])
    while not match.table.clock.round:
        match.submit(match.bot_command())
    table = match.table
    return replace(
        table, models={id: m for id, m in table.models.items() if (m.herd or 0) <= herds}
    )


def _with_herds_together(table: Table) -> Table:
    """Moves each herd within a run of the others, and of the west edge."""
    for number in herds_of(table):
        animals, (x, y) = table.herd(number), ahead((12, 24), number * tau / 3, 4.5)
        from_x, from_y = middle_of(animals)
        for each in animals:
            table = _place_near(table, each, (each.at[0] + x - from_x, each.at[1] + y - from_y))
    return table


def _place_near(table: Table, model: Model, near: Point) -> Table:
    return table.with_model(model.id, at=placer(table, model).nearest_fit(near))


def _with_others_among_herds(table: Table, rng: Random) -> Table:
    animals = [each for each in table.standing if each.herd]
    for model in table.standing:
        if not model.herd:
            near = ahead(rng.choice(animals).at, rng.uniform(0, tau), rng.uniform(1, 5))
            table = _place_near(table, model, near)
    return table


def _with_conditions_and_snares(table: Table) -> Table:
    firsts = [animals[0] for animals in herds_of(table).values()]
    conditions = Condition.TERRIFIED, Condition.KNOCKED_DOWN, Condition.STUNNED, Condition.BURNING
    for animal, condition in zip(firsts, conditions, strict=False):
        table = table.with_model(animal.id, conditions={condition: humans(table)[0].id})
    table = _place_near(table, firsts[-1], ahead(firsts[-1].at, 1, 5))
    effects = (each for gear in shipped().gear.values() for each in gear.use.on_pass)
    snare = next(
        each
        for each in effects
        if isinstance(each, LeaveArea) and each.hazard and each.hazard.condition is conditions[1]
    )
    laid = (Circle(ahead(firsts[-2].at, turn, 4.5), snare.across / 2) for turn in (0, 2, 4))
    areas = (Area(name=snare.name, circle=c, hazard=snare.hazard, trap=True) for c in laid)
    return replace(table, areas=tuple(areas))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.herd_forecast", description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000, help="for each position")
    rounds, worst = parser.parse_args().rounds, 0.0
    for name, table in positions():
        found = gaps(table, rounds)
        worst = max(worst, found[0][0])
        print(f"{name}: {len(found)} chances, worst {found[0][0]:.2f} ({found[0][1]})", flush=True)
    print(f"Worst gap over {rounds:,} Rounds each: {worst:.2f} points")
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
