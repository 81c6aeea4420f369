"""How a file describes an attack, whether a weapon's, a Ritual's, a Foe's or a card's."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.content.effects import EffectsForm
from game.content.forms import Form, Name
from game.content.places import Place, either
from game.content.stats import Bonus, Inches
from game.model.profiles import Strike, Sweep
from game.model.terms import Condition

AIMED_SWEEPS = (Sweep.ONE, Sweep.HOSTILES, Sweep.EVERYONE, Sweep.SPLASH)
"""Those that need no Foe's mind behind them."""


class StrikeForm(Form, frozen=True, kw_only=True):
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

    def strike(self, sweeps: Collection[Sweep], place: Place) -> Strike:
        """C12: a Terror Attack is a Shooting Attack, and deals Wounds only if its entry says so."""
        if self.sweep not in sweeps:
            place.field("sweep").refuse(f"must be {either(sweeps)} here, not “{self.sweep}”")
        terror = self.attack == "terror"
        return Strike(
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

    def strike(self, sweeps: Collection[Sweep], place: Place) -> Strike:
        if self.blows > 1 and self.sweep is not Sweep.RANDOM:
            place.field("blows").refuse('is only for sweep = "random"')
        plain = super().strike(sweeps, place)
        return replace(plain, speed=self.SPD, dive=self.dive, blows=self.blows)
