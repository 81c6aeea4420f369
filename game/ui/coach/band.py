"""The coach's strip under the table, where its words can hide nothing."""

from collections.abc import Collection
from functools import partial

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.ui.coach.lessons import Cue, syllabus
from game.ui.sheet import Deed, Look, Sheet, Tip

HEIGHT = 98
TEXT = 17
_BUTTONS, _PIP = 132, 15
_GROUND = theme.PLATE


def draw_band(
    sheet: Sheet, rect: Rect, cue: Cue, learnt: Collection[str], go_on: Deed, skip: Deed
) -> None:
    """A cue that points at nothing and waits for nothing is only a commentary, and is dim."""
    live = bool(cue.target or cue.note)
    sheet.fill(rect, theme.BACKDROP)
    panel = rect.inflate(-12, -6).move(0, 2)
    sheet.panel(panel, _GROUND, theme.GOLD if live else theme.BORDER)
    room = words_room(rect)
    ink = theme.GOLD if live else theme.INK_DIM
    title = sheet.write(cue.lesson.title, (room.x, panel.y + 9), 18, ink, bold=True)
    if (rule := cue.lesson.rule) and sheet.open_rule:
        link = Rect(title.right + 12, panel.y + 10, 84, 22)
        read = partial(sheet.open_rule, rule)
        sheet.button(link, f"Rule {rule}", read, look=Look.QUIET, size=12, called="Read the rule")
    sheet.paragraph(cue.words, room, TEXT, theme.INK if live else theme.INK_DIM)
    _draw_progress(sheet, (room.right, panel.y + 21), learnt)
    button = Rect(panel.right - _BUTTONS - 10, panel.y + 8, _BUTTONS, 26)
    told = Tip("Skip lessons", "Play this hunt without the coach. You can call it back.")
    sheet.button(button, told.title, skip, tip=told, size=13)
    if cue.note:
        button = button.move_to(height=42).move_to(bottom=panel.bottom - 8)
        sheet.button(button, "Next", go_on, key=pygame.K_RETURN, look=Look.PRIMARY, size=17)


def words_room(band: Rect) -> Rect:
    return Rect(band.x + 22, band.y + 42, band.width - _BUTTONS - 52, 0)


def _draw_progress(sheet: Sheet, midright: tuple[int, int], learnt: Collection[str]) -> None:
    """A pip for each topic, of which one is filled for each that is learnt."""
    topics, y = syllabus().topics, midright[1]
    row = Rect(0, 0, _PIP * len(topics), 20).move_to(midright=midright)
    to_come = [topic for topic in topics if topic not in learnt]
    done = len(topics) - len(to_come)
    for n in range(len(topics)):
        centre = sheet.px(row.x + (n + 0.5) * _PIP), sheet.px(y)
        if n < done:
            strokes.disc(sheet.surface, centre, sheet.px(5), theme.GOLD)
        else:
            strokes.ring(sheet.surface, centre, sheet.px(4), theme.INK_DISABLED, sheet.scale)
    tally = f"{done} of {len(topics)} learnt"
    used = sheet.write(tally, (row.x - 6, y), 13, theme.INK_DIM, anchor="midright")
    told = f"Still to come: {', '.join(to_come)}." if to_come else "You have met it all."
    sheet.spot(row.union(used), tip=Tip("Lessons", told))
