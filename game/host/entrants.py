"""Makes the crews that the players chose: their Packs, names and colours."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle

from msgspec.structs import replace

from game.content import catalogue
from game.content.catalogue import ScenarioEntry
from game.content.forms import LONGEST_NAME, one_line
from game.host import library
from game.host.choices import Choices
from game.host.choosing import check_range, choose, for_each_crew
from game.host.latitude import Latitude
from game.model.errors import BadInputError
from game.model.setup import Entrant, Member, Pack, Scenario
from game.model.terms import Role, Stance, Tactic
from game.records.phrases import LIVERY_NAMES, count
from game.rules import excluded, unfit
from game.rules.scenarios.adversary_hunt import COMPANIONS


def entrants(
    choices: Choices, entry: ScenarioEntry, warn: Callable[[str], None] | None = None
) -> tuple[Entrant, ...]:
    """The crews of a game. `warn` is told of each member of a Pack who stays out of it.

    Raises BadInputError, naming the choice, for a crew that the scenario does not take.
    """
    latitude = Latitude.of(entry.scenario)
    _check_numbers(choices, entry.scenario, latitude)
    liveries = _liveries(choices)
    packs = packs_brought(choices, entry)
    if warn:
        for warning in exclusion_warnings(entry.scenario, packs):
            warn(warning)
    packs = [without_excluded(entry.scenario, pack) for pack in packs]
    if latitude.guarded:
        packs = [_shared_out(packs[0], choices.players)]
    elif latitude.co_operative:
        packs = [_merged(packs)]
    else:
        packs = _told_apart(packs, [LIVERY_NAMES[each] for each in liveries], "{mark} {name}")
    stances = [Stance(choose("stance", name, tuple(Stance))) for name in choices.stances]
    stances = for_each_crew(
        "stance", stances or [Stance.NEUTRAL], max(choices.crews, choices.players)
    )
    tactic = Tactic(choose("tactic", choices.tactic or Tactic.AMBITIOUS, tuple(Tactic)))
    return tuple(
        Entrant(name, packs[seat], stances[seat], liveries[seat], tactic)
        for seat, name in enumerate(_names(choices.names, liveries))
    )


def packs_brought(choices: Choices, entry: ScenarioEntry) -> list[Pack]:
    """One for each crew, or for each player (S1), or one for them all to share (W6)."""
    number = 1 if Latitude.of(entry.scenario).guarded else max(choices.crews, choices.players)
    return [
        ready_pack(entry, choices.players, seat)
        if name is None
        else named_pack(name, entry.scenario, choices.players, seat)
        for seat, name in enumerate(for_each_crew("pack", choices.packs or [None], number))
    ]


def without_excluded(scenario: Scenario, pack: Pack) -> Pack:
    """The part of a Pack that plays a scenario."""
    out = excluded(scenario, pack)
    return replace(pack, members=tuple(each for each in pack.members if each.name not in out))


def exclusion_warnings(scenario: Scenario, packs: Iterable[Pack]) -> list[str]:
    """A sentence for each member of these Packs who stays out of a scenario."""
    reasons = {name: why for pack in packs for name, why in excluded(scenario, pack).items()}
    return [f"{name} does not join this hunt: {why}." for name, why in reasons.items()]


def usual_name(livery: int) -> str:
    return f"{LIVERY_NAMES[livery]} crew"


def named_pack(name: str, scenario: Scenario, players: int = 1, player: int = 0) -> Pack:
    """What a player, counted from 0, brings of it: their own part, if it is made for so many.

    Raises BadInputError, with the reason, unless one of so many players may bring it.
    """
    if players == 1 or Latitude.of(scenario).guarded:
        return library.pack(name, scenario)
    pack = catalogue.pack(name, library.library(), scenario)
    owners = _owners(pack)
    if len(owners) == players:
        own = (member for member in pack.members if member.player == owners[player])
        return replace(library.pack(name, scenario), members=tuple(own))
    if reason := unfit(scenario, _merged([pack] * players)):
        raise BadInputError(name, f"this Pack does not suit {scenario.name}: {reason}")
    return pack


def ready_pack(entry: ScenarioEntry, players: int = 1, player: int = 0) -> Pack:
    """What a player, counted from 0, brings who names no Pack.

    S1: friends get different Cazadores while they last, with as many Companions as they may have.
    """
    latitude = Latitude.of(entry.scenario)
    if latitude.guarded or not latitude.co_operative:
        return entry.pack
    others = (pack for pack in catalogue.shipped().packs.values() if pack != entry.pack)
    whole = (pack for pack in others if not excluded(entry.scenario, pack))
    packs = [entry.pack, *(pack for pack in whole if not unfit(entry.scenario, pack))]
    pack = packs[player % len(packs)]
    ranks = {Role.CAZADOR: 0, Role.PACK_ANIMAL: 2, Role.ESCORT: 3}
    members = sorted(pack.members, key=lambda member: ranks.get(member.profile.role, 1))
    return replace(pack, members=tuple(members[: 1 + max(COMPANIONS[players])]))


def _check_numbers(choices: Choices, scenario: Scenario, latitude: Latitude) -> None:
    for noun, chosen, counted in (
        ("crew", choices.crews, not latitude.co_operative),
        ("player", choices.players, latitude.co_operative),
    ):
        most = latitude.most_seats if counted else 1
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
    names = [usual_name(livery) for livery in liveries]
    for seat, name in enumerate(given[: len(names)]):
        if len(name) > LONGEST_NAME:
            raise BadInputError(f"{name[:20]}…", f"a name has at most {LONGEST_NAME} letters")
        names[seat] = " ".join(one_line(name).split()) or names[seat]
    return [
        f"{LIVERY_NAMES[livery]} {name}" if names.count(name) > 1 else name
        for name, livery in zip(names, liveries, strict=True)
    ]


def _owners(pack: Pack) -> list[int]:
    return sorted({member.player for member in pack.members})


def _merged(packs: Sequence[Pack]) -> Pack:
    """S1: one Pack, in which each Model is moved by the player who brought it."""
    if len(packs) == 1 and len(_owners(packs[0])) > 1:
        return packs[0]
    numbers = range(1, len(packs) + 1)
    apart = _told_apart(packs, [str(number) for number in numbers], "{name} {mark}")
    members = (
        replace(member, player=player)
        for player, pack in zip(numbers, apart, strict=True)
        for member in pack.members
    )
    return Pack(" and ".join(dict.fromkeys(pack.name for pack in packs)), tuple(members))


def _shared_out(pack: Pack, players: int) -> Pack:
    """W6: the leaders are dealt round the players, and the Dozen after them."""
    if len(pack.members) < players:
        cause = f"{count(len(pack.members), 'Model')} cannot be shared by {players} players"
        raise BadInputError(pack.name, cause)
    dealt = sorted(pack.members, key=lambda member: member.profile.role is Role.ESCORT)
    members = zip(dealt, cycle(range(1, players + 1)))
    return replace(pack, members=tuple(replace(each, player=player) for each, player in members))


def _told_apart(packs: Sequence[Pack], marks: Sequence[str], pattern: str) -> list[Pack]:
    """A name that two Packs share takes its Pack's mark, or the log would read "Sol shoots Sol"."""
    bearers = Counter(name for pack in packs for name in {each.name for each in pack.members})

    def marked(member: Member, mark: str) -> Member:
        name = pattern.format(name=member.name, mark=mark)
        return replace(member, name=name) if bearers[member.name] > 1 else member

    return [
        replace(pack, members=tuple(marked(member, mark) for member in pack.members))
        for pack, mark in zip(packs, marks, strict=True)
    ]
