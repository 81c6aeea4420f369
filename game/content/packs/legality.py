"""Checks that a Pack is legal, whether it comes from the builder or from a file."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.content.io.names import fold
from game.content.io.schema import LONGEST_NAME, is_one_line
from game.content.io.source_location import SourceLocation
from game.content.packs.draft import ATTRIBUTES, DraftMember, PackDraft, default_member
from game.content.packs.renown import TALENTS, followers, ledger
from game.content.profiles import equipment
from game.model.setup import MOST_HERD_COMPANIONS, MOST_PLAYERS, Scenario
from game.model.terms import Role, Skill, Stat

CEILINGS: dict[Stat | Skill, int] = {
    Stat.SPD: 8,
    Stat.WND: 20,
    **dict.fromkeys(ATTRIBUTES, 7),
    **dict.fromkeys(Skill, 3),
}
MOST_RITUALS = 3
MOST_COMPANIONS = 5

_Faults = Iterator[tuple[str, str]]
"""Each a field of a pack file, and a clause that says what is wrong there."""


class LimitViolation(NamedTuple):
    """One broken limit: the member, the field and the reason."""

    member: int | None
    field: str
    clause: str


def refusal(draft: PackDraft, scenario: Scenario | None = None) -> str | None:
    """Returns why a draft is illegal, as a sentence; with a scenario, at that one's prices."""
    violation = next(_violations(draft, scenario), None)
    return violation and f"{violation.clause[0].upper()}{violation.clause[1:]}."


def kit_refusal(draft: PackDraft, member: DraftMember) -> str | None:
    """Returns why a member cannot carry or know all that it has, whatever that cost."""
    faults = (
        f for each in (_weapon_faults, _gear_faults, _ritual_faults) for f in each(draft, member)
    )
    return next((f"{clause[0].upper()}{clause[1:]}." for _, clause in faults), None)


def check_pack(draft: PackDraft, place: SourceLocation, scenario: Scenario | None = None) -> None:
    """Raises BadInputError at `place` if a draft is not a legal Pack."""
    for member, field, clause in _violations(draft, scenario):
        at = place if member is None else place.field("member").item(member, draft.members[member])
        (at.field(field) if field else at).refuse(clause)


def _violations(draft: PackDraft, scenario: Scenario | None) -> Iterator[LimitViolation]:
    """Yields each broken limit, Renown last since more of it would lift no ceiling."""
    if scenario and draft.herd_hunt and "herd-hunt" not in scenario.rules:
        for violation in _violations(replace(draft, herd_hunt=False), None):
            yield violation._replace(clause=f"outside the Herd Hunts, {violation.clause}")
    yield from (LimitViolation(None, *fault) for fault in _pack_faults(draft))
    limits = _membership_faults, _training_faults, _weapon_faults, _gear_faults, _ritual_faults
    for faults in (*limits, _renown_faults):
        for index, member in enumerate(draft.members):
            yield from (LimitViolation(index, *fault) for fault in faults(draft, member))


def _pack_faults(draft: PackDraft) -> _Faults:
    yield from _text_faults("name", draft.name)
    yield from _text_faults("description", draft.description) if draft.description else ()
    roles = Counter(map(draft.role, draft.members))
    if not roles[Role.CAZADOR]:
        yield "member", "a Pack needs a Cazador"
    if roles[Role.PACK_ANIMAL] > 1:
        yield "member", "a Pack has at most one pack animal"
    if roles[Role.ESCORT] > 1:
        yield "member", "a Pack has at most one escort"
    if draft.herd_hunt and (roles[Role.CAZADOR] > 1 or roles[Role.ESCORT]):
        yield "member", "a crew for the Herd Hunts has one Cazador and no escort"


def _text_faults(field: str, text: str) -> _Faults:
    if not (text == text.strip() and 1 <= len(text) <= LONGEST_NAME and is_one_line(text)):
        yield field, f"a {field} is one line of 1 to {LONGEST_NAME} characters"


def _membership_faults(draft: PackDraft, member: DraftMember) -> _Faults:
    yield from _text_faults("name", member.name)
    if sum(fold(each.name) == fold(member.name) for each in draft.members) > 1:
        yield "name", "two members have the same name"
    if not 1 <= member.player <= MOST_PLAYERS:
        yield "player", f"the players are numbered from 1 to {MOST_PLAYERS}"
    if draft.role(member) is not Role.CAZADOR:
        return
    own = [draft.role(each) for each in draft.members if each.player == member.player]
    if own.count(Role.CAZADOR) > 1:
        yield "player", "each player has only one Cazador"
    most = MOST_HERD_COMPANIONS if draft.herd_hunt else MOST_COMPANIONS
    roles = Counter(map(draft.role, followers(draft, member)))
    if roles[Role.COMPANION] + roles[Role.BEAST] > most:
        where = " in the Herd Hunts" if draft.herd_hunt else ""
        yield "", f"a Cazador enlists at most {most} Companions{where}"


