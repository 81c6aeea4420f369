"""A battle report's maps: the table after a Round, with its moves, Attacks and deaths."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Rect, Vector2

from game.geometry import Point
from game.model.events import Attacked, Died, Moved
from game.model.maps import MapArt
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId, Role
from game.records.replay import ReplayMoment
from game.records.text_format import shortened
from game.records.units import unconverted
from game.render import strokes, text, theme
from game.render.table import TableRenderer
from game.render.table.model_pictures import livery_of

MAP_KEY = (
    "Each map shows the end of its Round. Arrows are moves: a crew’s in its colour, Foes’ in red "
    "and animals’ in thin tan. A dashed line is a shot, and a ring is the target of an Attack: "
    "orange for a hit, grey for a miss. A cross marks a death."
)
_TABLE_SIDE, _NARROWEST, _MAP_WIDTH = 1200, 600, 840
_MARGIN = 70
_ARROW_HEAD = 22
_Projection = Callable[[Point], tuple[float, float]]


class RoundMapPainter:
    """Paints maps of one table, whose terrain it paints only once. It needs no window."""

    def __init__(self, table: Table, art: MapArt) -> None:
        sides = table.terrain.width, table.terrain.height
        size = [max(round(_TABLE_SIDE * side / max(sides)), _NARROWEST) for side in sides]
        self._frame = Rect((0, 0), size)
        self._renderer = TableRenderer(table.terrain, art, self._frame, synchronous=True)

    def paint(self, table: Table, moments: Sequence[ReplayMoment] = ()) -> pygame.Surface:
        """The part of a table on which the moments happened, or with none all of it."""
        whole, camera = pygame.Surface(self._frame.size, depth=32), self._renderer.camera
        routes = _routes(moments)
        with unconverted():
            self._renderer.draw_ground(whole, table)
            self._renderer.draw_models(whole, table)
            self._renderer.draw_labels(whole, 1)
            crop = self._crop(table, moments, routes)
            zoom = _MAP_WIDTH / max(crop.size)
            picture = pygame.transform.smoothscale_by(whole.subsurface(crop), zoom)

            def project(point: Point) -> tuple[float, float]:
                x, y = camera.to_screen(point)
                return (x - crop.x) * zoom, (y - crop.y) * zoom

            for model, route in routes:
                _draw_route(picture, table, table.models[model], [project(at) for at in route])
            _draw_attacks_and_deaths(picture, moments, project, camera.scale * zoom)
            _draw_names(picture, table, project, camera.scale * zoom)
        return picture

    def _crop(
        self,
        table: Table,
        moments: Sequence[ReplayMoment],
        routes: Sequence[tuple[ModelId, list[Point]]],
    ) -> Rect:
        points = [each.at for each in table.standing if not each.is_animal]
        points += [at for id, route in routes if not table.models[id].is_animal for at in route]
        for moment in moments:
            match moment.event:
                case Attacked(attacker, target):
                    points += [moment.before.models[id].at for id in (attacker, target)]
                case Died(model):
                    points.append(moment.before.models[model].at)
        if not moments or not points:
            return self._frame
        first, *others = (Rect(self._renderer.camera.to_screen(at), (1, 1)) for at in points)
        box = first.unionall(others).inflate(2 * _MARGIN, 2 * _MARGIN)
        size = max(box.width, box.height, _NARROWEST), max(box.height, box.width * 2 // 3, 400)
        return Rect((0, 0), size).move_to(center=box.center).clamp(self._frame).clip(self._frame)


def _routes(moments: Sequence[ReplayMoment]) -> list[tuple[ModelId, list[Point]]]:
    """Each Model's moves, joined wherever one begins at the end of the last."""
    routes: dict[ModelId, list[list[Point]]] = {}
    for moment in moments:
        if isinstance(moment.event, Moved):
            for id, path in moment.event.paths.items():
                own = routes.setdefault(id, [])
                if own and own[-1][-1] == path[0]:
                    own[-1] += path[1:]
                else:
                    own.append(list(path))
    return [(id, route) for id, own in routes.items() for route in own]


def _ink(table: Table, model: Model) -> theme.Colour:
    if model.side in table.crews:
        return livery_of(table, model.side).ink
    return theme.HERD if model.is_animal else theme.FOE


def _draw_route(
    picture: pygame.Surface, table: Table, model: Model, points: Sequence[theme.Pixel]
) -> None:
    end = Vector2(points[-1])
    far = [n for n, at in enumerate(points) if end.distance_to(at) > _ARROW_HEAD]
    if not far:
        return
    shaft, ink, width = points[: far[-1] + 1], _ink(table, model), 1.5 if model.is_animal else 4
    tip = end.move_towards(shaft[-1], 10)
    if len(shaft) > 1:
        strokes.polyline(picture, shaft, ink, width, edged=not model.is_animal)
    strokes.arrow(picture, shaft[-1], (tip.x, tip.y), ink, width, edged=not model.is_animal)


def _draw_attacks_and_deaths(
    picture: pygame.Surface, moments: Sequence[ReplayMoment], project: _Projection, scale: float
) -> None:
    attacks = [(each.event, each.before) for each in moments if isinstance(each.event, Attacked)]
    for attack, table in sorted(attacks, key=lambda pair: pair[0].hit):
        attacker, target = table.models[attack.attacker], table.models[attack.target]
        ink, at = theme.ALERT if attack.hit else theme.INK_DIM, project(target.at)
        if attack.shooting:
            strokes.dashed(picture, [project(attacker.at), at], ink, 3, edged=True)
        strokes.ring(picture, at, target.radius * scale + 5, ink, 3, edged=True)
    for moment in moments:
        if isinstance(moment.event, Died):
            x, y = project(moment.before.models[moment.event.model].at)
            for rise in (-11, 11):
                ends = (x - 11, y - rise), (x + 11, y + rise)
                strokes.line(picture, *ends, theme.WHITE, 5, edged=True)


def _draw_names(picture: pygame.Surface, table: Table, project: _Projection, scale: float) -> None:
    """Names the crews' Models and the Adversaries, wherever a name covers no Model or name."""
    bases = {
        each.id: Rect(0, 0, *[2 * each.radius * scale] * 2).move_to(center=project(each.at))
        for each in table.standing
        if not each.is_animal
    }
    taken = list(bases.values())
    for model in table.standing:
        if not model.is_crew and model.role is not Role.ADVERSARY:
            continue
        name, base = shortened(model.name, 16), bases[model.id].inflate(10, 10)
        box = Rect((0, 0), text.measure(name, 20, bold=True)).inflate(10, 0)
        places = (
            box.move_to(midtop=base.midbottom),
            box.move_to(midbottom=base.midtop),
            box.move_to(midleft=base.midright),
            box.move_to(midright=base.midleft),
        )
        for place in places:
            if picture.get_rect().contains(place) and place.collidelist(taken) < 0:
                strokes.panel(picture, place, theme.PLATE, radius=5, alpha=190)
                ink = _ink(table, model)
                text.write(picture, name, place.center, 20, ink, bold=True, anchor="center")
                taken.append(place)
                break
