"""How the window says numbers."""

from game.model.checks import Check
from game.model.models import Model
from game.model.table import Table
from game.records.phrases import count
from game.render import theme
from game.render.charts import percent
from game.render.theme import Colour
from game.rules.checks import pass_chance


def ticks(number: int) -> str:
    return count(number, "Tick") if number else "free"


def measured(distance: float, limit: float | None = None) -> str:
    """Two decimals, or three where two would make a near miss read as the limit."""
    close = limit is not None and 0.001 < abs(distance - limit) < 0.01
    return f"{distance:.{3 if close else 2}f}”"


def moment(table: Table, tick: int) -> str:
    """Completes "next acts ..." or "arrives ..."."""
    round_, within = table.when(tick)
    if round_ > table.scenario.rounds:
        return "after the Hunt is over"
    return (
        f"on Tick {within}" if round_ == table.clock.round else f"in Round {round_}, Tick {within}"
    )


def dice(check: Check) -> str:
    bites = (check.dt or 0) > 1
    needs = f"{check.dt}+ and the Difficulty Die" if bites else "only the Difficulty Die"
    return f"{'1 die' if check.pool == 1 else f'{check.pool} dice'}, each needing {needs}"


def odds(check: Check, verb: str = "pass") -> str:
    return f"{percent(pass_chance(check))} to {verb}"


def player(table: Table, model: Model) -> str:
    """S1: who moves a Model, if its Pack is shared."""
    shared = model.is_crew and len({each.player for each in table.members(model.side)}) > 1
    return f"Player {model.player}" if shared else ""


def side_colour(table: Table, side: str) -> Colour:
    if crew := table.crews.get(side):
        return theme.LIVERIES[crew.livery].ink
    return theme.HERD if any(model.is_animal for model in table.members(side)) else theme.FOE
