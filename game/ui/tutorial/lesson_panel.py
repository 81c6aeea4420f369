"""The lesson panel, under the table so that its text hides nothing."""

from collections.abc import Mapping
from functools import partial

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.ui.tutorial.lesson_messages import LessonMessage
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext

HEIGHT = 98
FONT_SIZE = 17
_BUTTONS, _PIP = 132, 15


def draw_lesson_panel(
    ui: UiContext,
    rect: Rect,
    message: LessonMessage,
    topics: Mapping[str, bool],
    on_next: Callback,
    on_skip: Callback,
) -> None:
    """Draws the panel. A message that points at nothing and waits for nothing is dim.

    `topics` says of each whether it is learnt.
    """
    live = bool(message.target or message.note)
    ui.fill(rect, theme.BACKDROP)
    panel = rect.inflate(-12, -6).move(0, 2)
    ui.panel(panel, theme.PLATE, theme.GOLD if live else theme.BORDER)
    room = text_rect(rect)
    ink = theme.GOLD if live else theme.INK_DIM
    title = ui.write(message.lesson.title, (room.x, panel.y + 9), 18, ink, bold=True)
    if (rule := message.lesson.rule) and ui.open_rule:
        link = Rect(title.right + 12, panel.y + 10, 84, 22)
        read, look = partial(ui.open_rule, rule), ButtonStyle.QUIET
        ui.button(link, f"Rule {rule}", read, style=look, size=12, region_label="Read the rule")
    ui.paragraph(message.text, room, FONT_SIZE, theme.INK if live else theme.INK_DIM)
    _draw_progress(ui, (room.right, panel.y + 21), topics)
    button = Rect(panel.right - _BUTTONS - 10, panel.y + 8, _BUTTONS, 26)
    tooltip = Tip("Skip lessons", "Play this hunt without the coach. You can call it back.")
    ui.button(button, tooltip.title, on_skip, tip=tooltip, size=13)
    if message.note:
        button = button.move_to(height=42).move_to(bottom=panel.bottom - 8)
        ui.button(button, "Next", on_next, key=pygame.K_RETURN, style=ButtonStyle.PRIMARY, size=17)


def text_rect(panel: Rect) -> Rect:
    return Rect(panel.x + 22, panel.y + 42, panel.width - _BUTTONS - 52, 0)


def _draw_progress(ui: UiContext, midright: tuple[int, int], topics: Mapping[str, bool]) -> None:
    """Draws a pip for each topic, and fills as many as are learnt."""
    y = midright[1]
    row = Rect(0, 0, _PIP * len(topics), 20).move_to(midright=midright)
    to_come = [topic for topic, learnt in topics.items() if not learnt]
    done = len(topics) - len(to_come)
    for n in range(len(topics)):
        centre = ui.px(row.x + (n + 0.5) * _PIP), ui.px(y)
        if n < done:
            strokes.disc(ui.surface, centre, ui.px(5), theme.GOLD)
        else:
            strokes.ring(ui.surface, centre, ui.px(4), theme.INK_DISABLED, ui.scale)
    tally = f"{done} of {len(topics)} learnt"
    used = ui.write(tally, (row.x - 6, y), 13, theme.INK_DIM, anchor="midright")
    tooltip = f"Still to come: {', '.join(to_come)}." if to_come else "You have met it all."
    ui.region(row.union(used), tip=Tip("Lessons", tooltip))
