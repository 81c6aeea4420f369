"""The `huntfield` command. Each subcommand is a module that is imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.cli import console
from game.cli.arguments import parse
from game.model.errors import BadInputError

BAD_INPUT = 2
# As a shell reports a program that SIGINT or SIGPIPE has ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    # pygame greets standard output as it is imported, which would spoil `--json`.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        console.flush()
    except BadInputError as error:
        console.complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        console.complain("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    return status


def _run(argv: Sequence[str]) -> int:
    try:
        arguments = parse(argv)
    except SystemExit:  # It has answered --help.
        return 0
    command = "version" if arguments.version else arguments.command or "title"
    status: int = import_module(f"game.cli.{command}").run(arguments)
    return status
