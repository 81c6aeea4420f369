"""The few places where Conditions, postures, scenarios and options reach into the core rules."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from game.geometry import Circle, Path, Terrain
from game.model.checks import Check, Modifier
from game.model.commands import Order
from game.model.events import Attacked
from game.model.models import Model
from game.model.setup import Member
from game.model.table import Crew, ScoreItem, Table
from game.model.terms import Action, Gait, ModelId, Outcome, Stat, Step
from game.rules.frames import Consequence, Frame

if TYPE_CHECKING:
    from game.rules.actions.procedure import Procedure
    from game.rules.foes.steps import TreeStep


class Stop(NamedTuple):
    """A point at which a move pauses for something else to happen."""

    inches: float
    key: str
    """A move stops once at most for each key."""
    frame: Frame


class Harm(NamedTuple):
    """Wounds that have just been lost."""

    wounds: int
    by: ModelId | None
    silent: bool
    aimed: bool


class Hook:
    """Pure answers to the core's questions. Each does nothing unless a subclass says otherwise.

    A Model bears its Conditions and postures, and every rule of the table. A method that takes
    a `bearer` is asked about each Model concerned, so it must check which part that Model plays.
    """

    named: ClassVar[dict[str, "Hook"]] = {}

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            Hook.named[name] = cls()

    def conceals(self, bearer: Model) -> bool:
        """Whether Foes' trees cannot pick the bearer."""
        return False

    def stat_change(self, bearer: Model, stat: Stat) -> int:
        """It is not shown the table, because the answer is kept for as long as the Model is."""
        return 0

    def shelter(self, table: Table, bearer: Model) -> int:
        """What the place where the bearer stands adds to its DEF."""
        return 0

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterable[Modifier]:
        """Asked of the roller, and of an Attack's target."""
        return ()

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        """Completes "<name> is ...". Nothing can forbid a Pass."""
        return None

    def keeps_out(self, table: Table, bearer: Model) -> Iterable[Circle]:
        """Circles that the bearer's base may not choose to enter."""
        return ()

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterable[Stop]:
        return ()

    def on_gain(self, table: Table, bearer: Model) -> Iterable[Consequence]:
        return ()

    def at_turn_start(self, table: Table, bearer: Model) -> Iterable[Consequence]:
        return ()

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterable[Consequence]:
        return ()

    def before_flight(self, table: Table, bearer: Model) -> Iterable[Consequence]:
        return ()

    def after_move(self, table: Table, bearer: Model, gait: Gait) -> Iterable[Consequence]:
        """Asked only if the bearer went somewhere."""
        return ()

    def on_attacking(self, table: Table, bearer: Model, check: Check) -> Iterable[Consequence]:
        """Asked of the attacker, before the roll."""
        return ()

    def when_wronged(self, table: Table, bearer: Model, by: Model) -> Iterable[Consequence]:
        """An Attack or a harmful effect is aimed at the bearer, hit or miss."""
        return ()

    def when_attacked(self, table: Table, bearer: Model, attack: Attacked) -> Iterable[Consequence]:
        """Asked once the dice are down. Frames run after the Attack's own."""
        return ()

    def after_wounds(self, table: Table, bearer: Model, harm: Harm) -> Iterable[Consequence]:
        return ()

    def after_death(self, table: Table, bearer: Model, harm: Harm) -> Iterable[Consequence]:
        """The bearer has died."""
        return ()

    def on_seeing_death(self, table: Table, bearer: Model, dead: Model) -> Iterable[Consequence]:
        """Somebody else has."""
        return ()

    def at_round_end(self, table: Table, bearer: Model) -> Iterable[Consequence]:
        return ()

    def expire(self, table: Table, bearer: Model) -> Iterable[Consequence]:
        """R4: after the end phase."""
        return ()


