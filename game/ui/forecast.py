"""The panel that says what an order would do, before any die is rolled."""

from collections.abc import Sequence

from pygame import Rect

from game.model.checks import Check, Sway
from game.model.commands import CastRitual, Order, UseGear
from game.model.effects import Heal
from game.model.models import Model
from game.model.table import Table
from game.records.effect_wording import describe
from game.records.phrases import listed
from game.render import charts, theme
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import Offer, check_for, ticks_for
from game.rules.actions.procedure import Refusal, procedure_for, turn_of
from game.rules.combat.plan import Plan, crit_abilities, unarmable
from game.rules.foresight import attack_of, gives_up_move, power_for
from game.rules.gear.using import Power
from game.rules.options.passing_charge import ChargePlan
from game.rules.previews import ends_game
from game.ui import phrases
from game.ui.sheet import Sheet

_SWAYS = {
    Sway.ADVANTAGE: ("Advantage", theme.GOOD),
    Sway.DISADVANTAGE: ("Disadvantage", theme.DANGER),
    Sway.NO_DT: ("No threshold", theme.GOOD),
    Sway.HALF_CHANCE: ("Half the chance to hit", theme.DANGER),
    Sway.HALF_WOUNDS: ("Half the Wounds", theme.DANGER),
    Sway.ONE_WOUND: ("1 Wound at most", theme.DANGER),
    Sway.CANCEL: ("A hit is cancelled", theme.DANGER),
}
_OPPOSED = (Sway.ADVANTAGE, Sway.DISADVANTAGE)
_SIZE, _HEADING, _CHART, _LEAST_CHART = 13, 23, 120, 40
_SIDES, _ENDS = 24, 16


class Forecast:
    """Writes down a panel of a given size, line by line."""

    def __init__(self, sheet: Sheet, rect: Rect, title: str, note: str = "") -> None:
        sheet.panel(rect)
        self.sheet, self.room = sheet, rect.inflate(-_SIDES, -_ENDS)
        corner = self.room.right, self.room.y + 2
        used = sheet.write(note, corner, 14, bold=True, anchor="topright")
        width = self.room.width - used.width - 8
        sheet.write(title, self.room.topleft, 16, theme.GOLD, bold=True, width=width)
        self._take(_HEADING)

    def say(self, words: str, colour: theme.Colour = theme.INK) -> None:
        if words and self.room.height > _SIZE:
            self._take(self.sheet.paragraph(words, self.room, _SIZE, colour).height + 2)

    def _take(self, height: int) -> None:
        self.room.update(self.room.x, self.room.y + height, self.room.w, self.room.h - height)


class Outlook:
    """Gathers what there is to say, so that its panel need be no taller than that."""

    def __init__(self, title: str, note: str = "", charted: Plan | None = None) -> None:
        self.title, self.note, self.charted = title, note, charted
        self.lines: list[tuple[str, theme.Colour]] = []

    def say(self, words: str, colour: theme.Colour = theme.INK) -> None:
        if words:
            self.lines.append((words, colour))

    def roll(self, check: Check) -> None:
        self.say(phrases.dice(check))
        for sway, (name, colour) in _SWAYS.items():
            if sources := [each.source for each in check.modifiers if each.effect is sway]:
                cancelled = sway in _OPPOSED and sway.value != check.roll.value
                note, ink = (" (cancelled)", theme.INK_DIM) if cancelled else ("", colour)
                self.say(f"{name}{note}: {', '.join(sources)}", ink)

    def cost(self, table: Table, model: Model, ticks: int, what: str = "") -> None:
        if ticks and table.clock.round:
            when = phrases.moment(table, model.due + ticks)
            self.say(f"{what}{phrases.ticks(ticks)}: next acts {when}", theme.INK_DIM)

    def mind_the_move(self, table: Table, check: Check) -> None:
        if gives_up_move(table, check):
            self.say("A standing shot gives up the Move. N keeps it.", theme.GOLD)

    def catches(self, user: Model, caught: Sequence[Model], harms: bool) -> None:
        if caught:
            own = harms and any(each.side == user.side for each in caught)
            names = listed(each.name for each in caught)
            self.say(f"It would catch {names}.", theme.DANGER if own else theme.GOOD)

    def draw(self, sheet: Sheet, rect: Rect) -> int:
        """The chart takes what room the lines leave. Returns the panel's bottom."""
        heights = (sheet.height_of(words, rect.w - _SIDES, _SIZE) + 2 for words, _ in self.lines)
        needed = _ENDS + _HEADING + sum(heights) + (_CHART if self.charted else 0)
        box = rect.move_to(height=min(needed, rect.height))
        panel = Forecast(sheet, box, self.title, self.note)
        for line in self.lines:
            panel.say(*line)
        if self.charted and panel.room.height >= _LEAST_CHART:
            odds, kills_at = self.charted.wound_odds, self.charted.target.wounds_left
            chart = sheet.pixels(panel.room)
            charts.damage_chart(sheet.surface, chart, odds, kills_at, sheet.scale)
        return box.bottom


