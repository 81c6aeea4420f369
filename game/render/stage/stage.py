"""The layers of the table, in the order in which a screen draws them."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial
from math import dist
from typing import TypeVar

import pygame

from game.geometry import Circle, Point, Terrain, bearing
from game.model.maps import MapArt
from game.model.models import Model
from game.model.table import Table, Token
from game.model.terms import ModelId
from game.render import strokes
from game.render.board import Board
from game.render.camera import Camera
from game.render.display_list import Kept, Target
from game.render.latest import Latest
from game.render.miniatures import area_look
from game.render.pictures import clipped
from game.render.plates import Plates
from game.render.playback import Playback
from game.render.playback.motions import Pose
from game.render.stage import flourishes
from game.render.stage.areas import draw_areas
from game.render.stage.figures import Sign, draw_figure
from game.render.stage.litter import CAMP_ACROSS, litter
from game.render.stage.notices import Notices
from game.render.stage.troupe import Troupe
from game.render.theme import DANGER, INK, Pixel

_Thing = TypeVar("_Thing", Model, Token)
_SMALLEST_TARGET = 13
"""The radius in pixels within which a pointer finds a base, however small it is drawn."""


class Stage:
    """Call `draw_ground`, `draw_models` and `draw_labels` in turn, with overlays between them.

    Each keeps within the camera's viewport. A `patient` stage draws every frame sharp.
    """

    def __init__(
        self, terrain: Terrain, art: MapArt, viewport: pygame.Rect, *, patient: bool = False
    ) -> None:
        self.camera = Camera(viewport, (terrain.width, terrain.height))
        self.board = Board(terrain, art, patient=patient)
        self.plates = Plates()
        self._notices = Notices(self.camera, self.plates)
        self._troupe = Troupe(self.camera)
        self._signs: list[Sign] = []
        self._bases: Latest[dict[ModelId, Circle]] = Latest()
        self._ground: Kept[None] = Kept()
        self._boxes: Latest[list[pygame.Rect]] = Latest()

    def draw_ground(
        self,
        surface: Target,
        table: Table,
        playback: Playback | None = None,
        grid: bool = False,
        outlines: bool = True,
    ) -> None:
        """The board, its Areas, and the camps, carcasses and bodies that lie on it."""
        poses = self._troupe.poses(table, playback)
        subject = table, poses, self.board.terrain, self.camera.view, grid, outlines
        lay = partial(self._lay_ground, surface, table, poses, grid, outlines)
        self._ground.draw(surface, subject, lay)
        if not self.board.settled:
            self._ground.forget()

    def draw_models(
        self,
        surface: Target,
        table: Table,
        playback: Playback | None = None,
        ui_scale: float = 1.0,
    ) -> None:
        """The miniatures and their markers, and the animations among them."""
        camera, poses = self.camera, self._troupe.poses(table, playback)
        cues = list(playback.showing()) if playback else []
        drawn = self._drawn_bases(poses)
        bases = drawn
        if playback and cues:
            bases = {id: model.base for id, model in playback.table.models.items()} | drawn
        with clipped(surface, camera.viewport):
            for cue, age in cues:
                with clipped(surface, camera.table_rect):
                    flourishes.draw_under(surface, camera, cue, age, bases)
            self._signs = self._troupe.draw(surface, table, poses, ui_scale)
            for cue, age in cues:
                flourishes.draw_over(surface, camera, cue, age)
        boxes = self._boxes.of((poses, table, camera.view), partial(self._boxed, drawn, table))
        self._notices.place(cues, bases, boxes, ui_scale)

    def draw_ghost(
        self, surface: Target, table: Table, model: Model, at: Point, legal: bool = True
    ) -> None:
        """A translucent Model where it is planned to stand, struck through if it may not."""
        camera = self.camera
        origin, toward = (model.at, at) if model.on_table else (at, table.middle)
        (x, y), radius = camera.to_screen(at), camera.pixels(model.radius)
        with clipped(surface, camera.viewport):
            ghost = Pose(model, at, bearing(origin, toward), opacity=0.65 if legal else 0.4)
            draw_figure(surface, camera, table, ghost)
            strokes.ring(surface, (x, y), radius, INK if legal else DANGER, 1.5, edged=True)
            if not legal:
                out = radius * 0.7
                strokes.line(surface, (x - out, y + out), (x + out, y - out), DANGER, edged=True)

    def draw_labels(
        self, surface: Target, ui_scale: float, avoid: Sequence[pygame.Rect] = ()
    ) -> None:
        """The rim, then the plates added this frame, which keep off the Models, then notices."""
        self.board.draw_rim(surface, self.camera, ui_scale)
        with clipped(surface, self.camera.viewport):
            self._notices.draw(surface, ui_scale, avoid)

    def paint_ahead(self, playback: Playback, ui_scale: float) -> None:
        """What is out of view, so that a pan finds it ready. It often `may_pause`."""
        table = playback.table
        self._troupe.paint_ahead(table, playback, ui_scale)
        self.board.paint_ahead(self.camera, _clearings(table, (m.base for m in table.standing)))

    def aside(self) -> "Stage":
        """One on which to rehearse an overlay: its view holds still, and its labels are lost."""
        other = copy(self)
        other.camera, other.plates = copy(self.camera), Plates()
        return other

    def model_at(self, table: Table, pixel: Pixel) -> Model | None:
        """The Model under the pointer, or one very near it."""
        return self._pick(table.standing, pixel)

    def token_at(self, table: Table, pixel: Pixel) -> Token | None:
        """The carcass or body under the pointer, or one very near it."""
        return self._pick(table.tokens, pixel)

    def sign_at(self, pixel: Pixel) -> Sign | None:
        """The marker or Condition token that was last drawn under the pointer."""
        return next((each for each in reversed(self._signs) if each.box.collidepoint(pixel)), None)

    def _lay_ground(
        self, surface: Target, table: Table, poses: list[Pose], grid: bool, outlines: bool
    ) -> None:
        camera = self.camera
        clearings = _clearings(table, self._drawn_bases(poses).values())
        areas = [area.piece for area in table.areas if area.kinds and not area_look(area)]
        self.board.draw(surface, camera, clearings, areas, grid, outlines)
        with clipped(surface, camera.viewport):
            with clipped(surface, camera.table_rect):
                draw_areas(surface, camera, table)
            surface.fblits(litter(camera, table))

    def _boxed(self, drawn: dict[ModelId, Circle], table: Table) -> list[pygame.Rect]:
        """What labels keep off."""
        bases = *drawn.values(), *(token.base for token in table.tokens)
        return [self.camera.box_of(base) for base in bases]

    def _drawn_bases(self, poses: list[Pose]) -> dict[ModelId, Circle]:
        return self._bases.of(
            poses, lambda: {pose.model.id: Circle(pose.at, pose.model.radius) for pose in poses}
        )

    def _pick(self, things: Iterable[_Thing], pixel: Pixel) -> _Thing | None:
        camera = self.camera

        def outside(thing: _Thing) -> float:
            return dist(camera.to_screen(thing.at), pixel) - camera.pixels(thing.base.radius)

        def slack(thing: _Thing) -> float:
            return max(2, _SMALLEST_TARGET - camera.pixels(thing.base.radius))

        if not camera.viewport.collidepoint(pixel):
            return None
        at, spare = camera.to_table(pixel), _SMALLEST_TARGET / camera.scale
        near = (thing for thing in things if dist(thing.at, at) <= thing.base.radius + spare)
        return min((t for t in near if outside(t) <= slack(t)), key=outside, default=None)


def _clearings(table: Table, bases: Iterable[Circle]) -> list[Circle]:
    """All that a canopy must not hide."""
    camps = (Circle(crew.camp, CAMP_ACROSS / 2) for crew in table.crews.values() if crew.camp)
    return [*bases, *(token.base for token in table.tokens), *camps]