class TableRule(Hook):
    """A rule of the whole table: one of the core's, a scenario's or an option."""

    procedures: ClassVar[tuple["Procedure[Any]", ...]] = ()
    """The orders that it offers."""
    replaces: ClassVar[dict[Step, "TreeStep"]] = {}
    deploys: ClassVar[bool] = False
    ends: ClassVar[bool] = False
    """A scenario needs one rule that deploys the crews, and one that ends the game."""
    defers_harm: ClassVar[bool] = False
    """Wounds and Conditions are held until the Tick ends, and this rule then assesses them."""
    extra_friends: ClassVar[int] = 0
    """Counted beside every Model that might be Surrounded."""

    def shortfalls(self, terrain: Terrain) -> Iterable[str]:
        """How a map falls short of what this rule is meant for, in clauses. It is still played."""
        return ()

    def unfit(self, members: Sequence[Member]) -> str | None:
        """Why it cannot be played with this crew."""
        return None

    def excludes(self, member: Member) -> str | None:
        """Why a member of a Pack stays out of the game, which the rest still play."""
        return None

    def permits_errand(self, table: Table, order: Order) -> bool:
        """Whether an order may be carried out in the middle of a move, on the table as then."""
        return False

    def watch(self, table: Table, paths: dict[ModelId, Path], gait: Gait) -> Iterable[Stop]:
        """Stops that concern a whole move, and not one mover."""
        return ()

    def after_travel(
        self, table: Table, movers: list[ModelId], gait: Gait
    ) -> Iterable[Consequence]:
        """A move is over, however it ended."""
        return ()

    def at_tick_end(self, table: Table) -> Iterable[Consequence]:
        return ()

    def set_up(self, table: Table) -> Iterable[Frame]:
        return ()

    def at_round_start(self, table: Table) -> Iterable[Consequence]:
        return ()

    def end_phase(self, table: Table) -> Iterable[Consequence]:
        return ()

    def ending(self, table: Table, round_over: bool) -> Outcome | None:
        """Asked after every Turn and every Round."""
        return None

    def amend_ending(self, table: Table, outcome: Outcome) -> Outcome | None:
        """Another rule would end the game so. None plays on."""
        return outcome

    def at_game_end(self, table: Table) -> Iterable[Consequence]:
        return ()

    def tally(self, table: Table, crew: Crew) -> Iterable[ScoreItem]:
        return ()


class Option(TableRule):
    """A table rule that the players may switch on in any scenario."""

    title: ClassVar[str]
    rule: ClassVar[str]
    summary: ClassVar[str]
    requires: ClassVar[tuple[str, ...]] = ()
    """The options that are switched on with it when a new game is set up."""


CORE = ("actions", "dangerous-ground", "areas", "marks", "hit-locations", "patience")
"""The table rules that every game has."""


Question = Callable[..., object] | None
"""The method that is to be asked. Naming it skips the hooks that have no answer of their own."""


def table_rules(table: Table, asked: Question = None) -> tuple[TableRule, ...]:
    return rules_named(table.scenario.rules + table.options, asked)


@cache
def rules_named(names: tuple[str, ...], asked: Question = None) -> tuple[TableRule, ...]:
    hooks = (Hook.named[name] for name in dict.fromkeys(CORE + names))
    return tuple(hook for hook in hooks if isinstance(hook, TableRule) and _answers(hook, asked))


def borne(table: Table, model: Model, asked: Question = None) -> tuple[Hook, ...]:
    """The hooks that a Model bears."""
    own = (*model.conditions, *model.postures) if model.conditions or model.postures else ()
    return _borne(own, table.scenario.rules, table.options, asked)


@lru_cache(maxsize=4096)
def _borne(
    own: tuple[str, ...], rules: tuple[str, ...], options: tuple[str, ...], asked: Question
) -> tuple[Hook, ...]:
    hooks = (*(Hook.named[name] for name in own), *rules_named(rules + options))
    return tuple(hook for hook in hooks if _answers(hook, asked))


def _answers(hook: Hook, asked: Question) -> bool:
    return not asked or getattr(type(hook), asked.__name__) is not asked


def forbidden(table: Table, model: Model, action: Action) -> str | None:
    """What stops a Model taking an Action, such as "Stunned"."""
    for hook in borne(table, model, Hook.forbids):
        if reason := hook.forbids(table, model, action):
            return reason
    return None
