"""Draws the Models in view: each one's miniature, and the markers that go round it."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.geometry import BaseShape, ShapedBase, rim_points
from game.geometry.bases import grown
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, ModelId
from game.render import sprites, strokes, theme
from game.render.camera import Camera
from game.render.display_list import DrawCache, DrawTarget
from game.render.last_value_cache import LastValueCache
from game.render.playback import Playback
from game.render.playback.animations import FigurePose, resting_pose
from game.render.surface_cache import Blit, blit_centred, centred, faded
from game.render.table.model_markers import DrawnMarker, marker_blits
from game.render.table.model_pictures import HEADINGS, initial, miniature_of, side_of

_MAX_PREWARM_DIAMETER = 96
"""Pixels. A larger miniature is too dear to paint on the chance that it will be wanted."""

GoalBadge = Callable[[Table, Model], str | None]
"""Returns the look of the sign over a Model that has a part in the goal."""


def draw_figure(surface: DrawTarget, camera: Camera, table: Table, pose: FigurePose) -> None:
    model = pose.model
    if model.shape:
        _draw_on_shaped_base(surface, camera, table, pose, model.shape)
        return
    diameter = max(1, round(camera.pixels(model.profile.base)))
    x, y = camera.to_screen(pose.at)
    if diameter > sprites.LARGEST_FIGURE:
        colour = sprites.side_colour(side_of(table, model))
        strokes.disc(surface, (x, y), diameter / 2, colour, round(200 * pose.opacity))
        return
    picture = miniature_of(table, model, diameter, pose.heading)
    if pose.flash:
        glare = round(210 * pose.flash)
        picture = picture.copy()
        picture.fill((glare, glare * 3 // 4, glare * 2 // 3), special_flags=pygame.BLEND_RGB_ADD)
    if pose.tilt:
        picture = tipped(picture, pose.tilt)
    if pose.lift:
        strokes.disc(surface, (x, y), diameter / 2, theme.BLACK, round(8 * pose.opacity) * 10)
        picture = pygame.transform.smoothscale_by(picture, 1 + 0.6 * pose.lift)
        y -= pose.lift * camera.pixels(0.9)
    blit_centred(surface, _with_opacity(picture, pose), (x, y))


def _draw_on_shaped_base(
    surface: DrawTarget, camera: Camera, table: Table, pose: FigurePose, shape: BaseShape
) -> None:
    """Draws an oval or rectangular base (E9), with an arrowhead at its front, and its figure."""
    model, side = pose.model, side_of(table, pose.model)
    base, colour = ShapedBase(pose.at, shape, model.facing), sprites.side_colour(side)
    narrowest = min(shape.length, shape.width)
    rim, earth = min(0.08, narrowest / 10), theme.mix(theme.PLATE, colour, 0.2)
    tip = 1 - 3 * rim / shape.length
    back, half = tip - 4 * rim / shape.length, 3.5 * rim / shape.width
    for points, fill in (
        (rim_points(base, 0.002), colour),
        (rim_points(grown(base, -rim), 0.002), earth),
        (base.points_at([(tip, 0), (back, half), (back, -half)]), theme.INK),
    ):
        loop = [camera.to_screen(point) for point in points]
        strokes.shade(surface, [[loop]], fill, round(255 * pose.opacity), outline=fill, width=1)
    diameter = min(max(1, round(camera.pixels(narrowest * 0.9))), sprites.LARGEST_FIGURE)
    readied = tuple(item.weapon.id for item in model.items if item.readied)
    heading = math.radians(round(model.facing / 5) * 5)
    figure = sprites.bare_figure(model.profile.id, diameter, side, heading, initial(model), readied)
    blit_centred(surface, _with_opacity(figure, pose), camera.to_screen(pose.at))


def tipped(miniature: pygame.Surface, tilt: float) -> pygame.Surface:
    """A new picture of a miniature that is knocked over: from upright at 0 to lying at 1."""
    size = miniature.width, max(1, round(miniature.height * (1 - 0.42 * tilt)))
    return pygame.transform.rotozoom(pygame.transform.smoothscale(miniature, size), 28 * tilt, 1)


def prewarm_headings(camera: Camera, table: Table, model: Model) -> None:
    """Renders and caches the Model's miniature at each heading."""
    diameter = max(1, round(camera.pixels(model.profile.base)))
    for n in range(HEADINGS if diameter <= _MAX_PREWARM_DIAMETER else 0):
        miniature_of(table, model, diameter, n * math.tau / HEADINGS)


