"""Checks of a map at set-up: why a game cannot be played on it, or may play badly (H2, H6, T7)."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from cachetools import LRUCache, cached

from game.geometry import Circle, Ground, Mover, Terrain, at_most
from game.geometry.connectivity import STANDARD_RADIUS, cut_off, main_region, signs_of_use
from game.geometry.regions import point_of
from game.model.commands import Retreat
from game.model.events import HerdPlaced
from game.model.profiles import Profile
from game.model.setup import Pack, Scenario, Setup
from game.model.table_state import Table
from game.rules.engine.dice import Dice
from game.rules.engine.tasks import Play
from game.rules.herds import PlaceHerd
from game.rules.movement.placement import gaps, main_spots, whole_table
from game.rules.queries.deployment import EXIT_REACH, exits
from game.rules.queries.herds import herd_count
from game.rules.queries.standings import goal_of

_FEWEST_PLACES = 30
"""Places for well-spaced 1" bases, on any map: enough for a few crews."""
_PLACES_EACH = 3
"""Places for each Model, since those that are put down first may leave gaps too small to use."""
_LEAST_SHARE = 2 / 3
"""A base that can cover less of the ground than this is warned of."""
_HERD_TRIALS = 6


class MapWarning(NamedTuple):
    """Something that does not stop a game on a map, but that its players should know."""

    title: str
    text: str


def too_little_ground(terrain: Terrain, places: int) -> str | None:
    """Why there would be nowhere to deploy so many 1" bases, as a clause."""
    moving = Mover(Ground(terrain), STANDARD_RADIUS)
    spots = main_spots(terrain, whole_table(terrain), STANDARD_RADIUS, pitch=1.5)
    for found, _ in enumerate(filter(moving.fits, map(point_of, spots)), start=1):
        if found >= places:
            return None
    return "it has too little open ground to deploy on"


def no_room(scenario: Scenario, terrain: Terrain, packs: Iterable[Pack]) -> str | None:
    """Why somebody whom the game needs could not be put on the table, as a clause."""
    needed = [(member.name, member.profile.base) for pack in packs for member in pack.members]
    crowd = len(needed)
    if scenario.adversary and goal_of(scenario).needs_adversary:
        needed.append((scenario.adversary.name, scenario.adversary.base))
    if reason := too_little_ground(terrain, crowd if scenario.places else _FEWEST_PLACES):
        return reason
    if not scenario.places and too_little_ground(terrain, _PLACES_EACH * crowd):
        return f"it has too little open ground for {crowd} Models to deploy on"
    wide = sorted((each for each in needed if each[1] > 2 * STANDARD_RADIUS), key=lambda e: -e[1])
    for number, (name, base) in enumerate(wide, start=1):
        if not _has_places(terrain, base / 2, number):
            return f"it has no room for the {base:g}” base of {name}"
    return None


def _has_places(terrain: Terrain, radius: float, number: int) -> bool:
    """Whether a base has so many places, far enough apart that its like cannot block two."""
    moving = Mover(Ground(terrain), radius)
    spots = main_spots(terrain, whole_table(terrain), radius)
    for _ in range(number):
        if (spot := next(filter(moving.fits, map(point_of, spots)), None)) is None:
            return False
        spots = spots[gaps(spots, radius, [Circle(spot, radius)]) >= 2 * radius]
    return True


def map_warnings(setup: Setup) -> list[MapWarning]:
    """All that the players should be told of their map, for the game that they have chosen."""
    table = Table.opening(setup)
    return [*_shortfalls(table), *_walls(table), *_wide_bases(table), *_crowded_herds(table)]


def _shortfalls(table: Table) -> Iterator[MapWarning]:
    """Yields H2's warning, unless the scenario gives everything its place."""
    scenario = table.scenario
    short = list(goal_of(scenario).shortfalls(table.terrain))
    if short and not scenario.places:
        text = f"This map can be played, but is not what the rules advise (H2): {'; '.join(short)}."
        yield MapWarning("The table is small or bare", text)


