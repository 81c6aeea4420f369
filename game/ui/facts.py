"""What a Model carries and what has befallen it, each in a few words and then in full."""

from collections.abc import Iterator
from typing import NamedTuple

from game.model.cards import Card, Suit
from game.model.commands import CastRitual
from game.model.effects import Mark
from game.model.models import Item, Model
from game.model.profiles import Location, Strike
from game.model.table import Table
from game.model.terms import Posture, Stat, Term, Tier
from game.records.effect_wording import describe
from game.records.phrases import count, listed
from game.render import theme
from game.render.stage import sign_of
from game.rules.combat.plan import unarmable
from game.rules.foes.deck import read_card
from game.rules.gear.using import rituals_of
from game.rules.stats import stat
from game.ui.sheet import Tip
from game.ui.tips import tip

_RITUAL = theme.mix(theme.LIVERIES[2].colour, theme.WHITE, 0.6)
_OWES_MOVE = Tip("No free Move", "It took a Snap Shot, and has no free Move next Turn.", "M8")


class Fact(NamedTuple):
    words: str
    told: Tip | None
    ink: theme.Colour = theme.INK
    token: int | None = None
    """The number of its Condition."""


def kit(table: Table, model: Model) -> Iterator[Fact]:
    """What is in hand comes first, and what is stowed or spent is dim."""
    if model.is_crew:
        yield from (_item(item) for item in model.items if item.readied)
        if unarmable(model):
            yield _term(model.role, theme.INK)
        elif not any(item.readied for item in model.items):
            yield Fact("Unarmed", Tip("Unarmed", "It fights in contact, with no Power.", "C8"))
        yield from _powers(table, model)
        yield from (_item(item) for item in model.items if not item.readied)
    else:
        yield from (_strike(table, model, each) for each in model.profile.strikes)
        if model.is_animal:
            yield Fact("Runs when the Round ends", tip("herd"), theme.INK_DIM)
        elif not model.profile.gambits:
            yield Fact(f"{model.profile.tree.label} tree", tip(model.profile.tree), theme.INK_DIM)
    yield from (_term(each, theme.GOOD) for each in model.profile.talents)
    for artifact in model.profile.artifacts:
        yield Fact(artifact.name, Tip(artifact.name, describe(artifact), "W4"), theme.GOLD)


def states(table: Table, model: Model) -> Iterator[Fact]:
    hurt = model.tier is not Tier.UNHURT
    ink = theme.DANGER if hurt else theme.INK_DIM
    yield Fact(f"{model.tier.label} wound" if hurt else "Unhurt", tip(model.tier), ink)
    yield from (Fact(each.label, tip(each), token=each.number) for each in model.conditions)
    yield from _held(model)
    if model.load:
        yield Fact(count(model.load, "carcass"), tip("carcass"), theme.GOLD)
    for posture in model.postures:
        fact = _term(posture, theme.GOLD)
        if posture is Posture.PARRYING and model.parries:
            fact = fact._replace(words=f"{fact.words} {table.models[model.parries].name}")
        yield fact
    for mark in model.marks:
        yield Fact(mark.name, _mark(mark), theme.GOLD)
    if model.owes_move:
        yield Fact(_OWES_MOVE.title, _OWES_MOVE, theme.GOLD)


def of_sign(model: Model, name: str) -> list[Tip]:
    """What one of the markers above a Model stands for."""
    if marks := [_mark(each) for each in model.marks if sign_of(each) == name]:
        return marks
    if name == "held":
        return [fact.told for fact in _held(model) if fact.told]
    told = _OWES_MOVE if name == "owes-move" else tip(name)
    return [told] if told else []


def hit_location(table: Table, model: Model, location: Location) -> str:
    """F5: its cards, and what comes of emptying it."""
    return describe(location, stat(table, model, Stat.RNG))


def action_card(table: Table, model: Model, card: Card) -> Tip:
    """F6: what one card makes an Adversary do."""
    tree, strike = _read(table, model, card)
    does = describe(strike, stat(table, model, Stat.RNG))
    return Tip(strike.name, f"{does} {tree.label} tree.", "F6")


def gambit(table: Table, model: Model, rank: str) -> Tip:
    """F6: what the four cards of one rank do."""
    reach = stat(table, model, Stat.RNG)
    _, usual = _read(table, model, Card(rank, Suit.SPADES))
    tree, heart = _read(table, model, Card(rank, Suit.HEARTS))
    differs = "" if heart == usual else f", {heart.name}: {describe(heart, reach)}"
    return Tip(usual.name, f"{describe(usual, reach)} Heart: {tree.label}{differs or '.'}", "F6")


def _read(table: Table, model: Model, card: Card) -> tuple[Term, Strike]:
    alone = sum(each.on_table for each in table.band(model)) == 1
    return read_card(model, card, alone)


def _mark(mark: Mark) -> Tip:
    return Tip(mark.name, describe(mark), mark.rule)


def _term(term: Term, ink: theme.Colour) -> Fact:
    return Fact(term.label, tip(term), ink)


def _item(item: Item) -> Fact:
    weapon, strike = item.weapon, item.weapon.strike
    coats = listed(each.label for each in item.crits)
    told = Tip(weapon.name, describe(weapon) + f" Coated, for Crit: {coats}." * bool(coats), "P3")
    notes = [f"Crit: {coats}"] if coats else []
    if not item.readied:
        return Fact(", ".join([f"{weapon.name} (stowed)", *notes]), told, theme.INK_DIM)
    if weapon.armour:
        return Fact(", ".join([f"{weapon.name} (Armour +{weapon.armour})", *notes]), told)
    span = f"{strike.min_rng:g}–{strike.rng:g}" if strike.min_rng else f"{strike.rng:g}"
    if item.ammo is not None:
        notes = ["loaded" if item.loaded else "not loaded", count(item.ammo, "shot"), *notes]
    power = [f"Power {strike.pow:+}"] if strike.pow else []
    name = f"{weapon.name} {span}”" if strike.rng else weapon.name
    return Fact(", ".join([name, *power, *notes]), told)


def _powers(table: Table, model: Model) -> Iterator[Fact]:
    for supply in model.gear:
        gear, stowed = supply.gear, supply.gear.hands and not supply.readied
        words = f"{gear.name} ×{supply.ammo}" + " (stowed)" * bool(stowed)
        ink = theme.INK_DIM if stowed or not supply.ammo else theme.INK
        yield Fact(words, Tip(gear.name, describe(gear), "P5"), ink)
    for power in rituals_of(table, model):
        told = Tip(power.name, describe(power.use), "P6")
        if isinstance(power.order, CastRitual) and power.order.ritual in model.cast:
            yield Fact(f"{power.name} (spent)", told, theme.INK_DISABLED)
        else:
            yield Fact(power.name, told, _RITUAL)


def _strike(table: Table, model: Model, strike: Strike) -> Fact:
    crits = listed(each.label for each in strike.crits)
    told = Tip(strike.name, describe(strike, stat(table, model, Stat.RNG)), "C9")
    return Fact(strike.name + f", Crit: {crits}" * bool(crits), told)


def _held(model: Model) -> Iterator[Fact]:
    """W7."""
    wounds = sum(each.wounds for each in model.held_wounds)
    coming = [count(wounds, "Wound")] * bool(wounds) + [c.label for c in model.held_conditions]
    if coming:
        falls = " It will fall, but may still strike if it is due." * model.doomed
        told = Tip("Held", f"When this Tick ends it suffers {listed(coming)}.{falls}", "W7")
        yield Fact(f"{listed(coming)} held", told, theme.DANGER)
