"""The row of the set-up screen that offers a scenario's difficulties, and gives the par."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.model.setup import Difficulty, Setup
from game.render import theme
from game.ui.menus.solo_score import PAR
from game.ui.sheet import Look, Sheet, Tip

_BUTTON, _GAP = 100, 4
_NO_PAR = Tip(
    "No par",
    "Par is measured for one crew with the usual map, Pack and herds, a difficulty’s own Foes "
    "and no optional rule.",
)


def draw_difficulties(
    sheet: Sheet,
    row: Rect,
    offered: Mapping[str, Difficulty],
    setup: Setup,
    choose: Callable[[str], None],
) -> None:
    """None is lit while the Foes are the player's own."""
    words, place = "Your own Foes. Pick a difficulty to undo.", row.move_to(width=_BUTTON)
    for id, each in offered.items():
        chosen = each.name == setup.scenario.difficulty
        words = each.description if chosen else words
        sheet.button(
            place,
            each.name,
            partial(choose, id),
            tip=Tip(each.name, each.description),
            look=Look.CHOSEN if chosen else Look.PLAIN,
            size=14,
            called=f"Difficulty: {each.name}",
        )
        place = place.move(_BUTTON + _GAP, 0)
    par = setup.scenario.par.get(setup.crews[0].stance)
    if par is None and not offered:
        return
    text, ink = ("No par", theme.INK_DIM) if par is None else (f"Par {par} RU", theme.INK)
    shown = sheet.write(text, row.midright, 15, ink, bold=par is not None, anchor="midright")
    sheet.spot(shown, tip=_NO_PAR if par is None else PAR)
    if offered:
        at, room = (place.x + 8, row.centery), shown.left - place.x - 20
        sheet.write(words, at, 14, theme.INK_DIM, anchor="midleft", width=room)
