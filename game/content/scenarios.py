"""The TOML schema of a scenario, and warnings about fields that its rules will not use."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, fields, replace

from game.content.definitions import Definitions
from game.content.io.names import as_id
from game.content.io.schema import Form, Name, Reference
from game.content.io.source_location import SourceLocation, quoted_alternatives
from game.content.profiles.stat_fields import Inches
from game.geometry import Circle
from game.model.profiles import Profile
from game.model.setup import (
    NO_OBJECTIVE,
    Difficulty,
    Scenario,
    Scoring,
    Site,
    StanceScoring,
    StartPositions,
)
from game.model.stalking import CompassPoint
from game.model.terms import Role, Stance

NO_ADVERSARY = "none"

Price = Annotated[int, Meta(ge=-10_000, le=10_000)]
Count = Annotated[int, Meta(ge=1, le=100)]
Carcasses = Annotated[int, Meta(ge=0, le=20)]
Herd = Annotated[tuple[Reference, ...], Meta(min_length=1, max_length=12)]
Minions = Annotated[tuple[Reference, ...], Meta(max_length=50)]
Points = Annotated[tuple[tuple[Inches, Inches], ...], Meta(max_length=12)]


class ExtraMinionsForm(Form, frozen=True, kw_only=True):
    option: Reference
    minions: Minions


class PricesForm(Form, frozen=True, kw_only=True):
    carried: Price = 0
    loose: Price = 0
    secured: Price = 0
    packed: Price | None = None
    serious: Price = 0
    critical: Price = 0
    killed: Price = 0


class StanceForm(Form, frozen=True, kw_only=True):
    scavenged: Price = 0
    carcass: Price = 0
    silent_kill: Price = 0
    untouched: Price = 0
    fight: Price = 0


class StancesForm(Form, frozen=True, kw_only=True):
    offensive: StanceForm = StanceForm()
    neutral: StanceForm = StanceForm()
    defensive: StanceForm = StanceForm()


class ParForm(Form, frozen=True, kw_only=True):
    offensive: Price | None = None
    neutral: Price | None = None
    defensive: Price | None = None


class PlacesForm(Form, frozen=True, kw_only=True):
    camp: tuple[Inches, Inches]
    crew: Points = ()
    herds: Annotated[tuple[Points, ...], Meta(max_length=6)] = ()
    minions: Points = ()
    minion_round: Count = 1
    wind: CompassPoint | None = None


class SiteForm(Form, frozen=True, kw_only=True):
    name: Name
    at: tuple[Inches, Inches]
    across: Annotated[float, Meta(ge=1, le=24)]
    RU: Annotated[int, Meta(ge=1, le=10_000)]


class DifficultyForm(Form, frozen=True, kw_only=True):
    """The schema of a difficulty. The Foes that it leaves out are the scenario's own."""

    name: Name
    description: Name
    usual: bool = False
    minions: Minions | None = None
    adversary: Reference | None = None
    adversary_round: Count | None = None
    adversary_carcasses: Carcasses | None = None
    par: ParForm = ParForm()


class ScenarioForm(Form, frozen=True, kw_only=True):
    name: Name
    goal: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()
    rules: Annotated[tuple[Reference, ...], Meta(min_length=1, max_length=50)]
    map: Reference
    pack: Reference | None = None
    """With none, the pack in the same file."""
    rounds: Count = 20
    ticks: Annotated[int, Meta(ge=1, le=20)] = 10
    most_crews: Annotated[int, Meta(ge=1, le=6)] = 1
    herds: Annotated[tuple[Herd, ...], Meta(min_length=1, max_length=6)] = (("deer",) * 3,)
    herd_count: Annotated[int, Meta(ge=1, le=12)] | None = None
    site: Annotated[tuple[SiteForm, ...], Meta(max_length=6)] = ()
    hand_placed: bool = False
    minions: Minions = ()
    extra_minions: Annotated[tuple[ExtraMinionsForm, ...], Meta(max_length=8)] = ()
    adversary: Reference | None = None
    adversary_round: Count = 1
    adversary_carcasses: Carcasses = 0
    objective: Reference | None = None
    prize: Reference | None = None
    prices: PricesForm = PricesForm()
    stances: StancesForm = StancesForm()
    par: ParForm = ParForm()
    places: PlacesForm | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18)] | None = None
    difficulty: Annotated[tuple[DifficultyForm, ...], Meta(max_length=4)] = ()


