"""`huntfield play`: opens a new game or a saved one."""

from argparse import Namespace
from pathlib import Path

from game.cli.setup_flags import bots_from, flags_given, setup_from
from game.host.match import Match
from game.host.saves.files import is_save
from game.model.errors import BadInputError


def run(arguments: Namespace) -> int:
    match = match_from(arguments)
    # Only now, so that a mistake in the arguments is reported without waiting for pygame.
    from game.ui import window

    window.run(match)
    return 0


def match_from(arguments: Namespace) -> Match:
    if arguments.scenario and is_save(path := Path(arguments.scenario)):
        if flags := flags_given(arguments):
            raise BadInputError(flags[0], "a saved game keeps its own set-up, so leave this out")
        return Match.load(path)
    setup = setup_from(arguments)
    bots = bots_from(arguments, setup)
    return Match.new(setup, bots if arguments.bot else [None, *bots[1:]])
