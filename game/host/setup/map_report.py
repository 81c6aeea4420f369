"""A report for a map's maker: the terrain found, and the scenarios that the map suits."""

from collections import Counter

from msgspec import Struct

from game.content import catalogue
from game.geometry import Kind
from game.model.maps import Map, TerrainLayer
from game.model.setup import CrewSetup, Setup
from game.rules import map_problem
from game.rules.scenarios.map_checks import map_warnings


class PieceReport(Struct, frozen=True):
    """One terrain piece's name and kinds."""

    name: str
    kinds: tuple[Kind, ...]


class ScenarioSuitability(Struct, frozen=True):
    """Whether one scenario can be played on a map."""

    id: str
    name: str
    suits: bool
    reason: str | None
    """Why not, as a clause."""
    warnings: tuple[str, ...] = ()
    """What its set-up would warn of, for one crew with the usual Pack and Foes."""


class MapReport(Struct, frozen=True):
    """The report on one map. Its fields are the public format of `map --json`."""

    name: str
    size: tuple[float, float]
    terrain: tuple[PieceReport, ...]
    exits: int
    """The stretches of edge that are marked. With none, every edge is an Exit (T9)."""
    warnings: tuple[str, ...]
    scenarios: tuple[ScenarioSuitability, ...]
    layers: tuple[TerrainLayer, ...] = ()
    generated: str | None = None
    """The name that gives a generated table again."""

    @property
    def tally(self) -> list[tuple[tuple[Kind, ...], int]]:
        """How many pieces have each mix of kinds, the commonest first."""
        return Counter(piece.kinds for piece in self.terrain).most_common()


def report_on(map: Map) -> MapReport:
    terrain = map.terrain
    scenarios = []
    for entry in catalogue.shipped().scenarios.values():
        scenario, reason = entry.scenario, map_problem(entry.scenario, terrain, [entry.pack])
        crews = (CrewSetup(entry.pack.name, entry.pack),)
        setup = Setup(scenario=scenario, map=map.label, terrain=terrain, crews=crews, seed=0)
        warnings = () if reason else tuple(each.text for each in map_warnings(setup))
        found = ScenarioSuitability(scenario.id, scenario.name, reason is None, reason, warnings)
        scenarios.append(found)
    return MapReport(
        name=map.label.name,
        size=(terrain.width, terrain.height),
        terrain=tuple(PieceReport(piece.name, piece.kinds) for piece in terrain.pieces),
        exits=len(terrain.exits),
        warnings=map.warnings,
        scenarios=tuple(scenarios),
        layers=map.layers,
        generated=map.label.source if map.label.art else None,
    )
