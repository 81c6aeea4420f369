"""The middle of the side panel: the question in hand, or what stands in for one."""

import pygame
from pygame import Rect

from game.ui.play.director import Director
from game.ui.play.latch import Latch
from game.ui.play.prompts.prompt import Prompt
from game.ui.sheet import Deed, Look, Sheet


def draw_asked(sheet: Sheet, room: Rect, prompt: Prompt, latch: Latch) -> int:
    """While the latch is shut, its controls only knock. Returns how far down it drew."""
    spots = len(sheet.spots)
    bottom = prompt.draw_panel(sheet, room)
    if latch.shut:
        del sheet.spots[spots:]
        sheet.spot(room.move_to(height=bottom - room.top), deed=latch.knock)
    return bottom


def draw_unasked(sheet: Sheet, room: Rect, director: Director, show_result: Deed) -> int:
    if not director.over:
        return director.gallery.draw(sheet, room) if director.watched else room.top
    box, key = room.move_to(height=40), pygame.K_RETURN
    sheet.button(box, "See the result", show_result, key=key, look=Look.PRIMARY)
    return box.bottom
