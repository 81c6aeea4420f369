"""Special Gear and Rituals as files give them (A13, A14)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.content.effects import EffectsForm
from game.content.forms import Form, Name
from game.content.places import Place
from game.content.stats import Inches, Renown, Threshold
from game.content.strikes import StrikeForm
from game.model.effects import Effect
from game.model.profiles import Aiming, Gear, Ritual, Sweep, Use
from game.model.terms import Action, Skill

_RITUAL_DT = 7


class UseForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    aim: Aiming = Aiming.SELF
    MIN_RNG: Inches = 0
    RNG: Inches = 0
    on_pass: EffectsForm = EffectsForm()
    on_fail: EffectsForm = EffectsForm()
    strike: StrikeForm | None = None


class GearForm(UseForm, frozen=True, kw_only=True):
    action: Literal["use-gear", "set-trap", "attack"] = "use-gear"
    skill: Skill
    DT: Threshold | None = None
    ammo: Annotated[int, Meta(ge=1, le=99)] = 1
    hands: Annotated[int, Meta(ge=0, le=2)] = 0
    renown: Renown = 1


class RitualForm(UseForm, frozen=True, kw_only=True):
    renown: Renown = 2


def gear_from(form: GearForm, id: str, place: Place) -> Gear:
    if form.action == "attack" and (form.aim, form.skill) != (Aiming.POINT, Skill.SHOOTING):
        place.field("action").refuse('thrown gear needs aim = "point" and skill = "shooting"')
    use = _use(form, Action(form.action), form.skill, form.DT, place)
    return Gear(id=id, name=form.name, use=use, ammo=form.ammo, hands=form.hands)


def ritual_from(form: RitualForm, id: str, place: Place) -> Ritual:
    """A14: Lore, DT 7."""
    use = _use(form, Action.CAST_RITUAL, Skill.LORE, _RITUAL_DT, place)
    return Ritual(id=id, name=form.name, use=use)


def _use(form: UseForm, action: Action, skill: Skill, dt: int | None, place: Place) -> Use:
    if form.MIN_RNG > form.RNG:
        place.field("MIN_RNG").refuse(f"is more than its RNG of {form.RNG:g}”")
    if form.on_pass == EffectsForm() and not form.strike:
        place.field("on_pass").refuse("is missing, so that it would do nothing")
    strike = None
    if form.strike:
        if form.aim is not Aiming.HOSTILE:
            place.field("strike").refuse('is only for aim = "hostile"')
        # H19: Special Gear and Rituals are never silent.
        strike = replace(form.strike.strike([Sweep.ONE], place.field("strike")), silent=False)
    return Use(
        action=action,
        skill=skill,
        dt=dt,
        aiming=form.aim,
        rng=form.RNG,
        min_rng=form.MIN_RNG,
        on_pass=_aimed(form.on_pass, form.aim, place.field("on_pass")),
        on_fail=_aimed(form.on_fail, form.aim, place.field("on_fail")),
        strike=strike,
    )


def _aimed(form: EffectsForm, aim: Aiming, place: Place) -> tuple[Effect, ...]:
    match aim:
        case Aiming.POINT:
            return form.on_points(1, place)
        case Aiming.TWO_POINTS:
            return form.on_points(2, place)
        case Aiming.WEAPON | Aiming.READIED_WEAPON:
            return form.on_weapon(place)
        case Aiming.HOSTILE:
            return form.on_another(place)
    return form.on_anyone(place)
