"""How a file describes the effects of an attack, an item, a Ritual or a Hit Location."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from game.content.forms import Form, Name
from game.content.places import Place
from game.content.stats import Across, Inches, Rating, Threshold, Wounds
from game.geometry import Kind
from game.model import effects
from game.model.checks import Sway
from game.model.terms import Condition, Skill


class ResistForm(Form, frozen=True, kw_only=True):
    skill: Skill
    DT: Threshold
    condition: Condition

    def effect(self) -> effects.Resist:
        return effects.Resist(self.skill, self.DT, self.condition)


class AreaForm(Form, frozen=True, kw_only=True):
    name: Name
    across: Across
    kinds: tuple[Kind, ...] = ()
    scatters: bool = False
    hazard: ResistForm | None = None
    trap: bool = False
    shelter: Rating = 0

    def effect(self, place: Place) -> effects.LeaveArea:
        if Kind.IMPASSABLE in self.kinds:
            place.field("kinds").refuse("an Area may land on a Model, so it cannot be Impassable")
        if self.trap and not self.hazard:
            place.field("hazard").refuse("is missing, and a trap needs one")
        if not (self.kinds or self.hazard or self.shelter):
            place.refuse("does nothing; give it kinds, a hazard or shelter")
        return effects.LeaveArea(
            name=self.name,
            across=self.across,
            kinds=tuple(sorted(set(self.kinds))),
            scatters=self.scatters,
            hazard=self.hazard.effect() if self.hazard else None,
            trap=self.trap,
            shelter=self.shelter,
        )


class PortalsForm(Form, frozen=True, kw_only=True):
    name: Name
    across: Across


class HealForm(Form, frozen=True, kw_only=True):
    wounds: Wounds
    rolled: bool = False
    per_success: bool = False
    test: Skill | None = None


class MarkForm(Form, frozen=True, kw_only=True):
    name: Name
    attacks_have: Literal["advantage", "disadvantage"] | None = None
    against: Literal["melee", "shooting"] | None = None
    immune: Condition | None = None
    crit: Condition | None = None

    def effect(self) -> effects.Bestow:
        mark = effects.Mark(
            name=self.name,
            sway=Sway(self.attacks_have) if self.attacks_have else None,
            against=Skill(self.against) if self.against else None,
            immune=self.immune,
            crit=self.crit,
        )
        return effects.Bestow(mark)


class EffectsForm(Form, frozen=True, kw_only=True):
    area: AreaForm | None = None
    portals: PortalsForm | None = None
    heal: HealForm | None = None
    hurt: Annotated[int, Meta(ge=2, le=100)] | None = None
    """The sides of the die."""
    mark: MarkForm | None = None
    coat: Condition | None = None
    inflict: Condition | None = None
    resist: ResistForm | None = None
    dread: Literal["nearest", "adversary"] | None = None
    push: Inches = 0
    scatter: bool = False
    drag: bool = False

    def on_another(self, place: Place) -> tuple[effects.Effect, ...]:
        return self._suited(("portals", "coat"), "a Model", place)

    def on_anyone(self, place: Place) -> tuple[effects.Effect, ...]:
        """For a subject that may be the source itself."""
        return self._own(("portals", "coat"), "the Model that causes it", place)

    def on_weapon(self, place: Place) -> tuple[effects.Effect, ...]:
        """All but the coat befall the weapon's bearer."""
        return self._own(("portals",), "a weapon", place)

    def on_points(self, count: int, place: Place) -> tuple[effects.Effect, ...]:
        fitting = ("area", "portals")[:count]
        unfit = tuple(field for field in self.__struct_fields__ if field not in fitting)
        return self._suited(unfit, "a point" if count == 1 else "two points", place)

    def _own(
        self, unfit: tuple[str, ...], subject: str, place: Place
    ) -> tuple[effects.Effect, ...]:
        if Condition.TERRIFIED in (self.inflict, self.resist and self.resist.condition):
            place.refuse("would make a Model Terrified of itself; use dread")
        return self._suited((*unfit, "push", "drag"), subject, place)

    def _suited(
        self, unfit: tuple[str, ...], subject: str, place: Place
    ) -> tuple[effects.Effect, ...]:
        for field in unfit:
            if getattr(self, field):
                place.field(field).refuse(f"cannot be done to {subject}")
        return tuple(self._in_order(place))

    def _in_order(self, place: Place) -> Iterator[effects.Effect]:
        """The Area comes first, so that it marks where the target stood."""
        heal, portals = self.heal, self.portals
        given = (
            self.area and self.area.effect(place.field("area")),
            portals and effects.OpenPortals(portals.name, portals.across),
            heal and effects.Heal(heal.wounds, heal.rolled, heal.per_success, heal.test),
            self.hurt and effects.Hurt(self.hurt),
            self.mark and self.mark.effect(),
            self.coat and effects.Coat(self.coat),
            self.inflict and effects.Inflict(self.inflict),
            self.resist and self.resist.effect(),
            self.dread and effects.Dread(adversary_first=self.dread == "adversary"),
            self.push and effects.Push(self.push),
            self.scatter and effects.Scatter(),
            self.drag and effects.Drag(),
        )
        return (each for each in given if isinstance(each, effects.Effect))
