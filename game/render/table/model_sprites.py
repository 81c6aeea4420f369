"""Draws the Models in view: each one's miniature, and the markers that go round it."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.geometry import BaseShape, ShapedBase, rim_points
from game.geometry.bases import grown
from game.model.checks import ModifierEffect
from game.model.effects import Mark
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, ModelId, Tier
from game.records.units import length_text
from game.render import sprites, strokes, theme
from game.render.camera import Camera
from game.render.display_list import DrawCache, DrawTarget
from game.render.last_value_cache import LastValueCache
from game.render.playback import Playback
from game.render.playback.animations import FigurePose, resting_pose
from game.render.sprites import BaseSide, NonCrewSide
from game.render.surface_cache import Blit, blank, blit_centred, cached_surface, centred, faded
from game.render.table.portraits import badge_of, face_of, initial, livery_of

_HEADINGS = 24
"""Each heading is a picture to paint and to keep, so there are only so many."""
_MAX_PREWARM_DIAMETER = 96
"""Pixels. A larger miniature is too dear to paint on the chance that it will be wanted."""
_WIDEST_GAUGE = 400
_DOZEN = 12
_SMALLEST_BADGED = 22
"""Pixels across a base. A badge would hide a smaller figure."""
_GAUGES = {Tier.UNHURT: theme.GOOD, Tier.LIGHT: theme.GOOD, Tier.SERIOUS: theme.GOLD}
ELEVATION_BADGE_LIFT = 0.8
"""Marker sizes above the base: enough that a halo does not cross the number."""

GoalBadge = Callable[[Table, Model], str | None]
"""Returns the look of the sign over a Model that has a part in the goal."""


class DrawnMarker(NamedTuple):
    """One marker or token, where it was drawn."""

    model: ModelId
    name: str
    box: pygame.Rect


def marker_name(mark: Mark) -> str:
    return "exposed" if mark.sway is ModifierEffect.ADVANTAGE else "warded"


def portrait(table: Table, model: Model, pixels: int) -> pygame.Surface:
    """A shared picture, `pixels` square, of a hunter's face or of any other Model's miniature."""
    if not model.profile.picture and (face := face_of(table, model, round(pixels * 0.9))):
        return _squared(face, None, pixels)
    figure = miniature_of(table, model, round(pixels * 0.8), -math.pi / 2)
    return _squared(figure, badge_of(table, model, round(min(pixels / 2, 6 + pixels / 4))), pixels)


def miniature_picture(table: Table, model: Model, pixels: int) -> pygame.Surface:
    """A shared picture of the Model's miniature, `pixels` square."""
    return _squared(miniature_of(table, model, round(pixels * 0.74), -math.pi / 2), None, pixels)


@cached_surface(megabytes=2)
def _squared(figure: pygame.Surface, badge: pygame.Surface | None, pixels: int) -> pygame.Surface:
    picture = blank((pixels, pixels))
    blit_centred(picture, figure, (pixels / 2, pixels / 2))
    if badge:
        picture.blit(badge, badge.get_rect(bottomright=picture.size))
    return picture


def draw_figure(surface: DrawTarget, camera: Camera, table: Table, pose: FigurePose) -> None:
    model = pose.model
    if model.shape:
        _draw_on_shaped_base(surface, camera, table, pose, model.shape)
        return
    diameter = max(1, round(camera.pixels(model.profile.base)))
    x, y = camera.to_screen(pose.at)
    if diameter > sprites.LARGEST_FIGURE:
        colour = sprites.side_colour(_side(table, model))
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
    model, side = pose.model, _side(table, pose.model)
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
    for n in range(_HEADINGS if diameter <= _MAX_PREWARM_DIAMETER else 0):
        miniature_of(table, model, diameter, n * math.tau / _HEADINGS)


def figure_blit(camera: Camera, table: Table, pose: FigurePose) -> Blit | None:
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


def marker_size(camera: Camera, ui_scale: float) -> int:
    return round(min(max(camera.pixels(0.42), 12 * ui_scale), 22 * ui_scale))


def elevation_badge(table: Table, pose: FigurePose, size: int) -> pygame.Surface | None:
    """E2: the badge of a Model that is above the ground where it is drawn."""
    if not table.terrain.has_heights:
        return None
    inches = table.ground.elevation(replace(pose.model, at=pose.at).outline)
    return sprites.elevation_badge(length_text(inches, 2), size + 2) if inches else None


