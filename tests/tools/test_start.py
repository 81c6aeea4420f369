"""`tools/start.py`, with the slow commands that it runs written down instead of run."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from tools import start


class Shell:
    """Makes the files that `venv` and `ensurepip` would, and fails the modules in `broken`."""

    def __init__(self, checkout):
        self.checkout, self.commands, self.broken = checkout, [], set()

    def call(self, command, **options):
        self.commands.append(command)
        module = command[command.index("-m") + 1]
        if module in self.broken:
            return 1
        program = {"venv": "python", "ensurepip": "pip3"}.get(module)
        for name in (f"bin/{program}", f"Scripts/{program}.exe") if program else ():
            path = self.checkout / ".venv" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        return 0

    def start(self, *arguments):
        """The modules that one start runs."""
        self.commands = []
        self.status = start.main(list(arguments))
        return [command[command.index("-m") + 1] for command in self.commands]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    checkout = tmp_path / "My Games"
    checkout.mkdir()
    (checkout / "pyproject.toml").write_text("[project]")
    shell = Shell(checkout)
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
    assert shell.commands[0][-1].endswith("My Games[dev]")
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
