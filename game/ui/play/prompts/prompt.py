"""What the play screen asks of a prompt."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from game.geometry import Point
from game.model.models import Model
from game.render import theme
from game.ui.play.director import Director
from game.ui.play.layers import Layer
from game.ui.play.stops import Stop, at_models
from game.ui.sheet import Deed, Look, Sheet
from game.ui.viewer import Pointer


class Prompt(Layer):
    """It lives for one decision, so its table never changes."""

    def __init__(self, director: Director) -> None:
        self.director, self.table = director, director.match.table
        self.subject: Model | None = None
        """Whose card is shown."""
        self.pointer: Pointer | None = None
        self.steered = False
        """The pointer is the keyboard's cursor."""

    @property
    def hint(self) -> str:
        """One line on what a click would do."""
        return ""

    @property
    def aims(self) -> bool:
        """Whether the pointer is choosing a target, so that the subject's card should stay."""
        return False

    @property
    def panel_subject(self) -> object:
        """All that changes its panel's look as the pointer moves on the table; None if unknown."""
        return None

    @property
    def go_key(self) -> int:
        """For the chief button, where there is also something to click: Enter may be the click."""
        return pygame.K_SPACE if self.steered else pygame.K_RETURN

    def home(self) -> Point | None:
        """Where the cursor starts, if the table is to be clicked."""
        return None

    def stops(self) -> list[Stop]:
        """What the cursor jumps between, the likeliest first."""
        return at_models(self.table.standing)

    def claims(self, friend: Model) -> bool:
        """Whether a click on a Friend is an order for the subject, and so does not pick it."""
        return False

    def point(self, pointer: Pointer | None) -> None:
        self.pointer = pointer

    def click(self, pointer: Pointer, shift: bool) -> None:
        pass

    def pick(self, model: Model) -> bool:
        """Makes a Model the subject, if it can be."""
        return False

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        """Returns how far down it drew."""
        raise NotImplementedError


class Answer(NamedTuple):
    label: str
    deed: Deed | None
    key: int | None = None
    note: str = ""
    look: Look = Look.PLAIN


def draw_question(
    sheet: Sheet, rect: Rect, title: str, text: str, answers: Sequence[Answer]
) -> int:
    """A heading, a few lines, and one button under another. Returns the panel's bottom."""
    room = rect.inflate(-24, -20)
    top = room.y + 28 + sheet.height_of(text, room.width, 14) + 8
    pitch = min(40, (room.bottom - top + 6) // len(answers))
    bottom = top + pitch * len(answers) + 6
    sheet.panel(rect.move_to(height=bottom - rect.y), border=theme.GOLD)
    sheet.write(title, room.topleft, 18, theme.GOLD, bold=True, width=room.width)
    sheet.paragraph(text, Rect(room.x, room.y + 28, room.width, 0), 14)
    for n, each in enumerate(answers):
        box = Rect(room.x, top + n * pitch, room.width, pitch - 6)
        sheet.button(box, each.label, each.deed, key=each.key, note=each.note, look=each.look)
    return bottom
