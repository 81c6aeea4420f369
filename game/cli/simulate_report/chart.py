"""A batch's statistics as a PNG chart. Importing this imports pygame."""

from game.cli.simulate_report import text
from game.host.batch.stats import BatchStats, BatchSummary, average
from game.host.setups import map_art
from game.model.table_state import Table
from game.records.text_format import count
from game.render.poster import Poster, ScoreHistogram, poster_picture
from game.render.proof import png_bytes


def picture_bytes(stats: BatchStats, summary: BatchSummary) -> bytes:
    setup = stats.setup
    facts = [text.difficulty(stats), text.games_and_seeds(stats), text.outcomes(summary)]
    if summary.rounds:
        facts.append(text.estimate_text(summary.rounds, "Rounds"))
    if unit := stats.goal.unit:
        chart, histograms = f"The spread of {unit}", _scores(stats, summary, unit)
    else:
        chart, unit, histograms = "When the games ended", "Round", _lengths(stats, summary)
    poster = Poster(
        title=text.title(stats),
        facts="  ·  ".join(filter(None, facts)),
        chart=chart,
        unit=unit,
        histograms=histograms,
        kills={text.VICTIMS[victim]: spots for victim, spots in stats.kills.items()},
        games=len(stats.finished),
    )
    return png_bytes(poster_picture(poster, Table.opening(setup), map_art(setup.map)))


def _scores(stats: BatchStats, summary: BatchSummary, unit: str) -> list[ScoreHistogram]:
    return [
        ScoreHistogram(
            name=text.crew_label(stats, crew),
            note="  ·  ".join([text.estimate_text(crew.score, unit, 0), *text.rates(crew)]),
            livery=stats.setup.crews[number].livery,
            values=stats.scores(number),
            mean=(crew.score.low, crew.score.value, crew.score.high),
        )
        for number, crew in enumerate(summary.crews)
        if crew.score
    ]


def _lengths(stats: BatchStats, summary: BatchSummary) -> list[ScoreHistogram]:
    """The game lengths of the wins and of the rest, for a goal with no score."""
    histograms = []
    for name, won in (("Won", True), ("Not won", False)):
        if rounds := [game.rounds for game in stats.finished if game.crews[0].won is won]:
            mean, rates = average(rounds, least=1), text.rates(summary.crews[0]) if won else ()
            histogram = ScoreHistogram(
                name=f"{name}: {count(len(rounds), 'game')}",
                note="  ·  ".join([text.estimate_text(mean, "Rounds"), *rates]),
                livery=stats.setup.crews[0].livery,
                values=rounds,
                mean=(mean.low, mean.value, mean.high),
            )
            histograms.append(histogram)
    return histograms
