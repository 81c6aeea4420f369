"""Formats Markdown table rows, and figures with their 95% intervals."""

from collections.abc import Sequence

from game.host.batch.runner import CrewReport
from game.host.batch.stats import average, rate


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heading(*cells: str) -> str:
    return f"{row(*cells)}\n|{'---|' * len(cells)}"


def percentage(outcomes: Sequence[bool]) -> str:
    found = rate(sum(outcomes), len(outcomes))
    return f"{found.value:.0%} ({found.low:.0%} to {found.high:.0%})"


def wins(crews: Sequence[CrewReport]) -> str:
    return percentage([crew.won for crew in crews])


def mean(values: Sequence[float], form: str = ".0f") -> str:
    """Formats a mean with its interval. A single value has none."""
    found = average(values)
    margin = "" if found.margin is None else f" ± {found.margin:{form.removeprefix('+')}}"
    return f"{found.value:{form}}{margin}"


def scores(crews: Sequence[CrewReport]) -> list[int]:
    return [crew.score or 0 for crew in crews]


def gain(these: Sequence[CrewReport], those: Sequence[CrewReport]) -> str:
    """Formats the mean RU by which these crews beat those, seed for seed."""
    return mean([a - b for a, b in zip(scores(these), scores(those), strict=True)], "+.0f")


def killed(crews: Sequence[CrewReport]) -> list[int]:
    return [crew.casualties.killed for crew in crews if crew.casualties]
