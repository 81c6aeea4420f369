"""Events of the optional rules and the Guardian."""

from msgspec.structs import replace

from game.model.events.base import Event
from game.model.models import HeldWounds
from game.model.profiles import Artifact
from game.model.table import Ambush, Table
from game.model.terms import Condition, CrewId, ModelId


class Charged(Event, frozen=True, tag="charge"):
    model: ModelId
    target: ModelId


class AmbushLaid(Event, frozen=True, tag="ambush_laid"):
    ambush: Ambush

    def apply(self, table: Table) -> Table:
        return replace(table, ambushes=(*table.ambushes, self.ambush))


class AmbushesLifted(Event, frozen=True, tag="ambushes_lifted"):
    """The move that they were laid for is over."""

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
    """W7: dealt, but not assessed until the Tick ends."""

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
    """What was held against a Model is about to happen to it."""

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
