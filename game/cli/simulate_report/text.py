"""A batch's statistics as text."""

from collections.abc import Iterator

from game.host.batch.runner import Victim
from game.host.batch.stats import BatchStats, BatchSummary, CrewSummary, Estimate
from game.records.text_format import count
from game.rules import OBJECTIVES

VICTIMS = {Victim.ANIMAL: "animals", Victim.FOE: "Foes", Victim.CREW: "crew Models"}
_CASUALTIES = {"killed": "killed", "critical": "critically wounded", "serious": "seriously wounded"}


def report(stats: BatchStats, summary: BatchSummary) -> Iterator[str]:
    yield f"{title(stats)}: {games_and_seeds(stats)}"
    if stats.setup.scenario.difficulty:
        yield difficulty(stats)
    if summary.outcomes:
        yield f"Outcomes: {outcomes(summary)}"
    if not (summary.rounds and summary.turns):
        return
    rounds, turns = estimate_text(summary.rounds, "Rounds"), estimate_text(summary.turns, "Turns")
    yield f"Average length: {rounds}, {turns}"
    kills = (f"{number:.1f} {VICTIMS[victim]}" for victim, number in summary.kills.items())
    yield f"Killed in a game: {', '.join(kills)}"
    if summary.herds_left_out:
        games = count(sum(bool(game.herds_left_out) for game in stats.finished), "game")
        yield f"Herds left out for lack of room: {summary.herds_left_out:.2g} a game, in {games}"
    if met := summary.objective_rate:
        name = OBJECTIVES.get(stats.setup.scenario.objective)
        share = f"{met.value:.1%} of games ({met.low:.1%} to {met.high:.1%})"
        yield f"{name.title if name else 'A random Objective'} is met in {share}"
    for number, crew in enumerate(summary.crews):
        yield ""
        yield from _crew_report(stats, crew, stats.scores(number))
    yield ""
    yield "In brackets are 95% intervals."


def title(stats: BatchStats) -> str:
    return f"{stats.setup.scenario.name} on {stats.setup.map.name}"


def difficulty(stats: BatchStats) -> str:
    name = stats.setup.scenario.difficulty
    return name and f"Difficulty: {name}"


def games_and_seeds(stats: BatchStats) -> str:
    if not (games := stats.games):
        return "no game was finished"
    first, last = games[0].seed, games[-1].seed
    seeds = f"seed {first}" if first == last else f"seeds {first} to {last}"
    return f"{count(len(games), 'game')}, {seeds}"


def outcomes(summary: BatchSummary) -> str:
    return ", ".join(f"{number} {outcome}" for outcome, number in summary.outcomes.items())


def crew_label(stats: BatchStats, crew: CrewSummary) -> str:
    stance = f", {crew.stance.label}" if stats.goal.has_stances else ""
    return f"{crew.name} ({crew.bot}{stance})"


def estimate_text(estimate: Estimate, unit: str, digits: int = 1) -> str:
    """An estimate, as in "5.8 Rounds (5.6 to 6.0)", with no interval if every game was alike."""
    value, low, high = estimate.value, estimate.low, estimate.high
    interval = "" if low == high else f" ({low:z.{digits}f} to {high:z.{digits}f})"
    return f"{value:z.{digits}f} {unit}{interval}"


def rates(crew: CrewSummary) -> Iterator[str]:
    for label, rate in (("Wins", crew.win_rate), (f"Makes par ({crew.par}) in", crew.par_rate)):
        if rate:
            yield f"{label} {rate.value:.1%} of games ({rate.low:.1%} to {rate.high:.1%})"


def _crew_report(stats: BatchStats, crew: CrewSummary, scores: list[int]) -> Iterator[str]:
    label, unit = crew_label(stats, crew), stats.goal.unit
    if crew.score is None:
        yield f"{label}:"
    elif len(scores) == 1:
        yield f"{label}: {scores[0]} {unit}"
    else:
        spread = f"worst {min(scores)}, best {max(scores)}"
        yield f"{label}: {estimate_text(crew.score, f'{unit} on average')}; {spread}"
    yield from (f"  {line}" for line in rates(crew))
    for tier, words in _CASUALTIES.items():
        yield f"  {estimate_text(crew.casualties[tier], f'Characters {words}', 2)}"
    if crew.items:
        width = max(len(item.reason) for item in crew.items)
        yield "  The score of an average game:"
        for item in crew.items:
            yield f"    {item.reason:<{width}}  {item.count:5.2f}  {item.ru:+7.1f} {unit}"
