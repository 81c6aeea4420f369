"""Plays the match-ups that the game is balanced by, and prints their tables in Markdown."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from tempfile import TemporaryDirectory
from unittest.mock import patch

from game.host.workers import cores
from tools.balance import battles, duels, herds, hunts
from tools.balance.trials import FIRST_SEED, FailedGameError, Trials

SECTIONS: dict[str, Callable[[Trials], Iterator[str]]] = {
    "adversaries": battles.adversaries,
    "guardian": battles.guardian,
    "par": hunts.par,
    "leaving": hunts.leaving,
    "stances": hunts.printed_stances,
    "house": hunts.house_stances,
    "herd-runs": herds.short_runs,
    "greedy": duels.greedy_against_random,
    "planner": duels.planner_against_greedy,
    "planner-solo": duels.planner_alone,
}


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text} is not a whole number from 1")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m tools.balance", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all if none")
    parser.add_argument("--games", type=_count, default=200, help="for each match-up (200)")
    parser.add_argument("--jobs", type=_count, default=cores(), help="processes (one a core)")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help=f"the first ({FIRST_SEED})")
    chosen = parser.parse_args(arguments)
    for name in chosen.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section called {name}; choose from {', '.join(SECTIONS)}")
    trials = Trials(chosen.games, chosen.jobs, chosen.seed)
    # An empty data folder, so that none of the player's own files stands in for a shipped one.
    with TemporaryDirectory() as home, patch.dict(os.environ, HUNTFIELD_HOME=home):
        for name in chosen.sections or SECTIONS:
            print(f"`{parser.prog} {name} --games {trials.games} --seed {trials.seed}`\n")
            try:
                for line in SECTIONS[name](trials):
                    print(line, flush=True)
            except FailedGameError as failure:
                parser.exit(1, f"{name}: {failure}\n")
            print()


if __name__ == "__main__":
    main()
