"""`huntfield simulate`: games between bots, and a report of them."""

import os
import re
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from game.cli import batches, console, output_files
from game.cli.setup_flags import bots_from, map_request_from, setup_from
from game.cli.simulate_report import text
from game.cli.simulate_report.csv_export import csv_bytes
from game.content.generator.request import SEED_DIGITS
from game.content.io.files import inputs
from game.geometry import Terrain
from game.host.batch.runner import Batch
from game.host.batch.stats import BatchStats, BatchSummary
from game.host.setup.choice_validation import check_range
from game.model.errors import BadInputError
from game.model.maps import MapLabel
from game.model.setup import Setup


def run(arguments: Namespace) -> int:
    check_range("--games", arguments.games, 1, batches.MOST_GAMES)
    setup = setup_from(arguments)
    if setup.seed + arguments.games > 10**SEED_DIGITS:
        raise BadInputError("--games", f"the last seed would have more than {SEED_DIGITS} digits")
    request = map_request_from(arguments) if arguments.games > 1 else None
    if request:  # No one table stands for them all, so the heat map is drawn on bare ground.
        bare = Terrain(setup.terrain.width, setup.terrain.height)
        setup = replace(setup, map=MapLabel("random maps", "", ""), terrain=bare)
    bots = tuple(bots_from(arguments, setup))
    batch = Batch(setup, bots, arguments.games, arguments.save_dir, request)
    _check_outputs(arguments, setup)
    stats, jobs = BatchStats(setup), batches.job_count(arguments.jobs)
    with batches.deferred_interrupt() as pressed:
        with suppress(KeyboardInterrupt), closing(batch.play_all(jobs, pressed)) as games:
            for game in games:
                stats.add(game)
        summary, cut_short = stats.summary(), len(stats.games) < batch.games
        try:
            _write_files(arguments, stats, summary)
        finally:  # A full disk should not cost the report as well.
            _print(arguments, stats, summary, cut_short)
    errors = {game.seed: game.error for game in stats.games if game.error}
    return batches.exit_status("game", errors, len(stats.games), batch.games)


def _check_outputs(arguments: Namespace, setup: Setup) -> None:
    """Refuses unwritable outputs before the games are played."""
    if arguments.save_dir:
        output_files.check_folder(arguments.save_dir)
    for flag, path in (("--csv", arguments.csv), ("--png", arguments.png)):
        if path:
            output_files.check_file(path, flag)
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


def _write_files(arguments: Namespace, stats: BatchStats, summary: BatchSummary) -> None:
    if arguments.csv:
        output_files.write(csv_bytes(stats), arguments.csv, "--csv")
    if arguments.png:
        # Only now, since pygame is slow to import.
        from game.cli.simulate_report.chart import picture_bytes

        output_files.write(picture_bytes(stats, summary), arguments.png, "--png")


def _print(arguments: Namespace, stats: BatchStats, summary: BatchSummary, cut_short: bool) -> None:
    if not arguments.json:
        for line in text.report(stats, summary):
            console.print_line(line)
        return
    setup = stats.setup
    console.print_json(
        {
            "scenario": setup.scenario.id,
            "difficulty": setup.scenario.difficulty or None,
            "map": setup.map.name,
            "interrupted": cut_short,
            "summary": summary,
            "games": stats.games,
        }
    )
