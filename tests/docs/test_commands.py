"""Runs what the pages tell their reader to run. A command that it does not know fails."""

import os
import re
import runpy
import shlex
import shutil
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from unittest.mock import patch

import pygame
import pytest
from msgspec.structs import replace

from game import cli
from game.campaign.hunt_setup import hunt_setup
from game.cli import simulate
from game.cli.setup_flags import setup_from
from game.host.batch import campaigns
from game.host.saves.crash_report import report_error
from game.host.user_data.data_folder import data_folder_path
from game.host.user_data.settings import Settings, save_settings
from tests.docs.pages import DOCS, PAGES, commands, fences
from tests.host.sample_games import new_hunt
from tools.monkey.isolation import isolated
from tools.start import CHECKOUT

NOT_RUN = {
    r"python tools/start\.py( test)?|\.ci/run": "It installs. test_start.py and CI itself run it",
    r"(\S*/)?pip install .*|python -m venv \S+": "It needs the network. See test_wheel.py",
}
TOOLS_CUT_SHORT = {
    "harness": "--games 1 --jobs 1",
    "monkey": "--inputs 3",
    "kill": "--times 1",
    "herd_forecast": "--rounds 5",
    "reproduce": "",
}
TOOLS_ONLY_PARSED = {
    "balance": "One game of each match-up takes a minute. test_balance.py runs a section",
    "benchmark": "It has no count to cut",
    "fuzz": "It needs atheris. tests/fuzz runs its readers",
    "generated_tables": "It checks 1,000 seeds. The generator's own tests check a few",
    "make_tileset": "It has no count to cut, and writes in the checkout",
    "pictures": "It writes in the checkout. test_pictures.py runs it",
    "tour": "test_tour.py makes the same walk",
}
PLACEHOLDERS = {
    "SCENARIO": "first-hunt",
    "SETUP": "--seed 1",
    "SCENE": "round-a-corner",
    "MAP": "fallow-glade",
    "SAVE": "save.json",
    "campaign FILE": "campaign campaign.json",
    "REPORT": "report.json",
    "READER": "scene",
    "SECTION": "par",
    "DIR": "folder",
    "N": "1",
    "--stance NAME": "--stance neutral",
    "--csv OUT": "--csv out.csv",
    "--png OUT": "--png out.png",
    "--report OUT": "--report out.html",
    "OUT": "folder",
}
PACK = CHECKOUT / "assets/packs/longwatch.toml"
FILES = {
    "my-pack.toml": PACK,
    "from-a-friend.toml": PACK,
    "my-map.tmx": CHECKOUT / "maps/starter/starter.tmx",
    "tomb.dd2vtt": CHECKOUT / "tests/cases/crypt.dd2vtt",
    "proof-card.png": DOCS / "pictures/proof-card.png",
    "card.png": DOCS / "pictures/proof-card.png",
    "campaign.json": CHECKOUT / "tests/formats/samples/campaign-1.json",
    "save.json": CHECKOUT / "tests/formats/samples/save-1-first-hunt.json",
}
FRAMES = 2


def spelt_out(command):
    """A synopsis is tried with none of its [parts], and with them all. Batches are of one game."""
    for part in "", r"\1":
        line = re.sub(r"\[(.*?)(?: or .*?)?\]", part, command)
        line = re.sub(r"MAP(?=.* --scale)", "tomb.dd2vtt", line)
        for placeholder, value in PLACEHOLDERS.items():
            line = re.sub(rf"(?<!\S){placeholder}(?!\S)", value, line)
        yield " ".join(re.sub(r"--games \d+", "--games 1", line).split())


def shown():
    """Each command once, whatever its counts; or once for each page with a scene of its own."""
    found = {}
    for page in PAGES:
        for command in commands(page):
            if not any(re.fullmatch(pattern, command) for pattern in NOT_RUN):
                for line in spelt_out(command):
                    uncounted = re.sub(r" --(games|inputs|times|seed) \d+", "", line)
                    found.setdefault((uncounted, "scene.json" in line and page), (page, line))
    return [pytest.param(page, line, id=f"{page.stem}: {line}") for page, line in found.values()]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """A scratch folder. Some tools change the environment, so it is put back."""
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ):
        yield


def make_files(words, page):
    """Makes the files that a command names, as its page says to."""
    bog_hunt, chapel = fences(DOCS / "content.md", "toml")
    for word in words:
        if (name := word.partition("@")[0]) in FILES:
            shutil.copy(FILES[name], name)
        elif word == "scene.json":
            Path(word).write_text(fences(page, "json")[0], "utf-8")
        elif word == "bog-hunt.toml":
            Path(word).write_text(bog_hunt, "utf-8")
        elif word in ("bog-hunt", "chapel"):
            (data_folder_path() / "content").mkdir(parents=True)
            (data_folder_path() / "content/bog-hunt.toml").write_text(bog_hunt, "utf-8")
            (data_folder_path() / "content/chapel.toml").write_text(chapel, "utf-8")
        elif word == "report.json":
            report_error(RuntimeError(), new_hunt(), []).path.rename(word)


