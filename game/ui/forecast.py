"""The panel that says what an order would do, before any die is rolled."""

from pygame import Rect

from game.model.checks import Check, Sway
from game.model.models import Model
from game.model.table import Table
from game.render import charts, theme
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import Offer
from game.rules.actions.procedure import Refusal, turn_of
from game.rules.checks import pass_chance
from game.rules.combat.plan import Plan
from game.ui import phrases
from game.ui.sheet import Sheet

_SWAYS = {
    Sway.ADVANTAGE: ("Advantage", theme.GOOD),
    Sway.DISADVANTAGE: ("Disadvantage", theme.DANGER),
    Sway.NO_DT: ("No threshold", theme.GOOD),
}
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
        self.lines.append((words, colour))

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


def draw_refusal(sheet: Sheet, rect: Rect, title: str, refusal: Refusal) -> None:
    Forecast(sheet, rect, title).say(refusal.reason, theme.DANGER)


def of_plan(table: Table, plan: Plan) -> Outlook:
    panel = Outlook(plan.target.name, f"{charts.percent(plan.hit_chance)} to hit", plan)
    panel.roll(plan.check)
    panel.cost(table, plan.attacker, plan.ticks, f"{plan.means.strike.name}, ")
    return panel


def of_refusal(model: Model, target: Model, refusal: Refusal, chases: bool) -> Outlook:
    panel = Outlook(f"{model.name} cannot attack yet")
    panel.say(refusal.reason, theme.DANGER)
    if chases:
        panel.say(f"Click to go after {target.name}.")
    elif refusal.cure:
        panel.say(f"{refusal.brief}: click to do so.")
    return panel


def of_offer(table: Table, model: Model, offer: Offer) -> Outlook:
    odds = f"{charts.percent(pass_chance(offer.check))} to pass" if offer.check else ""
    panel = Outlook(offer.title, odds)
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
