"""`tools/start.py`, with the slow commands that it runs written down instead of run."""

import ast
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tools import start


class FakeShell:
    """Makes the files that `venv` and `ensurepip` would, and fails the modules in `broken`."""

    def __init__(self, checkout):
        self.checkout, self.commands, self.broken = checkout, [], set()
        self.pth = checkout / ".venv/Lib/site-packages/_editable_impl_huntfield.pth"

    def call(self, command, **options):
        if "-c" in command:
            return int("python" in self.broken)
        self.commands.append(command)
        self.options, self.on_ctrl_c = options, signal.getsignal(signal.SIGINT)
        module = command[command.index("-m") + 1]
        if module in self.broken:
            return 1
        program = {"venv": "python", "ensurepip": "pip3"}.get(module)
        for name in (f"bin/{program}", f"Scripts/{program}.exe") if program else ():
            path = self.checkout / ".venv" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        if module == "pip":
            self.pth.parent.mkdir(parents=True, exist_ok=True)
            self.pth.write_text(str(self.checkout), encoding="utf-8")
        return 0

    def start(self, *arguments):
        """The modules that one start runs."""
        self.commands = []
        self.status = start.main(list(arguments))
        return [command[command.index("-m") + 1] for command in self.commands]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    checkout = tmp_path / "Ána’s Games"
    checkout.mkdir()
    (checkout / "pyproject.toml").write_text("[project]")
    shell = FakeShell(checkout)
    monkeypatch.setattr(start, "CHECKOUT", checkout)
    monkeypatch.setattr(subprocess, "call", shell.call)
    return shell


def test_the_first_start_installs_and_the_next_only_plays(shell):
    assert shell.start() == ["venv", "ensurepip", "pip", "game"]
    assert shell.start("play", "--seed", "7") == ["game"]
    assert shell.commands[0][-4:] == ["game", "play", "--seed", "7"]


def test_a_changed_project_is_installed_again(shell):
    shell.start()
    (shell.checkout / "pyproject.toml").write_text("[project]\nname = 'huntfield'")

    assert shell.start() == ["pip", "game"]


def test_testing_adds_the_development_tools_once(shell):
    shell.start()

    assert shell.start("test", "-k", "wolves") == ["pip", "pytest"]
    assert shell.commands[0][-1].endswith("Ána’s Games[dev]")
    assert shell.commands[1][-5:] == ["-n", "auto", "--dist=worksteal", "-k", "wolves"]
    assert shell.start() == ["game"]
    assert shell.start("test") == ["pytest"]


def test_failing_tests_fail_the_command(shell):
    shell.broken = {"pytest"}
    shell.start("test")

    assert shell.status == 1


@pytest.mark.parametrize(
    ("module", "advice"),
    [("venv", "python3-venv"), ("ensurepip", "python3-venv"), ("pip", "connection")],
)
def test_a_step_that_fails_says_what_to_do_and_is_tried_again(shell, capsys, module, advice):
    shell.broken = {module}
    assert shell.start()[-1] == module
    assert shell.status == 2
    printed = capsys.readouterr()
    assert advice in printed.err
    assert not printed.out

    shell.broken = set()
    retried = shell.start()
    assert (retried[0], retried[-1]) == (module, "game")


def test_the_game_is_found_whatever_letters_its_folder_has(shell):
    shell.start()

    line = shell.pth.read_text(encoding="ascii").strip()
    assert (shell.pth.parent / line).samefile(shell.checkout)
    assert shell.options["env"]["PYTHONPATH"].split(os.pathsep)[0] == str(shell.checkout)
    shell.start("test")
    assert shell.options["env"]["PYTHONIOENCODING"] == "utf-8"


def test_an_environment_whose_python_has_gone_is_made_again(shell):
    shell.start()
    shell.broken = {"python"}

    assert shell.start()[0] == "venv"


def test_ctrl_c_is_left_to_the_game(shell):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    shell.start()

    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert shell.on_ctrl_c is not signal.default_int_handler
    assert shell.on_ctrl_c(signal.SIGINT, None) is None


@pytest.mark.parametrize(("platform", "bits"), [("win-arm64", 63), ("win32", 31)])
def test_a_python_with_no_wheels_is_told_which_to_get(shell, capsys, monkeypatch, platform, bits):
    shell.broken = {"pip"}
    with monkeypatch.context() as other:
        other.setattr("sysconfig.get_platform", lambda: platform)
        other.setattr(sys, "maxsize", 2**bits - 1)
        shell.start()

    assert "the x64 one" in capsys.readouterr().err


def test_an_old_python_is_told_which_it_needs(shell, capsys, monkeypatch):
    with monkeypatch.context() as old:
        old.setattr(sys, "version_info", (3, 9, 2))
        assert shell.start() == []

    assert "needs Python 3.11 or later, and this is 3.9" in capsys.readouterr().err


def test_it_needs_only_the_standard_library_and_old_syntax():
    tree = ast.parse(Path(start.__file__).read_text(encoding="utf-8"), feature_version=(3, 7))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]

    modules = {getattr(node, "module", node.names[0].name) for node in imports}

    assert modules <= sys.stdlib_module_names
