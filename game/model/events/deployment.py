"""Events that put things on the table."""

from msgspec.structs import replace

from game.geometry import Point
from game.model.events.base import Event
from game.model.model_state import Model, Whereabouts
from game.model.table_state import DeploymentZone, Table
from game.model.terms import CrewId, ModelId


class InitiativeRolled(Event, frozen=True, tag="initiative"):
    rolls: dict[CrewId, tuple[int, ...]]
    """Each crew's die and its re-rolls, with the first crew first."""

    def apply(self, table: Table) -> Table:
        return replace(table, initiative=tuple(self.rolls))


class HerdPlaced(Event, frozen=True, tag="herd_placed"):
    herd: int
    animals: tuple[Model, ...]

    def apply(self, table: Table) -> Table:
        return table.with_models(self.animals)


class HerdLeftOut(Event, frozen=True, tag="herd_left_out"):
    """A herd was left out, as the table has no legal place for it."""

    herd: int


class EdgeChosen(Event, frozen=True, tag="edge_chosen"):
    crew: CrewId
    dice: tuple[int, ...]
    zone: DeploymentZone

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, zone=self.zone)


class ExitsOpened(Event, frozen=True, tag="exits_opened"):
    """S2: the Pack deploys near an Exit."""

    crew: CrewId
    zone: DeploymentZone

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, zone=self.zone)


class Deployed(Event, frozen=True, tag="deployed"):
    spots: dict[ModelId, Point]

    def apply(self, table: Table) -> Table:
        for model, at in self.spots.items():
            table = table.with_model(model, at=at, whereabouts=Whereabouts.TABLE)
        return table


class CampMarked(Event, frozen=True, tag="camp_marked"):
    crew: CrewId
    at: Point

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, camp=self.at)


class FoeEntered(Event, frozen=True, tag="foe_entered"):
    foe: Model

    def apply(self, table: Table) -> Table:
        return table.with_models([self.foe])
