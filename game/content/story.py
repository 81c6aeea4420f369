"""The TOML schemas of the campaign's scars, events, buildings, names and lines (L8, L12, L13)."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from game.content.definitions import Definitions, register_id
from game.content.io.names import as_id
from game.content.io.schema import FileForm, Form, Name, Reference
from game.content.io.source_location import SourceLocation, abridged, quoted_alternatives
from game.content.profiles.stat_fields import stats_in
from game.model.profiles import Scar
from game.model.story import (
    AdversaryLines,
    Building,
    Ending,
    Occasion,
    Story,
    StoryChoice,
    StoryEvent,
)
from game.model.terms import Condition, Role, Skill, Stat

Text = Annotated[str, Meta(min_length=1, max_length=300)]
Texts = Annotated[tuple[Text, ...], Meta(min_length=1)]
Change = Annotated[int, Meta(ge=-5, le=5)]
Percent = Annotated[int, Meta(ge=0, le=90)]

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_THREAT_IS_LOOSE = Occasion.RAID, Occasion.THREAT
_NAMES_SUPPLIED = {
    Occasion.DEATH: ("fallen",),
    **dict.fromkeys((*_THREAT_IS_LOOSE, Occasion.VICTORY), ("threat",)),
}


class ScarForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    text: Text
    SPD: Change | None = None
    PROW: Change | None = None
    SHRP: Change | None = None
    WIT: Change | None = None
    RES: Change | None = None
    WND: Change | None = None
    advantage: tuple[Skill, ...] = ()
    disadvantage: tuple[Skill, ...] = ()
    immune: tuple[Condition, ...] = ()


class ChoiceForm(Form, frozen=True, kw_only=True):
    label: Annotated[str, Meta(min_length=1, max_length=40)]
    result: Text
    stores: Annotated[int, Meta(ge=-2_000, le=2_000)] = 0
    renown: Annotated[int, Meta(ge=-25, le=25)] = 0
    hearths: Annotated[int, Meta(ge=-1, le=1)] = 0
    countdown: Change = 0
    threat_wounds: Annotated[int, Meta(ge=0, le=20)] = 0
    dozen: Annotated[int, Meta(ge=-10, le=10)] = 0
    recruit: Reference | None = None
    item: Reference | None = None
    raises: Literal["SPD", "PROW", "SHRP", "WIT", "RES", "WND"] | None = None
    scar: Reference | None = None
    wounds_hunter: bool = False
    heals_hunter: bool = False
    mends_scar: bool = False


class EventForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    text: Text
    when: Occasion = Occasion.ANY
    from_week: Annotated[int, Meta(ge=1, le=10)] = 1
    choice: tuple[ChoiceForm, ...]


class BuildingForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    text: Text
    stores: Annotated[int, Meta(ge=0, le=10_000)]
    eats_less: Percent = 0
    heals_serious: bool = False
    stops_raids: Annotated[int, Meta(ge=0, le=9)] = 0
    gear_discount: Percent = 0


class LinesForm(Form, frozen=True, kw_only=True):
    adversary: Reference
    arrives: Texts
    raids: Texts
    falls: Texts


class NamesForm(Form, frozen=True, kw_only=True):
    villages: tuple[Name, ...] = ()
    names: tuple[Name, ...] = ()
    characters: tuple[Text, ...] = ()
    animal_names: tuple[Name, ...] = ()
    animal_characters: tuple[Text, ...] = ()


class FateForm(Form, frozen=True, kw_only=True):
    ending: Ending
    lines: Texts


class StoryFileForm(FileForm, frozen=True, kw_only=True):
    """The campaign's sections of a content file."""

    scar: tuple[ScarForm, ...] = ()
    event: tuple[EventForm, ...] = ()
    building: tuple[BuildingForm, ...] = ()
    lines: tuple[LinesForm, ...] = ()
    fate: tuple[FateForm, ...] = ()
    people: NamesForm = NamesForm()


