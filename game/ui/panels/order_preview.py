"""The panel that previews an order's odds, cost and effects, before any die is rolled."""

from collections.abc import Iterable, Sequence
from typing import Self

from pygame import Rect

from game.model.checks import Check, ModifierEffect
from game.model.commands import CastRitual, Order, UseGear
from game.model.effects import Heal
from game.model.model_state import Model
from game.model.stalking import NOISE_RANGE, CompassPoint
from game.model.table_state import Area, Table
from game.records.effect_descriptions import describe
from game.records.text_format import inches, listed, percent
from game.render import charts, theme
from game.rules import Offer, PathWarning, Refusal
from game.rules.preview.charges import ChargePlan
from game.rules.preview.herd_reactions import likeliest_reactions
from game.rules.preview.moves import ends_game
from game.rules.preview.side_effects import gives_up_move
from game.rules.queries.attack_plan import AttackPlan, crit_abilities, pack_animal_refusal
from game.rules.queries.offers import cannot_move, check_for, procedure_for, ticks_for, turn_of
from game.rules.queries.powers import Power, attack_of, power_for
from game.rules.queries.stalking import herds_are_wary
from game.ui import formatting
from game.ui.widgets.context import UiContext, consume_height

_EFFECT_LABELS = {
    ModifierEffect.ADVANTAGE: ("Advantage", theme.GOOD),
    ModifierEffect.DISADVANTAGE: ("Disadvantage", theme.DANGER),
    ModifierEffect.NO_DT: ("No threshold", theme.GOOD),
    ModifierEffect.HALF_CHANCE: ("Half the chance to hit", theme.DANGER),
    ModifierEffect.HALF_WOUNDS: ("Half the Wounds", theme.DANGER),
    ModifierEffect.TRIPLE_WOUNDS: ("Triple Wounds", theme.GOOD),
    ModifierEffect.ONE_WOUND: ("1 Wound at most", theme.DANGER),
    ModifierEffect.CANCEL: ("A hit is cancelled", theme.DANGER),
}
_OPPOSED = (ModifierEffect.ADVANTAGE, ModifierEffect.DISADVANTAGE)
_SIZE, _HEADING, _CHART, _MIN_CHART = 13, 23, 120, 40
_SIDES, _ENDS = 24, 16


class TextPanel:
    """A titled panel of a fixed size, written line by line."""

    def __init__(self, ui: UiContext, rect: Rect, title: str, note: str = "") -> None:
        ui.panel(rect)
        self.ui, self.room = ui, rect.inflate(-_SIDES, -_ENDS)
        corner = self.room.right, self.room.y + 2
        used = ui.write(note, corner, 14, bold=True, anchor="topright")
        width = self.room.width - used.width - 8
        ui.write(title, self.room.topleft, 16, theme.GOLD, bold=True, width=width)
        consume_height(self.room, _HEADING)

    def say(self, words: str, colour: theme.Colour = theme.INK) -> None:
        if words and self.room.height > _SIZE:
            consume_height(self.room, self.ui.paragraph(words, self.room, _SIZE, colour).height + 2)


class OrderPreview:
    """Collects a preview's lines, so that its panel is no taller than they need."""

    def __init__(self, title: str, note: str = "", charted: AttackPlan | None = None) -> None:
        self.title, self.note, self.charted = title, note, charted
        self.lines: list[tuple[str, theme.Colour]] = []

    def say(self, words: str, colour: theme.Colour = theme.INK) -> None:
        if words:
            self.lines.append((words, colour))

    def roll(self, check: Check) -> None:
        self.say(formatting.dice(check))
        for effect, (name, colour) in _EFFECT_LABELS.items():
            if sources := [each.source for each in check.modifiers if each.effect is effect]:
                cancelled = effect in _OPPOSED and effect.value != check.roll.value
                note, ink = (" (cancelled)", theme.INK_DIM) if cancelled else ("", colour)
                self.say(f"{name}{note}: {', '.join(sources)}", ink)

    def cost(self, table: Table, model: Model, ticks: int, what: str = "") -> None:
        if ticks and table.clock.round:
            when = formatting.tick_text(table, model.due + ticks)
            self.say(f"{what}{formatting.ticks(ticks)}: next acts {when}", theme.INK_DIM)

    def herd_reactions(self, table: Table, plan: AttackPlan) -> None:
        """Says where the target's herd would bolt, and that a loud Attack is heard (V4)."""
        if not herds_are_wary(table):
            return
        if herd := plan.target.herd:
            for bolt in (b for b in likeliest_reactions(table, plan).bolts if b.herd == herd):
                way = CompassPoint.nearest(bolt.course.heading)
                run = "off the table" if bolt.leaves else f"{inches(bolt.course.inches)} {way}"
                colour = theme.DANGER if bolt.leaves else theme.ALERT
                self.say(f"Herd {herd} bolts {run} as the Tick ends.", colour)
        if not plan.means.strike.silent:
            self.say(f"Loud: Foes hear it, and herds within {NOISE_RANGE}”.", theme.ALERT)

    def warn_if_move_lost(self, table: Table, check: Check) -> None:
        if gives_up_move(table, check):
            self.say("A standing shot gives up the Move. N keeps it.", theme.GOLD)

    def add_warnings(self, warnings: Iterable[PathWarning]) -> Self:
        for each in warnings:
            odds = "" if each.hit_chance is None else f": {percent(each.hit_chance)} to hit"
            effect = f" {describe(each.subject)}" if isinstance(each.subject, Area) else ""
            self.say(f"{each.text}{odds}.{effect}", theme.DANGER)
        return self

    def catches(self, user: Model, caught: Sequence[Model], harms: bool) -> None:
        if caught:
            own = harms and any(each.side == user.side for each in caught)
            names = listed(each.name for each in caught)
            self.say(f"It would catch {names}.", theme.DANGER if own else theme.GOOD)

    def draw(self, ui: UiContext, rect: Rect) -> int:
        """Draws the panel, and returns its bottom. The chart takes what room the lines leave."""
        heights = (ui.height_of(words, rect.w - _SIDES, _SIZE) + 2 for words, _ in self.lines)
        needed = _ENDS + _HEADING + sum(heights) + (_CHART if self.charted else 0)
        box = rect.move_to(height=min(needed, rect.height))
        panel = TextPanel(ui, box, self.title, self.note)
        for line in self.lines:
            panel.say(*line)
        if self.charted and panel.room.height >= _MIN_CHART:
            odds, kills_at = self.charted.wound_odds, self.charted.target.wounds_left
            chart = ui.pixels(panel.room)
            charts.damage_chart(ui.surface, chart, odds, kills_at, ui.scale)
        return box.bottom


