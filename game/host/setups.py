"""Resolves the players' `Choices` into a `Setup` that needs no content files."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice

from msgspec import Struct
from msgspec.structs import replace

from game import rules
from game.content import catalogue
from game.content.catalogue import ScenarioEntry
from game.content.generator.ground_art import art_of
from game.content.generator.request import SEED_DIGITS
from game.content.io.schema import LONGEST_NAME, one_line
from game.content.maps import load_map
from game.content.scenarios import NO_ADVERSARY
from game.host.setup import content_library
from game.host.setup.choice_validation import check_range, for_each_crew, match_choice
from game.host.setup.map_scale import scale_offer
from game.host.setup.random_maps import map_for_game
from game.injectables import randbelow
from game.model.errors import BadInputError
from game.model.maps import MapArt, MapLabel
from game.model.profiles import Profile, Threat
from game.model.setup import NO_OBJECTIVE, CrewSetup, Pack, PackMember, Scenario, Setup
from game.model.terms import Role, Stance, Tactic
from game.model.user_text import register_user_text
from game.records.text_format import LIVERY_NAMES, count
from game.rules import excluded_members
from game.rules.queries.standings import goal_of
from game.rules.scenarios.map_checks import map_warnings

MOST_MINIONS = 12
_SHORT_SEEDS = 100_000


class Choices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What players choose before a game, by name. Whatever is left out is the scenario's own."""

    scenario: str = "wild-hunt"
    """An id in the library, or a path; so too `map` and each of `packs`."""
    seed: int | None = None
    """With none, the scenario's own is used, or else a short one is drawn."""
    map: str | None = None
    crews: int = 1
    players: int = 1
    """S1, W6: how many share the one crew of a co-operative scenario."""
    names: tuple[str, ...] = ()
    """The crews', in order. One that is blank or left out is named for its colour."""
    liveries: tuple[int, ...] = ()
    """The crews', in order. Those left out take the first that are free."""
    stances: tuple[str, ...] = ()
    """One for each crew, and the last fills the rest."""
    packs: tuple[str | None, ...] = ()
    """Likewise, or one for each player (S1). None is a ready Pack, cut down to fit."""
    tactic: str | None = None
    options: tuple[str, ...] = ()
    hand_placed: bool | None = None
    """H5: the players place the herds, and not the dice."""
    difficulty: str | None = None
    """The name of one that the scenario offers. The three choices below change its Foes."""
    adversary: str | None = None
    """A profile's id, or in a Wild Hunt `none`."""
    adversary_round: int | None = None
    minions: int | None = None
    """H23: how many."""
    objective: str | None = None
    """B11: an Objective's id, `random` or `none`."""


def resolve(choices: Choices, warn: Callable[[str], None] | None = None) -> Setup:
    """Turns the players' choices into a Setup, or raises BadInputError for an invalid one.

    `warn` is told of each flaw in the map or files that does not stop the game, and of any Model
    that stays out of it. The scenario keeps its par only in the set-up for which that was measured,
    which is its own, and the name of its difficulty only while it has those Foes.
    """
    entry = content_library.scenario(choices.scenario)
    if warn:
        for warning in content_library.warnings(choices.scenario, choices.packs, choices.map):
            warn(warning)
    always_on = rules.fixed_options(entry.scenario)
    usual = _at_difficulty(entry.scenario, choices.difficulty)
    scenario = _with_foes(usual, entry.scenario, choices)
    if scenario != usual:
        scenario = replace(scenario, difficulty="")
    scenario = with_objective(_with_placing(scenario, choices.hand_placed), choices.objective)
    seed = next(each for each in (choices.seed, scenario.seed, draw_seed()) if each is not None)
    if abs(seed) >= 10**SEED_DIGITS:
        raise BadInputError("seed", f"must have at most {SEED_DIGITS} digits")

    crews = _crew_setups(choices, entry, warn)
    map_name, packs = entry.map if choices.map is None else choices.map, [c.pack for c in crews]
    map = map_for_game(map_name, entry.map, seed, scenario, packs)
    if reason := rules.map_problem(scenario, map.terrain, packs):
        if scenario.places and choices.map is None:
            cause = f"they do not fit on {map.label.name}: {reason}"
            raise BadInputError(entry.source, cause, "scenario.places")
        source = choices.map or map.label.source
        raise BadInputError(source, f"this map does not suit {scenario.name}: {reason}")

    wanted = [match_choice("option", name, rules.OPTIONS) for name in choices.options]
    wanted += rules.required_options((*wanted, *always_on))
    options = tuple(name for name in rules.OPTIONS if name in wanted and name not in always_on)
    played = scenario, map.label.source, packs
    has_usual_options = set(options) <= set(rules.required_options(always_on))
    if played != (usual, entry.map, [entry.pack]) or not has_usual_options:
        scenario = replace(scenario, par={})
    setup = Setup(
        scenario=scenario,
        map=map.label,
        terrain=map.terrain,
        crews=crews,
        options=options,
        seed=seed,
    )
    if warn:
        for warning in (*map.warnings, *_map_advice(setup)):
            warn(f"{map.label.source}: {warning}")
    return setup


