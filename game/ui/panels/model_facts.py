"""Labels and tooltips for a Model's equipment, abilities and status."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.wording import scar_effects
from game.model.commands import CastRitual
from game.model.effects import Mark
from game.model.model_state import Item, Model
from game.model.profiles import AttackProfile, HitLocation
from game.model.table_state import Table
from game.model.terms import Card, Posture, Role, Stat, Suit, Term, Tier
from game.records.effect_descriptions import describe
from game.records.text_format import count, inch_range, listed
from game.render import theme
from game.render.table import marker_name
from game.rules import OPTIONS
from game.rules.queries.adversaries import card_in_play, read_card
from game.rules.queries.attack_plan import pack_animal_refusal
from game.rules.queries.carcasses import load_limit
from game.rules.queries.powers import rituals_of
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.stats import speed, stat
from game.ui.widgets.context import Tip
from game.ui.widgets.tooltips import tip

_RITUAL = theme.mix(theme.LIVERIES[2].colour, theme.WHITE, 0.6)
_OWES_MOVE = Tip("No free Move", "It took a Snap Shot, and has no free Move next Turn.", "M8")
_LOAD = Tip("Load", f"{OPTIONS['heavy-loads'].summary} Bank them in camp to make room.", "V8")


class ModelFact(NamedTuple):
    """One item or status of a Model: a short label and its tooltip."""

    words: str
    tooltip: Tip | None
    ink: theme.Colour = theme.INK
    token: int | None = None
    """The number of its Condition."""


def equipment(table: Table, model: Model) -> Iterator[ModelFact]:
    """Yields a Model's equipment and abilities: Readied first, and dim if stowed or spent."""
    if model.is_crew:
        yield from (_item(item) for item in model.items if item.readied)
        if pack_animal_refusal(model):
            yield _term(model.role, theme.INK)
        elif not any(item.readied for item in model.items):
            yield ModelFact("Unarmed", Tip("Unarmed", "It fights in contact, with no Power.", "C8"))
        yield from _powers(table, model)
        yield from (_item(item) for item in model.items if not item.readied)
    else:
        yield from (_strike(table, model, each) for each in model.profile.strikes)
        if model.is_animal:
            yield ModelFact("Runs when the Round ends", tip("herd"), theme.INK_DIM)
        elif not model.profile.gambits:
            tree = model.profile.tree
            yield ModelFact(f"{tree.label} tree", tip(tree), theme.INK_DIM)
    yield from (_term(each, theme.GOOD) for each in model.profile.talents)
    for artifact in model.profile.artifacts:
        yield ModelFact(artifact.name, Tip(artifact.name, describe(artifact), "W4"), theme.GOLD)
    for scar in model.profile.scars:
        tooltip = Tip(scar.name, f"{scar_effects(scar)}. {scar.text}", scar.rule)
        yield ModelFact(scar.name, tooltip, theme.DANGER)


def statuses(table: Table, model: Model) -> Iterator[ModelFact]:
    hurt = model.tier is not Tier.UNHURT
    ink = theme.DANGER if hurt else theme.INK_DIM
    wounded = hurt and model.tier is not Tier.DEAD
    yield ModelFact(model.tier.label + " wound" * wounded, tip(model.tier), ink)
    yield from (ModelFact(each.label, tip(each), token=each.number) for each in model.conditions)
    yield from _held(model)
    if model.herd and herds_are_wary(table):
        state, ink = ("Alert", theme.ALERT) if model.is_alert else ("Calm", theme.GOOD)
        yield ModelFact(f"Herd {model.herd}: {state}", tip(state), ink)
    yield from _load(table, model)
    for marker in table.carried_by(model.id):
        words = f"Carries {marker.name}" + f" ({marker.state})" * bool(marker.state)
        yield ModelFact(words, Tip(words, "If it dies, it drops this.", "B11"), theme.GOLD)
    if (value := model.profile.value) > 1:
        words = f"Worth ×{value}"
        yield ModelFact(words, Tip(words, "Its carcass’s price is multiplied.", "B14"), theme.GOLD)
    for posture in model.postures:
        fact = _term(posture, theme.GOLD)
        if posture is Posture.PARRYING and model.parries:
            fact = fact._replace(words=f"{fact.words} {table.models[model.parries].name}")
        yield fact
    for mark in model.marks:
        yield ModelFact(mark.name, _mark(mark), theme.GOLD)
    if model.owes_move:
        yield ModelFact(_OWES_MOVE.title, _OWES_MOVE, theme.GOLD)


def _load(table: Table, model: Model) -> Iterator[ModelFact]:
    """Yields what a Model carries, against any limit (V8). A pack animal shows its room."""
    limit = load_limit(table, model)
    if limit is None and model.load:
        yield ModelFact(count(model.load, "carcass"), tip("carcass"), theme.GOLD)
    elif limit is not None and (model.load or model.role is Role.PACK_ANIMAL):
        slowed = speed(table, replace(model, load=0)) - speed(table, model)
        words = f"{model.load} of {count(limit, 'carcass')}" + f", −{slowed} Speed" * bool(slowed)
        yield ModelFact(words, _LOAD, theme.GOLD if model.load else theme.INK_DIM)


