"""The keys that do the mouse's work, shown above the hint to a player who is using them."""

from pygame import Rect

from game.render import strokes, theme
from game.ui.sheet import Sheet

_TO_BEGIN = (("Arrows", "steer a cursor"), (", .", "jump it"), ("F8", "buttons"))
_STEERING = (
    ("Arrows", "steer"),
    (", .", "jump"),
    ("Enter", "click"),
    ("Backspace", "right click"),
    ("F8", "buttons"),
)
_RINGED = (("Tab", "next"), ("Arrows", "move"), ("Enter", "press"), ("Esc", "back to the table"))
_HEIGHT, _SIZE, _GAP = 26, 13, 12


def draw_legend(sheet: Sheet, view: Rect, place: str | None, ringed: bool) -> Rect:
    """`place` is the name of where the cursor is, and None if it is not showing."""
    keys = _RINGED if ringed else _TO_BEGIN if place is None else _STEERING
    parts = [(place, theme.INK, True, _GAP)] if place else []
    for key, meaning in keys:
        parts += [(key, theme.GOLD, True, 4), (meaning, theme.INK_DIM, False, _GAP)]
    widths = [sheet.width_of(words, _SIZE, bold) + gap for words, _, bold, gap in parts]
    plate = Rect(0, 0, sum(widths) + _GAP, _HEIGHT)
    plate.bottomright = view.right - 8, view.bottom - 4
    strokes.panel(sheet.surface, sheet.pixels(plate), theme.PLATE, radius=sheet.px(8), alpha=225)
    left = plate.left + _GAP
    for (words, ink, bold, _), width in zip(parts, widths, strict=True):
        sheet.write(words, (left, plate.centery), _SIZE, ink, bold=bold, anchor="midleft")
        left += width
    return plate
