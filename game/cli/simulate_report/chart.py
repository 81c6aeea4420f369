"""A batch's statistics as a PNG chart. Importing this imports pygame."""

from game.cli.simulate_report import text
from game.host.batch.stats import BatchStats, BatchSummary, average
from game.host.setups import map_art
from game.model.table import Table
from game.records.text_format import count
from game.render.poster import Poster, ScoreHistogram, poster_picture
from game.render.proof import png_bytes


def picture_bytes(findings: BatchStats, summary: BatchSummary) -> bytes:
    setup = findings.setup
    facts = [text.difficulty(findings), text.games_and_seeds(findings), text.outcomes(summary)]
    if summary.rounds:
        facts.append(text.estimate_text(summary.rounds, "Rounds"))
    if unit := findings.goal.unit:
        chart, spreads = f"The spread of {unit}", _scores(findings, summary, unit)
    else:
        chart, unit, spreads = "When the games ended", "Round", _lengths(findings, summary)
    poster = Poster(
        title=text.title(findings),
        facts="  ·  ".join(filter(None, facts)),
        chart=chart,
        unit=unit,
        histograms=spreads,
        kills={text.VICTIMS[victim]: spots for victim, spots in findings.kills.items()},
        games=len(findings.finished),
    )
    return png_bytes(poster_picture(poster, Table.opening(setup), map_art(setup.map)))


def _scores(findings: BatchStats, summary: BatchSummary, unit: str) -> list[ScoreHistogram]:
    return [
        ScoreHistogram(
            name=text.crew_label(findings, crew),
            note="  ·  ".join([text.estimate_text(crew.score, unit, 0), *text.rates(crew)]),
            livery=findings.setup.crews[number].livery,
            values=findings.scores(number),
            mean=(crew.score.low, crew.score.value, crew.score.high),
        )
        for number, crew in enumerate(summary.crews)
        if crew.score
    ]


def _lengths(findings: BatchStats, summary: BatchSummary) -> list[ScoreHistogram]:
    """The game lengths of the wins and of the rest, for a goal with no score."""
    spreads = []
    for name, won in (("Won", True), ("Not won", False)):
        if rounds := [game.rounds for game in findings.finished if game.crews[0].won is won]:
            mean, rates = average(rounds, least=1), text.rates(summary.crews[0]) if won else ()
            spread = ScoreHistogram(
                name=f"{name}: {count(len(rounds), 'game')}",
                note="  ·  ".join([text.estimate_text(mean, "Rounds"), *rates]),
                livery=findings.setup.crews[0].livery,
                values=rounds,
                mean=(mean.low, mean.value, mean.high),
            )
            spreads.append(spread)
    return spreads
