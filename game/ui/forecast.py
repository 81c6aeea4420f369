"""The panel that says what an order would do, before any die is rolled."""

from pygame import Rect

from game.model.checks import Check, Sway
from game.model.models import Model
from game.model.table import Table
from game.render import charts, theme
from game.rules.actions.offers import Offer
from game.rules.actions.procedure import Refusal
from game.rules.checks import pass_chance
from game.rules.combat.plan import Plan
from game.ui import phrases
from game.ui.sheet import Sheet

_SWAYS = {
    Sway.ADVANTAGE: ("Advantage", theme.GOOD),
    Sway.DISADVANTAGE: ("Disadvantage", theme.DANGER),
    Sway.NO_DT: ("No threshold", theme.GOOD),
}


class Forecast:
    """Writes down a panel, line by line."""

    def __init__(self, sheet: Sheet, rect: Rect, title: str, note: str = "") -> None:
        sheet.panel(rect)
        self.sheet, self.room = sheet, rect.inflate(-24, -16)
        used = sheet.write(
            note, (self.room.right, self.room.y + 2), 14, bold=True, anchor="topright"
        )
        width = self.room.width - used.width - 8
        sheet.write(title, self.room.topleft, 16, theme.GOLD, bold=True, width=width)
        self._take(23)

    def say(self, words: str, colour: theme.Colour = theme.INK) -> None:
        if words and self.room.height > 14:
            self._take(self.sheet.paragraph(words, self.room, 13, colour).height + 2)

    def roll(self, check: Check) -> None:
        self.say(phrases.dice(check))
        for sway, (name, colour) in _SWAYS.items():
            if sources := [each.source for each in check.modifiers if each.effect is sway]:
                cancelled = sway is not Sway.NO_DT and sway.value != check.roll.value
                note, ink = (" (cancelled)", theme.INK_DIM) if cancelled else ("", colour)
                self.say(f"{name}{note}: {', '.join(sources)}", ink)

    def cost(self, table: Table, model: Model, ticks: int, what: str = "") -> None:
        if ticks and table.clock.round:
            when = phrases.moment(table, model.due + ticks)
            self.say(f"{what}{phrases.ticks(ticks)}: next acts {when}", theme.INK_DIM)

    def _take(self, height: int) -> None:
        self.room.update(self.room.x, self.room.y + height, self.room.w, self.room.h - height)


def draw_plan(sheet: Sheet, rect: Rect, table: Table, plan: Plan) -> None:
    panel = Forecast(sheet, rect, plan.target.name, f"{charts.percent(plan.hit_chance)} to hit")
    panel.roll(plan.check)
    panel.cost(table, plan.attacker, plan.ticks, f"{plan.means.strike.name}, ")
    if panel.room.height >= 40:
        chart, kills_at = sheet.pixels(panel.room), plan.target.wounds_left
        charts.damage_chart(sheet.surface, chart, plan.wound_odds, kills_at, sheet.scale)


def draw_refusal(sheet: Sheet, rect: Rect, title: str, refusal: Refusal, then: str = "") -> None:
    panel = Forecast(sheet, rect, title)
    panel.say(refusal.reason, theme.DANGER)
    panel.say(then)


def draw_offer(sheet: Sheet, rect: Rect, table: Table, model: Model, offer: Offer) -> None:
    odds = f"{charts.percent(pass_chance(offer.check))} to pass" if offer.check else ""
    panel = Forecast(sheet, rect, offer.title, odds)
    panel.say(offer.summary)
    if offer.check:
        panel.roll(offer.check)
    if offer.refusal:
        panel.say(offer.refusal.reason, theme.DANGER)
    else:
        panel.cost(table, model, offer.ticks)
