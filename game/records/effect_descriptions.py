"""Descriptions, for players, of what an attack, an item, a Ritual or an Area does."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from msgspec.structs import replace

from game.model import effects, profiles
from game.model.effects import Effect, LeaveArea, Mark, Resist
from game.model.profiles import SPLASH_REACH, Aiming, AttackProfile, GearUse, HitLocation, Sweep
from game.model.table_state import Area, Marker, Table
from game.model.terms import Action
from game.records.text_format import count, dice_count, inch_range, inches, listed, signed

Describable = (
    AttackProfile
    | profiles.Weapon
    | GearUse
    | profiles.Gear
    | profiles.Ritual
    | Mark
    | Area
    | HitLocation
    | profiles.Artifact
)

_SWEEPS = {
    Sweep.HOSTILES: "on every Hostile in range",
    Sweep.EVERYONE: "on every other Model in range",
    Sweep.TWO: "on two targets",
    Sweep.SPLASH: f"on the target and every other Model within {inches(SPLASH_REACH)} of it",
    Sweep.TRIANGLE: "on every Hostile that touches the triangle they form",
}
_AIMS = {
    Aiming.FRIEND: "on itself or a Friend",
    Aiming.HOSTILE: "on a Hostile",
    Aiming.ANYONE: "on any Model",
    Aiming.EVERYONE: "on every Model in range, itself too",
    Aiming.WEAPON: "on one of its weapons",
    Aiming.READIED_WEAPON: "on a Readied weapon",
}
_HANDS = ("", "One hand", "Two hands")


def describe(value: Describable, reach: float | None = None) -> str:
    """What a value does, in whole sentences and without its name.

    A Foe's attack or burst adds to the Foe's own Reach, so give that `reach` to get the true range.
    """
    clauses = filter(None, _clauses(value, reach))
    return " ".join(clause[0].upper() + clause[1:] + "." for clause in clauses)


def _clauses(value: Describable, reach: float | None) -> Iterable[str]:
    match value:
        case AttackProfile():
            return _strike(value, _range_text(value.min_rng, value.rng + (reach or 0)))
        case profiles.Weapon():
            return _weapon(value)
        case GearUse():
            return _use(value)
        case profiles.Gear():
            held = f"{_HANDS[value.hands]}, and must be Readied" if value.hands else ""
            return (*_use(value.use), f"Ammo {value.ammo}", held)
        case profiles.Ritual():
            return _use(value.use)
        case Mark():
            return [_mark(value)]
        case Area():
            kinds = listed(kind.title() for kind in value.kinds)
            size = f"{inches(2 * value.circle.radius)} across"
            portal = "Entering it leads out beside its twin" if value.leads_to else ""
            return (_commas(size, kinds), *_area_effects(value), portal)
        case HitLocation():
            return _location(value, reach)
        case profiles.Artifact():
            bonus = f"Its bearer’s attack dice and full Wounds are {value.bonus}% higher"
            return (f"Power {value.power}", f"{bonus}, rounded down")
        case unknown:
            assert_never(unknown)


def location_penalties(location: HitLocation) -> list[str]:
    """F5: what emptying a Hit Location does to its owner, as clauses."""
    clauses = [f"{stat.label} {signed(change)}" for stat, change in location.stats.items()]
    if location.hampers:
        clauses.append("its Attacks have Disadvantage")
    return clauses


def _location(location: HitLocation, reach: float | None) -> Iterator[str]:
    cards = f"Card {location.lowest}"
    if location.highest != location.lowest:
        cards = f"Cards {location.lowest}–{location.highest}"
    yield f"{cards}, {count(location.wounds, 'Wound')}"
    results = location_penalties(location) + [_effect(e, "under it") for e in location.effects]
    if results:
        yield f"Once ruined: {listed(results)}"
    if location.burst:
        yield "When ruined it bursts"
        span = _range_text(0, location.burst.rng + (reach or 0))
        yield from _strike(location.burst, f"{span} beyond its Reach" if reach is None else span)
    if location.part:
        yield f"It belongs to {location.part}"


def _strike(strike: AttackProfile, span: str) -> Iterator[str]:
    if strike.sweep is Sweep.NOBODY:
        yield "No attack"
    else:
        kind = "Terror Attack" if strike.terror else strike.skill.label
        yield _commas(
            "" if strike.sweep is Sweep.TRIANGLE else span,
            f"{kind} {_SWEEPS[strike.sweep]}" if strike.sweep in _SWEEPS else kind,
            _dice(strike),
            "with Advantage" if strike.advantage else "",
            f"Power {signed(strike.pow)}" if strike.pow else "",
            "" if strike.harms else "no Wounds",
            _ticks(strike.ticks),
        )
    if strike.sweep is Sweep.RANDOM:
        yield f"{count(strike.blows, 'Attack')}, each on a random Hostile in reach"
    if strike.speed:
        yield f"Speed {signed(strike.speed)} for the Turn"
    if strike.dive:
        yield "It dives into contact first"
    yield from _outcome("On a hit: ", strike.on_hit, "under the target")
    yield from _outcome("On a miss: ", strike.on_miss, "from the target")
    if strike.crits:
        yield f"Crit: {listed(each.label for each in strike.crits)}"
    yield from _outcome("For itself: ", strike.on_self, "under it")


def _dice(strike: AttackProfile) -> str:
    if strike.pool is not None:
        return dice_count(strike.pool)
    return f"{signed(strike.dice)} {'die' if abs(strike.dice) == 1 else 'dice'}" * bool(strike.dice)


def _ticks(extra: int) -> str:
    return f"{count(abs(extra), 'Tick')} {'slower' if extra > 0 else 'faster'}" if extra else ""


def _weapon(weapon: profiles.Weapon) -> Iterator[str]:
    yield from _strike(weapon.strike, _range_text(weapon.strike.min_rng, weapon.strike.rng))
    yield _commas(
        _HANDS[weapon.hands],
        f"Armour {signed(weapon.armour)}" if weapon.armour else "",
        "" if weapon.ammo is None else f"Ammo {weapon.ammo}",
        f"Reload {_ticks(weapon.reload_ticks)}" if weapon.reload_ticks else "",
        "" if weapon.strike.silent else "loud",
    )
    rituals = listed(ritual.name for ritual in weapon.rituals)
    if weapon.pages:
        yield f"Holds {rituals or count(weapon.pages, 'Ritual')}, to be cast while it is Readied"
    if weapon.lore:
        favoured = rituals or "one known Ritual"
        yield f"Lore {signed(weapon.lore)} for {favoured}, but failing that Terrifies the caster"


def _use(use: GearUse) -> Iterator[str]:
    roll = f"{use.skill.label} DT {use.dt}" if use.dt else use.skill.label
    span = _range_text(use.min_rng, use.rng) if use.rng else ""
    yield _commas(span, roll, _AIMS.get(use.aiming, ""))
    if use.strike:
        attack = iter(_strike(use.strike, ""))
        yield f"Then an Attack: {next(attack)}"
        yield from attack
    scattered = [replace(e, scatters=True) for e in use.on_pass if isinstance(e, LeaveArea)]
    scatters = bool(scattered) and list(use.on_fail) == scattered
    failure = "miss" if use.action is Action.ATTACK else "failure"
    where = "at the point" if use.aiming is Aiming.POINT else "under it"
    bare = any(isinstance(each, effects.Inflict | Resist) for each in use.on_pass)
    scatter = f", scattered on a {failure}" * scatters
    yield from _outcome("On a pass: " * bare, use.on_pass, where + scatter)
    yield from _outcome(f"On a {failure}: ", () if scatters else use.on_fail, where)


def _outcome(lead: str, results: tuple[Effect, ...], where: str) -> Iterator[str]:
    if results:
        yield lead + "; ".join(_effect(each, where) for each in results)
    for each in results:
        if isinstance(each, LeaveArea):
            yield from _area_effects(each)


def _effect(effect: Effect, where: str) -> str:  # noqa: C901 - one flat case for each effect
    match effect:
        case effects.Inflict(condition):
            return condition.label
        case effects.Resist():
            return _resist(effect)
        case effects.Terrify(adversary_first):
            return f"Terrified of {'the Adversary, or else ' * adversary_first}the nearest Hostile"
        case effects.Push(far):
            return f"pushed back {inches(far)}"
        case effects.Scatter():
            return f"thrown up to {inches(effects.FURTHEST_SCATTER)} in a random direction"
        case effects.Drag():
            return "dragged into contact"
        case effects.Heal():
            return _heal(effect)
        case effects.Hurt(die):
            return f"loses d{die} Wounds"
        case effects.AddMark(mark):
            return _mark(mark)
        case effects.CoatWeapon(crit):
            return f"the weapon has Crit: {crit.label} for the Hunt"
        case effects.LeaveArea():
            kinds = listed(kind.title() for kind in effect.kinds)
            area = " ".join(filter(None, (inches(effect.across), kinds, "Area")))
            return f"a {area} {'scattered ' * effect.scatters}{where}"
        case effects.OpenPortals(_, across):
            return f"two {inches(across)} portals: entering either leads out beside the other"
        case unknown:
            assert_never(unknown)


def _heal(heal: effects.Heal) -> str:
    amount = f"d{heal.wounds} Wounds" if heal.rolled else count(heal.wounds, "Wound")
    if heal.per_success:
        amount = f"1 Wound per Success, {heal.wounds} at most"
    return f"heals {amount}" + (f" on passing a {heal.test.label} Check" if heal.test else "")


def _resist(resist: Resist) -> str:
    return f"{resist.skill.label} DT {resist.dt} or {resist.condition.label}"


def _area_effects(area: Area | LeaveArea) -> Iterator[str]:
    if area.hazard:
        yield f"{'The first Model in' if area.trap else 'Entering it'}: {_resist(area.hazard)}"
    if area.shelter:
        yield f"Foes in it have Defence {signed(area.shelter)}"


def _mark(mark: Mark) -> str:
    clauses = []
    if mark.sway:
        attacks = f"{mark.against.label} Attacks" if mark.against else "Attacks"
        by = " by the spotter’s side" if mark.side else ""
        clauses.append(f"{attacks} on it{by} have {mark.sway.label}")
    if mark.immune:
        clauses.append(f"it cannot be {mark.immune.label}")
    if mark.crit:
        clauses.append(f"its Attacks have Crit: {mark.crit.label}")
    lasts = "until the Round ends" if mark.fleeting else "for the rest of the Hunt"
    return f"{listed(clauses) or 'it is marked'} {lasts}"


def _range_text(least: float, most: float) -> str:
    return inch_range(least, most) if most else "in contact"


def _commas(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def marker_note(table: Table, marker: Marker) -> str:
    """Says what a site pays (B14), or else what has become of a marker."""
    if site := next((each for each in table.scenario.sites if each.name == marker.name), None):
        return f"{site.ru} RU at each Round’s end, to the only crew with a Character in it"
    if marker.danger:
        return f"{marker.state.capitalize()}: it will hit everyone within {marker.danger:g}”"
    return marker.state.capitalize()
