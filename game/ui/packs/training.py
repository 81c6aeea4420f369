"""The page on which a Cazador raises its Attributes and Skills."""

from pygame import Rect

from game.content.building import trained
from game.content.drafts import RAISABLE
from game.content.pack_limits import CEILINGS
from game.content.renown import Heading, heading_of
from game.model.terms import Skill, Stat
from game.render import strokes, theme
from game.rules.stats import ATTRIBUTE
from game.ui.menus.dialog import heading
from game.ui.packs.shelves import draw_change
from game.ui.packs.workbench import Workbench
from game.ui.sheet import Sheet, Tip, columns
from game.ui.tips import tip

_HEADING, _PITCH, _PIP = 28, 51, 11


def draw_training(sheet: Sheet, room: Rect, bench: Workbench) -> None:
    """Its spots are called "Prowess: more" and "Prowess: fewer"."""
    left, right = columns(room, 2, 16)
    parts = {
        Heading.ATTRIBUTES: left,
        Heading.SPEED_AND_WOUNDS: left.move(0, 5 * _PITCH),
        Heading.SKILLS: right,
    }
    for title, part in parts.items():
        ratings = (what for what in RAISABLE if heading_of(what) is title)
        heading(sheet, title.label, (part.x, part.y + 3))
        sheet.write("1 Renown each", (part.right, part.y + 7), 13, theme.INK_DIM, anchor="topright")
        for line, what in enumerate(ratings):
            row = Rect(part.x, part.y + _HEADING + line * _PITCH, part.width, _PITCH - 5)
            _draw_rating(sheet, row, bench, what)


def _draw_rating(sheet: Sheet, row: Rect, bench: Workbench, what: Stat | Skill) -> None:
    draft, told = bench.draft, tip(what) or Tip(what.label, "")
    rating, raised = draft.rating(bench.hire, what), bench.hire.raised.get(what, 0)
    sheet.panel(row)
    sheet.spot(row, what.label, tip=told)
    name = sheet.write(what.label, (row.x + 12, row.y + 6), 15, bold=True)
    if isinstance(what, Skill):
        at = name.right + 8, name.centery + 1
        sheet.write(f"+ {ATTRIBUTE[what].label}", at, 12, theme.INK_DIM, anchor="midleft")
    pitch = min(_PIP, (row.width - 136) / CEILINGS[what])
    for pip in range(CEILINGS[what]):
        colour = theme.INK_DIM if pip < rating - raised else theme.GOLD
        at_pixel = sheet.px(row.x + 16 + pip * pitch), sheet.px(row.bottom - 11)
        strokes.disc(sheet.surface, at_pixel, sheet.px(4), colour if pip < rating else theme.PLATE)
    more = Rect(row.right - 40, row.y + 6, 34, row.height - 12)
    ink = theme.GOLD if raised else theme.INK
    sheet.write(str(rating), (more.x - 20, row.centery), 19, ink, bold=True, anchor="center")
    for place, sign, word, points in (
        (more.move(-74, 0), "−", "fewer", -1),
        (more, "+", "more", 1),
    ):
        trial = bench.trial(trained(draft, bench.member, what, points))
        draw_change(sheet, place, sign, f"{what.label}: {word}", trial, told)
