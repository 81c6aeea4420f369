"""How far a game has come, in a few words."""

from game.host.latitude import Latitude
from game.model.table import Table
from game.records.phrases import signed
from game.rules.standings import total


def progress(table: Table) -> str:
    """As in "Round 2 of 6 · 100 RU", or where no RU are scored, "Round 2 · 3 of 4 alive"."""
    if table.outcome:
        return "Finished"
    if not table.clock.round:
        return "Deploying"
    if Latitude.of(table.scenario).co_operative:
        crew = [model.alive for model in table.models.values() if model.is_crew]
        return f"Round {table.clock.round} · {sum(crew)} of {len(crew)} alive"
    scores = [total(table, crew) for crew in table.crews]
    state = f"{len(scores)} crews" if len(scores) > 1 else f"{score(scores[0])} RU"
    return f"Round {table.clock.round} of {table.scenario.rounds} · {state}"


def score(ru: int) -> str:
    """As in "50" and "−10"."""
    return signed(ru).removeprefix("+")