def _figure_blit(camera: Camera, table: Table, pose: FigurePose) -> Blit | None:
    """What `draw_figure` draws, if that is a miniature standing on the table and no more."""
    diameter = max(1, round(camera.pixels(pose.model.profile.base)))
    if (
        diameter > sprites.LARGEST_FIGURE
        or pose.flash
        or pose.lift
        or pose.tilt
        or pose.model.shape
    ):
        return None
    picture = miniature_of(table, pose.model, diameter, pose.heading)
    return centred(_with_opacity(picture, pose), camera.to_screen(pose.at))


def _with_opacity(picture: pygame.Surface, pose: FigurePose) -> pygame.Surface:
    return faded(picture, pose.opacity * (0.62 if Condition.HIDDEN in pose.model.conditions else 1))


class _CachedSprite(NamedTuple):
    """One Model's blits, placed from the table's corner so that they survive a pan."""

    key: object
    figure: Blit | None
    """None for one that is drawn afresh on every frame."""
    markers: list[Blit]
    placed: list[DrawnMarker]


class ModelSprites:
    """Draws the Models in view, working out each one's blits again only when it changes."""

    def __init__(self, camera: Camera, goal_badge: GoalBadge | None = None) -> None:
        self._camera, self._goal_badge = camera, goal_badge
        self._sprites: dict[ModelId, _CachedSprite] = {}
        self._poses: LastValueCache[list[FigurePose]] = LastValueCache()
        self._draw_cache: DrawCache[list[DrawnMarker]] = DrawCache()

    def poses(self, table: Table, playback: Playback | None) -> list[FigurePose]:
        """The poses in view, any in the air last. It is the same list while nothing animates."""
        animating = playback is not None and any(True for _ in playback.active_animations())
        key = object() if animating else (table, playback, self._camera.view)
        return self._poses.get(key, partial(self._in_view, table, playback))

    def draw(
        self, surface: DrawTarget, table: Table, poses: list[FigurePose], ui_scale: float
    ) -> list[DrawnMarker]:
        """The miniatures, and over them all their markers."""
        key = poses, table, self._camera.view, ui_scale
        draw = partial(self._draw, surface, table, poses, ui_scale)
        return self._draw_cache.draw(surface, key, draw)

    def _draw(
        self, surface: DrawTarget, table: Table, poses: list[FigurePose], ui_scale: float
    ) -> list[DrawnMarker]:
        entries, origin = self._refresh(table, poses, ui_scale), self._camera.origin
        for pose, cached in zip(poses, entries, strict=True):
            if cached.figure:
                surface.blit(cached.figure[0], cached.figure[1].move(origin))
            else:
                draw_figure(surface, self._camera, table, pose)
        surface.fblits(
            (each, box.move(origin)) for cached in entries for each, box in cached.markers
        )
        placed = (marker for cached in entries for marker in cached.placed)
        return [DrawnMarker(model, name, box.move(origin)) for model, name, box in placed]

    def prewarm(self, table: Table, playback: Playback, ui_scale: float) -> None:
        """Caches the sprites of all the Models, in view or not."""
        for pose in playback.poses(table):
            _figure_blit(self._camera, table, pose)
            marker_blits(self._camera, table, pose, ui_scale)
            if (model := pose.model).held_wounds:  # The Dozen is about to thin (W7).
                wounded = replace(model, lost=model.full_wounds - model.wounds_after_tick)
                _figure_blit(self._camera, table, replace(pose, model=wounded))

    def _in_view(self, table: Table, playback: Playback | None) -> list[FigurePose]:
        poses = (
            playback.poses(table) if playback else [resting_pose(table, m) for m in table.standing]
        )
        seen = (pose for pose in poses if self._camera.shows(pose.at, -2 * pose.model.radius))
        return sorted(seen, key=lambda pose: pose.lift)

    def _refresh(
        self, table: Table, poses: list[FigurePose], ui_scale: float
    ) -> list[_CachedSprite]:
        camera, earlier, self._sprites = self._camera.at_zero_origin(), self._sprites, {}
        entries = []
        view = camera.scale, ui_scale
        for pose in poses:
            model = pose.model
            badge = self._goal_badge(table, model) if self._goal_badge else None
            key = pose, table.crews.get(model.side), view, badge, table.markers, table.terrain
            cached = earlier.get(model.id)
            if cached is None or cached.key != key:
                marked = model.on_table and not pose.lift
                blits, placed = (
                    marker_blits(camera, table, pose, ui_scale, badge) if marked else ([], [])
                )
                cached = _CachedSprite(key, _figure_blit(camera, table, pose), blits, placed)
            self._sprites[model.id] = cached
            entries.append(cached)
        return entries
