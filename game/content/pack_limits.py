"""Every limit that a Pack must keep, whether it comes from the builder or from a file."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.content.drafts import ATTRIBUTES, Draft, Hire, hired
from game.content.files import fold
from game.content.forms import LONGEST_NAME, is_one_line
from game.content.gear import MOST_GEAR, TOO_MUCH_GEAR, misborne, overload
from game.content.places import Place
from game.content.renown import TALENTS, followers, ledger
from game.model.allowances import MOST_HERD_COMPANIONS, MOST_PLAYERS
from game.model.setup import Scenario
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


class Breach(NamedTuple):
    member: int | None
    field: str
    clause: str


def refusal(draft: Draft, scenario: Scenario | None = None) -> str | None:
    """Why a Draft is not a legal Pack, as a sentence; with a scenario, at that one's prices."""
    breach = next(_breaches(draft, scenario), None)
    return breach and f"{breach.clause[0].upper()}{breach.clause[1:]}."


def check(draft: Draft, place: Place, scenario: Scenario | None = None) -> None:
    """The same, as the refusal of a file."""
    for member, field, clause in _breaches(draft, scenario):
        at = place if member is None else place.field("member").item(member, draft.members[member])
        (at.field(field) if field else at).refuse(clause)


def _breaches(draft: Draft, scenario: Scenario | None) -> Iterator[Breach]:
    """Renown comes last, since no more of it would lift a ceiling."""
    if scenario and draft.herd_hunt and not scenario.is_herd_hunt:
        for breach in _breaches(replace(draft, herd_hunt=False), None):
            yield breach._replace(clause=f"outside the Herd Hunts, {breach.clause}")
    yield from (Breach(None, *fault) for fault in _of_pack(draft))
    for faults in (_of_place, _of_training, _of_weapons, _of_gear, _of_rituals, _of_renown):
        for member, hire in enumerate(draft.members):
            yield from (Breach(member, *fault) for fault in faults(draft, hire))


def _of_pack(draft: Draft) -> _Faults:
    yield from _of_text("name", draft.name)
    yield from _of_text("description", draft.description) if draft.description else ()
    roles = Counter(map(draft.role, draft.members))
    if not roles[Role.CAZADOR]:
        yield "member", "a Pack needs a Cazador"
    if roles[Role.PACK_ANIMAL] > 1:
        yield "member", "a Pack has at most one pack animal"
    if roles[Role.ESCORT] > 1:
        yield "member", "a Pack has at most one escort"
    if draft.herd_hunt and (roles[Role.CAZADOR] > 1 or roles[Role.ESCORT]):
        yield "member", "a crew for the Herd Hunts has one Cazador and no escort"


def _of_text(field: str, text: str) -> _Faults:
    if not (text == text.strip() and 1 <= len(text) <= LONGEST_NAME and is_one_line(text)):
        yield field, f"a {field} is one line of 1 to {LONGEST_NAME} characters"


def _of_place(draft: Draft, hire: Hire) -> _Faults:
    yield from _of_text("name", hire.name)
    if sum(fold(each.name) == fold(hire.name) for each in draft.members) > 1:
        yield "name", "two members have the same name"
    if not 1 <= hire.player <= MOST_PLAYERS:
        yield "player", f"the players are numbered from 1 to {MOST_PLAYERS}"
    if draft.role(hire) is not Role.CAZADOR:
        return
    own = [draft.role(each) for each in draft.members if each.player == hire.player]
    if own.count(Role.CAZADOR) > 1:
        yield "player", "each player has only one Cazador"
    most = MOST_HERD_COMPANIONS if draft.herd_hunt else MOST_COMPANIONS
    roles = Counter(map(draft.role, followers(draft, hire)))
    if roles[Role.COMPANION] + roles[Role.BEAST] > most:
        where = " in the Herd Hunts" if draft.herd_hunt else ""
        yield "", f"a Cazador enlists at most {most} Companions{where}"