def _walls(table: Table) -> Iterator[MapWarning]:
    terrain, main = table.terrain, main_region(table.terrain)
    # The void round a dungeon, which no doorway meets, is not ground that players would miss.
    missed = (r for r in cut_off(terrain) if not terrain.doorways or any(signs_of_use(terrain, r)))
    unused = sum(each.area for each in missed)
    if unused and (share := main.area / (main.area + unused)) < _LEAST_SHARE:
        text = f"Walls cut off {1 - share:.0%} of the open ground, and nobody is put there."
        yield MapWarning("Much ground is cut off", text)
    ways, reach, way, leave = exits(terrain), EXIT_REACH, "Exit", "Flee"
    if goal_of(table.scenario).offers(Retreat):
        edges = exits(Terrain(terrain.width, terrain.height))
        ways, reach, way, leave = edges, 0.0, "edge", "Retreat"
    if not any(at_most(main.distance(*each) - STANDARD_RADIUS, reach) for each in ways):
        yield MapWarning(f"No {way} is open", f"Every {way} is walled off, so nobody can {leave}.")


def profiles_in_play(table: Table) -> list[Profile]:
    """The profiles of the Models, and of every Foe that may join them."""
    adversary = [table.scenario.adversary] if table.scenario.adversary else []
    profiles = _with_minions([*adversary, *table.minions])
    return profiles + [model.profile for model in table.models.values()]


def _wide_bases(table: Table) -> Iterator[MapWarning]:
    for name, base in dict.fromkeys((each.name, each.base) for each in profiles_in_play(table)):
        if base <= 2 * STANDARD_RADIUS:
            continue
        region, whole = main_region(table.terrain, base / 2), main_region(table.terrain)
        if region.is_empty:
            effect = "has no room anywhere, so it is left out"
        elif (share := region.area / whole.area) < _LEAST_SHARE:
            effect = f"can reach only {max(share, 0.01):.0%} of the ground"
        else:
            continue
        text = f"{name} is too wide to get about this map: its {base:g}” base {effect}."
        yield MapWarning(f"{name} is too wide", text)


def _with_minions(foes: Sequence[Profile]) -> list[Profile]:
    return [each for foe in foes for each in (foe, *_with_minions(foe.brings))]


def _crowded_herds(table: Table) -> Iterator[MapWarning]:
    scenario = table.scenario
    if not scenario.places_herds or not scenario.herds:
        return
    wanted = herd_count(table)
    placed = _herd_trials(table)
    if (fewest := min(placed)) == wanted:
        return
    if (most := max(placed)) == 0:
        yield MapWarning("No herd fits", "This map has no room for a herd, so there are none.")
        return
    about = f"{fewest}" if fewest == most else f"{fewest} to {most}"
    text = f"This map has room for about {about} of the {wanted} herds. Any others are left out."
    yield MapWarning("Not every herd fits" if most < wanted else "Not every herd may fit", text)


def _herd_trials_key(table: Table) -> Hashable:
    """All that the placing of herds on an opening table depends on."""
    return table.terrain, msgspec.json.encode(table.scenario), table.options, len(table.crews)


@cached(LRUCache(maxsize=32), key=_herd_trials_key)
def _herd_trials(table: Table) -> tuple[int, ...]:
    """The herds placed in each trial. Cached, as the set-up screen asks after every change."""
    return tuple(_herds_placed(table, herd_count(table), seed) for seed in range(_HERD_TRIALS))


def _herds_placed(table: Table, herds: int, seed: int) -> int:
    """How many of the herds the dice find room for, in one trial."""
    play = Play(table, Dice(seed))
    for number in range(1, herds + 1):
        PlaceHerd(number).run(play)
    return sum(isinstance(event, HerdPlaced) for event in play.events)
