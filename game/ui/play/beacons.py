"""Signs at the edge of the view that point to the Foes beyond it."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Vector2

from game.model.models import Model
from game.model.table import Table
from game.render import strokes, theme
from game.render.camera import Camera
from game.rules.sides import distance
from game.ui.sheet import Sheet, Tip

_HEIGHT, _INSET, _ARROW, _LONGEST_NAME = 24, 32, 24, 110
_DEGREES = 10
"""There is a picture of the arrow for every so many."""


def draw_beacons(
    sheet: Sheet, camera: Camera, table: Table, show: Callable[[Model], None]
) -> list[Rect]:
    """Each is an arrow and a name, so as not to be taken for a base. A click shows its Foe."""
    room = sheet.points(camera.viewport).inflate(-2 * _INSET, -2 * _INSET)
    crews = [model for model in table.standing if model.is_crew]
    taken: list[Rect] = []
    for foe in table.standing:
        if not foe.is_foe or not crews or camera.shows(foe.at):
            continue
        way = Vector2(camera.to_screen(foe.at)) / sheet.scale - room.center
        over = abs(way.x) / room.width, abs(way.y) / room.height
        width = _ARROW + min(sheet.width_of(foe.name, 13, bold=True), _LONGEST_NAME) + 9
        box = Rect(0, 0, width, _HEIGHT).move_to(center=room.center + way / (2 * max(over)))
        box.clamp_ip(room)
        along = (0, -1 if way.y > 0 else 1) if over[0] > over[1] else (-1 if way.x > 0 else 1, 0)
        while box.inflate(6, 6).collidelist(taken) >= 0:
            box.move_ip(Vector2(along) * 4)
        taken.append(box)
        heading = round(way.as_polar()[1] / _DEGREES) * _DEGREES
        _draw_sign(sheet, box, Vector2(1, 0).rotate(heading), foe.name)
        nearest = min(crews, key=partial(distance, foe))
        told = Tip(foe.name, f"{distance(foe, nearest):.0f}” from {nearest.name}. Click to look.")
        sheet.spot(box, f"Find {foe.name}", partial(show, foe), tip=told)
    return taken


def _draw_sign(sheet: Sheet, box: Rect, way: Vector2, name: str) -> None:
    pixels = sheet.pixels(box)
    strokes.panel(sheet.surface, pixels, theme.PLATE, radius=sheet.px(5), border=theme.FOE)
    middle = Vector2(pixels.left + sheet.px(_ARROW / 2 + 1), pixels.centery)
    tail, tip = (middle + way * sheet.px(each) for each in (-8, 8))
    strokes.arrow(sheet.surface, (tail.x, tail.y), (tip.x, tip.y), theme.DANGER, 1.5 * sheet.scale)
    at = box.left + _ARROW + 1, box.centery
    sheet.write(name, at, 13, theme.DANGER, bold=True, anchor="midleft", width=_LONGEST_NAME + 2)