def _map_advice(setup: Setup) -> list[str]:
    advice = [each.text for each in map_warnings(setup)]
    if offer := scale_offer(setup):
        advice.append(f"{offer.text} For that, name the map {offer.map}")
    return advice


def draw_seed() -> int:
    """Returns a random seed that is short enough to tell a friend."""
    return randbelow(_SHORT_SEEDS)


def adversaries() -> dict[str, Profile]:
    """Returns the Adversaries to choose from, by id, the least threat first, the unrated last.

    A Guardian, with no deck, is not one.
    """
    profiles = sorted(content_library.library().profiles.items(), key=lambda each: _threat(each[1]))
    return {id: each for id, each in profiles if each.role is Role.ADVERSARY and each.gambits}


def map_art(label: MapLabel) -> MapArt:
    """The art of a save's map. If that is gone or has changed, there is none: a bare `MapArt`."""
    if label.art:
        return art_of(label.art)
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
        scenario = scenario.at(offered[match_choice("difficulty", name, offered)])
    return replace(scenario, difficulties={})


def with_objective(scenario: Scenario, name: str | None) -> Scenario:
    """B11: the scenario with that Objective, or with its own, and with the content it needs."""
    id = scenario.objective
    if name is not None:
        id = match_choice("Objective", name, rules.OBJECTIVE_CHOICES)
        id = "" if id == NO_OBJECTIVE else id
    if id and not rules.takes_objectives(scenario):
        raise BadInputError(id, f"{scenario.name} takes no Objective: only an Adversary Hunt does")
    minions, weapons = rules.objective_content(id)
    return replace(
        scenario,
        objective=id,
        objective_minions={each: catalogue.shipped().profiles[each] for each in sorted(minions)},
        objective_weapons={each: catalogue.shipped().weapons[each] for each in sorted(weapons)},
    )


def _with_placing(scenario: Scenario, hand_placed: bool | None) -> Scenario:
    """H5: the scenario with the players' choice of who places the herds, if they made one."""
    if hand_placed and not scenario.places_herds:
        raise BadInputError("herds", f"{scenario.name} has none to place")
    return scenario if hand_placed is None else replace(scenario, hand_placed=hand_placed)


def _with_foes(scenario: Scenario, written: Scenario, choices: Choices) -> Scenario:
    """H23, S1: the Adversary, its Round and the number of Minions can be changed.

    A difficulty that goes without either may be given those of the scenario as it is `written`.
    """
    if choices.adversary is not None:
        if goal_of(scenario).fixes_adversary:
            raise BadInputError(choices.adversary, f"{scenario.name} has a Guardian of its own")
        known = adversaries()
        none = [] if goal_of(scenario).needs_adversary else [NO_ADVERSARY]
        id = match_choice("Adversary", choices.adversary, [*known, *none])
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


