"""Rows of a Markdown table, and figures with their 95% intervals."""

from collections.abc import Sequence

from game.host.batch import CrewReport
from game.host.estimates import average, rate


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heading(*cells: str) -> str:
    return f"{row(*cells)}\n|{'---|' * len(cells)}"


def share(outcomes: Sequence[bool]) -> str:
    found = rate(sum(outcomes), len(outcomes))
    return f"{found.value:.0%} ({found.low:.0%} to {found.high:.0%})"


def wins(crews: Sequence[CrewReport]) -> str:
    return share([crew.won for crew in crews])


def mean(values: Sequence[float], form: str = ".0f") -> str:
    """One value has no interval."""
    found = average(values)
    margin = "" if found.margin is None else f" ± {found.margin:{form.removeprefix('+')}}"
    return f"{found.value:{form}}{margin}"


def scores(crews: Sequence[CrewReport]) -> list[int]:
    return [crew.score or 0 for crew in crews]


def gain(these: Sequence[CrewReport], those: Sequence[CrewReport]) -> str:
    """The RU by which these beat those, seed for seed."""
    return mean([a - b for a, b in zip(scores(these), scores(those), strict=True)], "+.0f")


def killed(crews: Sequence[CrewReport]) -> list[int]:
    return [crew.casualties.killed for crew in crews if crew.casualties]
