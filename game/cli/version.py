"""`huntfield --version`."""

from argparse import Namespace
from importlib.metadata import PackageNotFoundError, version

from game.cli import console


def run(arguments: Namespace) -> int:
    try:
        console.print_line(f"huntfield {version('huntfield')}")
    except PackageNotFoundError:
        console.print_line("huntfield (run from its source, and not installed)")
    return 0
