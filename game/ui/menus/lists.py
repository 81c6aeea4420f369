"""What the dialogs that list things to choose from have in common."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.model.errors import BadInputError
from game.render import strokes, theme
from game.ui.screen import Screen
from game.ui.sheet import Deed, Sheet

_LEAST_LIST = 48


def hand_over(dialog: Screen, deed: Deed) -> str:
    """Closes the dialog and does the deed. If that refuses, reopens it and returns the cause."""
    dialog.app.pop()  # first, since the deed may change the screen
    try:
        deed()
    except BadInputError as error:
        dialog.app.push(dialog)
        return str(error)
    return ""


def draw_complaint(sheet: Sheet, box: Rect, words: str) -> Rect:
    """Sets the words, if any, at the foot of a box, and returns what is left above them."""
    if not words:
        return box
    height = min(sheet.height_of(words, box.width - 28) + 22, box.height - _LEAST_LIST - 8)
    plate = Rect(box.x, box.bottom - height, box.width, height)
    sheet.panel(plate, theme.mix(theme.BACKDROP, theme.DANGER, 0.12), theme.DANGER)
    sheet.paragraph(words, Rect(plate.x + 14, plate.y + 11, plate.width - 28, height - 16))
    return box.move_to(height=box.height - height - 8)


def draw_scroll_bar(
    sheet: Sheet, track: Rect, shown: range, count: int, scroll_to: Callable[[int], object]
) -> None:
    """Shows which of `count` rows are in view, unless all are. A click on it goes to that part."""
    if len(shown) >= count:
        return
    length = max(24, track.height * len(shown) // count)
    top = track.y + (track.height - length) * shown.start // (count - len(shown))
    thumb = sheet.pixels(Rect(track.centerx - 3, top, 6, length))
    colour = theme.INK_DIM if sheet.hovers(track) else theme.BORDER
    strokes.panel(sheet.surface, thumb, colour, radius=thumb.width // 2)
    share = (sheet.pointer[1] / sheet.scale - track.y) / track.height
    sheet.spot(track, "Scroll", partial(scroll_to, round(share * count - len(shown) / 2)))