def marker_blits(
    camera: Camera, table: Table, pose: FigurePose, ui_scale: float, goal_badge: str | None = None
) -> tuple[list[Blit], list[DrawnMarker]]:
    """The blits of the markers above a base and the Wounds bar below, and each marker's place."""
    model = pose.model
    x, y = camera.to_screen(pose.at)
    radius = camera.pixels(model.radius)
    size = marker_size(camera, ui_scale)
    wide = len(model.conditions) < 3 and size > 12 * ui_scale
    token = partial(sprites.condition_token, wide=wide)
    icons: list[tuple[str, pygame.Surface]] = [(c, token(c.number, size)) for c in model.conditions]
    icons += [("held", faded(token(c.number, size), 0.55)) for c in model.held_conditions]
    icons += [(name, sprites.marker(name, size + 2)) for name in _marker_names(table, model)]
    held = sum(each.wounds for each in model.held_wounds)
    if held and not model.doomed:
        icons.append(("held", sprites.held_badge(held, size)))
    if model.profile.value > 1:
        icons.append(("value", sprites.value_badge(model.profile.value, size + 2)))
    if raised := elevation_badge(table, pose, size):
        icons.append(("elevation", raised))
    if model.load:
        icons.append(("carcass", sprites.load_badge(model.load, size)))
    looks = {each.name: (each.look, each.state) for each in table.carried_by(model.id)}
    looks |= {goal_badge: (goal_badge, "")} if goal_badge else {}
    for name, look in looks.items():
        icons.append((name, sprites.goal_badge(sprites.marker_drawing(*look), size + 8)))
    left, blits, placed = x - sum(picture.width for _, picture in icons) / 2, [], []
    for name, picture in icons:
        above = size * (ELEVATION_BADGE_LIFT if name == "elevation" else 0.35)
        blits.append(centred(picture, (left + picture.width / 2, y - radius - above)))
        placed.append(DrawnMarker(model.id, name, blits[-1][1]))
        left += picture.width
    if 2 * radius >= _SMALLEST_BADGED and (badge := badge_of(table, model, size + 1)):
        out = (
            camera.pixels(min(model.shape.length, model.shape.width) / 2) if model.shape else radius
        )
        blits.append(centred(badge, (x + out * 0.9, y + out * 0.5)))
    if model.lost or held:
        width = min(max(1.7 * radius, 16), _WIDEST_GAUGE)
        shares = (max(model.wounds_left - each, 0) / model.full_wounds for each in (0, held))
        colours = theme.INK, _GAUGES.get(model.tier, theme.WOUNDS)
        layers = tuple(zip(shares, colours, strict=True))
        gauge = _wounds_gauge((round(width), size // 5 + 3), layers)
        blits.append((gauge, gauge.get_rect(left=round(x - width / 2), top=round(y + radius + 1))))
    return blits, placed


def _marker_names(table: Table, model: Model) -> list[str]:
    """The names of a Model's markers, each once."""
    crew = table.crews.get(model.side)
    states = {
        "alert": model.is_alert,
        "owes-move": model.owes_move,
        "aggressor": crew and crew.fights,
        "withdrawing": crew and crew.withdrawing,
        "doomed": model.held_wounds and model.doomed,
    }
    marks = dict.fromkeys(map(marker_name, model.marks))
    return [*model.postures, *marks, *(name for name, on in states.items() if on)]


@cached_surface(megabytes=1)
def _wounds_gauge(
    size: tuple[int, int], layers: tuple[tuple[float, theme.Colour], ...]
) -> pygame.Surface:
    """The Wounds left, in the colour of the Model's tier (W1), and in white those held (W7)."""
    gauge = blank(size, theme.PLATE)
    strokes.panel(gauge, gauge.get_rect(), theme.PLATE, radius=2)
    bar = gauge.get_rect().inflate(-2, -2)
    pygame.draw.rect(gauge, theme.BORDER, bar)
    for share, colour in layers:
        pygame.draw.rect(gauge, colour, bar.move_to(width=math.ceil(round(bar.width * share, 6))))
    return gauge


def _side(table: Table, model: Model) -> BaseSide:
    if model.side in table.crews:
        return livery_of(table, model.side)
    if model.is_alert:
        return NonCrewSide.ALERT_HERD
    return NonCrewSide.HERD if model.is_animal else NonCrewSide.FOE


def miniature_of(table: Table, model: Model, diameter: int, heading: float) -> pygame.Surface:
    """A shared picture of a Model as it is now, on a base `diameter` pixels across."""
    art_name, side, readied = model.profile.id, _side(table, model), None
    if model.profile.picture:
        return sprites.picture_token(model.profile.picture, diameter, side)
    if part := model.part or next(iter(model.profile.parts), ""):
        art_name += "-" + part.split()[-1].lower()
    if model.side in table.crews:
        readied = tuple(item.weapon.id for item in model.items if item.readied)
        readied += tuple(each.gear.id for each in model.gear if each.readied)
    heading = round(heading / math.tau * _HEADINGS) % _HEADINGS * math.tau / _HEADINGS
    return sprites.miniature(
        art_name,
        diameter,
        side,
        heading=heading,
        letter=initial(model),
        readied=readied,
        soldiers=soldiers_left(model),
    )


def soldiers_left(model: Model) -> int | None:
    """How many of the Dozen stand, in step with its Wounds. None for any other Model."""
    if model.profile.id != "dozen":
        return None
    return max(1, math.ceil(_DOZEN * model.wounds_left / model.full_wounds))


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
            figure_blit(self._camera, table, pose)
            marker_blits(self._camera, table, pose, ui_scale)
            if (model := pose.model).held_wounds:  # The Dozen is about to thin (W7).
                wounded = replace(model, lost=model.full_wounds - model.wounds_after_tick)
                figure_blit(self._camera, table, replace(pose, model=wounded))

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
                cached = _CachedSprite(key, figure_blit(camera, table, pose), blits, placed)
            self._sprites[model.id] = cached
            entries.append(cached)
        return entries
