"""Hooks: the callbacks by which Conditions, postures, scenarios and options alter the core."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import inf
from typing import Any, ClassVar, NamedTuple

from game.geometry import Circle, Path, Point, Polygon, Span
from game.model.checks import Check, Modifier
from game.model.commands import Order
from game.model.events import Attacked
from game.model.model_state import Model
from game.model.table_state import Area, Table
from game.model.terms import Action, Gait, ModelId, Outcome, Stat
from game.rules.engine.procedure import Offer, Procedure
from game.rules.engine.tasks import Consequence, Play, Task


class Stop(NamedTuple):
    """A point at which a move pauses for something else to happen."""

    inches: float
    key: str
    """A move stops once at most for each key."""
    task: Task


class PathWarning(NamedTuple):
    """Something that a planned path would run into or cause, and how to point it out."""

    label: str
    """A few words for the table, such as "Enters the Fire"."""
    text: str
    """A sentence for the panel, with no full stop."""
    subject: Model | Area | Circle
    """What is ringed and labelled."""
    at: Point
    """The point of the path at which it happens."""
    spans: Sequence[Span] = ()
    """The stretches of the path that it concerns."""
    ground: Sequence[Polygon] = ()
    """Ground to shade, such as all that a watcher sees."""
    hit_chance: float | None = None
    """The chance that the mover is hit, if it would be attacked."""


class Harm(NamedTuple):
    """Wounds that have just been lost."""

    wounds: int
    by: ModelId | None
    silent: bool
    aimed: bool


class Hook:
    """A set of pure callbacks that the core rules call. Each does nothing unless overridden.

    A Model bears its Conditions and postures, and every rule of the table. A method that takes a
    `bearer` is called for each Model concerned, so it must check which part that Model plays.
    """

    named: ClassVar[dict[str, "Hook"]] = {}

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            Hook.named[name] = cls()

    def conceals(self, bearer: Model) -> bool:
        """Whether Foes' trees cannot pick the bearer."""
        return False

    def stat_change(self, bearer: Model, stat: Stat) -> int:
        """Returns the change to a stat. It takes no table, as the result is cached on the Model."""
        return 0

    def shelter(self, table: Table, bearer: Model) -> int:
        """What the place where the bearer stands adds to its DEF."""
        return 0

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterable[Modifier]:
        """Yields a Check's modifiers. Called for the roller, and for an Attack's target."""
        return ()

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        """Returns why an Action is forbidden, to complete "<name> is ...". A Pass never is."""
        return None

    def keeps_out(self, table: Table, bearer: Model) -> Iterable[Circle]:
        """Circles that the bearer's base may not choose to enter."""
        return ()

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterable[Stop]:
        return ()

    def path_warnings(
        self, table: Table, bearer: Model, path: Path, route: Path
    ) -> Iterable[PathWarning]:
        """Yields warnings of a planned move. `route` is `path` and what later Turns add to it."""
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
        """Called after a move, only if the bearer went somewhere."""
        return ()

    def on_attacking(self, table: Table, bearer: Model, check: Check) -> Iterable[Consequence]:
        """Called for the attacker, before the roll."""
        return ()

    def when_targeted(self, table: Table, bearer: Model, by: Model) -> Iterable[Consequence]:
        """Called when an Attack or a harmful effect is aimed at the bearer, hit or miss."""
        return ()

    def when_attacked(self, table: Table, bearer: Model, attack: Attacked) -> Iterable[Consequence]:
        """Called once the dice are rolled. Its tasks run after the Attack's own."""
        return ()

    def after_wounds(self, table: Table, bearer: Model, harm: Harm) -> Iterable[Consequence]:
        return ()

    def after_death(self, table: Table, bearer: Model, harm: Harm) -> Iterable[Consequence]:
        """Called when the bearer has died."""
        return ()

    def on_seeing_death(self, table: Table, bearer: Model, dead: Model) -> Iterable[Consequence]:
        """Called when another Model has died."""
        return ()

    def at_round_end(self, table: Table, bearer: Model) -> Iterable[Consequence]:
        return ()

    def expire(self, table: Table, bearer: Model) -> Iterable[Consequence]:
        """R4: called after the end phase, to remove what lasts one Round."""
        return ()