def draw_plan(sheet: Sheet, rect: Rect, table: Table, plan: Plan) -> None:
    of_plan(table, plan).draw(sheet, rect)


def of_plan(table: Table, plan: Plan) -> Outlook:
    panel = Outlook(plan.target.name, f"{charts.percent(plan.hit_chance)} to hit", plan)
    panel.roll(plan.check)
    if abilities := crit_abilities(plan.attacker, plan.means.strike):
        panel.say(f"Crit: {listed(each.label for each in abilities)}", theme.GOOD)
    panel.cost(table, plan.attacker, plan.ticks, f"{plan.means.strike.name}, ")
    return panel


def of_charge(table: Table, charge: ChargePlan) -> Outlook:
    panel = of_plan(table, charge.attack)
    if not charge.onward:
        panel.say("Over half its Run: it may not go on.", theme.GOLD)
        return panel
    free = phrases.odds(charge.disengage, "disengage") if charge.disengage else "no Check needed"
    panel.say(f"May go on {phrases.measured(charge.onward)}: {free}", theme.GOOD)
    return panel


def of_power(table: Table, power: Power) -> Outlook:
    """Gear or a Ritual, before it is aimed."""
    model = table.models[power.order.model]
    panel = Outlook(power.name, phrases.odds(power.check))
    panel.say(describe(power.use))
    if power.refusal:
        panel.say(power.refusal.reason, theme.DANGER)
        return panel
    panel.roll(power.check)
    panel.say("A failure Terrifies the caster." * bool(power.backlash), theme.DANGER)
    panel.mind_the_move(table, power.check)
    panel.cost(table, model, ticks_for(table, power.order))
    return panel


def of_order(table: Table, order: Order) -> Outlook:
    """One legal form of an order that is no Attack."""
    model = table.models[order.model]
    if isinstance(order, UseGear | CastRitual):
        power = power_for(table, order)
        panel = of_power(table, power)
        patient = table.models[order.on.model] if order.on.model else None
        if patient and not patient.lost and any(isinstance(e, Heal) for e in power.use.on_pass):
            panel.say(f"{patient.name} is unhurt, so there is nothing to heal.", theme.DANGER)
        if check := attack_of(table, order):
            panel.say(f"Then its Attack: {phrases.odds(check, 'hit')}", theme.GOLD)
            panel.roll(check)
            panel.mind_the_move(table, check)
        return panel
    procedure, rolled = procedure_for(table, order), check_for(table, order)
    panel = Outlook(procedure.title, phrases.odds(rolled) if rolled else "")
    panel.say(procedure.summary)
    if rolled:
        panel.roll(rolled)
    panel.say("This would end the game." * ends_game(table, order), theme.DANGER)
    panel.cost(table, model, ticks_for(table, order))
    return panel


def of_refusal(model: Model, target: Model, refusal: Refusal, chases: bool) -> Outlook:
    panel = Outlook(f"{model.name} cannot attack{'' if unarmable(model) else ' yet'}")
    panel.say(refusal.reason, theme.DANGER)
    if chases:
        panel.say(f"Click to go after {target.name}.")
    elif refusal.cure:
        panel.say(f"{refusal.brief}: click to do so.")
    return panel


def of_offer(table: Table, model: Model, offer: Offer) -> Outlook:
    panel = Outlook(offer.title, phrases.odds(offer.check) if offer.check else "")
    panel.say(offer.summary)
    if offer.check:
        panel.roll(offer.check)
    if offer.refusal:
        panel.say(offer.refusal.reason, theme.DANGER)
    else:
        panel.cost(table, model, offer.ticks)
    return panel


def of_turn(table: Table, model: Model, due: int) -> Outlook:
    """What is left of a Turn, when so many Models could take it."""
    turn = turn_of(table, model)
    panel = Outlook(f"{model.name}’s Turn", f"Tab: next of {due}" if due > 1 else "")
    stuck = None if turn.moved else cannot_move(table, model)
    move = "spent" if turn.moved else stuck.brief if stuck else "ready"
    panel.say(f"Free Move: {move}  ·  Action: {'spent' if turn.acted else 'ready'}")
    if stuck:
        panel.say(stuck.reason, theme.DANGER)
    elif table.clock.round == 1:
        panel.say("A Turn is one of each, in either order.", theme.INK_DIM)
    return panel
