"""Formats distances, Ticks, odds, scores and a game's progress as text for the UI."""

from collections.abc import Sequence

from game.geometry import Climb
from game.model.checks import Check
from game.model.model_state import Model
from game.model.table_state import Table
from game.records.text_format import count, dice_count, percent, signed
from game.records.units import length_text
from game.render import theme
from game.render.theme import Colour
from game.rules.queries.odds import pass_chance
from game.rules.queries.standings import goal_of, total


def climb_text(climbs: Sequence[Climb]) -> str:
    """E3: such as "climb 3”", for all the rises and drops together; empty if there are none."""
    if not climbs:
        return ""
    down = " down" * all(each.rise < 0 for each in climbs)
    return f"climb {round(sum(abs(each.rise) for each in climbs), 2):g}”{down}"


def ticks(number: int) -> str:
    return count(number, "Tick") if number else "free"


def distance_text(distance: float, limit: float | None = None) -> str:
    """Formats a length to two decimals, or three if a near miss would read as the limit."""
    close = limit is not None and 0.001 < abs(distance - limit) < 0.01
    return length_text(distance, 3 if close else 2, padded=True)


def tick_text(table: Table, tick: int) -> str:
    """Formats a Tick, to complete "next acts ..." or "arrives ..."."""
    round_, within = table.when(tick)
    if round_ > table.scenario.rounds:
        return "after the Hunt is over"
    this_round = round_ == table.clock.round
    return f"on Tick {within}" if this_round else f"in Round {round_}, Tick {within}"


def dice(check: Check) -> str:
    has_threshold = (check.dt or 0) > 1
    needs = f"{check.dt}+ and the Difficulty Die" if has_threshold else "only the Difficulty Die"
    return f"{dice_count(check.pool)}, each needing {needs}"


def odds(check: Check, verb: str = "pass") -> str:
    return f"{percent(pass_chance(check))} to {verb}"


def player_label(table: Table, model: Model) -> str:
    """The name of the player who moves a Model, if its Pack is shared (S1)."""
    shared = model.is_crew and len({each.player for each in table.members(model.side)}) > 1
    return f"Player {model.player}" if shared else ""


def side_colour(table: Table, side: str) -> Colour:
    if crew := table.crews.get(side):
        return theme.LIVERIES[crew.livery].ink
    return theme.HERD if any(model.is_animal for model in table.members(side)) else theme.FOE


def progress_text(table: Table) -> str:
    """How far a game has come: "Round 2 of 6 · 100 RU", or "Round 2 · 3 of 4 alive"."""
    if table.outcome:
        return "Finished"
    if not table.clock.round:
        return "Deploying"
    if goal_of(table.scenario).co_operative:
        return f"Round {table.clock.round} · {survivors_text(table)}"
    scores = [total(table, crew) for crew in table.crews]
    state = f"{len(scores)} crews" if len(scores) > 1 else f"{score_text(scores[0])} RU"
    return f"Round {table.clock.round} of {table.scenario.rounds} · {state}"


def survivors_text(table: Table) -> str:
    """How many of the crews' Models live: "3 of 4 alive"."""
    alive = [model.alive for model in table.models.values() if model.is_crew]
    return f"{sum(alive)} of {len(alive)} alive"


def score_text(ru: int) -> str:
    """Formats RU with no plus sign: "50" and "−10"."""
    return signed(ru).removeprefix("+")
