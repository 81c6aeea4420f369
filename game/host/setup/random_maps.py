"""Generates the table for a game: of its scenario's size, from its seed, with room for everyone."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.content.generator.generate import generate_map
from game.content.generator.request import (
    LARGEST_SIDE,
    SEED_DIGITS,
    SMALLEST_SIDE,
    MapRequest,
    parse_request,
)
from game.content.maps import load_map
from game.model.maps import Map
from game.model.setup import Pack, Scenario, Setup
from game.rules import map_problem

_MOST_TABLES = 30
_SEED_STEP = 1_000_000
"""Between the seeds of one game's tables, so that a batch's next game does not repeat one."""


def usual_size(usual_map: str) -> tuple[int, int]:
    """The size to generate for a scenario: that of its own map, as near as may be."""
    terrain = load_map(usual_map).terrain
    sides = terrain.width, terrain.height
    width, height = (min(max(round(side), SMALLEST_SIDE), LARGEST_SIDE) for side in sides)
    return width, height


def follows_seed(map_name: str | None) -> bool:
    """Whether a map's name stands for a different table with each game's seed."""
    request = parse_request(map_name or "")
    return request is not None and request.seed is None


def request_of(map: Map) -> MapRequest | None:
    """The request that gives a generated table again."""
    return parse_request(map.label.source)


def without_seed(map_name: str | None) -> str | None:
    """The name for a new table like a generated one. Any other name is unchanged."""
    request = parse_request(map_name or "")
    return replace(request, seed=None).name if request else map_name


def suitable_map(
    request: MapRequest, seed: int, scenario: Scenario | None, packs: Sequence[Pack] = ()
) -> Map:
    """The table for a game with this seed, unless the request has a seed of its own.

    If it has no room, as for a scenario's fixed places, others are tried. The last may not suit.
    """
    if request.seed is not None:
        return generate_map(request)
    for _ in range(_MOST_TABLES):
        found = generate_map(replace(request, seed=seed))
        if not (scenario and map_problem(scenario, found.terrain, packs)):
            break
        seed = (seed + _SEED_STEP) % 10**SEED_DIGITS
    return found


def sized_request(name: str, usual_map: str) -> MapRequest | None:
    """The request that a name stands for, if any, at its scenario's size unless it has its own."""
    request = parse_request(name)
    return request and replace(request, size=request.size or usual_size(usual_map))


def map_for_game(
    name: str, usual_map: str, seed: int, scenario: Scenario, packs: Sequence[Pack]
) -> Map:
    """Loads a map by name, or generates it for the game if the name is a request."""
    request = sized_request(name, usual_map)
    return suitable_map(request, seed, scenario, packs) if request else load_map(name)


def on_new_table(setup: Setup, request: MapRequest) -> Setup:
    """A set-up moved to the table that its seed generates."""
    found = suitable_map(request, setup.seed, setup.scenario, [crew.pack for crew in setup.crews])
    return replace(setup, map=found.label, terrain=found.terrain)
