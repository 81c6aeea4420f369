"""How far a game has come, in a few words."""

from game.model.table import Table
from game.records.phrases import signed
from game.rules.standings import total


def progress(table: Table) -> str:
    """As in "Round 2 of 6 · 100 RU"."""
    if table.outcome:
        return "Finished"
    if not table.clock.round:
        return "Deploying"
    best = max(total(table, crew) for crew in table.crews)
    return f"Round {table.clock.round} of {table.scenario.rounds} · {score(best)} RU"


def score(ru: int) -> str:
    """As in "50" and "−10"."""
    return signed(ru).removeprefix("+")
