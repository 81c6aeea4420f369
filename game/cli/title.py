"""`huntfield`, with no command: opens the title screen."""

from argparse import Namespace

from game.ui import window


def run(arguments: Namespace) -> int:
    window.run()
    return 0
