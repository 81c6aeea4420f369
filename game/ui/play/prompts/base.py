"""The base class of prompts, and the standard question panel."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.geometry import Point
from game.model.model_state import Model
from game.render import theme
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import MenuButton
from game.ui.play.input.cursor_stops import CursorStop, stops_at_models
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.camera_input import TablePointer
from game.ui.widgets.context import UiContext


class Prompt(ScreenLayer):
    """The UI for one decision. It lives no longer, so its table never changes."""

    def __init__(self, director: Director) -> None:
        self.director, self.table = director, director.match.table
        self.subject: Model | None = None
        """Whose card is shown."""
        self.also_shown: Sequence[Point] = ()
        """What the camera frames with the subject, in place of its reach and quarry."""
        self.pointer: TablePointer | None = None
        self.keyboard_driven = False
        """The pointer is the keyboard's cursor."""

    @property
    def is_targeting(self) -> bool:
        """Whether the pointer is choosing a target, so that the subject's card should stay."""
        return False

    @property
    def panel_cache_key(self) -> object:
        """All that changes the panel's look as the pointer moves on the table; None if unknown."""
        return None

    @property
    def confirm_key(self) -> int:
        """The primary button's key: Space while Enter is the keyboard cursor's click."""
        return pygame.K_SPACE if self.keyboard_driven else pygame.K_RETURN

    def cursor_start(self) -> Point | None:
        """Where the cursor starts, if the table is to be clicked."""
        return None

    def stops(self) -> list[CursorStop]:
        """What the cursor jumps between, the likeliest first."""
        return stops_at_models(self.table.standing)

    def claims_click(self, friend: Model) -> bool:
        """Whether a click on a Friend is an order for the subject, and so does not pick it."""
        return False

    def hover(self, pointer: TablePointer | None) -> None:
        self.pointer = pointer

    def click(self, pointer: TablePointer, shift: bool) -> None:
        pass

    def pick(self, model: Model) -> bool:
        """Makes a Model the subject, if it can be."""
        return False

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        """Returns how far down it drew."""
        raise NotImplementedError


def draw_question(
    ui: UiContext, rect: Rect, title: str, text: str, answers: Sequence[MenuButton]
) -> int:
    """Draws a heading, a few lines and a column of buttons. Returns the panel's bottom."""
    room = rect.inflate(-24, -20)
    top = room.y + 28 + ui.height_of(text, room.width, 14) + 8
    pitch = min(40, (room.bottom - top + 6) // len(answers))
    bottom = top + pitch * len(answers) + 6
    ui.panel(rect.move_to(height=bottom - rect.y), border=theme.GOLD)
    ui.write(title, room.topleft, 18, theme.GOLD, bold=True, width=room.width)
    ui.paragraph(text, Rect(room.x, room.y + 28, room.width, 0), 14)
    for n, each in enumerate(answers):
        box = Rect(room.x, top + n * pitch, room.width, pitch - 6)
        ui.button(box, each.label, each.callback, key=each.key, note=each.note, style=each.look)
    return bottom
