"""How the game stands: each crew's Resource Units, or how the fight with an Adversary goes."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from game.host.latitude import Latitude
from game.host.match import Match
from game.model.events import InitiativeRolled
from game.model.models import FOES
from game.model.table import Crew, Table
from game.model.terms import CrewId, Role
from game.records.phrases import listed, signed
from game.render import theme
from game.render.charts import wounds_bar
from game.render.miniatures import emblem
from game.render.stage import portrait
from game.rules.scenarios.guardian import blood_spilt
from game.rules.standings import tally, total
from game.ui.menus.progress import score
from game.ui.play.seats import bot_crews
from game.ui.retained import Retained
from game.ui.sheet import Sheet, Tip, columns
from game.ui.tips import tip

_HEIGHT, _WIDEST_CREW = 44, 230
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def itemised(table: Table, crew: CrewId) -> str:
    lines = (f"{signed(each.ru)}  {each.reason} ({each.count})" for each in tally(table, crew))
    return "\n".join(lines) or "Nothing yet."


class Scoreboard:
    """A strip over the table. A lone crew's score fits in the top bar, and needs none."""

    def __init__(self, match: Match) -> None:
        self._match = match
        latitude = Latitude.of(match.table.scenario)
        self._duel, self._bleeds = latitude.co_operative, latitude.guarded
        self.height = _HEIGHT if self._duel or len(match.table.crews) > 1 else 0
        rolled = (each.rolls for each in match.events if isinstance(each, InitiativeRolled))
        self._rolls: Mapping[CrewId, Sequence[int]] = next(rolled, {})
        self._strip = Retained()

    def draw(self, sheet: Sheet, rect: Rect, table: Table, active: CrewId | None) -> None:
        if self.height:
            subject = rect, table, active, self._match.seats
            paint = partial(self._paint, sheet, rect, table, active)
            self._strip.draw(sheet, Rect(), subject, paint)

    def _paint(self, sheet: Sheet, rect: Rect, table: Table, active: CrewId | None) -> None:
        sheet.fill(rect, theme.BACKDROP)
        row = Rect(rect.x + 8, rect.y, rect.width - 8, rect.height - 4)
        if self._duel:
            left, right = columns(row, 2)
            _draw_adversary(sheet, left if self._bleeds else row, table)
            for crew in table.crews.values() if self._bleeds else ():
                _draw_tactic(sheet, right, table, crew)
            return
        row.width = min(row.width, _WIDEST_CREW * len(table.crews))
        for box, id in zip(columns(row, len(table.crews), 4), table.initiative, strict=True):
            self._draw_crew(sheet, box, table, table.crews[id], id == active)

    def _draw_crew(self, sheet: Sheet, box: Rect, table: Table, crew: Crew, active: bool) -> None:
        livery, bot = theme.LIVERIES[crew.livery], crew.id in bot_crews(self._match)
        ground = theme.mix(theme.PANEL, livery.colour, 0.18 * active)
        sheet.panel(box, ground, livery.ink if active else None)
        sheet.picture(emblem(livery, sheet.px(24)), (box.x + 17, box.centery))
        left, right, upper, lower = box.x + 33, box.right - 6, box.y + 3, box.bottom - 3
        tag = sheet.write("Bot" * bot, (right, upper + 2), 11, theme.INK_DIM, anchor="topright")
        sheet.write(crew.name, (left, upper), 13, livery.ink, bold=True, width=tag.left - left - 3)
        if table.clock.round:
            words = f"{score(total(table, crew.id))} RU"
            sheet.write(words, (left, lower), 14, theme.GOLD, bold=True, anchor="bottomleft")
        else:
            rolls = ", ".join(map(str, self._rolls.get(crew.id, ())))
            words = f"{_PLACES[table.initiative.index(crew.id)]}: rolled {rolls}"
            sheet.write(words, (left, lower), 13, anchor="bottomleft", width=right - left)
        told = f"{crew.stance.label}. If time ran out now:\n{itemised(table, crew.id)}"
        if crew.fights:
            sheet.write("Aggressor", (right, lower - 1), 11, theme.DANGER, anchor="bottomright")
            rivals = listed(table.crews[each].name for each in crew.fights)
            told += f"\nIt started a fight with {rivals}, so anyone may attack it freely."
        sheet.spot(box, f"Score: {crew.name}", tip=Tip(crew.name, told, "H22"))


def _draw_adversary(sheet: Sheet, box: Rect, table: Table) -> None:
    """A band shares its Wounds, so its first Model speaks for all."""
    foe = next((each for each in table.members(FOES) if each.role is Role.ADVERSARY), None)
    if foe is None:
        return
    sheet.panel(box)
    sheet.picture(portrait(table, foe, sheet.px(36)), (box.x + 24, box.centery))
    words = f"{foe.wounds_left} of {foe.full_wounds} Wounds"
    sheet.write(words, (box.right - 12, box.y + 3), 14, bold=True, anchor="topright")
    room = box.width - 70 - sheet.width_of(words, 14, bold=True)
    sheet.write(foe.profile.name, (box.x + 48, box.y + 3), 14, theme.FOE, bold=True, width=room)
    bar = Rect(box.x + 48, box.y + 24, box.width - 60, 10)
    wounds_bar(sheet.surface, sheet.pixels(bar), foe.wounds_left, foe.full_wounds)


def _draw_tactic(sheet: Sheet, box: Rect, table: Table, crew: Crew) -> None:
    """W5."""
    blood = blood_spilt(table, crew.id)
    if crew.withdrawing:
        words = "Withdrawal is sounded: make for an Exit"
    elif blood:
        words = f"{blood[0]} of {blood[1]} leaders hurt badly enough to withdraw"
    else:
        words = "No withdrawal, and no Fleeing"
    ink = theme.DANGER if crew.withdrawing or (blood and blood[0] + 1 >= blood[1]) else theme.INK
    sheet.panel(box, border=theme.DANGER if crew.withdrawing else None)
    sheet.write(f"Tactic: {crew.tactic.label}", (box.x + 12, box.y + 3), 14, theme.GOLD, bold=True)
    sheet.write(words, (box.x + 12, box.bottom - 3), 13, ink, anchor="bottomleft")
    sheet.spot(box, "Tactic", tip=tip(crew.tactic))
