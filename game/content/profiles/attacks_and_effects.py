"""The TOML schemas of attacks, and of the effects of attacks, items, Rituals and locations."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.content.io.schema import Form, Name
from game.content.io.source_location import SourceLocation, quoted_alternatives
from game.content.profiles.stat_fields import Bonus, Diameter, Inches, Rating, Threshold, Wounds
from game.geometry import Kind
from game.model import effects
from game.model.checks import ModifierEffect
from game.model.profiles import AttackProfile, Sweep
from game.model.terms import Condition, Skill

Effects = tuple[effects.Effect, ...]


class ResistForm(Form, frozen=True, kw_only=True):
    skill: Skill
    DT: Threshold
    condition: Condition

    def effect(self) -> effects.Resist:
        return effects.Resist(self.skill, self.DT, self.condition)


class AreaForm(Form, frozen=True, kw_only=True):
    name: Name
    across: Diameter
    kinds: tuple[Kind, ...] = ()
    scatters: bool = False
    hazard: ResistForm | None = None
    trap: bool = False
    shelter: Rating = 0

    def effect(self, place: SourceLocation) -> effects.LeaveArea:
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
    across: Diameter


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

    def effect(self) -> effects.AddMark:
        mark = effects.Mark(
            name=self.name,
            sway=ModifierEffect(self.attacks_have) if self.attacks_have else None,
            against=Skill(self.against) if self.against else None,
            immune=self.immune,
            crit=self.crit,
        )
        return effects.AddMark(mark)


class EffectsForm(Form, frozen=True, kw_only=True):
    """The effects that a file may list for one trigger, such as `on_hit`."""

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

    def on_another(self, place: SourceLocation) -> Effects:
        return self._checked(("portals", "coat"), "a Model", place)

    def on_anyone(self, place: SourceLocation) -> Effects:
        """Returns the effects for a subject that may be the source itself."""
        return self._own(("portals", "coat"), "the Model that causes it", place)

    def on_weapon(self, place: SourceLocation) -> Effects:
        """Returns the effects for a weapon. All but the coat apply to its bearer."""
        return self._own(("portals",), "a weapon", place)

    def on_points(self, count: int, place: SourceLocation) -> Effects:
        fitting = ("area", "portals")[:count]
        forbidden = tuple(field for field in self.__struct_fields__ if field not in fitting)
        return self._checked(forbidden, "a point" if count == 1 else "two points", place)

    def _own(self, forbidden: tuple[str, ...], subject: str, place: SourceLocation) -> Effects:
        if Condition.TERRIFIED in (self.inflict, self.resist and self.resist.condition):
            place.refuse("would make a Model Terrified of itself; use dread")
        return self._checked((*forbidden, "push", "drag"), subject, place)

    def _checked(self, forbidden: tuple[str, ...], subject: str, place: SourceLocation) -> Effects:
        for field in forbidden:
            if getattr(self, field):
                place.field(field).refuse(f"cannot be done to {subject}")
        return tuple(self._in_order(place))

    def _in_order(self, place: SourceLocation) -> Iterator[effects.Effect]:
        """Yields the effects, the Area first so that it marks where the target stood."""
        heal, portals = self.heal, self.portals
        given = (
            self.area and self.area.effect(place.field("area")),
            portals and effects.OpenPortals(portals.name, portals.across),
            heal and effects.Heal(heal.wounds, heal.rolled, heal.per_success, heal.test),
            self.hurt and effects.Hurt(self.hurt),
            self.mark and self.mark.effect(),
            self.coat and effects.CoatWeapon(self.coat),
            self.inflict and effects.Inflict(self.inflict),
            self.resist and self.resist.effect(),
            self.dread and effects.Terrify(adversary_first=self.dread == "adversary"),
            self.push and effects.Push(self.push),
            self.scatter and effects.Scatter(),
            self.drag and effects.Drag(),
        )
        return (each for each in given if isinstance(each, effects.Effect))


AIMED_SWEEPS = (Sweep.ONE, Sweep.HOSTILES, Sweep.EVERYONE, Sweep.SPLASH)
"""The sweeps that need no Foe behaviour to pick their targets."""


class StrikeForm(Form, frozen=True, kw_only=True):
    """The schema of an attack: a weapon's, a Ritual's, a Foe's or a card's."""

    name: Name
    attack: Literal["melee", "shooting", "terror"] = "melee"
    ATK: Bonus = 0
    POW: Bonus = 0
    RNG: Inches = 0
    dice: Annotated[int, Meta(ge=1, le=50)] | None = None
    """Rolled in place of the attacker's own pool."""
    advantage: bool = False
    harms: bool | None = None
    sweep: Sweep = Sweep.ONE
    crits: tuple[Condition, ...] = ()
    on_hit: EffectsForm = EffectsForm()
    on_miss: EffectsForm = EffectsForm()
    on_self: EffectsForm = EffectsForm()

    def strike(self, sweeps: Collection[Sweep], place: SourceLocation) -> AttackProfile:
        """Builds the AttackProfile. A Terror Attack is Shooting, and harmless by default (C12)."""
        if self.sweep not in sweeps:
            cause = f"must be {quoted_alternatives(sweeps)} here, not “{self.sweep}”"
            place.field("sweep").refuse(cause)
        terror = self.attack == "terror"
        return AttackProfile(
            name=self.name,
            shooting=self.attack != "melee",
            terror=terror,
            rng=self.RNG,
            dice=self.ATK,
            pool=self.dice,
            advantage=self.advantage,
            pow=self.POW,
            harms=not terror if self.harms is None else self.harms,
            sweep=self.sweep,
            crits=tuple(dict.fromkeys(self.crits)),
            on_hit=self.on_hit.on_another(place.field("on_hit")),
            on_miss=self.on_miss.on_another(place.field("on_miss")),
            on_self=self.on_self.on_anyone(place.field("on_self")),
        )


class FoeStrikeForm(StrikeForm, frozen=True, kw_only=True):
    SPD: Bonus = 0
    dive: bool = False
    blows: Annotated[int, Meta(ge=1, le=20)] = 1

    def strike(self, sweeps: Collection[Sweep], place: SourceLocation) -> AttackProfile:
        if self.blows > 1 and self.sweep is not Sweep.RANDOM:
            place.field("blows").refuse('is only for sweep = "random"')
        plain = super().strike(sweeps, place)
        return replace(plain, speed=self.SPD, dive=self.dive, blows=self.blows)