def _training_faults(draft: PackDraft, member: DraftMember) -> _Faults:
    if draft.role(member) is not Role.CAZADOR:
        yield from _follower_faults(draft, member)
    for what, points in member.raised.items():
        rating = draft.rating(member, what)
        if points < 0:
            yield what, f"{what.label} starts at {rating - points}, and cannot be lowered"
        elif rating > CEILINGS[what]:
            yield what, f"the ceiling of {what.label} is {CEILINGS[what]}"
    for talent in member.talents:
        if talent not in TALENTS:
            yield "talents", f"only a Foe can be a {talent.label}"
        elif member.talents.count(talent) > 1:
            yield "talents", f"{talent.label} can be learnt only once"


def _follower_faults(draft: PackDraft, member: DraftMember) -> _Faults:
    """Checks that a follower matches its profile. A Companion may add weapons and gear (C3)."""
    usual = default_member(draft.definitions, member.profile, member.name)
    recruit = draft.recruit(member)
    for what in member.raised:
        yield what, f"only a Cazador can train {what.label}"
    for field in ("armour", "rituals", "talents"):
        if getattr(member, field) != getattr(usual, field):
            yield field, f"only a Cazador can choose its {field.title()}"
    if draft.role(member) is Role.COMPANION:
        return
    if member.gear:
        yield "gear", "only a Cazador or a Companion can carry Special Gear"
    own = sorted(id for id in member.weapons if id not in draft.definitions.artifacts)
    if own not in map(sorted, recruit.kits):
        kits = (kit_name(draft, kit) for kit in recruit.kits)
        yield "readied", f"the {recruit.unarmoured.name}’s kit is {', or '.join(kits)}"


def kit_name(draft: PackDraft, kit: tuple[str, ...]) -> str:
    return " and ".join(draft.definitions.weapons[id].name for id in kit) or "no weapon"


def _weapon_faults(draft: PackDraft, member: DraftMember) -> _Faults:
    """Checks a member's weapons (C3)."""
    weapons, artifacts = draft.definitions.weapons, draft.definitions.artifacts
    readied = [weapons[id] for id in member.readied]
    if clause := equipment.weapon_limit_error(readied, len(member.weapons)):
        yield "readied", clause
    for id in member.weapons:
        if id in artifacts and member.weapons.count(id) > member.artifacts.count(id):
            yield "readied", f"there is one {weapons[id].name}, and only its bearer can wield it"


def _gear_faults(draft: PackDraft, member: DraftMember) -> _Faults:
    """Checks a member's Special Gear, artifacts and trophies (C3, W4, L11)."""
    if len(member.gear) > equipment.MOST_GEAR:
        yield "gear", equipment.TOO_MUCH_GEAR
    if clause := equipment.artifact_limit_error(draft.role(member), len(member.artifacts)):
        yield "artifacts", clause
    for id in member.artifacts:
        if sum(each.artifacts.count(id) for each in draft.members) > 1:
            yield "artifacts", f"there is only one {draft.definitions.artifacts[id].name}"
    carried = [id for each in draft.members for id in (*each.weapons, *each.gear)]
    for field, ids in ("readied", member.weapons), ("gear", member.gear):
        for id in ids:
            if id in draft.definitions.trophies and carried.count(id) > 1:
                item = draft.definitions.weapons.get(id) or draft.definitions.gear[id]
                yield field, f"there is only one {item.name}"


def _ritual_faults(draft: PackDraft, member: DraftMember) -> _Faults:
    weapons = [draft.definitions.weapons[id] for id in member.weapons]
    books, symbols = [w for w in weapons if w.pages], [w for w in weapons if w.lore]
    if len(books) > 1 or len(symbols) > 1:
        yield "readied", "a Model carries at most one Book and one Symbol"
    if len(member.rituals) > MOST_RITUALS:
        yield "rituals", f"a Cazador knows at most {MOST_RITUALS} Rituals"
    if member.book and not books:
        yield "book", "that needs a Book of Rituals"
    elif books and len(member.book) > books[0].pages:
        yield "book", f"the {books[0].name} holds only {books[0].pages}"
    if member.symbol and not symbols:
        yield "symbol", "that needs a Religious Symbol"
    elif member.symbol and member.symbol not in member.rituals:
        yield "symbol", f"the {symbols[0].name} favours only a Ritual that its bearer knows"
    for id, times in Counter(member.rituals + member.book).items():
        if times > 1:
            yield "rituals", f"{draft.definitions.rituals[id].name} can be had only once"


def _renown_faults(draft: PackDraft, member: DraftMember) -> _Faults:
    if draft.role(member) is not Role.CAZADOR:
        return
    account = ledger(draft, draft.members.index(member))
    for heading, line in account.lines.items():
        if line.limit is not None and line.spent > line.limit:
            spent = f"that makes {line.spent} Renown on {heading.label}"
            yield "", f"{spent}, and only a veteran may spend more than {line.limit}"
    if account.left < 0:
        who = "a veteran" if draft.veteran else "a new Cazador"
        yield "", f"that makes {account.spent} Renown in all, and {who} has {account.renown}"
