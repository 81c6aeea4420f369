"""`huntfield simulate`: games between bots, and a report of them."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryFile

from game.cli import console
from game.cli.setup_flags import bots_from, setup_from
from game.host.batch import FAILED, Batch, CrewReport, GameReport
from game.host.choosing import check_range
from game.host.latitude import Latitude
from game.model.errors import BadInputError
from game.model.setup import Setup
from game.records.phrases import count

MOST_GAMES = 100_000
_MOST_PROCESSES = 61
"""Windows can wait on no more."""


def run(arguments: Namespace) -> int:
    check_range("--games", arguments.games, 1, MOST_GAMES)
    setup = setup_from(arguments)
    batch = Batch(setup, tuple(bots_from(arguments, setup)), arguments.games, arguments.save_dir)
    if batch.save_dir:
        _check_writable(batch.save_dir)
    games = batch.run(min(arguments.jobs, os.cpu_count() or 1, _MOST_PROCESSES))

    failures = [game for game in games if game.error]
    for game in failures:
        console.complain(f"the game with seed {game.seed} failed: {game.error}")
    if arguments.json:
        report = {"scenario": setup.scenario.id, "map": setup.map.name, "games": games}
        console.say_json(report)
    else:
        for line in _summary(setup, games):
            console.say(line)
    return 1 if failures else 0


def _check_writable(folder: Path) -> None:
    """Better found out before the games than after them."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise BadInputError(folder, "is a file, not a folder") from None
    except OSError as error:
        raise BadInputError(folder, f"saves cannot be written here ({error.strerror})") from None


def _summary(setup: Setup, games: Sequence[GameReport]) -> Iterator[str]:
    first, last = games[0].seed, games[-1].seed
    seeds = f"seed {first}" if first == last else f"seeds {first} to {last}"
    yield f"{setup.scenario.name} on {setup.map.name}: {count(len(games), 'game')}, {seeds}"
    outcomes = Counter(game.outcome for game in games).most_common()
    yield "Outcomes: " + ", ".join(f"{number} {outcome}" for outcome, number in outcomes)
    finished = [game for game in games if game.outcome != FAILED]
    if not finished:
        return
    rounds, turns = fmean(g.rounds for g in finished), fmean(g.turns for g in finished)
    yield f"Average length: {rounds:.1f} Rounds, {turns:.0f} Turns"
    if Latitude.of(setup.scenario).co_operative:
        crew, wins = finished[0].crews[0], sum(game.crews[0].won for game in finished)
        yield f"{crew.name} ({crew.bot}): {count(wins, 'win')}, or {wins / len(finished):.0%}"
        return
    for results in zip(*(game.crews for game in finished), strict=True):
        yield ""
        yield from _crew_summary(results, has_rivals=len(setup.crews) > 1)


def _crew_summary(results: Sequence[CrewReport], has_rivals: bool) -> Iterator[str]:
    """One crew's average score, and where that came from."""
    crew, scores = results[0], [each.score or 0 for each in results]
    heading = f"{crew.name} ({crew.bot}, {crew.stance.label}): "
    if len(scores) > 1:
        heading += f"{fmean(scores):.1f} RU on average, from {min(scores)} to {max(scores)}"
    else:
        heading += f"{scores[0]} RU"
    yield heading + (f"; {count(sum(each.won for each in results), 'win')}" if has_rivals else "")

    counts, earned = Counter[str](), Counter[str]()
    for item in (item for each in results for item in each.items):
        counts[item.reason] += item.count
        earned[item.reason] += item.ru
    width, games = max(map(len, earned), default=0), len(results)
    for reason, ru in earned.most_common():
        yield f"  {reason:<{width}}  {counts[reason] / games:5.2f}  {ru / games:+7.1f} RU"