def extend_story(
    base: Story, files: list[tuple[StoryFileForm, SourceLocation]], known: Definitions
) -> Story:
    """Returns a copy with the files' entries added. Their ids are noted in `known`."""
    story = replace(
        base,
        scars=dict(base.scars),
        events=dict(base.events),
        buildings=dict(base.buildings),
        lines=dict(base.lines),
        fates=dict(base.fates),
    )
    for form, place in files:
        for scar, at in place.each("scar", form.scar):
            register_id(known, id := as_id(scar.id or scar.name), at, "scars")
            story.scars[id] = _scar(scar, id, at)
    for form, place in files:
        for event, at in place.each("event", form.event):
            register_id(known, id := as_id(event.id or event.name), at, "events")
            story.events[id] = _event(event, id, story, known, at)
        for building, at in place.each("building", form.building):
            register_id(known, id := as_id(building.id or building.name), at, "buildings")
            story.buildings[id] = _building(building, id, at)
        for lines, at in place.each("lines", form.lines):
            id = known.profile_with_role(lines.adversary, Role.ADVERSARY, at.field("adversary")).id
            had = story.lines.get(id) or AdversaryLines(arrives=(), raids=(), falls=())
            more = {kind: old + getattr(lines, kind) for kind, old in asdict(had).items()}
            story.lines[id] = AdversaryLines(**more)
        for fate, at in place.each("fate", form.fate):
            for line, line_at in at.each("lines", fate.lines):
                _check_placeholders(line, ("hunter", "village"), line_at)
            story.fates[fate.ending] = story.fates.get(fate.ending, ()) + fate.lines
        people = asdict(form.people).items()
        story = replace(story, **{kind: getattr(story, kind) + more for kind, more in people})
    return story


def fill_placeholders(text: str, names: dict[str, str]) -> str:
    """Puts the names into a text in one pass, so that a name is never read as a placeholder."""
    return _PLACEHOLDER.sub(lambda found: names.get(found[1], found[0]), text)


def _scar(form: ScarForm, id: str, place: SourceLocation) -> Scar:
    stats = {stat: change for stat, change in stats_in(form).items() if change}
    if not (stats or form.advantage or form.disadvantage or form.immune):
        place.refuse("does nothing; change a Stat, or give it advantage, disadvantage or immune")
    return Scar(
        id=id,
        name=form.name,
        text=form.text,
        stats=stats,
        advantage=tuple(dict.fromkeys(form.advantage)),
        disadvantage=tuple(dict.fromkeys(form.disadvantage)),
        immune=tuple(dict.fromkeys(form.immune)),
    )


def _building(form: BuildingForm, id: str, place: SourceLocation) -> Building:
    if not (form.eats_less or form.heals_serious or form.stops_raids or form.gear_discount):
        place.refuse("does nothing; give it eats_less, heals_serious, stops_raids or gear_discount")
    fields: dict[str, Any] = asdict(form) | {"id": id}
    return Building(**fields)


def _event(
    form: EventForm, id: str, story: Story, known: Definitions, place: SourceLocation
) -> StoryEvent:
    if len(form.choice) != 2:
        place.field("choice").refuse(f"an event has two choices, not {len(form.choice)}")
    names = ("hunter", "village", *_NAMES_SUPPLIED.get(form.when, ()))
    _check_placeholders(form.text, names, place.field("text"))
    choices = []
    for choice, at in place.each("choice", form.choice):
        _check_placeholders(choice.label, names, at.field("label"))
        _check_placeholders(choice.result, names, at.field("result"))
        for field, occasions in _occasions_needed(choice):
            if form.when not in occasions:
                at.field(field).refuse(f"needs when = {quoted_alternatives(occasions)}")
        choices.append(_choice(choice, story, known, at))
    return StoryEvent(
        id=id,
        name=form.name,
        text=form.text,
        occasion=form.when,
        from_week=form.from_week,
        choices=(choices[0], choices[1]),
    )


def _occasions_needed(form: ChoiceForm) -> Iterator[tuple[str, tuple[Occasion, ...]]]:
    needs = {
        "countdown": _THREAT_IS_LOOSE,
        "threat_wounds": _THREAT_IS_LOOSE,
        "heals_hunter": (Occasion.WOUND,),
        "mends_scar": (Occasion.SCAR,),
    }
    return ((field, occasions) for field, occasions in needs.items() if getattr(form, field))


def _choice(form: ChoiceForm, story: Story, known: Definitions, at: SourceLocation) -> StoryChoice:
    roles = Role.COMPANION, Role.BEAST
    ids = {
        "recruit": [id for id, each in known.recruits.items() if each.unarmoured.role in roles],
        "item": [id for id in (*known.weapons, *known.gear) if known.is_for_sale(id)],
        "scar": list(story.scars),
    }
    fields: dict[str, Any] = asdict(form) | {"raises": form.raises and Stat(form.raises)}
    for field, among in ids.items():
        name = fields[field]
        fields[field] = at.field(field).match_name(name, among, field) if name else ""
    return StoryChoice(**fields)


def _check_placeholders(text: str, names: tuple[str, ...], place: SourceLocation) -> None:
    for name in _PLACEHOLDER.findall(text):
        if name not in names:
            usable = quoted_alternatives(f"{{{each}}}" for each in names)
            place.refuse(f"“{{{abridged(name)}}}” stands for nobody here; use {usable}")
