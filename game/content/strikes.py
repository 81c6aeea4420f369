"""How a file describes an attack, whether a weapon's, a Foe's or a card's."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from game.content.forms import Form, Name
from game.content.stats import Across, Bonus, Inches
from game.geometry import Kind
from game.model.effects import Effect, Inflict, LeaveArea, Push, Scatter
from game.model.profiles import Strike, Sweep
from game.model.terms import Condition


class AreaForm(Form, frozen=True, kw_only=True):
    name: Name
    across: Across
    kinds: Annotated[tuple[Kind, ...], Meta(min_length=1)]
    scatters: bool = False


class EffectsForm(Form, frozen=True, kw_only=True):
    area: AreaForm | None = None
    inflict: Condition | None = None
    push: Inches = 0
    scatter: bool = False

    def effects(self) -> Iterator[Effect]:
        """The Area comes first, so that it marks where the target stood."""
        if area := self.area:
            yield LeaveArea(area.name, area.across, tuple(sorted(set(area.kinds))), area.scatters)
        if self.inflict:
            yield Inflict(self.inflict)
        if self.push:
            yield Push(self.push)
        if self.scatter:
            yield Scatter()


class StrikeForm(Form, frozen=True, kw_only=True):
    name: Name
    attack: Literal["melee", "shooting", "terror"] = "melee"
    ATK: Bonus = 0
    POW: Bonus = 0
    RNG: Inches = 0
    harms: bool | None = None
    sweep: Sweep = Sweep.ONE
    crits: tuple[Condition, ...] = ()
    on_hit: EffectsForm = EffectsForm()
    on_miss: EffectsForm = EffectsForm()

    def strike(self) -> Strike:
        """C12: a Terror Attack is a Shooting Attack, and deals Wounds only if its entry says so."""
        terror = self.attack == "terror"
        return Strike(
            name=self.name,
            shooting=self.attack != "melee",
            terror=terror,
            rng=self.RNG,
            dice=self.ATK,
            pow=self.POW,
            harms=not terror if self.harms is None else self.harms,
            sweep=self.sweep,
            crits=tuple(dict.fromkeys(self.crits)),
            on_hit=tuple(self.on_hit.effects()),
            on_miss=tuple(self.on_miss.effects()),
        )
