"""`huntfield`, with no command."""

from argparse import Namespace

from game.ui import app


def run(arguments: Namespace) -> int:
    app.run()
    return 0
