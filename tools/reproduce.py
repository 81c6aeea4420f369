"""Replays the game in an error report, with no window, so that its error is raised again.

python -m tools.reproduce REPORT
"""

import os
import shlex
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from game.content.io.files import read_text
from game.host.match import Match
from game.host.saves.crash_report import CrashReport
from game.host.saves.files import with_map_folder
from game.host.user_data.settings import Settings
from game.model.errors import BadInputError, IllegalCommandError

_FRAMES = 30


def main() -> int:
    parser = ArgumentParser(prog="python -m tools.reproduce", description=__doc__)
    parser.add_argument("report", type=Path)
    path = parser.parse_args().report
    try:
        report = msgspec.json.decode(read_text(path), type=CrashReport)
    except BadInputError as error:
        parser.error(str(error))
    except msgspec.DecodeError as error:
        parser.error(f"{path} is not an error report ({error})")
    print(f"Huntfield {report.huntfield}, {report.system}, seed {report.seed}", flush=True)
    with TemporaryDirectory() as home:
        os.environ.update(HUNTFIELD_HOME=home, SDL_VIDEODRIVER="dummy")
        reproduce(report)
    print("Playing it again raised nothing. The report has:", *report.traceback, sep="\n")
    print(f"It was run as: huntfield {shlex.join(report.arguments)}")
    return 0


def reproduce(report: CrashReport) -> None:
    """Gives every command, then tries what comes next: the bot, saving, loading and drawing."""
    if report.setup is None:
        return
    setup = with_map_folder(report.setup)
    match = Match.new(setup, report.seats or [None] * len(setup.crews))
    for command in report.commands:
        match.submit(command)
    if report.attempted:
        with suppress(IllegalCommandError):
            match.submit(report.attempted)
    if match.bot_is_due:
        match.submit(match.bot_command())
    _draw(Match.from_save(match.to_save()))


def _draw(match: Match) -> None:
    import pygame  # Only now, as it reads the environment.

    from game.ui.app import App
    from game.ui.widgets.context import MIN_LAYOUT_SIZE

    pygame.display.init()
    app = App(pygame.display.set_mode(MIN_LAYOUT_SIZE), Settings())
    app.navigator.play(match)
    for _ in range(_FRAMES):
        app.frame([], 0.1)
    app.quit()


if __name__ == "__main__":
    sys.exit(main())
