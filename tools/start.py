"""Sets Huntfield up in `.venv`, then opens it or tests it. It needs nothing but Python.

python tools/start.py [ARGUMENTS]       the game, with any of `huntfield`'s arguments
python tools/start.py test [ARGUMENTS]  the tests, with any of pytest's

On macOS and most Linux systems, `python` is spelt `python3`.
"""

# An old Python must be able to read this file, to be told that it is too old.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON = (3, 11)
CHECKOUT = Path(__file__).resolve().parent.parent

_INTERRUPTED = 130
_NO_VENV = (
    "this Python cannot make a virtual environment with pip in it. On Debian or Ubuntu, run "
    "'sudo apt install python3-venv'; elsewhere, install Python from python.org. Then try again."
)
_NO_CONNECTION = (
    "pip could not install it; its reason is above. Check the connection and try again."
)
_NO_WHEELS = (
    "some of its libraries are not built for 32-bit Python, or for Python on Windows for ARM. "
    "Install 64-bit Python from python.org (on Windows, the x64 one, which ARM computers also "
    "run), delete the .venv folder, and try again with that Python."
)


class SetupError(Exception):
    """Set-up failed. The message says why, and what to do about it."""


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        python = str(prepare(CHECKOUT, dev=testing))
        if testing:
            pytest = [python, "-m", "pytest", "-n", "auto", "--dist=worksteal", *arguments[1:]]
            # pytest-xdist sends each worker a path in UTF-8, which Windows would read otherwise.
            return _launch(pytest, CHECKOUT, PYTHONIOENCODING="utf-8")
        # The player's paths start from the current folder, and -P keeps that off the import path.
        return _launch([python, "-P", "-m", "game", *arguments])
    except (SetupError, OSError) as error:
        print(f"Huntfield cannot start: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED


def _launch(command: list[str], folder: Path | None = None, **variables: str) -> int:
    """Runs the game or its tests to their end, and returns the exit status."""
    # Python skips the install's .pth file if it is hidden, as macOS makes it in an iCloud folder.
    path = os.pathsep.join(filter(None, [str(CHECKOUT), os.environ.get("PYTHONPATH")]))
    # Ctrl-C is the child's to answer: it may have a game to save. An exception here would make
    # `call` kill it, and SIG_IGN would be inherited.
    handler = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, handler if handler is signal.SIG_IGN else lambda *_: None)
    try:
        environment = {**os.environ, "PYTHONPATH": path, **variables}
        status = subprocess.call(command, cwd=folder, env=environment)
    finally:
        signal.signal(signal.SIGINT, handler)
    return status if status >= 0 else 128 - status  # As a shell reports death by a signal.


def prepare(checkout: Path, dev: bool) -> Path:
    """Returns the Python of the checkout's `.venv`, creating and installing it only if needed."""
    if sys.version_info < OLDEST_PYTHON:
        needed, found = ("{}.{}".format(*each) for each in (OLDEST_PYTHON, sys.version_info))
        raise SetupError(f"it needs Python {needed} or later, and this is {found}. See python.org.")
    venv = checkout / ".venv"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = venv / "installed.txt"
    if not _works(python):
        _run([sys.executable, "-m", "venv", "--clear", "--without-pip", str(venv)], _NO_VENV)
    installed = stamp.read_text(encoding="ascii") if stamp.exists() else ""
    if installed not in (_install_stamp(checkout, dev), _install_stamp(checkout, dev=True)):
        _install(python, checkout, dev)
        stamp.write_text(_install_stamp(checkout, dev), encoding="ascii")
    return python


def _works(python: Path) -> bool:
    """Whether a Python starts. On Windows it is a launcher, which outlives the real one."""
    quiet = subprocess.DEVNULL
    try:
        return python.exists() and not subprocess.call(
            [str(python), "-c", "pass"], stdout=quiet, stderr=quiet
        )
    except OSError:
        return False


def _install_stamp(checkout: Path, dev: bool) -> str:
    """Returns a stamp that changes when pyproject.toml does, or the checkout moves."""
    digest = hashlib.sha256(os.fsencode(checkout) + (checkout / "pyproject.toml").read_bytes())
    return f"{digest.hexdigest()} {'dev' if dev else 'play'}\n"


def _install(python: Path, checkout: Path, dev: bool) -> None:
    print("Installing Huntfield in .venv. This takes a minute or two, once.", file=sys.stderr)
    if not (python.parent / python.name.replace("python", "pip3")).exists():
        _run([str(python), "-m", "ensurepip"], _NO_VENV)
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    has_wheels = sys.maxsize > 2**32 and sysconfig.get_platform() != "win-arm64"
    advice = _NO_CONNECTION if has_wheels else _NO_WHEELS
    _run([*pip, "--editable", f"{checkout}[dev]" if dev else str(checkout)], advice)
    # Python 3.11 on Windows reads a .pth file in the ANSI code page, and some letters in the
    # checkout's path then stop it from starting at all. A relative path has none of them.
    for site in ("Lib/site-packages", "lib/*/site-packages"):
        for file in (checkout / ".venv").glob(f"{site}/*huntfield.pth"):
            file.write_text(os.path.relpath(checkout, file.parent) + "\n", encoding="ascii")


def _run(command: list[str], advice: str) -> None:
    """Runs a set-up command, hiding its standard output: a script may read the game's as JSON."""
    if subprocess.call(command, stdout=subprocess.DEVNULL):
        raise SetupError(advice)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
