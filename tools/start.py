"""Sets Huntfield up in `.venv`, then opens it or tests it. It needs nothing but Python.

python tools/start.py [ARGUMENTS]       the game, with any of `huntfield`'s arguments
python tools/start.py test [ARGUMENTS]  the tests, with any of pytest's
"""

# An old Python must be able to read this file, to be told that it is too old.
from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
CHECKOUT = Path(__file__).resolve().parent.parent

_INTERRUPTED = 130
_NO_VENV = (
    "this Python cannot make a virtual environment with pip in it. On Debian or Ubuntu, run "
    "'sudo apt install python3-venv'; elsewhere, install Python from python.org. Then try again."
)


class SetupError(Exception):
    """Its message says what went wrong, and what to do about it."""


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        python = str(prepare(CHECKOUT, dev=testing))
        if testing:
            pytest = [python, "-m", "pytest", "-n", "auto", "--dist=worksteal", *arguments[1:]]
            return subprocess.call(pytest, cwd=CHECKOUT)
        # The player's paths start from the current folder, and -P keeps that off the import path.
        return subprocess.call([python, "-P", "-m", "game", *arguments])
    except (SetupError, OSError) as error:
        print(f"Huntfield cannot start: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED


def prepare(checkout: Path, dev: bool) -> Path:
    """The Python of the checkout's `.venv`, which is made and stocked only if it has to be."""
    if sys.version_info < OLDEST_PYTHON:
        needed, found = ("{}.{}".format(*each) for each in (OLDEST_PYTHON, sys.version_info))
        raise SetupError(f"it needs Python {needed} or later, and this is {found}. See python.org.")
    venv = checkout / ".venv"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    receipt = venv / "installed.txt"
    if not python.exists():
        _run([sys.executable, "-m", "venv", "--clear", "--without-pip", str(venv)], _NO_VENV)
    installed = receipt.read_text(encoding="ascii") if receipt.exists() else ""
    if installed not in (_receipt(checkout, dev), _receipt(checkout, dev=True)):
        _install(python, checkout, dev)
        receipt.write_text(_receipt(checkout, dev), encoding="ascii")
    return python


def _receipt(checkout: Path, dev: bool) -> str:
    """An install is out of date once pyproject.toml changes, or the checkout it points to moves."""
    digest = hashlib.sha256(os.fsencode(checkout) + (checkout / "pyproject.toml").read_bytes())
    return f"{digest.hexdigest()} {'dev' if dev else 'play'}\n"


def _install(python: Path, checkout: Path, dev: bool) -> None:
    print("Installing Huntfield in .venv. This takes a minute or two, once.", file=sys.stderr)
    if not (python.parent / python.name.replace("python", "pip3")).exists():
        _run([str(python), "-m", "ensurepip"], _NO_VENV)
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    advice = "pip could not install it; its reason is above. Check the connection and try again."
    _run([*pip, "--editable", f"{checkout}[dev]" if dev else str(checkout)], advice)


def _run(command: list[str], advice: str) -> None:
    """Standard output is the game's alone, since a script may be reading it as JSON."""
    if subprocess.call(command, stdout=subprocess.DEVNULL):
        raise SetupError(advice)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
