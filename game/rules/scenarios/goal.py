"""The base class of goals. A goal is the table rule that says what a scenario is played for."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import Struct

from game.geometry import Circle, Terrain
from game.model.commands import Order
from game.model.model_state import Model
from game.model.setup import MOST_PLAYERS, PackMember, Scenario
from game.model.table_state import Crew, ScoreItem, Table
from game.model.terms import Outcome, Role, Term
from game.rules.engine.dice import Dice
from game.rules.engine.hooks import TableRule


class HuntJob(Struct, frozen=True):
    """A bot's job: to kill, Harvest and haul whatever pays the most RU."""


class AttackJob(Struct, frozen=True):
    """A bot's job: to fight a Model to the death, or until the crew is beaten."""

    target: Model
    purpose: str = ""
    """The Hint's reason, where the Attack is for more than its Wounds."""
    weapon: str | None = None
    """The id of the weapon that it must be made with, if one alone will do."""


class MoveJob(Struct, frozen=True):
    """A bot's job: to go within some inches of a place, and there give an order or stand."""

    place: Circle
    purpose: str
    """The Hint's reason, such as "that holds the centre"."""
    within: float = 0
    order: Order | None = None


class KeepAwayJob(Struct, frozen=True):
    """A bot's job: to get more than some inches from a place, and stay there."""

    place: Circle
    purpose: str
    inches: float
    spared: Role | None = None
    """The kind of Model that it must not attack meanwhile."""


class LeaveJob(Struct, frozen=True):
    """A bot's job: to Flee by an Exit."""

    purpose: str


Job = HuntJob | AttackJob | MoveJob | KeepAwayJob | LeaveJob


class ObjectiveFate(Term):
    """How an Objective stands. One that is met can still be lost, until the Hunt is over."""

    OPEN = "open"
    MET = "met"
    FAILED = "failed"


class AdversaryFate(Term):
    """What has become of the Adversary (B12)."""

    ALIVE = "alive"
    KILLED = "killed"
    CAPTURED = "captured"


class ObjectiveStatus(Struct, frozen=True, kw_only=True):
    """An Objective and how it stands: all that a screen or a report says of it."""

    id: str
    title: str
    picture: str
    rule: str
    summary: str
    stakes: str
    """The Renown that it gives and costs, in words."""
    fate: ObjectiveFate
    adversary: AdversaryFate
    next_step: str
    """What to do now, or once the Hunt is over how the Objective ended. It has no full stop."""
    done: int
    needed: int
    """With `done`, its progress: so many of so many steps."""
    odds: dict[str, float]
    """The chances of the coming rolls that are not part of any order, by what each decides."""
    renown: int | None
    """The total, once the Hunt is over. The crew's `score` itemises it."""


class Progress(Struct, frozen=True):
    """How a crew stands with its goal, in words."""

    text: str
    label: str = ""
    value: str = ""
    """These two head the text, as in "Tactic: Measured". A glossary term gets its tooltip."""
    at_risk: bool = False
    failed: bool = False


class Goal(TableRule):
    """A scenario's set-up choices, ending, score, progress and jobs for bots.

    A scenario has exactly one. This base class stands in on a table with none, and never ends.
    """

    co_operative: ClassVar[bool] = False
    """The players share one crew, whose Outcome is a verdict. Otherwise crews compete for RU."""
    reward: ClassVar[str] = ""
    """The unit in which a co-operative goal is scored beside its verdict, if it is."""
    shares_pack: ClassVar[bool] = False
    """The players of the one crew share a Pack, and do not each bring their own."""
    has_stances: ClassVar[bool] = False
    has_tactic: ClassVar[bool] = False
    """W5: the crew's tactic binds people as well as bots."""
    needs_adversary: ClassVar[bool] = False
    """The Adversary is on the table from the start, and cannot be left out."""
    fixes_adversary: ClassVar[bool] = False
    """The players cannot choose another."""
    has_encounter_report: ClassVar[bool] = False
    logs_result: ClassVar[bool] = True
    """The log ends with `result`. Otherwise it has the words of H21 or S3 for the Outcome."""

    @property
    def unit(self) -> str:
        """What the score is counted in. It is empty if there is only a verdict."""
        return self.reward if self.co_operative else "RU"

    def max_seats(self, scenario: Scenario) -> int:
        """Returns the most crews, or the most players of a co-operative goal."""
        return MOST_PLAYERS if self.co_operative else scenario.most_crews

    def pack_limit(self, players: int) -> int | None:
        """Returns the most Models that each of so many players brings to a shared crew."""
        return None

    def offers(self, order: type[Order]) -> bool:
        return any(each.order is order for each in self.procedures)

    def crew_problem(self, members: Sequence[PackMember]) -> str | None:
        """Returns why the scenario cannot be played with this crew."""
        return None

    def excludes(self, member: PackMember) -> str | None:
        """Returns why a member of a Pack stays out of the game, which the rest still play."""
        return None

    def shortfalls(self, terrain: Terrain) -> Iterable[str]:
        """Yields how a map falls short of what the goal is meant for, in clauses."""
        return ()

    def ending(self, table: Table, round_over: bool) -> Outcome | None:
        """Returns the outcome if the game is over. Called after every Turn and every Round."""
        return None

    def tally(self, table: Table, crew: Crew) -> Iterable[ScoreItem]:
        return ()

    def roll_score(self, table: Table, dice: Dice) -> tuple[ScoreItem, ...]:
        """Rolls a shared crew's score as the game ends. With no items, the score is `tally`."""
        return ()

    def objective_status(self, table: Table) -> ObjectiveStatus | None:
        return None

    def badge(self, table: Table, model: Model) -> str | None:
        """Returns the look of the sign over a Model that has a part in the goal."""
        return None

    def progress(self, table: Table, crew: Crew) -> Progress | None:
        return None

    def result(self, table: Table, outcome: Outcome) -> tuple[str, str]:
        """Returns a finished game's title, and a sentence on how it ended."""
        return outcome.label, "The game is over."

    def job(self, table: Table, model: Model) -> Job | None:
        """Returns what a bot should have a Model do now."""
        return None