def marker_tips(model: Model, name: str) -> list[Tip]:
    """The tooltips for one of the status markers above a Model."""
    if marks := [_mark(each) for each in model.marks if marker_name(each) == name]:
        return marks
    if name == "held":
        return [fact.tooltip for fact in _held(model) if fact.tooltip]
    tooltip = _OWES_MOVE if name == "owes-move" else tip(name)
    return [tooltip] if tooltip else []


def hit_location(table: Table, model: Model, location: HitLocation) -> str:
    """Describes a Hit Location's cards, and what comes of emptying it (F5)."""
    return describe(location, stat(table, model, Stat.RNG))


def action_card(table: Table, model: Model, card: Card) -> Tip:
    """A tooltip on what one Action card makes an Adversary do (F6)."""
    tree, strike = _read(table, model, card)
    does = describe(strike, stat(table, model, Stat.RNG))
    return Tip(strike.name, f"{does} {tree.label} tree.", "F6")


def gambit(table: Table, model: Model, rank: str) -> Tip:
    """A tooltip on what the four Action cards of one rank do (F6)."""
    reach = stat(table, model, Stat.RNG)
    _, usual = _read(table, model, Card(rank, Suit.SPADES))
    tree, heart = _read(table, model, Card(rank, Suit.HEARTS))
    differs = "" if heart == usual else f", {heart.name}: {describe(heart, reach)}"
    return Tip(usual.name, f"{describe(usual, reach)} Heart: {tree.label}{differs or '.'}", "F6")


def _read(table: Table, model: Model, card: Card) -> tuple[Term, AttackProfile]:
    """A card's own tree, whatever overrides it now, and the attack that it would make."""
    return read_card(model, card)[0], card_in_play(table, model, card)[1]


def _mark(mark: Mark) -> Tip:
    return Tip(mark.name, describe(mark), mark.rule)


def _term(term: Term, ink: theme.Colour) -> ModelFact:
    return ModelFact(term.label, tip(term), ink)


def _item(item: Item) -> ModelFact:
    weapon, strike = item.weapon, item.weapon.strike
    coats = listed(each.label for each in item.crits)
    coated = f" Coated, for Crit: {coats}." if coats else ""
    tooltip = Tip(weapon.name, describe(weapon) + coated, "P3")
    notes = [f"Crit: {coats}"] if coats else []
    if not item.readied:
        return ModelFact(", ".join([f"{weapon.name} (stowed)", *notes]), tooltip, theme.INK_DIM)
    if weapon.armour:
        return ModelFact(", ".join([f"{weapon.name} (Armour +{weapon.armour})", *notes]), tooltip)
    if item.ammo is not None:
        notes = ["loaded" if item.loaded else "not loaded", count(item.ammo, "shot"), *notes]
    power = [f"Power {strike.pow:+}"] if strike.pow else []
    name = (
        f"{weapon.name} {inch_range(strike.min_rng, strike.rng, 2)}" if strike.rng else weapon.name
    )
    return ModelFact(", ".join([name, *power, *notes]), tooltip)


def _powers(table: Table, model: Model) -> Iterator[ModelFact]:
    for supply in model.gear:
        gear, stowed = supply.gear, supply.gear.hands and not supply.readied
        words = f"{gear.name} ×{supply.ammo}" + " (stowed)" * bool(stowed)
        ink = theme.INK_DIM if stowed or not supply.ammo else theme.INK
        yield ModelFact(words, Tip(gear.name, describe(gear), "P5"), ink)
    for power in rituals_of(table, model):
        tooltip = Tip(power.name, describe(power.use), "P6")
        if isinstance(power.order, CastRitual) and power.order.ritual in model.cast:
            yield ModelFact(f"{power.name} (spent)", tooltip, theme.INK_DISABLED)
        else:
            yield ModelFact(power.name, tooltip, _RITUAL)


def _strike(table: Table, model: Model, strike: AttackProfile) -> ModelFact:
    crits = listed(each.label for each in strike.crits)
    tooltip = Tip(strike.name, describe(strike, stat(table, model, Stat.RNG)), "C9")
    return ModelFact(strike.name + f", Crit: {crits}" * bool(crits), tooltip)


def _held(model: Model) -> Iterator[ModelFact]:
    """Yields the Wounds and Conditions that are held until the Tick ends (W7)."""
    wounds = sum(each.wounds for each in model.held_wounds)
    coming = [count(wounds, "Wound")] * bool(wounds) + [c.label for c in model.held_conditions]
    if coming:
        falls = " It will fall, but may still strike if it is due." * model.doomed
        tooltip = Tip("Held", f"When this Tick ends it suffers {listed(coming)}.{falls}", "W7")
        yield ModelFact(f"{listed(coming)} held", tooltip, theme.DANGER)