def run_huntfield(arguments, page):
    """To save time a window lasts a few frames, with no scenery, and a bot's game one Round."""
    frames = count()

    def events():
        return [pygame.Event(pygame.QUIT)] if next(frames) >= FRAMES else []

    def one_round(setup):
        return replace(setup, scenario=replace(setup.scenario, rounds=1))

    with (
        isolated(seed=1, scenery=False) as isolation,
        patch.object(simulate, "setup_from", lambda asked: one_round(setup_from(asked))),
        patch.object(campaigns, "hunt_setup", lambda campaign: one_round(hunt_setup(campaign))),
    ):
        make_files(arguments, page)
        save_settings(Settings(window=(1280, 720)))
        with patch("pygame.event.get", events), patch("pygame.quit"):
            assert cli.main(arguments) == 0
        assert list(isolation.home.glob("reports/*")) == []


def run_tool(name, arguments, page, monkeypatch):
    is_package = (CHECKOUT / "tools" / name).is_dir()
    tool = import_module(f"tools.{name}.__main__" if is_package else f"tools.{name}")
    if name == "harness":  # Only the first of the combinations that `each` makes.
        every = tool.game_specs
        monkeypatch.setattr(tool, "game_specs", lambda *axes, **more: every(*axes, **more)[:1])
    if name == "herd_forecast":  # One position, and too few Rounds to judge its accuracy by.
        monkeypatch.setattr(tool, "TOLERANCE", 100)
        monkeypatch.setattr(tool, "positions", partial(islice, tool.positions(), 1))
    monkeypatch.setattr(sys, "argv", [name, *arguments, *TOOLS_CUT_SHORT[name].split()])
    with isolated(seed=1, scenery=False) if name == "reproduce" else nullcontext():
        make_files(arguments, page)
        assert tool.main() == 0


class ParsedError(Exception):
    """Stops a tool before it does any work."""


def parse_tool(name, arguments, monkeypatch):
    parse = ArgumentParser.parse_args

    def parse_and_stop(parser, given=None):
        asked = vars(parse(parser, arguments))
        # A tool checks its sections' names later, against the list that its help gives.
        offered = re.findall(r"[\w-]+", parser.format_help())
        assert set(asked.get("sections") or asked.get("names") or ()) <= set(offered)
        raise ParsedError

    monkeypatch.setattr(ArgumentParser, "parse_args", parse_and_stop)
    monkeypatch.setenv("COLUMNS", "1000")
    monkeypatch.delitem(sys.modules, f"tools.{name}.__main__", raising=False)
    with pytest.raises(ParsedError):
        runpy.run_module(f"tools.{name}", run_name="__main__")


@pytest.mark.parametrize(("page", "line"), shown())
def test_a_command_runs(page, line, monkeypatch):
    program, *words = shlex.split(line)

    match Path(program).name, *words:
        case ("huntfield", *arguments) | ("python", "-m", "game", *arguments):
            run_huntfield(arguments, page)
        case "python", "-m", module, *arguments if module.startswith("tools."):
            name = module.removeprefix("tools.")
            if name in TOOLS_ONLY_PARSED:
                parse_tool(name, arguments, monkeypatch)
            else:
                run_tool(name, arguments, page, monkeypatch)
        case _:
            pytest.fail("Teach this test to run it, or give the reason in NOT_RUN")


@pytest.mark.parametrize(
    ("page", "block"),
    [pytest.param(page, each, id=page.stem) for page in PAGES for each in fences(page, "console")],
)
def test_a_command_prints_what_its_page_shows(page, block, capsys):
    command, _, printed = block.partition("\n")
    arguments = shlex.split(command.removeprefix("$ huntfield"))

    run_huntfield(arguments, page)

    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    "example",
    [pytest.param(each, id=page.stem) for page in PAGES for each in fences(page, "python")],
)
def test_a_python_example_runs_and_prints_something(example, capsys):
    exec(example, {})

    assert capsys.readouterr().out


def test_every_tool_is_on_the_page_of_tools():
    files = [*CHECKOUT.glob("tools/*.py"), *CHECKOUT.glob("tools/*/__main__.py")]
    runnable = (file for file in files if '"__main__"' in file.read_text("utf-8"))
    names = {file.parent.name if file.stem == "__main__" else file.stem for file in runnable}

    listed = re.findall(r"tools[./](\w+)", " ".join(commands(DOCS / "tools.md")))

    assert names == set(listed)