class TableRule(Hook):
    """A rule of the whole table: one of the core's, a scenario's or an option."""

    procedures: ClassVar[tuple[Procedure[Any], ...]] = ()
    """The orders that it offers."""
    deploys: ClassVar[bool] = False
    """A scenario needs one rule that deploys the crews."""
    defers_harm: ClassVar[bool] = False
    """Wounds and Conditions are held until the Tick ends, and this rule then assesses them."""
    extra_friends: ClassVar[int] = 0
    """Counted beside every Model that might be Surrounded."""
    makes_herds_wary: ClassVar[bool] = False
    """Herds notice Models and bolt from them, as `queries/stalking.py` says."""
    herd_clearance: ClassVar[int] = 0
    """The inches that crews keep from animals as they deploy. The dice leave room for it."""
    carries_scent: ClassVar[bool] = True
    """If any rule says not, no wind is rolled (V1)."""
    sight_limit: ClassVar[float] = inf
    """The inches beyond which nothing is seen."""

    def load_limit(self, model: Model) -> int | None:
        """The most carcasses that a Model may carry, if this rule limits them."""
        return None

    def keeps_hidden(self, table: Table, model: Model, action: Action | None) -> bool:
        """Whether a Model stays Hidden after an Action, or with none, at the Round's end."""
        return False

    def amend_summary(self, action: Action, summary: str) -> str:
        """Rewords an Action's summary, if this rule makes it untrue."""
        return summary

    def after_loud_attack(self, table: Table, attacker: Model) -> Iterable[Consequence]:
        """Called once an attack that is not silent (H19) has queued its rolls and effects."""
        return ()

    def extra_offers(
        self, table: Table, model: Model, offered: Mapping[type[Order], Offer]
    ) -> Iterable[Offer]:
        """Yields offers of further ways to give the orders that the procedures have `offered`."""
        return ()

    def permits_errand(self, table: Table, order: Order) -> bool:
        """Whether an order may be carried out in the middle of a move, on the table as then."""
        return False

    def move_stops(self, table: Table, paths: dict[ModelId, Path], gait: Gait) -> Iterable[Stop]:
        """Stops that concern a whole move, and not one mover."""
        return ()

    def after_travel(
        self, table: Table, movers: list[ModelId], gait: Gait
    ) -> Iterable[Consequence]:
        """Called when a move is over, however it ended."""
        return ()

    def between_turns(self, table: Table) -> Iterable[Task]:
        """Yields work to do before play goes on. It is asked again, until it yields none."""
        return ()

    def at_tick_end(self, table: Table) -> Iterable[Consequence]:
        return ()

    def before_set_up(self, table: Table) -> Iterable[Task]:
        """Yields tasks that come before every rule's `set_up`."""
        return ()

    def set_up(self, table: Table) -> Iterable[Task]:
        return ()

    def set_up_from_position(self, table: Table) -> Iterable[Task]:
        """Stands in for `set_up` in a game whose Models start on the table."""
        return ()

    def at_round_start(self, table: Table) -> Iterable[Consequence]:
        return ()

    def end_phase(self, table: Table) -> Iterable[Consequence]:
        return ()

    def amend_ending(self, table: Table, outcome: Outcome) -> Outcome | None:
        """Changes the outcome with which the goal would end the game. None plays on."""
        return outcome

    def at_game_end(self, table: Table) -> Iterable[Consequence]:
        return ()


class Option(TableRule):
    """A table rule that the players may switch on in any scenario."""

    title: ClassVar[str]
    rule: ClassVar[str]
    summary: ClassVar[str]
    requires: ClassVar[tuple[str, ...]] = ()
    """The options that are switched on with it when a new game is set up."""


CORE = ("actions", "dangerous-ground", "falls", "areas", "marks", "hit-locations", "patience")
"""The table rules that every game has."""


HookMethod = Callable[..., object] | None
"""The method that is to be called. Naming it skips the hooks that do not override it."""


def table_rules(table: Table, method: HookMethod = None) -> tuple[TableRule, ...]:
    return rules_named(table.scenario.hooks + table.options, method)


@cache
def rules_named(names: tuple[str, ...], method: HookMethod = None) -> tuple[TableRule, ...]:
    hooks = (Hook.named[name] for name in dict.fromkeys(CORE + names))
    return tuple(hook for hook in hooks if isinstance(hook, TableRule) and _overrides(hook, method))


def hooks_of(table: Table, model: Model, method: HookMethod = None) -> tuple[Hook, ...]:
    """Returns the hooks that apply to a Model: its own, and the table's."""
    own = (*model.conditions, *model.postures) if model.conditions or model.postures else ()
    return _hooks_of(own, table.scenario.hooks, table.options, method)


@lru_cache(maxsize=4096)
def _hooks_of(
    own: tuple[str, ...], rules: tuple[str, ...], options: tuple[str, ...], method: HookMethod
) -> tuple[Hook, ...]:
    hooks = (*(Hook.named[name] for name in own), *rules_named(rules + options))
    return tuple(hook for hook in hooks if _overrides(hook, method))


def _overrides(hook: Hook, method: HookMethod) -> bool:
    return not method or getattr(type(hook), method.__name__) is not method


def forbidden(table: Table, model: Model, action: Action) -> str | None:
    """What stops a Model taking an Action, such as "Stunned"."""
    for hook in hooks_of(table, model, Hook.forbids):
        if reason := hook.forbids(table, model, action):
            return reason
    return None


def declare_target(play: Play, target: Model, by: Model) -> None:
    """Calls the hooks of a Model at which something harmful is aimed."""
    for hook in hooks_of(play.table, target, Hook.when_targeted):
        play.do(*hook.when_targeted(play.table, target, by))
