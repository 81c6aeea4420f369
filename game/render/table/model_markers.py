"""The markers round a Model's base: its Conditions, postures, badges and Wounds gauge."""

import math
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.model.checks import ModifierEffect
from game.model.effects import Mark
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId, Tier
from game.records.units import length_text
from game.render import sprites, strokes, theme
from game.render.camera import Camera
from game.render.playback.animations import FigurePose
from game.render.surface_cache import Blit, blank, cached_surface, centred, faded
from game.render.table.model_pictures import badge_of

_WIDEST_GAUGE = 400
_SMALLEST_BADGED = 22
"""Pixels across a base. A badge would hide a smaller figure."""
_GAUGES = {Tier.UNHURT: theme.GOOD, Tier.LIGHT: theme.GOOD, Tier.SERIOUS: theme.GOLD}
ELEVATION_BADGE_LIFT = 0.8
"""Marker sizes above the base: enough that a halo does not cross the number."""


class DrawnMarker(NamedTuple):
    """One marker or token, where it was drawn."""

    model: ModelId
    name: str
    box: pygame.Rect


def marker_name(mark: Mark) -> str:
    return "exposed" if mark.sway is ModifierEffect.ADVANTAGE else "warded"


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
