"""The scoreboard: each crew's Resource Units, or a shared crew's progress with its goal."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from game.host.match import Match
from game.model.events import InitiativeRolled
from game.model.model_state import FOES
from game.model.table_state import Crew, Table
from game.model.terms import CrewId, Role
from game.records.text_format import listed, percent, signed
from game.render import strokes, theme
from game.render.charts import wounds_bar
from game.render.sprites import emblem, goal_picture
from game.render.table import portrait
from game.rules import ObjectiveFate, ObjectiveStatus, Progress
from game.rules.queries.standings import goal_of, tally, total
from game.ui.formatting import score_text
from game.ui.play.seats import bot_crews
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.tooltips import tip

_HEIGHT, _WIDEST_CREW = 44, 230
_NARROW = 340
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def score_breakdown(table: Table, crew: CrewId) -> str:
    lines = (f"{signed(each.ru)}  {each.reason} ({each.count})" for each in tally(table, crew))
    return "\n".join(lines) or "Nothing yet."


class Scoreboard:
    """A strip over the table. A lone crew's score fits in the top bar, and needs none."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._goal = goal_of(match.table.scenario)
        self.height = _HEIGHT if self._goal.co_operative or len(match.table.crews) > 1 else 0
        rolled = (each.rolls for each in match.events if isinstance(each, InitiativeRolled))
        self._rolls: Mapping[CrewId, Sequence[int]] = next(rolled, {})
        self._strip = CachedPanel()

    def draw(self, ui: UiContext, rect: Rect, table: Table, active: CrewId | None) -> None:
        if self.height:
            key = rect, table, active, self._match.seats
            paint = partial(self._paint, ui, rect, table, active)
            self._strip.draw(ui, Rect(), key, paint)

    def _paint(self, ui: UiContext, rect: Rect, table: Table, active: CrewId | None) -> None:
        ui.fill(rect, theme.BACKDROP)
        row = Rect(rect.x + 8, rect.y, rect.width - 8, rect.height - 4)
        if status := self._goal.objective_status(table):
            foe = row.move_to(width=row.width * 3 // 10)
            _draw_adversary(ui, foe, table)
            _draw_objective(ui, Rect(foe.right + 6, row.y, row.width - foe.w - 6, row.h), status)
            return
        if self._goal.co_operative:
            crew = next(iter(table.crews.values()))
            progress, both = self._goal.progress(table, crew), columns(row, 2)
            if self._goal.needs_adversary:
                _draw_adversary(ui, both[0] if progress else row, table)
            if progress:
                _draw_progress(ui, both[1] if self._goal.needs_adversary else row, progress)
            return
        row.width = min(row.width, _WIDEST_CREW * len(table.crews))
        for box, id in zip(columns(row, len(table.crews), 4), table.initiative, strict=True):
            self._draw_crew(ui, box, table, table.crews[id], id == active)

    def _draw_crew(self, ui: UiContext, box: Rect, table: Table, crew: Crew, active: bool) -> None:
        livery, bot = theme.LIVERIES[crew.livery], crew.id in bot_crews(self._match)
        background = theme.mix(theme.PANEL, livery.colour, 0.18 * active)
        ui.panel(box, background, livery.ink if active else None)
        ui.picture(emblem(livery, ui.px(24)), (box.x + 17, box.centery))
        left, right, upper, lower = box.x + 33, box.right - 6, box.y + 3, box.bottom - 3
        tag = ui.write("Bot" * bot, (right, upper + 2), 11, theme.INK_DIM, anchor="topright")
        ui.write(crew.name, (left, upper), 13, livery.ink, bold=True, width=tag.left - left - 3)
        if table.clock.round:
            words = f"{score_text(total(table, crew.id))} RU"
            ui.write(words, (left, lower), 14, theme.GOLD, bold=True, anchor="bottomleft")
        else:
            rolls = ", ".join(map(str, self._rolls.get(crew.id, ())))
            words = f"{_ORDINALS[table.initiative.index(crew.id)]}: rolled {rolls}"
            ui.write(words, (left, lower), 13, anchor="bottomleft", width=right - left)
        tooltip = f"{crew.stance.label}. If time ran out now:\n{score_breakdown(table, crew.id)}"
        if crew.fights:
            ui.write("Aggressor", (right, lower - 1), 11, theme.DANGER, anchor="bottomright")
            rivals = listed(table.crews[each].name for each in crew.fights)
            tooltip += f"\nIt started a fight with {rivals}, so anyone may attack it freely."
        ui.region(box, f"Score: {crew.name}", tip=Tip(crew.name, tooltip, "H22"))


def _draw_adversary(ui: UiContext, box: Rect, table: Table) -> None:
    """Draws the Adversary's Wounds. A band shares them, so its first Model stands for all."""
    foe = next((each for each in table.members(FOES) if each.role is Role.ADVERSARY), None)
    if foe is None:
        return
    ui.panel(box)
    ui.picture(portrait(table, foe, ui.px(36)), (box.x + 24, box.centery))
    words = f"{foe.wounds_left} of {foe.full_wounds}" + " Wounds" * (box.width > _NARROW)
    ui.write(words, (box.right - 12, box.y + 3), 14, bold=True, anchor="topright")
    room = box.width - 70 - ui.width_of(words, 14, bold=True)
    ui.write(foe.profile.name, (box.x + 48, box.y + 3), 14, theme.FOE, bold=True, width=room)
    bar = Rect(box.x + 48, box.y + 24, box.width - 60, 10)
    wounds_bar(ui.surface, ui.pixels(bar), foe.wounds_left, foe.full_wounds)


def _draw_progress(ui: UiContext, box: Rect, progress: Progress) -> None:
    ink = theme.DANGER if progress.at_risk or progress.failed else theme.INK
    left, room = box.x + 12, box.width - 24
    ui.panel(box, border=theme.DANGER if progress.failed else None)
    title = ": ".join(filter(None, (progress.label, progress.value)))
    ui.write(title, (left, box.y + 3), 14, theme.GOLD, bold=True, width=room)
    ui.write(progress.text, (left, box.bottom - 3), 13, ink, anchor="bottomleft", width=room)
    ui.region(box, progress.label, tip=tip(progress.value))


def _draw_objective(ui: UiContext, box: Rect, status: ObjectiveStatus) -> None:
    """Draws an Objective's picture, its steps as pips, its next roll's odds and what to do now."""
    ink = {ObjectiveFate.MET: theme.GOOD, ObjectiveFate.FAILED: theme.DANGER}.get(status.fate)
    ui.panel(box, border=ink)
    ui.picture(goal_picture(status.picture, ui.px(28)), (box.x + 24, box.centery))
    left, top = box.x + 48, box.y + 3
    title = f"{status.title}: {status.fate}" if ink else status.title
    x = ui.write(title, (left, top), 14, ink or theme.GOLD, bold=True).right + 12
    for step in range(0 if ink else status.needed):
        pip = ui.px(x), ui.px(top + 9)
        if step < status.done:
            strokes.disc(ui.surface, pip, ui.px(5), theme.GOOD)
        else:
            strokes.ring(ui.surface, pip, ui.px(4), theme.INK_DIM, ui.px(1))
        x += 13
    odds = [f"{name}: {percent(chance)}" for name, chance in status.odds.items()]
    if odds:
        at, room = (box.right - 10, top + 1), box.right - x - 14
        ui.write(odds[0], at, 13, theme.INK_DIM, anchor="topright", width=room)
    room = box.right - left - 8
    ui.write(status.next_step, (left, box.bottom - 3), 13, anchor="bottomleft", width=room)
    lines = status.summary, f"{status.done} of {status.needed} done.", *odds, status.stakes
    ui.region(box, "Objective", tip=Tip(status.title, "\n".join(lines), status.rule))
