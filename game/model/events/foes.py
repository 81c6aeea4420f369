"""Events of the Foes' Decision Trees and the Adversary's deck."""

from game.model.events.base import Event
from game.model.table_state import Table
from game.model.terms import Card, ModelId, Step, Tree


class ActionCardTurned(Event, frozen=True, tag="action_card"):
    model: ModelId
    card: Card
    gambit: str
    tree: Tree

    def apply(self, table: Table) -> Table:
        turned = (*table.models[self.model].action_cards, self.card)
        return table.with_band(self.model, action_cards=turned, next_card=None)


class ActionCardShown(Event, frozen=True, tag="action_card_shown"):
    model: ModelId
    card: Card
    gambit: str
    tree: Tree

    def apply(self, table: Table) -> Table:
        return table.with_band(self.model, next_card=self.card)


class LocationCardsTurned(Event, frozen=True, tag="location_cards"):
    model: ModelId
    cards: tuple[Card, ...]

    def apply(self, table: Table) -> Table:
        turned = table.models[self.model].location_cards + self.cards
        return table.with_band(self.model, location_cards=turned)


class LocationsStruck(Event, frozen=True, tag="locations_struck"):
    model: ModelId
    locations: tuple[int, ...]
    """For each Wound, the place in its profile of the location that lost it."""
    shift: int

    def apply(self, table: Table) -> Table:
        had = enumerate(table.models[self.model].damage)
        damage = tuple(lost + self.locations.count(place) for place, lost in had)
        return table.with_band(self.model, damage=damage)


class LocationEmptied(Event, frozen=True, tag="location_emptied"):
    model: ModelId
    location: int


class StepTaken(Event, frozen=True, tag="step", omit_defaults=True):
    model: ModelId
    tree: Tree
    step: Step
    target: ModelId | None
    no_route: bool
    """Whether the Foe cannot reach its target, and only gets as near as it can."""
    marker: str = ""
    """The marker that it goes to guard, in place of a target (B11)."""


class PatienceLost(Event, frozen=True, tag="patience_lost"):
    model: ModelId

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, impatient=True)


class PursuitChanged(Event, frozen=True, tag="pursuit_changed"):
    model: ModelId
    speed: int
    """All the SPD that it now gains."""

    def apply(self, table: Table) -> Table:
        return table.with_model(self.model, pursuit=self.speed)