def _crew_setups(
    choices: Choices, entry: ScenarioEntry, warn: Callable[[str], None] | None
) -> tuple[CrewSetup, ...]:
    """The crews of a game. `warn` is told of each member of a Pack who stays out of it.

    Raises BadInputError, naming the choice, for a crew that the scenario does not take.
    """
    goal = goal_of(entry.scenario)
    _check_numbers(choices, entry.scenario)
    liveries = _liveries(choices)
    packs = chosen_packs(choices, entry)
    if warn:
        for warning in exclusion_warnings(entry.scenario, packs):
            warn(warning)
    packs = [without_excluded(entry.scenario, pack) for pack in packs]
    if goal.shares_pack:
        packs = [_deal_to_players(packs[0], choices.players)]
    elif goal.co_operative:
        packs = [_merge_packs(packs)]
    else:
        colours = [LIVERY_NAMES[each] for each in liveries]
        packs = _disambiguate_names(packs, colours, "{mark} {name}")
    stances = [Stance(match_choice("stance", name, tuple(Stance))) for name in choices.stances]
    seats = max(choices.crews, choices.players)
    stances = for_each_crew("stance", stances or [Stance.NEUTRAL], seats)
    tactic = Tactic(match_choice("tactic", choices.tactic or Tactic.AMBITIOUS, tuple(Tactic)))
    return tuple(
        CrewSetup(name, packs[seat], stances[seat], liveries[seat], tactic)
        for seat, name in enumerate(_names(choices.names, liveries))
    )


def chosen_packs(choices: Choices, entry: ScenarioEntry) -> list[Pack]:
    """Returns a Pack for each crew, or for each player (S1), or one for all to share (W6)."""
    number = 1 if goal_of(entry.scenario).shares_pack else max(choices.crews, choices.players)
    return [
        default_pack(entry, choices.players, seat)
        if name is None
        else named_pack(name, entry.scenario, choices.players, seat)
        for seat, name in enumerate(for_each_crew("pack", choices.packs or [None], number))
    ]


def without_excluded(scenario: Scenario, pack: Pack) -> Pack:
    """The part of a Pack that plays a scenario."""
    out = excluded_members(scenario, pack)
    return replace(pack, members=tuple(each for each in pack.members if each.name not in out))


def exclusion_warnings(scenario: Scenario, packs: Iterable[Pack]) -> list[str]:
    """A sentence for each member of these Packs who stays out of a scenario."""
    reasons = dict(each for pack in packs for each in excluded_members(scenario, pack).items())
    return [f"{name} does not join this hunt: {why}." for name, why in reasons.items()]


def default_crew_name(livery: int) -> str:
    return f"{LIVERY_NAMES[livery]} crew"


def named_pack(name: str, scenario: Scenario, players: int = 1, player: int = 0) -> Pack:
    """Returns a named Pack for a player, from 0: their own part, if it is made for so many.

    Raises BadInputError, with the reason, unless one of so many players may bring it.
    """
    if players == 1 or goal_of(scenario).shares_pack:
        return content_library.pack(name, scenario)
    pack = catalogue.pack(name, content_library.library(), scenario)
    owners = _owners(pack)
    if len(owners) == players:
        own = (member for member in pack.members if member.player == owners[player])
        return replace(content_library.pack(name, scenario), members=tuple(own))
    if reason := rules.pack_problem(scenario, _merge_packs([pack] * players)):
        raise BadInputError(name, f"this Pack does not suit {scenario.name}: {reason}")
    return pack


def default_pack(entry: ScenarioEntry, players: int = 1, player: int = 0) -> Pack:
    """Returns the Pack of a player, counted from 0, who names none.

    S1: friends get different Cazadores while they last, with as many Companions as they may have.
    """
    goal = goal_of(entry.scenario)
    if goal.shares_pack or not (limit := goal.pack_limit(players)):
        return entry.pack
    others = (pack for pack in catalogue.shipped().packs.values() if pack != entry.pack)
    whole = (pack for pack in others if not excluded_members(entry.scenario, pack))
    packs = [entry.pack, *(pack for pack in whole if not rules.pack_problem(entry.scenario, pack))]
    pack = packs[player % len(packs)]
    ranks = {Role.CAZADOR: 0, Role.PACK_ANIMAL: 2, Role.ESCORT: 3}
    members = sorted(pack.members, key=lambda member: ranks.get(member.profile.role, 1))
    return replace(pack, members=tuple(members[:limit]))


