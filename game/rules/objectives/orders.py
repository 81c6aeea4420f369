"""The orders that Objectives share: rites, picking up and dropping, and ending the Hunt."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, TypeVar, cast

from msgspec.structs import replace

from game.model.checks import Check
from game.model.commands import DropMarker, MarkerOrder, PerformRite, PickUpMarker
from game.model.model_state import Model
from game.model.table_state import Marker, Table
from game.model.terms import Action, Skill
from game.rules.actions.gear_and_rituals import CastRitualProcedure, UseGearProcedure
from game.rules.actions.procedure import (
    ActionProcedure,
    EndHuntProcedure,
    characters_only,
)
from game.rules.checks import attempt
from game.rules.engine.procedure import OrderPlace, Procedure, Refusal
from game.rules.engine.tasks import Consequence, Play
from game.rules.objectives.markers import REACH, carried, in_reach, moved_to, of_look, placed
from game.rules.queries.odds import apply_modifiers
from game.rules.queries.offers import turn_of
from game.rules.queries.stats import pool
from game.rules.scenarios.adversary_hunt import adversary_dead

OrderT = TypeVar("OrderT", bound=MarkerOrder)

USUAL_DT = 5


class MarkerProcedure(ActionProcedure[OrderT]):
    """An Action by which a Character rolls a Check on a marker. It may be tried again."""

    label: ClassVar[str]
    skill: ClassVar[Skill]
    dt: ClassVar[int | None] = USUAL_DT
    noun: ClassVar[str]
    """What it needs within reach, such as "a relic"."""
    purpose: ClassVar[str]
    """Completes "rolls to ...", with `{}` for the marker's name."""

    def __init__(self) -> None:
        self.title = self.label

    def markers(self, table: Table, model: Model) -> Iterable[Marker]:
        """The markers that it is for, however far off."""
        raise NotImplementedError

    def lack(self, table: Table, model: Model) -> Refusal | None:
        """What the Model lacks, besides a marker within reach."""
        return None

    def succeed(self, play: Play, model: Model, marker: Marker) -> None:
        raise NotImplementedError

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if refusal := characters_only(model, self.action):
            return refusal
        if not any(self.choices(table, model)):
            return Refusal(
                "none in reach", f"{model.name} must be within {REACH:g}” of {self.noun}."
            )
        return self.lack(table, model)

    def choices(self, table: Table, model: Model) -> Iterator[OrderT]:
        kind = cast("type[OrderT]", self.order)
        return (kind(model.id, each.name) for each in in_reach(model, self.markers(table, model)))

    def places(self, table: Table, model: Model) -> Iterator[OrderPlace]:
        kind = cast("type[OrderT]", self.order)
        for each in self.markers(table, model):
            yield OrderPlace(each.name, each.circle, REACH, kind(model.id, each.name))

    def objection(self, table: Table, model: Model, order: OrderT) -> str | None:
        legal = order in self.choices(table, model)
        return None if legal else f"That is not {self.noun} within {model.name}’s reach."

    def check(self, table: Table, model: Model) -> Check:
        dice = pool(table, model, self.skill)
        return apply_modifiers(
            table, Check(model.id, self.skill, dice, self.dt, action=self.action)
        )

    def perform(self, play: Play, model: Model, order: OrderT) -> None:
        if attempt(play, self.check(play.table, model), self.purpose.format(order.marker)):
            self.succeed(play, model, play.table.markers[order.marker])


class RiteProcedure(MarkerProcedure[PerformRite]):
    """A rite: a Cast Ritual Action at DT 5 within 1" of a marker, which needs no Ritual (B11)."""

    order = PerformRite
    action = Action.CAST_RITUAL
    label = "Rite"
    skill = Skill.LORE
    base_ticks = CastRitualProcedure.base_ticks
    purpose = "perform the rite at {}"


class PickUpProcedure(MarkerProcedure[PickUpMarker]):
    """Use Gear, to pick up a marker of one look."""

    order = PickUpMarker
    action = Action.USE_GEAR
    label = "Pick Up"
    skill = Skill.HUNT
    base_ticks = UseGearProcedure.base_ticks
    purpose = "pick up {}"
    look: ClassVar[str]

    def markers(self, table: Table, model: Model) -> Iterable[Marker]:
        return of_look(table.ground_markers, self.look)

    def succeed(self, play: Play, model: Model, marker: Marker) -> None:
        play.do(carried(marker, model, f"{model.name} now carries {marker.name}.", self.rule))


READIED = "readied"
"""The state of a carried marker that is in its bearer's hands."""


class DropMarkerProcedure(Procedure[DropMarker]):
    """Drops what an Objective gave a Model to carry, for nothing (B11)."""

    order = DropMarker
    title = "Put Down"
    rule = "B11"
    summary = "Leaves what it carries on the ground, for a Friend to pick up. It costs nothing."

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if not table.carried_by(model.id):
            return Refusal("carries nothing", f"{model.name} carries nothing to put down.")
        turn = turn_of(table, model)
        if turn.moved and turn.acted:
            return Refusal("has acted", f"{model.name} has used its free Move and its Action.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[DropMarker]:
        return (DropMarker(model.id, each.name) for each in table.carried_by(model.id))

    def carry_out(self, play: Play, model: Model, order: DropMarker) -> None:
        play.do(*self.drop(play.table, model, [play.table.markers[order.marker]]))

    def drop(self, table: Table, model: Model, markers: list[Marker]) -> Iterator[Consequence]:
        """Yields what leaves some of a Model's markers where it stands, or where it fell."""
        for marker in markers:
            lying = replace(marker, state="") if marker.state == READIED else marker
            yield placed(moved_to(lying, model.at), f"{model.name} drops {marker.name}.", self.rule)


class EndObjectiveProcedure(EndHuntProcedure):
    """Ends a Hunt that only its Objective keeps going (B12)."""

    rule = "B12"
    summary = "With the Adversary dead, ends the Hunt now. The Objective counts as it stands."

    def unmet_requirement(self, table: Table) -> Refusal | None:
        if adversary_dead(table):
            return None
        return Refusal("Adversary lives", "The Adversary is still alive.")
