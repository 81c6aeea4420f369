"""A batch's findings as a picture. Importing this imports pygame."""

from game.cli.lab import words
from game.host.estimates import average
from game.host.findings import Findings, Summary
from game.host.setups import map_art
from game.model.table import Table
from game.records.phrases import count
from game.render.poster import Poster, Spread, poster_picture
from game.render.proof import png_bytes


def picture_bytes(findings: Findings, summary: Summary) -> bytes:
    setup = findings.setup
    facts = [words.difficulty(findings), words.extent(findings), words.outcomes(summary)]
    if summary.rounds:
        facts.append(words.amount(summary.rounds, "Rounds"))
    if findings.co_operative:
        chart, unit, spreads = "When the games ended", "Round", _lengths(findings, summary)
    else:
        chart, unit, spreads = "The spread of RU", "RU", _scores(findings, summary)
    poster = Poster(
        title=words.title(findings),
        facts="  ·  ".join(filter(None, facts)),
        chart=chart,
        unit=unit,
        spreads=spreads,
        kills={words.VICTIMS[victim]: spots for victim, spots in findings.kills.items()},
        games=len(findings.finished),
    )
    return png_bytes(poster_picture(poster, Table.opening(setup), map_art(setup.map)))


def _scores(findings: Findings, summary: Summary) -> list[Spread]:
    return [
        Spread(
            name=words.who(crew),
            note="  ·  ".join([words.amount(crew.score, "RU", 0), *words.rates(crew)]),
            livery=findings.setup.crews[number].livery,
            values=findings.scores(number),
            mean=(crew.score.low, crew.score.value, crew.score.high),
        )
        for number, crew in enumerate(summary.crews)
        if crew.score
    ]


def _lengths(findings: Findings, summary: Summary) -> list[Spread]:
    """No RU are scored against an Adversary, so the chart is of the wins and of the rest."""
    spreads = []
    for name, won in (("Won", True), ("Not won", False)):
        if rounds := [game.rounds for game in findings.finished if game.crews[0].won is won]:
            mean, rates = average(rounds, least=1), words.rates(summary.crews[0]) if won else ()
            spread = Spread(
                name=f"{name}: {count(len(rounds), 'game')}",
                note="  ·  ".join([words.amount(mean, "Rounds"), *rates]),
                livery=findings.setup.crews[0].livery,
                values=rounds,
                mean=(mean.low, mean.value, mean.high),
            )
            spreads.append(spread)
    return spreads
