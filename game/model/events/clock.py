"""Events of the clock: Rounds, Ticks, Turns and the end."""

from msgspec.structs import replace

from game.model.events.base import Event
from game.model.table_state import Clock, ScoreItem, Table, Turn
from game.model.terms import Action, CrewId, ModelId, Outcome


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: int
    now: int

    def apply(self, table: Table) -> Table:
        return replace(table, clock=Clock(self.round, self.now), heard=None)


class RoundEnded(Event, frozen=True, tag="round_ended"):
    """The last Tick is over, and the end phase begins."""

    round: int


class TickBegan(Event, frozen=True, tag="tick_began"):
    now: int

    def apply(self, table: Table) -> Table:
        return replace(table, clock=Clock(table.clock.round, self.now))


class TickEnded(Event, frozen=True, tag="tick_ended"):
    now: int

    def apply(self, table: Table) -> Table:
        return replace(table, clock=replace(table.clock, over=True, claimed=()))


class OrderSettled(Event, frozen=True, tag="order_settled"):
    crews_first: bool

    def apply(self, table: Table) -> Table:
        return replace(table, clock=replace(table.clock, crews_first=self.crews_first))


class TurnBegan(Event, frozen=True, tag="turn_began"):
    model: ModelId

    def apply(self, table: Table) -> Table:
        model, clock = table.models[self.model], table.clock
        if model.side in table.crews:
            clock = replace(clock, last_crew=model.side)
        if model.owes_move:
            table = table.with_model(model.id, owes_move=False)
        return replace(table, turn=Turn(model.id, moved=model.owes_move), clock=clock, spent=())


class FreeMoveSpent(Event, frozen=True, tag="free_move_spent"):
    model: ModelId
    went: bool = True
    """On moving, and not on something else."""

    def apply(self, table: Table) -> Table:
        table = table.with_model(self.model, stirred=table.clock.round)
        return replace(table, turn=table.turn and replace(table.turn, moved=True, went=self.went))


class ActionTaken(Event, frozen=True, tag="action"):
    model: ModelId
    action: Action
    ticks: int
    due: int

    def apply(self, table: Table) -> Table:
        if self.action is not Action.PASS:
            table = table.with_model(self.model, stirred=table.clock.round)
        table = table.with_model(self.model, due=self.due)
        return replace(table, turn=table.turn and replace(table.turn, acted=True))


class TicksPaid(Event, frozen=True, tag="ticks_paid"):
    """A Model paid Ticks for something other than its Action."""

    model: ModelId
    ticks: int
    due: int

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, due=self.due)


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    model: ModelId

    def apply(self, table: Table) -> Table:
        return replace(table, turn=None, spent=())


class EndAgreed(Event, frozen=True, tag="end_agreed"):
    def apply(self, table: Table) -> Table:
        return replace(table, end_agreed=True)


class GameEnded(Event, frozen=True, tag="game_ended", omit_defaults=True):
    outcome: Outcome
    text: str = ""
    """The goal's own words for it, if those of H21 or S3 will not do."""

    def apply(self, table: Table) -> Table:
        return replace(table, outcome=self.outcome)


class Scored(Event, frozen=True, tag="score", omit_defaults=True):
    crew: CrewId
    items: tuple[ScoreItem, ...]
    total: int
    reward: str = ""
    """The unit of a score that goes with a verdict. Any other score is in RU."""

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, score=self.items)
