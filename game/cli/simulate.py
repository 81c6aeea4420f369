"""`huntfield simulate`: games between bots, and a report of them."""

import os
import re
import signal
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import monotonic

from game.cli import INTERRUPTED, console, outputs
from game.cli.lab import words
from game.cli.lab.spreadsheet import csv_bytes
from game.cli.setup_flags import bots_from, setup_from
from game.content.files import inputs
from game.host.batch import Batch
from game.host.choosing import check_range
from game.host.findings import Findings, Summary
from game.host.setups import SEED_DIGITS
from game.host.workers import cores
from game.model.errors import BadInputError
from game.model.setup import Setup

MOST_GAMES = 100_000
_INSISTENCE = 2.0
"""Seconds after which Ctrl-C is pressed again on purpose."""


def run(arguments: Namespace) -> int:
    check_range("--games", arguments.games, 1, MOST_GAMES)
    setup = setup_from(arguments)
    if setup.seed + arguments.games > 10**SEED_DIGITS:
        raise BadInputError("--games", f"the last seed would have more than {SEED_DIGITS} digits")
    batch = Batch(setup, tuple(bots_from(arguments, setup)), arguments.games, arguments.save_dir)
    _check_outputs(arguments, setup)
    findings, jobs = Findings(setup), min(arguments.jobs or cores(), cores())
    with _heeding_ctrl_c() as pressed:
        with suppress(KeyboardInterrupt), closing(batch.played(jobs, pressed)) as games:
            for game in games:
                findings.add(game)
        summary, cut_short = findings.summary(), len(findings.games) < batch.games
        try:
            _write_files(arguments, findings, summary)
        finally:  # A full disk should not cost the report as well.
            _print(arguments, findings, summary, cut_short)
    failures = [game for game in findings.games if game.error]
    for failure in failures:
        console.complain(f"the game with seed {failure.seed} failed: {failure.error}")
    if cut_short:
        console.complain(f"interrupted after {len(findings.games)} of {batch.games} games")
        return INTERRUPTED
    return 1 if failures else 0


@contextmanager
def _heeding_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Gives a way to ask whether it has been pressed. Only pressing it again, later, raises.

    An exception could land in one of pymunk's callbacks, which would swallow it and play on.
    """
    presses: list[float] = []

    def note(*_: object) -> None:
        presses.append(monotonic())
        if presses[-1] - presses[0] > _INSISTENCE:
            presses[0] = presses[-1]
            raise KeyboardInterrupt

    before = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, before if before is signal.SIG_IGN else note)
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, before)


def _check_outputs(arguments: Namespace, setup: Setup) -> None:
    """Better found out before the games than after them."""
    if arguments.save_dir:
        outputs.check_folder(arguments.save_dir)
    for flag, path in (("--csv", arguments.csv), ("--png", arguments.png)):
        if path:
            outputs.check_file(path, flag)
    if arguments.csv and arguments.png and arguments.csv.resolve() == arguments.png.resolve():
        raise BadInputError(arguments.png, "is given to both --csv and --png")
    if arguments.save_dir:
        _check_saves(arguments, range(setup.seed, setup.seed + arguments.games))


def _check_saves(arguments: Namespace, seeds: range) -> None:
    """Refuses a batch whose saves would replace one of its inputs, or another of its outputs."""
    for path in filter(None, (*inputs(), arguments.csv, arguments.png)):
        real = Path(os.path.realpath(path))
        name = re.fullmatch(r"game-(-?[0-9]+)\.json", real.name, re.IGNORECASE)
        if name and int(name[1]) in seeds and real.parent.samefile(arguments.save_dir):
            raise BadInputError(path, "a save would replace it; give --save-dir another folder")


def _write_files(arguments: Namespace, findings: Findings, summary: Summary) -> None:
    if arguments.csv:
        outputs.write(csv_bytes(findings), arguments.csv, "--csv")
    if arguments.png:
        # Only now, since pygame is slow to import.
        from game.cli.lab.picture import picture_bytes

        outputs.write(picture_bytes(findings, summary), arguments.png, "--png")


def _print(arguments: Namespace, findings: Findings, summary: Summary, cut_short: bool) -> None:
    if not arguments.json:
        for line in words.report(findings, summary):
            console.say(line)
        return
    setup = findings.setup
    console.say_json(
        {
            "scenario": setup.scenario.id,
            "difficulty": setup.scenario.difficulty or None,
            "map": setup.map.name,
            "interrupted": cut_short,
            "summary": summary,
            "games": findings.games,
        }
    )
