"""The balance report's sections on how often `planner` meets each Objective."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.host import setups
from game.host.match import Match
from game.host.setup import content_library
from game.host.setups import Choices, resolve
from game.model.errors import BadInputError
from game.model.setup import Setup
from game.rules import OBJECTIVES, ObjectiveFate
from game.rules.queries.standings import objective_status
from tools.balance.markdown_tables import heading, row
from tools.balance.runner import BatchRunner

_HUNT = Choices(scenario="adversary")


def by_adversary(runner: BatchRunner) -> Iterator[str]:
    """Plays the Hunt's own Pack against each Adversary, and its own Adversary twice as often."""
    usual, foes = content_library.scenario(_HUNT.scenario).scenario.adversary, setups.adversaries()
    doubled = runner._replace(games=2 * runner.games)
    columns = [(doubled if foe == usual else runner, id) for id, foe in foes.items()]
    yield heading("Objective", *(foe.name for foe in foes.values()))
    for id, objective in OBJECTIVES.items():
        cells = (_met(each, replace(_HUNT, objective=id, adversary=foe)) for each, foe in columns)
        yield row(objective.title, *cells)


def by_pack(runner: BatchRunner) -> Iterator[str]:
    """Plays each other shipped Pack that may join the Hunt against its own Adversary."""
    entry = content_library.scenario(_HUNT.scenario)
    shipped = content_library.library().packs.items()
    packs = {id: pack for id, pack in shipped if pack != entry.pack and _may_hunt(id)}
    yield heading("Objective", *(pack.name for pack in packs.values()))
    for id, objective in OBJECTIVES.items():
        cells = (_met(runner, replace(_HUNT, objective=id, packs=(pack,))) for pack in packs)
        yield row(objective.title, *cells)


def _may_hunt(pack: str) -> bool:
    try:
        resolve(replace(_HUNT, packs=(pack,)))
    except BadInputError:
        return False
    return True


def _met(runner: BatchRunner, choices: Choices) -> str:
    met = runner.map_seeds(choices.scenario, partial(_is_met, resolve(choices)))
    return f"{sum(met) / len(met):.0%}"


def _is_met(setup: Setup, seed: int) -> bool:
    match = Match.new(replace(setup, seed=seed), ["planner"])
    match.play_out()
    status = objective_status(match.table)
    return status is not None and status.fate is ObjectiveFate.MET
