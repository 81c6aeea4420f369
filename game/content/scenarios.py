"""A scenario as its file gives it: its rules, its cast and its prices."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from game.content.files import as_id
from game.content.forms import Form, Name, Reference
from game.content.places import Place
from game.content.wares import Stock
from game.model.profiles import Profile
from game.model.setup import Difficulty, Places, Prices, Scenario, StancePrices
from game.model.terms import Role, Stance

NO_ADVERSARY = "none"

Price = Annotated[int, Meta(ge=-10_000, le=10_000)]
Count = Annotated[int, Meta(ge=1, le=100)]
Carcasses = Annotated[int, Meta(ge=0, le=20)]
Herd = Annotated[tuple[Reference, ...], Meta(min_length=1, max_length=12)]
Minions = Annotated[tuple[Reference, ...], Meta(max_length=50)]
Inches = Annotated[float, Meta(ge=0, le=240)]
Points = Annotated[tuple[tuple[Inches, Inches], ...], Meta(max_length=12)]


class ExtraMinionsForm(Form, frozen=True, kw_only=True):
    option: Reference
    minions: Minions


class PricesForm(Form, frozen=True, kw_only=True):
    carried: Price = 0
    loose: Price = 0
    secured: Price = 0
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


class DifficultyForm(Form, frozen=True, kw_only=True):
    """The Foes that it leaves out are the scenario's own."""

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
    hand_placed: bool = False
    minions: Minions = ()
    extra_minions: Annotated[tuple[ExtraMinionsForm, ...], Meta(max_length=8)] = ()
    adversary: Reference | None = None
    adversary_round: Count = 1
    adversary_carcasses: Carcasses = 0
    prize: Reference | None = None
    prices: PricesForm = PricesForm()
    stances: StancesForm = StancesForm()
    par: ParForm = ParForm()
    places: PlacesForm | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18)] | None = None
    difficulty: Annotated[tuple[DifficultyForm, ...], Meta(max_length=4)] = ()


def scenario_from(form: ScenarioForm, id: str, stock: Stock, place: Place) -> Scenario:
    """Its rules and options are not checked here: only the host knows which there are."""
    rules = tuple(map(as_id, form.rules))
    for rule, at in place.each("rules", rules):
        if rules.count(rule) > 1:
            at.refuse("is listed twice")
    adversary = None
    if form.adversary:
        adversary = stock.cast(form.adversary, Role.ADVERSARY, place.field("adversary"))
        _check_arrival(form.adversary_round, form.rounds, place)
    prize = None
    if form.prize:
        prize = place.field("prize").look_up(form.prize, stock.artifacts, "artifact")
    stances = {stance: StancePrices(**asdict(getattr(form.stances, stance))) for stance in Stance}
    scenario = Scenario(
        id=id,
        name=form.name,
        goal=form.goal,
        rules=rules,
        rounds=form.rounds,
        ticks=form.ticks,
        most_crews=form.most_crews,
        herds=tuple(
            tuple(stock.cast(name, Role.ANIMAL, at.item(n)) for n, name in enumerate(herd))
            for herd, at in place.each("herds", form.herds)
        ),
        hand_placed=form.hand_placed,
        minions=_minions(form.minions, stock, place),
        extra_minions={
            as_id(each.option): _minions(each.minions, stock, at)
            for each, at in place.each("extra_minions", form.extra_minions)
        },
        adversary=adversary,
        adversary_round=form.adversary_round,
        adversary_carcasses=form.adversary_carcasses,
        prize=prize,
        prices=Prices(**asdict(form.prices), stances=stances),
        par=_par(form.par),
        places=Places(**asdict(form.places)) if form.places else None,
        seed=form.seed,
    )
    return _with_difficulties(scenario, form, stock, place) if form.difficulty else scenario


def _with_difficulties(
    scenario: Scenario, form: ScenarioForm, stock: Stock, place: Place
) -> Scenario:
    """It stands at the one that is marked as usual, or else at the first."""
    if scenario.par:
        place.field("par").refuse("belongs in each difficulty, in a scenario that has them")
    offered: dict[str, Difficulty] = {}
    usual = None
    for each, at in place.each("difficulty", form.difficulty):
        if as_id(each.name) in offered:
            at.field("name").refuse("is the name of another difficulty")
        if each.usual and usual:
            at.field("usual").refuse("only one difficulty can be the usual one")
        offered[as_id(each.name)] = difficulty = _difficulty(each, scenario, stock, at)
        usual = difficulty if each.usual else usual
    return replace(scenario.at(usual or next(iter(offered.values()))), difficulties=offered)


def _difficulty(form: DifficultyForm, own: Scenario, stock: Stock, place: Place) -> Difficulty:
    adversary, round = own.adversary, form.adversary_round or own.adversary_round
    if form.adversary and as_id(form.adversary) == NO_ADVERSARY:
        adversary = None
    elif form.adversary:
        adversary = stock.cast(form.adversary, Role.ADVERSARY, place.field("adversary"))
    if adversary:
        _check_arrival(round, own.rounds, place)
    carcasses = form.adversary_carcasses
    return Difficulty(
        name=form.name,
        description=form.description,
        minions=own.minions if form.minions is None else _minions(form.minions, stock, place),
        adversary=adversary,
        adversary_round=round,
        adversary_carcasses=own.adversary_carcasses if carcasses is None else carcasses,
        par=_par(form.par),
    )


def _check_arrival(round: int, rounds: int, place: Place) -> None:
    if round > rounds:
        place.field("adversary_round").refuse(f"is {round}, but the game ends with Round {rounds}")


def _par(form: ParForm) -> dict[Stance, int]:
    return {Stance(name): ru for name, ru in asdict(form).items() if ru is not None}


def _minions(names: Minions, stock: Stock, place: Place) -> tuple[Profile, ...]:
    return tuple(stock.cast(name, Role.MINION, at) for name, at in place.each("minions", names))
