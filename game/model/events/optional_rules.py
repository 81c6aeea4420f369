"""Events of the optional rules and the Guardian."""

from msgspec.structs import replace

from game.model.events.base import Event
from game.model.model_state import HeldWounds
from game.model.profiles import Artifact
from game.model.table_state import Ambush, Table
from game.model.terms import Condition, CrewId, ModelId


class Charged(Event, frozen=True, tag="charge"):
    model: ModelId
    target: ModelId


class AmbushLaid(Event, frozen=True, tag="ambush_laid"):
    ambush: Ambush

    def apply(self, table: Table) -> Table:
        return replace(table, ambushes=(*table.ambushes, self.ambush))


class AmbushesLifted(Event, frozen=True, tag="ambushes_lifted"):
    """Waiting Snap Shots were dropped, as the move that they waited for is over."""

    shooters: tuple[ModelId, ...]

    def apply(self, table: Table) -> Table:
        kept = (each for each in table.ambushes if each.shooter not in self.shooters)
        return replace(table, ambushes=tuple(kept))


class SnapShotTaken(Event, frozen=True, tag="snap_shot"):
    model: ModelId
    target: ModelId

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, owes_move=True)


class WoundsHeld(Event, frozen=True, tag="wounds_held"):
    """Wounds were dealt, but are not assessed until the Tick ends (W7)."""

    model: ModelId
    held: HeldWounds

    def apply(self, table: Table) -> Table:
        held = (*table.models[self.model].held_wounds, self.held)
        return table.with_model(self.model, held_wounds=held)


class ConditionHeld(Event, frozen=True, tag="condition_held"):
    model: ModelId
    condition: Condition
    source: ModelId | None

    def apply(self, table: Table) -> Table:
        held = {self.condition: self.source} | table.models[self.model].held_conditions
        return table.with_model(self.model, held_conditions=held)


class Assessed(Event, frozen=True, tag="assessed"):
    """A Model's held Wounds and Conditions are about to be applied."""

    model: ModelId

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, held_wounds=(), held_conditions={})


class WithdrawalSounded(Event, frozen=True, tag="withdrawal"):
    crew: CrewId

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, withdrawing=True)


class ArtifactWon(Event, frozen=True, tag="artifact_won"):
    crew: CrewId
    artifact: Artifact

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, prize=self.artifact)
