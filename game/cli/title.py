"""`huntfield`, with no command."""

from argparse import Namespace

from game.ui import loop


def run(arguments: Namespace) -> int:
    loop.run()
    return 0
