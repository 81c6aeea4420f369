"""Plays the match-ups that the game is balanced by, and prints their tables in Markdown."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from tempfile import TemporaryDirectory
from unittest.mock import patch

from game.host.process_pool import cores
from tools.balance import battles, campaigns, hunts, objectives, stalking
from tools.balance.runner import FIRST_SEED, BatchRunner, FailedGameError

SECTIONS: dict[str, Callable[[BatchRunner], Iterator[str]]] = {
    "adversaries": battles.adversaries,
    "tells": battles.adversaries_with_tells,
    "guardian": battles.guardian,
    "hit-and-step": battles.hit_and_step,
    "roof": battles.from_a_roof,
    "objectives": objectives.by_adversary,
    "objective-packs": objectives.by_pack,
    "stalking": stalking.against_heedless,
    "par": hunts.par,
    "one-carcass": stalking.one_carcass,
    "leaving": hunts.leaving,
    "stances": hunts.printed_stances,
    "house": hunts.house_stances,
    "herd-runs": hunts.short_runs,
    "greedy": hunts.greedy_against_random,
    "planner": hunts.planner_against_greedy,
    "planner-solo": hunts.planner_alone,
    "campaign": campaigns.ways_of_playing,
    "campaign-difficulties": campaigns.difficulties,
    "campaign-purchases": campaigns.purchases,
    "campaign-priorities": campaigns.priorities,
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
    runner = BatchRunner(chosen.games, chosen.jobs, chosen.seed)
    # An empty data folder, so that none of the player's own files stands in for a shipped one.
    with TemporaryDirectory() as home, patch.dict(os.environ, HUNTFIELD_HOME=home):
        for name in chosen.sections or SECTIONS:
            print(f"`{parser.prog} {name} --games {runner.games} --seed {runner.seed}`\n")
            try:
                for line in SECTIONS[name](runner):
                    print(line, flush=True)
            except FailedGameError as failure:
                parser.exit(1, f"{name}: {failure}\n")
            print()


if __name__ == "__main__":
    main()