def _check_numbers(choices: Choices, scenario: Scenario) -> None:
    goal = goal_of(scenario)
    for noun, chosen, counted in (
        ("crew", choices.crews, not goal.co_operative),
        ("player", choices.players, goal.co_operative),
    ):
        most = goal.max_seats(scenario) if counted else 1
        if not 1 <= chosen <= most:
            taken = f"1 to {most} {noun}s" if most > 1 else f"one {noun}"
            raise BadInputError(f"{noun}s", f"{scenario.name} is for {taken}, not {chosen}")


def _liveries(choices: Choices) -> list[int]:
    for livery in choices.liveries:
        check_range("colour", livery, 0, len(LIVERY_NAMES) - 1)
        if choices.liveries.count(livery) > 1:
            raise BadInputError(LIVERY_NAMES[livery], "two crews cannot wear one colour")
    return list(dict.fromkeys([*choices.liveries, *range(len(LIVERY_NAMES))]))[: choices.crews]


def _names(given: Sequence[str], liveries: Sequence[int]) -> list[str]:
    names = [default_crew_name(livery) for livery in liveries]
    for seat, name in enumerate(given[: len(names)]):
        if len(name) > LONGEST_NAME:
            raise BadInputError(f"{name[:20]}…", f"a name has at most {LONGEST_NAME} letters")
        names[seat] = " ".join(one_line(name).split()) or names[seat]
        register_user_text(names[seat])
    return [
        f"{LIVERY_NAMES[livery]} {name}" if names.count(name) > 1 else name
        for name, livery in zip(names, liveries, strict=True)
    ]


def _owners(pack: Pack) -> list[int]:
    return sorted({member.player for member in pack.members})


def _merge_packs(packs: Sequence[Pack]) -> Pack:
    """Merges Packs into one, in which each Model is moved by the player who brought it (S1)."""
    if len(packs) == 1 and len(_owners(packs[0])) > 1:
        return packs[0]
    numbers = range(1, len(packs) + 1)
    apart = _disambiguate_names(packs, [str(number) for number in numbers], "{name} {mark}")
    members = (
        replace(member, player=player)
        for player, pack in zip(numbers, apart, strict=True)
        for member in pack.members
    )
    return Pack(" and ".join(dict.fromkeys(pack.name for pack in packs)), tuple(members))


def _deal_to_players(pack: Pack, players: int) -> Pack:
    """Deals a Pack's leaders round the players, and the Dozen after them (W6)."""
    if len(pack.members) < players:
        cause = f"{count(len(pack.members), 'Model')} cannot be shared by {players} players"
        raise BadInputError(pack.name, cause)
    dealt = sorted(pack.members, key=lambda member: member.profile.role is Role.ESCORT)
    members = zip(dealt, cycle(range(1, players + 1)))
    return replace(pack, members=tuple(replace(each, player=player) for each, player in members))


def _disambiguate_names(packs: Sequence[Pack], marks: Sequence[str], pattern: str) -> list[Pack]:
    """Marks each name that two Packs share, or the log would read "Sol shoots Sol"."""
    packs_with_name = Counter(
        name for pack in packs for name in {each.name for each in pack.members}
    )

    def marked(member: PackMember, mark: str) -> PackMember:
        name = pattern.format(name=member.name, mark=mark)
        return replace(member, name=name) if packs_with_name[member.name] > 1 else member

    return [
        replace(pack, members=tuple(marked(member, mark) for member in pack.members))
        for pack, mark in zip(packs, marks, strict=True)
    ]