def scenario_from(
    form: ScenarioForm, id: str, known: Definitions, place: SourceLocation
) -> Scenario:
    """Builds a Scenario. Its rules, options and Objective are left for the host to check."""
    rules = tuple(map(as_id, form.rules))
    for rule, at in place.each("rules", rules):
        if rules.count(rule) > 1:
            at.refuse("is listed twice")
    adversary = None
    if form.adversary:
        adversary = known.profile_with_role(
            form.adversary, Role.ADVERSARY, place.field("adversary")
        )
        _check_arrival(form.adversary_round, form.rounds, place)
    objective = as_id(form.objective or NO_OBJECTIVE)
    objective = "" if objective == NO_OBJECTIVE else objective
    prize = None
    if form.prize:
        prize = place.field("prize").look_up(form.prize, known.artifacts, "artifact")
    stances = {stance: StanceScoring(**asdict(getattr(form.stances, stance))) for stance in Stance}
    scenario = Scenario(
        id=id,
        name=form.name,
        goal=form.goal,
        rules=rules,
        rounds=form.rounds,
        ticks=form.ticks,
        most_crews=form.most_crews,
        herds=tuple(
            tuple(known.profile_with_role(id, Role.ANIMAL, at.item(n)) for n, id in enumerate(herd))
            for herd, at in place.each("herds", form.herds)
        ),
        herd_count=form.herd_count,
        sites=_sites(form, place) if "herd-hunt" in rules else (),
        hand_placed=form.hand_placed,
        minions=_minions(form.minions, known, place),
        extra_minions={
            as_id(each.option): _minions(each.minions, known, at)
            for each, at in place.each("extra_minions", form.extra_minions)
        },
        adversary=adversary,
        adversary_round=form.adversary_round,
        adversary_carcasses=form.adversary_carcasses,
        objective=objective,
        prize=prize,
        prices=Scoring(**asdict(form.prices), stances=stances),
        par=_par(form.par),
        places=StartPositions(**asdict(form.places)) if form.places else None,
        seed=form.seed,
    )
    return _with_difficulties(scenario, form, known, place) if form.difficulty else scenario


def _with_difficulties(
    scenario: Scenario, form: ScenarioForm, known: Definitions, place: SourceLocation
) -> Scenario:
    """Adds the difficulties, and applies the one marked `usual`, or else the first."""
    if scenario.par:
        place.field("par").refuse("belongs in each difficulty, in a scenario that has them")
    offered: dict[str, Difficulty] = {}
    usual = None
    for each, at in place.each("difficulty", form.difficulty):
        if as_id(each.name) in offered:
            at.field("name").refuse("is the name of another difficulty")
        if each.usual and usual:
            at.field("usual").refuse("only one difficulty can be the usual one")
        offered[as_id(each.name)] = difficulty = _difficulty(each, scenario, known, at)
        usual = difficulty if each.usual else usual
    return replace(scenario.at(usual or next(iter(offered.values()))), difficulties=offered)


def _difficulty(
    form: DifficultyForm, own: Scenario, known: Definitions, place: SourceLocation
) -> Difficulty:
    adversary, round = own.adversary, form.adversary_round or own.adversary_round
    if form.adversary and as_id(form.adversary) == NO_ADVERSARY:
        adversary = None
    elif form.adversary:
        adversary = known.profile_with_role(
            form.adversary, Role.ADVERSARY, place.field("adversary")
        )
    if adversary:
        _check_arrival(round, own.rounds, place)
    carcasses = form.adversary_carcasses
    return Difficulty(
        name=form.name,
        description=form.description,
        minions=own.minions if form.minions is None else _minions(form.minions, known, place),
        adversary=adversary,
        adversary_round=round,
        adversary_carcasses=own.adversary_carcasses if carcasses is None else carcasses,
        par=_par(form.par),
    )


def _sites(form: ScenarioForm, place: SourceLocation) -> tuple[Site, ...]:
    sites: dict[str, Site] = {}
    for each, at in place.each("site", form.site):
        if as_id(each.name) in sites:
            at.field("name").refuse("is the name of another site")
        sites[as_id(each.name)] = Site(each.name, Circle(each.at, each.across / 2), each.RU)
    return tuple(sites.values())


