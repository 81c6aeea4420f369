"""Draws the table's layers in order, and finds what is under the pointer."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial
from math import dist
from typing import TypeVar

import pygame

from game.geometry import Circle, Point, Terrain, base_gap, bearing
from game.model.maps import MapArt
from game.model.model_state import Model
from game.model.table_state import Table, Token
from game.model.terms import ModelId
from game.render import strokes
from game.render.camera import Camera
from game.render.display_list import DrawCache, DrawTarget
from game.render.label_layout import LabelLayout
from game.render.last_value_cache import LastValueCache
from game.render.playback import Playback
from game.render.playback.animations import FigurePose
from game.render.sprites import area_art_name
from game.render.surface_cache import blit_centred, clipped
from game.render.table import effects
from game.render.table.areas_and_tokens import CAMP_DIAMETER, draw_areas, token_blits
from game.render.table.daylight import FULL_DAY, daylight, draw_daylight
from game.render.table.fallen import fallen_blits
from game.render.table.goal_markers import draw_covered_markers, draw_markers
from game.render.table.model_markers import (
    ELEVATION_BADGE_LIFT,
    DrawnMarker,
    elevation_badge,
    marker_size,
)
from game.render.table.model_sprites import GoalBadge, ModelSprites, draw_figure
from game.render.table.popups import PopupLayer
from game.render.table.wind import wind_blits
from game.render.terrain import Board
from game.render.theme import DANGER, INK, Colour, Pixel

_Thing = TypeVar("_Thing", Model, Token)
_MIN_PICK_RADIUS = 13
"""The radius in pixels within which a pointer finds a base, however small it is drawn."""


class TableRenderer:
    """Draws a table in layers: `draw_ground`, `draw_models`, `draw_labels`, and overlays between.

    Each keeps within the camera's viewport. A `synchronous` renderer draws every frame sharp.
    """

    def __init__(
        self,
        terrain: Terrain,
        art: MapArt,
        viewport: pygame.Rect,
        *,
        synchronous: bool = False,
        goal_badge: GoalBadge | None = None,
    ) -> None:
        self.camera = Camera(viewport, (terrain.width, terrain.height))
        self.board = Board(terrain, art, synchronous=synchronous)
        self.scenery = art.scenery
        self.label_layout = LabelLayout()
        self._popups = PopupLayer(self.camera, self.label_layout)
        self._model_sprites = ModelSprites(self.camera, goal_badge)
        self._markers: list[DrawnMarker] = []
        self._bases: LastValueCache[dict[ModelId, Circle]] = LastValueCache()
        self._ground: DrawCache[None] = DrawCache()
        self._boxes: LastValueCache[list[pygame.Rect]] = LastValueCache()

    def draw_ground(
        self,
        surface: DrawTarget,
        table: Table,
        playback: Playback | None = None,
        grid: bool = False,
        outlines: bool = True,
    ) -> None:
        """The board, its Areas, and the fallen, camps and tokens that lie on it.

        The light fails only in a game that is being played or replayed, which has a `playback`.
        """
        light = daylight(table) if playback else FULL_DAY
        poses = self._model_sprites.poses(table, playback)
        key = table, poses, self.board.terrain, self.camera.view, grid, outlines, light
        lay = partial(self._draw_ground_uncached, surface, table, poses, grid, outlines, light)
        self._ground.draw(surface, key, lay)
        if not self.board.settled:
            self._ground.clear()

    def draw_models(
        self,
        surface: DrawTarget,
        table: Table,
        playback: Playback | None = None,
        ui_scale: float = 1.0,
    ) -> None:
        """The miniatures and their markers, and the animations among them."""
        camera, poses = self.camera, self._model_sprites.poses(table, playback)
        animations = list(playback.active_animations()) if playback else []
        drawn = self._drawn_bases(poses)
        bases = drawn
        if playback and animations:
            bases = {id: model.base for id, model in playback.table.models.items()} | drawn
        with clipped(surface, camera.viewport):
            for animation, age in animations:
                with clipped(surface, camera.table_rect):
                    effects.draw_under(surface, camera, animation, age, bases)
            self._markers = self._model_sprites.draw(surface, table, poses, ui_scale)
            draw_covered_markers(surface, camera, table, drawn.values())
            for animation, age in animations:
                effects.draw_over(surface, camera, animation, age)
        find_boxes = partial(self._occupied_boxes, drawn, table)
        boxes = self._boxes.get((poses, table, camera.view), find_boxes)
        taken = [*boxes, *(marker.box for marker in self._markers)]
        self._popups.place(animations, bases, taken, ui_scale)

    def draw_ghost(
        self,
        surface: DrawTarget,
        table: Table,
        model: Model,
        at: Point,
        legal: bool = True,
        ui_scale: float = 1,
    ) -> None:
        """A translucent Model where it is planned to stand, struck through if it may not."""
        camera = self.camera
        origin, toward = (model.at, at) if model.on_table else (at, table.middle)
        (x, y), radius = camera.to_screen(at), camera.pixels(model.radius)
        with clipped(surface, camera.viewport):
            ghost = FigurePose(model, at, bearing(origin, toward), opacity=0.65 if legal else 0.4)
            draw_figure(surface, camera, table, ghost)
            strokes.ring(surface, (x, y), radius, INK if legal else DANGER, 1.5, edged=True)
            size = marker_size(camera, ui_scale)
            if badge := elevation_badge(table, ghost, size):
                blit_centred(surface, badge, (x, y - radius - size * ELEVATION_BADGE_LIFT))
            if not legal:
                out = radius * 0.7
                strokes.line(surface, (x - out, y + out), (x + out, y - out), DANGER, edged=True)

    def draw_labels(
        self, surface: DrawTarget, ui_scale: float, avoid: Sequence[pygame.Rect] = ()
    ) -> None:
        """Draws the rim, then this frame's labels, which keep off the Models, then the popups."""
        self.board.draw_rim(surface, self.camera, ui_scale)
        with clipped(surface, self.camera.viewport):
            self._popups.draw(surface, ui_scale, avoid)

    def prewarm(self, playback: Playback, ui_scale: float) -> None:
        """Caches what is out of view, ready for a pan. It often calls `may_pause`."""
        table = playback.table
        self._model_sprites.prewarm(table, playback, ui_scale)
        self.board.prewarm(self.camera, _uncovered_circles(table, (m.base for m in table.standing)))

    def scratch_copy(self) -> "TableRenderer":
        """A copy for prewarming an overlay: its camera is fixed, and its labels are dropped."""
        other = copy(self)
        other.camera, other.label_layout = copy(self.camera), LabelLayout()
        return other

    def model_at(self, table: Table, pixel: Pixel) -> Model | None:
        """The Model under the pointer, or one very near it."""
        return self._pick(table.standing, pixel)

    def token_at(self, table: Table, pixel: Pixel) -> Token | None:
        """The carcass or body under the pointer, or one very near it."""
        return self._pick(table.tokens, pixel)

    def marker_at(self, pixel: Pixel) -> DrawnMarker | None:
        """The marker or Condition token that was last drawn under the pointer."""
        newest_first = reversed(self._markers)
        return next((each for each in newest_first if each.box.collidepoint(pixel)), None)

    def _draw_ground_uncached(
        self,
        surface: DrawTarget,
        table: Table,
        poses: list[FigurePose],
        grid: bool,
        outlines: bool,
        light: Colour,
    ) -> None:
        camera = self.camera
        uncovered = _uncovered_circles(table, self._drawn_bases(poses).values())
        areas = [area.piece for area in table.areas if area.kinds and not area_art_name(area)]
        self.board.draw(surface, camera, uncovered, areas, grid, outlines)
        with clipped(surface, camera.viewport):
            with clipped(surface, camera.table_rect):
                draw_daylight(surface, light)
                surface.fblits(fallen_blits(camera, table))
                surface.fblits(wind_blits(camera, table))
                draw_areas(surface, camera, table)
                draw_markers(surface, camera, table)
            surface.fblits(token_blits(camera, table))

    def _occupied_boxes(self, drawn: dict[ModelId, Circle], table: Table) -> list[pygame.Rect]:
        """The boxes of bases, tokens and markers, which labels keep off."""
        bases = *drawn.values(), *(token.base for token in table.tokens)
        markers = (marker.circle for marker in table.ground_markers if marker.look != "site")
        return [self.camera.box_of(base) for base in (*bases, *markers)]

    def _drawn_bases(self, poses: list[FigurePose]) -> dict[ModelId, Circle]:
        return self._bases.get(
            poses, lambda: {pose.model.id: Circle(pose.at, pose.model.radius) for pose in poses}
        )

    def _pick(self, things: Iterable[_Thing], pixel: Pixel) -> _Thing | None:
        camera = self.camera

        def outside(thing: _Thing) -> float:
            if isinstance(thing, Model) and thing.shape:
                return camera.pixels(base_gap(thing.outline, Circle(camera.to_table(pixel), 0)))
            return dist(camera.to_screen(thing.at), pixel) - camera.pixels(thing.base.radius)

        def slack(thing: _Thing) -> float:
            return max(2, _MIN_PICK_RADIUS - camera.pixels(thing.base.radius))

        if not camera.viewport.collidepoint(pixel):
            return None
        at, spare = camera.to_table(pixel), _MIN_PICK_RADIUS / camera.scale
        near = (thing for thing in things if dist(thing.at, at) <= thing.base.radius + spare)
        return min((t for t in near if outside(t) <= slack(t)), key=outside, default=None)


def _uncovered_circles(table: Table, bases: Iterable[Circle]) -> list[Circle]:
    """The bases, tokens, camps and markers, which a canopy must not hide."""
    camps = (Circle(crew.camp, CAMP_DIAMETER / 2) for crew in table.crews.values() if crew.camp)
    markers = (marker.circle for marker in table.ground_markers)
    return [*bases, *(token.base for token in table.tokens), *camps, *markers]