def of_plan(table: Table, plan: AttackPlan) -> OrderPreview:
    panel = OrderPreview(plan.target.name, f"{percent(plan.hit_chance)} to hit", plan)
    panel.roll(plan.check)
    if abilities := crit_abilities(plan.attacker, plan.means.strike):
        panel.say(f"Crit: {listed(each.label for each in abilities)}", theme.GOOD)
    panel.herd_reactions(table, plan)
    panel.cost(table, plan.attacker, plan.ticks, f"{plan.means.strike.name}, ")
    return panel


def of_charge(table: Table, charge: ChargePlan) -> OrderPreview:
    panel = of_plan(table, charge.attack)
    if not charge.onward:
        panel.say("Over half its Run: it may not go on.", theme.GOLD)
        return panel
    free = formatting.odds(charge.disengage, "disengage") if charge.disengage else "no Check needed"
    panel.say(f"May go on {formatting.distance_text(charge.onward)}: {free}", theme.GOOD)
    return panel


def of_power(table: Table, power: Power) -> OrderPreview:
    """Previews Gear or a Ritual, before it is aimed."""
    model = table.models[power.order.model]
    panel = OrderPreview(power.name, formatting.odds(power.check))
    panel.say(describe(power.use))
    if power.refusal:
        panel.say(power.refusal.reason, theme.DANGER)
        return panel
    panel.roll(power.check)
    panel.say("A failure Terrifies the caster." * bool(power.backlash), theme.DANGER)
    panel.warn_if_move_lost(table, power.check)
    panel.cost(table, model, ticks_for(table, power.order))
    return panel


def of_order(table: Table, order: Order) -> OrderPreview:
    """Previews one legal form of an order that is no Attack."""
    model = table.models[order.model]
    if isinstance(order, UseGear | CastRitual):
        power = power_for(table, order)
        panel = of_power(table, power)
        target = table.models[order.on.model] if order.on.model else None
        if target and not target.lost and any(isinstance(e, Heal) for e in power.use.on_pass):
            panel.say(f"{target.name} is unhurt, so there is nothing to heal.", theme.DANGER)
        if check := attack_of(table, order):
            panel.say(f"Then its Attack: {formatting.odds(check, 'hit')}", theme.GOLD)
            panel.roll(check)
            panel.warn_if_move_lost(table, check)
        return panel
    procedure, rolled = procedure_for(table, order), check_for(table, order)
    panel = OrderPreview(procedure.title, formatting.odds(rolled) if rolled else "")
    panel.say(procedure.summary_on(table))
    if rolled:
        panel.roll(rolled)
    panel.say("This would end the game." * ends_game(table, order), theme.DANGER)
    panel.cost(table, model, ticks_for(table, order))
    return panel


def of_refusal(model: Model, target: Model, refusal: Refusal, chases: bool) -> OrderPreview:
    yet = "" if pack_animal_refusal(model) else " yet"
    panel = OrderPreview(f"{model.name} cannot attack{yet}")
    panel.say(refusal.reason, theme.DANGER)
    if chases:
        panel.say(f"Click to go after {target.name}.")
    elif refusal.cure:
        panel.say(f"{refusal.brief}: click to do so.")
    return panel


def of_offer(table: Table, model: Model, offer: Offer) -> OrderPreview:
    panel = OrderPreview(offer.title, formatting.odds(offer.check) if offer.check else "")
    panel.say(offer.summary)
    if offer.check:
        panel.roll(offer.check)
    if offer.refusal:
        panel.say(offer.refusal.reason, theme.DANGER)
    else:
        panel.cost(table, model, offer.ticks)
    return panel


def of_turn(table: Table, model: Model, due: int) -> OrderPreview:
    """Previews what is left of a Turn, when `due` Models could take it."""
    turn = turn_of(table, model)
    panel = OrderPreview(f"{model.name}’s Turn", f"Tab: next of {due}" if due > 1 else "")
    stuck = None if turn.moved else cannot_move(table, model)
    move = "spent" if turn.moved else stuck.brief if stuck else "ready"
    panel.say(f"Free Move: {move}  ·  Action: {'spent' if turn.acted else 'ready'}")
    if stuck:
        panel.say(stuck.reason, theme.DANGER)
    elif table.clock.round == 1:
        panel.say("A Turn is one of each, in either order.", theme.INK_DIM)
    return panel
