"""The `huntfield` command. Each subcommand is a module that is imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game import __version__
from game.cli import console
from game.cli.arguments import parse
from game.model.errors import BadInputError

BAD_INPUT = 2
INTERNAL_ERROR = 70
# As a shell reports a program that SIGINT or SIGPIPE has ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    # pygame greets standard output as it is imported, which would spoil `--json`.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    argv = sys.argv[1:] if argv is None else argv
    console.match_pipe_encoding()
    try:
        status = _run(argv)
        console.flush()
    except BadInputError as error:
        console.print_error(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        console.print_error("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        if os.environ.get("HUNTFIELD_DEBUG"):
            raise
        _report_crash(error, argv)
        return INTERNAL_ERROR
    return status


def _report_crash(error: Exception, argv: Sequence[str]) -> None:
    try:
        from game.host.saves.crash_report import report_error
    except Exception:  # The fault is in the installation, so a report is out of reach.
        console.print_error(f"part of Huntfield cannot be loaded ({error}); install it again")
    else:
        notice = report_error(error, None, argv)
        console.print_error(f"Huntfield has met an error of its own. {notice.report}")


def _run(argv: Sequence[str]) -> int:
    try:
        arguments = parse(argv)
    except SystemExit:  # It has answered --help.
        return 0
    if arguments.version:
        console.print_line(f"huntfield {__version__}")
        return 0
    from game.content.io.files import recording_inputs  # Only now, so that --help is quick.

    with recording_inputs():
        status: int = import_module(f"game.cli.{arguments.command or 'title'}").run(arguments)
    return status
