"""Turns the players' choices into a set-up that needs no content files."""

from collections.abc import Callable
from itertools import cycle, islice
from secrets import randbelow

from msgspec.structs import replace

from game.content.maps import load_map
from game.content.scenarios import NO_ADVERSARY
from game.host import library
from game.host.choices import Choices
from game.host.choosing import check_range, choose
from game.host.entrants import entrants
from game.host.latitude import Latitude
from game.model.errors import BadInputError
from game.model.maps import MapArt, MapLabel
from game.model.profiles import Profile, Threat
from game.model.setup import Scenario, Setup
from game.model.terms import Role
from game.rules import OPTIONS, required_options, unsuitable
from game.rules.scenarios.map_checks import map_warnings

__all__ = ["NO_ADVERSARY", "Choices", "adversaries", "map_art", "resolve"]

MOST_MINIONS = 12
SEED_DIGITS = 20
_SHORT_SEEDS = 100_000


def resolve(choices: Choices, warn: Callable[[str], None] | None = None) -> Setup:
    """Raises BadInputError for a choice that does not exist, or that the scenario forbids.

    `warn` is told of each flaw in the map or files that does not stop the game, and of any Model
    that stays out of it. The scenario keeps its par only in the set-up for which that was measured,
    which is its own, and the name of its difficulty only while it has those Foes.
    """
    entry = library.scenario(choices.scenario)
    if warn:
        for warning in library.warnings(choices):
            warn(warning)
    latitude = Latitude.of(entry.scenario)
    usual = _at_difficulty(entry.scenario, choices.difficulty)
    scenario = _with_foes(usual, entry.scenario, choices, latitude)
    if scenario != usual:
        scenario = replace(scenario, difficulty="")
    scenario = _with_placing(scenario, choices.hand_placed, latitude)
    seed = next(each for each in (choices.seed, scenario.seed, draw_seed()) if each is not None)
    if abs(seed) >= 10**SEED_DIGITS:
        raise BadInputError("seed", f"must have at most {SEED_DIGITS} digits")

    field = load_map(entry.map if choices.map is None else choices.map)
    crews = entrants(choices, entry, warn)
    if reason := unsuitable(scenario, field.terrain, [crew.pack for crew in crews]):
        if scenario.places and choices.map is None:
            cause = f"they do not fit on {field.label.name}: {reason}"
            raise BadInputError(entry.source, cause, "scenario.places")
        source = choices.map or field.label.source
        raise BadInputError(source, f"this map does not suit {scenario.name}: {reason}")

    wanted = [choose("option", name, OPTIONS) for name in choices.options]
    wanted += required_options((*wanted, *latitude.always_on))
    options = tuple(name for name in OPTIONS if name in wanted and name not in latitude.always_on)
    played = scenario, field.label.source, [crew.pack for crew in crews]
    has_usual_options = set(options) <= set(required_options(latitude.always_on))
    if played != (usual, entry.map, [entry.pack]) or not has_usual_options:
        scenario = replace(scenario, par={})
    setup = Setup(
        scenario=scenario,
        map=field.label,
        terrain=field.terrain,
        crews=crews,
        options=options,
        seed=seed,
    )
    if warn:
        for warning in (*field.warnings, *(each.text for each in map_warnings(setup))):
            warn(f"{field.label.source}: {warning}")
    return setup


def draw_seed() -> int:
    """One that is short enough to tell a friend."""
    return randbelow(_SHORT_SEEDS)


def adversaries() -> dict[str, Profile]:
    """Those that `Choices.adversary` may name, by id, the least threat first and the unrated last.

    A Guardian, with no deck, is not one.
    """
    profiles = sorted(library.library().profiles.items(), key=lambda each: _threat(each[1]))
    return {id: each for id, each in profiles if each.role is Role.ADVERSARY and each.gambits}


def map_art(label: MapLabel) -> MapArt:
    """The art of a save's map. If that is gone or has changed, there is none: a bare `MapArt`."""
    try:
        found = load_map(label.source)
    except BadInputError:
        return MapArt()
    return found.art if found.label.digest == label.digest else MapArt()


def _threat(foe: Profile) -> int:
    return list(Threat).index(foe.rating.threat) if foe.rating else len(Threat)


def _at_difficulty(scenario: Scenario, name: str | None) -> Scenario:
    offered = scenario.difficulties
    if name is not None:
        if not offered:
            raise BadInputError("difficulty", f"{scenario.name} has none to choose from")
        scenario = scenario.at(offered[choose("difficulty", name, offered)])
    return replace(scenario, difficulties={})


def _with_placing(scenario: Scenario, hand_placed: bool | None, latitude: Latitude) -> Scenario:
    """H5: the scenario with the players' choice of who places the herds, if they made one."""
    if hand_placed and not latitude.herds:
        raise BadInputError("herds", f"{scenario.name} has none to place")
    return scenario if hand_placed is None else replace(scenario, hand_placed=hand_placed)


def _with_foes(
    scenario: Scenario, written: Scenario, choices: Choices, latitude: Latitude
) -> Scenario:
    """H23, S1: the Adversary, its Round and the number of Minions can be changed.

    A difficulty that goes without either may be given those of the scenario as it is `written`.
    """
    if choices.adversary is not None:
        if latitude.guarded:
            raise BadInputError(choices.adversary, f"{scenario.name} has a Guardian of its own")
        known = adversaries()
        none = [] if latitude.co_operative else [NO_ADVERSARY]
        id = choose("Adversary", choices.adversary, [*known, *none])
        if not (scenario.adversary or written.adversary) and id != NO_ADVERSARY:
            raise BadInputError(choices.adversary, f"{scenario.name} has no Adversary")
        scenario = replace(scenario, adversary=known.get(id))
    if (round := choices.adversary_round) is not None:
        check_range("the Adversary’s Round", round, 1, scenario.rounds)
        scenario = replace(scenario, adversary_round=round)
    if (number := choices.minions) is not None:
        kinds = scenario.minions or written.minions
        if number and not kinds:
            raise BadInputError("Minions", f"{scenario.name} has none")
        check_range("Minions", number, 0, MOST_MINIONS)
        scenario = replace(scenario, minions=tuple(islice(cycle(kinds), number)))
    return scenario