def _check_arrival(round: int, rounds: int, place: SourceLocation) -> None:
    if round > rounds:
        place.field("adversary_round").refuse(f"is {round}, but the game ends with Round {rounds}")


def _par(form: ParForm) -> dict[Stance, int]:
    return {Stance(name): ru for name, ru in asdict(form).items() if ru is not None}


def _minions(names: Minions, known: Definitions, place: SourceLocation) -> tuple[Profile, ...]:
    named = place.each("minions", names)
    return tuple(known.profile_with_role(name, Role.MINION, at) for name, at in named)


_HUNT = ("herd-hunt",)
_FOES = ("wild-hunt", "adversary-hunt", "guardian")
_GOALS = ("herd-hunt", "adversary-hunt", "guardian")
"""The goals that `RULES_NEEDED` covers. Any other may use any field."""
_WILD = ("wild-hunt",)
_CARCASSES = ("carcasses",)

RULES_NEEDED: dict[str, tuple[str, ...]] = {
    "most_crews": _HUNT,
    "herds": ("herds", "staged"),
    "herd_count": ("herds",),
    "site": _HUNT,
    "hand_placed": ("herds",),
    "minions": _FOES,
    "extra_minions": _FOES,
    "adversary": _FOES,
    "adversary_round": _WILD,
    "adversary_carcasses": _CARCASSES,
    "prize": ("guardian",),
    "prices": _HUNT,
    "stances": _HUNT,
    "par": _HUNT,
    # In prices, stances and places:
    "carried": _CARCASSES,
    "loose": _CARCASSES,
    "secured": _CARCASSES,
    "packed": _CARCASSES,
    "carcass": _CARCASSES,
    "silent_kill": _CARCASSES,
    "scavenged": ("bodies",),
    "fight": ("rivals",),
    "minion_round": _WILD,
}
"""By a field's name, at any depth: the rules of which one must be listed for it to be used."""

_NEED_RIVALS = ("loose", "scavenged", "fight")
_NEED_AN_ADVERSARY = ("adversary_round", "adversary_carcasses")


def unused_fields(form: ScenarioForm, place: SourceLocation) -> list[str]:
    """Returns a warning for each field that the scenario's rules will not use."""
    if not any(as_id(rule) in _GOALS for rule in form.rules):
        return []
    found = [*_unused_in(form, form, place), *_surplus_places(form, place)]
    for difficulty, at in place.each("difficulty", form.difficulty):
        found += _unused_in(difficulty, form, at)
    return [f"{at.source}: {at}: is not used, since {cause}" for at, cause in found]


def _unused_in(
    section: Struct, form: ScenarioForm, place: SourceLocation
) -> Iterator[tuple[SourceLocation, str]]:
    """Yields a section's unused fields. A field at its default is never reported."""
    for field in fields(section):
        value, at = getattr(section, field.name), place.field(field.name)
        if not value or value == field.default:
            continue
        if cause := _why_unused(field.name, value, form):
            yield at, cause
        elif isinstance(value, Struct):
            yield from _unused_in(value, form, at)


def _why_unused(name: str, value: object, form: ScenarioForm) -> str | None:
    if name == "adversary" and as_id(str(value)) == NO_ADVERSARY:
        return None
    needed = RULES_NEEDED.get(name)
    if needed and not any(as_id(rule) in needed for rule in form.rules):
        return f"that needs the rule {quoted_alternatives(needed)}"
    if name in _NEED_RIVALS and form.most_crews == 1:
        return "that needs a rival, and most_crews is 1"
    if name in _NEED_AN_ADVERSARY and not _has_adversary(form):
        return "there is no Adversary"
    return None


def _has_adversary(form: ScenarioForm) -> bool:
    named = (form.adversary, *(each.adversary for each in form.difficulty))
    return any(name and as_id(name) != NO_ADVERSARY for name in named)


def _surplus_places(
    form: ScenarioForm, place: SourceLocation
) -> Iterator[tuple[SourceLocation, str]]:
    if not (form.places and form.places.minions):
        return
    if not (form.minions or form.extra_minions or any(each.minions for each in form.difficulty)):
        yield place.field("places.minions"), "there are no Minions"
