import ast
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

import game.rules
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.rules import OPTIONS

RULES = Path(game.rules.__file__).parent
NO_PROCEDURES = {"__init__.py", "side_effects.py", "charges.py", "order_outcomes.py"}
"""The register of every rule, and the previews of what an order would lead to."""
OWN_WORDS = {
    *("Charge", "Charged", "PickOnward", "ONWARD", "RELENTLESS", "CHARGER"),
    *("DeclareMove", "ON_THE_MOVE"),
    *("Ambush", "ambushes", "PickShot", "TakeShot", "HoldFire", "FAST_SHOT"),
}

WITHOUT_OPTIONS = """
import sys, types
sys.modules["game.rules.options"] = types.ModuleType("empty")

import msgspec
from game.model.commands import ANY_COMMAND
from game.model.setup import Setup
from game.rules import OPTIONS, advance, start

assert not OPTIONS
setup, commands = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Setup, list[ANY_COMMAND]])
game, events = start(setup)
for command in commands:
    game, more = advance(game, command)
    events += more
sys.stdout.buffer.write(msgspec.json.encode(events))
"""


def words_of(path):
    """Every name, imported module and whole string in a source file."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Name(id=word) | ast.Attribute(attr=word) | ast.Constant(value=str(word)):
                yield word
            case ast.ImportFrom(module=module, names=names):
                yield from (f"{module}.{each.name}" for each in names)
            case ast.Import(names=names):
                yield from (each.name for each in names)


def options_named(path):
    banned = OWN_WORDS | set(OPTIONS)
    modules = ("game.rules.options", *(f"game.rules.preview.{n[:-3]}" for n in NO_PROCEDURES))
    return {w for w in words_of(path) if w in banned or w.startswith(modules)}


def test_no_core_procedure_names_an_option():
    core = [path for path in RULES.rglob("*.py") if path.parent.name != "options"]
    named = {path.name: options_named(path) for path in core if path.name not in NO_PROCEDURES}

    assert {name: words for name, words in named.items() if words} == {}
    assert {"snap-shot", "FAST_SHOT"} <= options_named(RULES / "options" / "snap_shot.py")


@pytest.mark.parametrize("scenario", ["herd-hunt", "adversary"])
def test_with_every_option_off_a_game_is_the_same_where_the_options_do_not_exist(scenario):
    match = Match.new(resolve(Choices(scenario=scenario, seed=3)), ["greedy"])
    match.play_out()

    replayed = subprocess.run(
        [sys.executable, "-c", WITHOUT_OPTIONS],
        input=msgspec.json.encode((match.setup, match.commands)),
        stdout=subprocess.PIPE,
        cwd=RULES.parents[1],
        check=True,
    )

    assert msgspec.json.decode(replayed.stdout) == msgspec.json.decode(
        msgspec.json.encode(match.events)
    )
