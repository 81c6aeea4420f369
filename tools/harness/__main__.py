"""Plays games at random, and checks each one after every command.

Whatever is not named is drawn from the seed. `each` plays every value in turn, --games times.

python -m tools.harness --scenario adversary --adversary each --games 200
python -m tools.harness --objective each --adversary each --games 4
python -m tools.harness --scenario herd-hunt wild-hunt --crews each --map each --games 3
python -m tools.harness --scenario each --options each --games 2
python -m tools.harness --campaign --bot greedy --games 10
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from game.bots import BOTS
from game.model.errors import BadInputError
from tools.harness.game_matrix import EACH, NO_OPTIONS, GameSpec, game_specs
from tools.harness.rule_coverage import uncovered
from tools.harness.runner import HarnessReport, play


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m tools.harness",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    for flag in ("--scenario", "--adversary", "--objective", "--map", "--crews"):
        parser.add_argument(flag, nargs="+", default=[], help=f"some values, or {EACH}")
    sets = f"some sets, such as snap-shot,play-on or {NO_OPTIONS}; or {EACH}"
    parser.add_argument("--options", nargs="+", default=[], help=sets)
    parser.add_argument("--campaign", action="store_true", help="play whole campaigns")
    parser.add_argument("--bot", choices=BOTS, default="random")
    parser.add_argument("--games", type=int, default=20, help="for each combination")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--jobs", type=int, help="processes; one for each core if left out")
    return parser


def _specs(asked: argparse.Namespace) -> list[GameSpec]:
    axes = asked.scenario, asked.adversary, asked.map, asked.crews, asked.options, asked.objective
    if not asked.campaign:
        return game_specs(*axes, games=asked.games, seed=asked.seed, bot=asked.bot)
    if any(axes):
        raise BadInputError("--campaign", "a campaign chooses its own hunts")
    return [GameSpec(asked.seed + n, bot=asked.bot, campaign=True) for n in range(asked.games)]


def _play_all(specs: Sequence[GameSpec], jobs: int | None) -> Iterator[HarnessReport]:
    if jobs == 1:
        yield from map(play, specs)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(play, specs)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    asked = parser.parse_args(arguments)
    try:
        games = _specs(asked)
    except BadInputError as problem:
        parser.error(str(problem))

    reports = []
    for report in tqdm(_play_all(games, asked.jobs), total=len(games), unit="game", disable=None):
        reports.append(report)
        if report.failure:
            again = f"{parser.prog} {report.spec.flags}"
            tqdm.write(f"Failed after {report.commands} commands: {again}\n{report.failure}")
    _summarise(reports)
    return int(any(report.failure for report in reports))


def _summarise(reports: Sequence[HarnessReport]) -> None:
    outcomes = Counter(report.outcome for report in reports if report.outcome)
    print(f"{len(reports)} games, {sum(report.commands for report in reports)} commands")
    print(f"Outcomes: {', '.join(f'{n} {outcome}' for outcome, n in outcomes.most_common())}")
    for family, names in uncovered(report.coverage for report in reports).items():
        print(f"{family} that never came up: {', '.join(names) or 'none'}")
    failed = [str(report.spec.seed) for report in reports if report.failure]
    print(f"Seeds that failed: {', '.join(failed) or 'none'}")


if __name__ == "__main__":
    sys.exit(main())
