"""A scenario as its file gives it: its rules, its cast and its prices."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from game.content.files import as_id
from game.content.forms import Form, Name, Reference
from game.content.places import Place
from game.content.wares import Stock
from game.model.profiles import Profile
from game.model.setup import Prices, Scenario, StancePrices
from game.model.terms import Role, Stance

Price = Annotated[int, Meta(ge=-10_000, le=10_000)]
Count = Annotated[int, Meta(ge=1, le=100)]
Herd = Annotated[tuple[Reference, ...], Meta(min_length=1, max_length=12)]
Minions = Annotated[tuple[Reference, ...], Meta(max_length=50)]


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
    adversary_carcasses: Annotated[int, Meta(ge=0, le=20)] = 0
    prize: Reference | None = None
    prices: PricesForm = PricesForm()
    stances: StancesForm = StancesForm()
    par: ParForm = ParForm()


def scenario_from(form: ScenarioForm, id: str, stock: Stock, place: Place) -> Scenario:
    """Its rules and options are not checked here: only the host knows which there are."""
    rules = tuple(map(as_id, form.rules))
    for rule, at in place.each("rules", rules):
        if rules.count(rule) > 1:
            at.refuse("is listed twice")
    adversary = None
    if form.adversary:
        adversary = stock.cast(form.adversary, Role.ADVERSARY, place.field("adversary"))
        if form.adversary_round > form.rounds:
            cause = f"is {form.adversary_round}, but the game ends with Round {form.rounds}"
            place.field("adversary_round").refuse(cause)
    prize = None
    if form.prize:
        prize = place.field("prize").look_up(form.prize, stock.artifacts, "artifact")
    stances = {stance: StancePrices(**asdict(getattr(form.stances, stance))) for stance in Stance}
    return Scenario(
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
        par={Stance(name): ru for name, ru in asdict(form.par).items() if ru is not None},
    )


def _minions(names: Minions, stock: Stock, place: Place) -> tuple[Profile, ...]:
    return tuple(stock.cast(name, Role.MINION, at) for name, at in place.each("minions", names))
