"""Signs at the edge of the view that point to the Foes beyond it."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Vector2

from game.model.models import Model
from game.model.table import Table
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.stage import portrait
from game.rules.sides import distance
from game.ui.sheet import Sheet, Tip

_SIZE, _INSET = 28, 46


def draw_beacons(sheet: Sheet, camera: Camera, table: Table, show: Callable[[Model], None]) -> None:
    """A click on one shows its Foe."""
    frame = sheet.points(camera.viewport).inflate(-2 * _INSET, -2 * _INSET)
    crews = [model for model in table.standing if model.is_crew]
    taken: list[Rect] = []
    for foe in table.standing:
        if not foe.is_foe or not crews or camera.shows(foe.at):
            continue
        way = Vector2(camera.to_screen(foe.at)) / sheet.scale - frame.center
        over = abs(way.x) / frame.width, abs(way.y) / frame.height
        box = Rect(0, 0, _SIZE, _SIZE).move_to(center=frame.center + way / (2 * max(over)))
        along = (0, -1 if way.y > 0 else 1) if over[0] > over[1] else (-1 if way.x > 0 else 1, 0)
        while box.collidelist(taken) >= 0:
            box.move_ip(Vector2(along) * (_SIZE + 4))
        taken.append(box)
        middle, outward = Vector2(box.center) * sheet.scale, way.normalize() * sheet.scale
        tip = middle + outward * (_SIZE / 2 + 11)
        barbs = (tip - outward.rotate(turn) * 9 for turn in (40, -40))
        for barb in barbs:
            strokes.line(sheet.surface, (tip.x, tip.y), (barb.x, barb.y), theme.FOE, sheet.px(3))
        sheet.picture(portrait(table, foe, sheet.px(_SIZE)), box.center)
        nearest = min(crews, key=partial(distance, foe))
        told = Tip(foe.name, f"{distance(foe, nearest):.0f}” from {nearest.name}. Click to look.")
        sheet.spot(box, f"Find {foe.name}", partial(show, foe), tip=told)