def _of_training(draft: Draft, hire: Hire) -> _Faults:
    if draft.role(hire) is not Role.CAZADOR:
        yield from _of_follower(draft, hire)
    for what, points in hire.raised.items():
        rating = draft.rating(hire, what)
        if points < 0:
            yield what, f"{what.label} starts at {rating - points}, and cannot be lowered"
        elif rating > CEILINGS[what]:
            yield what, f"the ceiling of {what.label} is {CEILINGS[what]}"
    for talent in hire.talents:
        if talent not in TALENTS:
            yield "talents", f"only a Foe can be a {talent.label}"
        elif hire.talents.count(talent) > 1:
            yield "talents", f"{talent.label} can be learnt only once"


def _of_follower(draft: Draft, hire: Hire) -> _Faults:
    """It comes as its profile has it. A Companion may buy weapons and gear besides (C3)."""
    usual, recruit = hired(draft.stock, hire.profile, hire.name), draft.recruit(hire)
    for what in hire.raised:
        yield what, f"only a Cazador can train {what.label}"
    for field in ("armour", "rituals", "talents"):
        if getattr(hire, field) != getattr(usual, field):
            yield field, f"only a Cazador can choose its {field.title()}"
    if draft.role(hire) is Role.COMPANION:
        return
    if hire.gear:
        yield "gear", "only a Cazador or a Companion can carry Special Gear"
    own = sorted(id for id in hire.weapons if id not in draft.stock.artifacts)
    if own not in map(sorted, recruit.kits):
        kits = (kit_name(draft, kit) for kit in recruit.kits)
        yield "readied", f"the {recruit.unarmoured.name}’s kit is {', or '.join(kits)}"


def kit_name(draft: Draft, kit: tuple[str, ...]) -> str:
    return " and ".join(draft.stock.weapons[id].name for id in kit) or "no weapon"


def _of_weapons(draft: Draft, hire: Hire) -> _Faults:
    """C3."""
    weapons = draft.stock.weapons
    if clause := overload([weapons[id] for id in hire.readied], len(hire.weapons)):
        yield "readied", clause
    for id in hire.weapons:
        if id in draft.stock.artifacts and hire.weapons.count(id) > hire.artifacts.count(id):
            yield "readied", f"there is one {weapons[id].name}, and only its bearer can wield it"


def _of_gear(draft: Draft, hire: Hire) -> _Faults:
    """C3, W4."""
    if len(hire.gear) > MOST_GEAR:
        yield "gear", TOO_MUCH_GEAR
    if clause := misborne(draft.role(hire), len(hire.artifacts)):
        yield "artifacts", clause
    for id in hire.artifacts:
        if sum(each.artifacts.count(id) for each in draft.members) > 1:
            yield "artifacts", f"there is only one {draft.stock.artifacts[id].name}"


def _of_rituals(draft: Draft, hire: Hire) -> _Faults:
    weapons = [draft.stock.weapons[id] for id in hire.weapons]
    books, symbols = [w for w in weapons if w.pages], [w for w in weapons if w.lore]
    if len(books) > 1 or len(symbols) > 1:
        yield "readied", "a Model carries at most one Book and one Symbol"
    if len(hire.rituals) > MOST_RITUALS:
        yield "rituals", f"a Cazador knows at most {MOST_RITUALS} Rituals"
    if hire.book and not books:
        yield "book", "that needs a Book of Rituals"
    elif books and len(hire.book) > books[0].pages:
        yield "book", f"the {books[0].name} holds only {books[0].pages}"
    if hire.symbol and not symbols:
        yield "symbol", "that needs a Religious Symbol"
    elif hire.symbol and hire.symbol not in hire.rituals:
        yield "symbol", f"the {symbols[0].name} favours only a Ritual that its bearer knows"
    for id, times in Counter(hire.rituals + hire.book).items():
        if times > 1:
            yield "rituals", f"{draft.stock.rituals[id].name} can be had only once"


def _of_renown(draft: Draft, hire: Hire) -> _Faults:
    if draft.role(hire) is not Role.CAZADOR:
        return
    account = ledger(draft, draft.members.index(hire))
    for heading, line in account.lines.items():
        if line.limit is not None and line.spent > line.limit:
            spent = f"that makes {line.spent} Renown on {heading.label}"
            yield "", f"{spent}, and only a veteran may spend more than {line.limit}"
    if account.left < 0:
        who = "a veteran" if draft.veteran else "a new Cazador"
        yield "", f"that makes {account.spent} Renown in all, and {who} has {account.renown}"
