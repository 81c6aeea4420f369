"""`huntfield campaign`: the Long Winter."""

from argparse import Namespace

from game.cli import campaign_batch
from game.model.errors import BadInputError


def run(arguments: Namespace) -> int:
    if arguments.bot is None:
        raise BadInputError("", "--bot is missing; see “huntfield campaign --help”")
    return campaign_batch.run(arguments)
