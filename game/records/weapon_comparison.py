"""Comparisons, for players, of a weapon with those most like it."""

from collections.abc import Iterable, Iterator

from game.model.profiles import Weapon
from game.records.effect_descriptions import describe
from game.records.text_format import count, inches, listed

_COMPARED = 2
"""How many like weapons a comparison names."""


def comparison(weapon: Weapon, others: Iterable[Weapon]) -> str:
    """A line for each of the weapons most like this one, on what it gains and loses beside it."""
    like = [each for each in others if each.id != weapon.id and _kind(each) == _kind(weapon)]
    like.sort(key=lambda other: len([*_gains(weapon, other), *_losses(weapon, other)]))
    return "\n".join(_compared(weapon, other) for other in like[:_COMPARED])


def twin(weapon: Weapon, others: Iterable[Weapon]) -> Weapon | None:
    """Another weapon with the very same rules, if there is one."""
    rules = describe(weapon)
    return next((each for each in others if each.id != weapon.id and describe(each) == rules), None)


def _kind(weapon: Weapon) -> tuple[object, ...]:
    """What two weapons must share to be compared: all that has no better or worse."""
    strike = weapon.strike
    effects = strike.on_hit, strike.on_miss, strike.on_self, strike.sweep, strike.pool
    return strike.shooting, strike.harms, effects, weapon.pages, weapon.lore, weapon.ammo is None


def _compared(weapon: Weapon, other: Weapon) -> str:
    sides = listed(_gains(weapon, other)), listed(_losses(weapon, other))
    return f"Beside the {other.name}: {', but '.join(filter(None, sides)) or 'no difference'}."


def _gains(weapon: Weapon, other: Weapon) -> Iterator[str]:
    return (gain for margin, gain, _ in _differences(weapon, other) if margin > 0)


def _losses(weapon: Weapon, other: Weapon) -> Iterator[str]:
    return (loss for margin, _, loss in _differences(weapon, other) if margin < 0)


def _differences(weapon: Weapon, other: Weapon) -> Iterator[tuple[float, str, str]]:
    """Yields by how much the weapon is better in each way, and the words for better and worse."""
    ours, theirs = weapon.strike, other.strike
    for name, more in (
        ("Power", ours.pow - theirs.pow),
        ("Armour", weapon.armour - other.armour),
        ("Ammo", (weapon.ammo or 0) - (other.ammo or 0)),
        ("to its dice", ours.dice - theirs.dice),
    ):
        yield more, f"{more} more {name}", f"{-more} less {name}"
    further, reach = ours.rng - theirs.rng, "range" if ours.shooting else "reach"
    yield further, f"{inches(further)} more {reach}", f"{inches(-further)} less {reach}"
    nearer = theirs.min_rng - ours.min_rng
    yield nearer, f"shoots {inches(nearer)} nearer", f"needs {inches(-nearer)} more room"
    for action, saved in (
        ("Attack", theirs.ticks - ours.ticks),
        ("Reload", other.reload_ticks - weapon.reload_ticks),
    ):
        ticks = count(abs(saved), "Tick")
        yield saved, f"{ticks} faster to {action}", f"{ticks} slower to {action}"
    yield other.hands - weapon.hands, "leaves a hand free", "takes another hand"
    yield ours.silent - theirs.silent, "silent", "loud"
    yield ours.advantage - theirs.advantage, "Advantage", "no Advantage"
    for crit in dict.fromkeys(ours.crits + theirs.crits):
        margin = (crit in ours.crits) - (crit in theirs.crits)
        yield margin, f"{crit.label} on a Crit", f"no {crit.label}"
