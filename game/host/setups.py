"""Turns a player's choices into a set-up that needs no content files."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from secrets import randbelow

from msgspec import Struct
from msgspec.structs import replace

from game.content import catalogue
from game.content.maps import load_map
from game.host.choosing import check_range, choose, for_each_crew
from game.model.errors import BadInputError
from game.model.maps import MapArt, MapLabel
from game.model.profiles import Profile
from game.model.setup import Entrant, Pack, Scenario, Setup
from game.model.terms import Role, Stance
from game.records.phrases import LIVERY_NAMES
from game.rules import SCENARIO_RULES, unsuitable

NO_ADVERSARY = "none"
MOST_MINIONS = 12
SEED_DIGITS = 20
_SHORT_SEEDS = 100_000


class Choices(Struct, frozen=True, kw_only=True):
    """What a player may choose. Whatever is left out is the scenario's own."""

    scenario: str = "wild-hunt"
    """A shipped scenario's id, or a path; so too `map` and each of `packs`."""
    seed: int | None = None
    """With none, a short one is drawn."""
    map: str | None = None
    crews: int = 1
    stances: tuple[str, ...] = ()
    """One for each crew, and the last fills the rest; so too `packs`."""
    packs: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    adversary: str | None = None
    """H23: a profile's id, or `none`."""
    adversary_round: int | None = None
    minions: int | None = None
    """H23: how many."""


def resolve(choices: Choices, warn: Callable[[str], None] = lambda warning: None) -> Setup:
    """Raises BadInputError for a choice that does not exist, or that H1 or H2 forbids.

    `warn` is told of each flaw in the map that does not stop the game.
    """
    entry = catalogue.scenario(choices.scenario, SCENARIO_RULES)
    scenario = _with_foes(entry.scenario, choices)
    most = min(scenario.most_crews, len(LIVERY_NAMES))
    if not 1 <= choices.crews <= most:
        crews_taken = f"1 to {most} crews" if most > 1 else "one crew"
        raise BadInputError("crews", f"{scenario.name} is for {crews_taken}, not {choices.crews}")
    seed = randbelow(_SHORT_SEEDS) if choices.seed is None else choices.seed
    if abs(seed) >= 10**SEED_DIGITS:
        raise BadInputError("seed", f"must have at most {SEED_DIGITS} digits")

    field = load_map(entry.map if choices.map is None else choices.map)
    if reason := unsuitable(scenario, field.terrain):
        source = choices.map or field.label.source
        raise BadInputError(source, f"this map does not suit {scenario.name}: {reason}")

    crews = _entrants(choices, entry.pack)
    options = tuple(choose("option", name, ()) for name in choices.options)
    for warning in field.warnings:
        warn(f"{field.label.source}: {warning}")
    return Setup(
        scenario=scenario,
        map=field.label,
        terrain=field.terrain,
        crews=crews,
        options=options,
        seed=seed,
    )


def adversaries() -> dict[str, Profile]:
    """Those that `Choices.adversary` may name, by id."""
    profiles = catalogue.shipped().profiles
    return {id: each for id, each in profiles.items() if each.role is Role.ADVERSARY}


def map_art(label: MapLabel) -> MapArt:
    """The art of a save's map. If that is gone or has changed, there is none: a bare `MapArt`."""
    try:
        found = load_map(label.source)
    except BadInputError:
        return MapArt()
    return found.art if found.label.digest == label.digest else MapArt()


def _entrants(choices: Choices, usual_pack: Pack) -> tuple[Entrant, ...]:
    stances = [Stance(choose("stance", name, tuple(Stance))) for name in choices.stances]
    stances = for_each_crew("stance", stances or [Stance.NEUTRAL], choices.crews)
    packs = [catalogue.pack(name) for name in choices.packs]
    packs = for_each_crew("pack", packs or [usual_pack], choices.crews)
    bearers = Counter(name for pack in packs for name in {each.name for each in pack.members})

    entrants = []
    for livery, (pack, stance) in enumerate(zip(packs, stances, strict=True)):
        colour = LIVERY_NAMES[livery]
        # A name that two crews share takes its colour, or the log would read "Sol shoots Sol".
        members = tuple(
            replace(each, name=f"{colour} {each.name}") if bearers[each.name] > 1 else each
            for each in pack.members
        )
        entrants.append(Entrant(f"{colour} crew", replace(pack, members=members), stance, livery))
    return tuple(entrants)


def _with_foes(scenario: Scenario, choices: Choices) -> Scenario:
    """H23: the Adversary, its Round and the number of Minions can be changed."""
    if choices.adversary is not None:
        id = choose("Adversary", choices.adversary, [*adversaries(), NO_ADVERSARY])
        if scenario.adversary is None and id != NO_ADVERSARY:
            raise BadInputError(choices.adversary, f"{scenario.name} has no Adversary")
        scenario = replace(scenario, adversary=adversaries().get(id))
    if (round := choices.adversary_round) is not None:
        check_range("the Adversary’s Round", round, 1, scenario.rounds)
        scenario = replace(scenario, adversary_round=round)
    if (number := choices.minions) is not None:
        if number and not scenario.minions:
            raise BadInputError("Minions", f"{scenario.name} has none")
        check_range("Minions", number, 0, MOST_MINIONS)
        scenario = replace(scenario, minions=tuple(islice(cycle(scenario.minions), number)))
    return scenario
