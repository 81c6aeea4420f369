"""The picture of a campaign's village, seen from the side at dusk, and where its parts stand.

Places are in a scene of `SCENE_SIZE`. The drawings in `assets/art/village` stand on their origin.
Their `currentColor` is the snow, and a stroke with no width of its own is as deep as the snow.
"""

from collections.abc import Iterator
from functools import partial
from math import ceil
from random import Random
from typing import NamedTuple

import pygame

from game.injectables import injectable
from game.render.sprites.svg_art import drawing_names, drawing_svg
from game.render.surface_cache import cached_surface, css, from_svg
from game.render.theme import WHITE, Colour, Pixel, mix
from game.scheduler import AwaitedWork, BackgroundTask, time_slice
from game.timeslice import may_pause

SCENE_SIZE = 1280, 490
HOUSES = (640, 272), (494, 290), (786, 292)
"""One for each Hearth. The last goes dark first."""
STORES = 640, 384
SITES = (378, 372), (504, 384), (902, 372), (776, 384)
"""For the first buildings. Any more are not in the picture."""
GRAVES = tuple((1050 - 30 * n, 474 - 7 * (n % 2)) for n in range(8))
GUARDIAN = 930, 200

_LEFT, _RIGHT, _TOP, _BOTTOM = -1300, 2600, -1500, 500
"""How far the scenery reaches, for a window of another shape."""
_SACKS = [(x, 0) for x in (0, -19, 19, -37, 37)] + [(x, -15) for x in (-9, 9, -28, 28)] + [(0, -30)]
_PALISADE = "palisade"
_PINE_HEIGHT = 66
_BAND_PIXELS, _PINES_IN_A_LAYER = 180_000, 60
"""So much is painted between pauses."""


class VillageLook(NamedTuple):
    """All that the picture shows."""

    winter: float = 0
    """From 0, at the first snow, to 1."""
    hearths: int = len(HOUSES)
    sacks: int = 0
    sites: tuple[tuple[str, bool], ...] = ()
    """Each building's id, and whether it is built."""
    graves: int = 0
    spring: bool = False


class _Layer(NamedTuple):
    """Shapes in SVG, and how far up and down the scene they show."""

    shapes: str
    top: float
    bottom: float


class _Palette(NamedTuple):
    """The colours of one season."""

    zenith: Colour
    sky: Colour
    horizon: Colour
    rock: Colour
    ground: Colour
    snow: Colour


_FIRST_SNOW = _Palette(
    (30, 36, 72), (104, 84, 122), (244, 164, 108), (72, 68, 104), (104, 130, 104), (226, 222, 236)
)
_MIDWINTER = _Palette(
    (8, 12, 32), (22, 44, 78), (70, 122, 146), (34, 48, 82), (146, 168, 206), (206, 222, 246)
)
_SPRING = _Palette(
    (70, 132, 204),
    (138, 190, 230),
    (255, 238, 196),
    (104, 124, 158),
    (122, 170, 92),
    (158, 132, 74),
)


def scene_frame(size: tuple[int, int]) -> tuple[float, Pixel]:
    """The scene's scale in a picture of this size, and where its origin lies there."""
    scale = min(size[0] / SCENE_SIZE[0], size[1] / SCENE_SIZE[1])
    return scale, ((size[0] - SCENE_SIZE[0] * scale) / 2, size[1] - SCENE_SIZE[1] * scale)


class VillagePainter:
    """Keeps the village's picture up to date. After a change the last stands for a few frames."""

    def __init__(self) -> None:
        self._task: BackgroundTask[pygame.Surface] = BackgroundTask()

    @property
    def busy(self) -> bool:
        return self._task.busy

    def picture(self, look: VillageLook, size: tuple[int, int]) -> pygame.Surface:
        """Does one frame's share of the painting, or all of it if there is nothing to show."""
        task = self._task
        if task.result is None or task.result.size != size:
            task = self._task = BackgroundTask()
            task.result = village_picture(look, size)
        task.request((look, size), partial(village_picture, look, size))
        task.run(time_slice(AwaitedWork.THUMBNAIL))
        return task.result


@cached_surface(megabytes=2)
def building_picture(id: str, pixels: int, sacks: int = 0) -> pygame.Surface:
    """A building, or "stores", "house-lit" or "house-dark", by itself in a square."""
    snow = _FIRST_SNOW.snow
    drawing = _stand("house", (0, 0), snow) if id.startswith("house-") else ""
    drawing += _stand(_building_name(id), (0, 0), snow)
    drawing += "".join(_stand("sack", at, snow) for at in _SACKS[:sacks])
    return from_svg(f'<g stroke-width="5">{drawing}</g>', (pixels, pixels), "-70 -112 148 148")


@injectable
@cached_surface(megabytes=24)
def village_picture(look: VillageLook, size: tuple[int, int]) -> pygame.Surface:
    """The whole scene. It is painted in bands, and calls `may_pause` between them."""
    seasons = zip(_FIRST_SNOW, _MIDWINTER, strict=True)
    colours = _SPRING if look.spring else _Palette(*(mix(a, b, look.winter) for a, b in seasons))
    picture = pygame.Surface(size, depth=32)
    for layer in (
        _Layer(_sky(look, colours), _TOP, 245),
        _Layer(_mountains(look, colours), 85, 262),
        _Layer(_ground(look, colours), 210, _BOTTOM),
        *_forest(look, colours),
        _Layer(_village(look, colours), 90, _BOTTOM),
    ):
        _paint_layer(picture, layer)
    return picture


def _paint_layer(picture: pygame.Surface, layer: _Layer) -> None:
    scale, (left, top) = scene_frame(picture.size)
    first = max(int(top + layer.top * scale), 0)
    last = min(ceil(top + layer.bottom * scale), picture.height)
    rows = max(_BAND_PIXELS // max(picture.width, 1), 1)
    for y in range(first, last, rows):
        may_pause()
        size = picture.width, min(rows, last - y)
        view = f"{-left / scale} {(y - top) / scale} {size[0] / scale} {size[1] / scale}"
        picture.blit(from_svg(layer.shapes, size, view), (0, y))


def _building_name(id: str) -> str:
    return id if f"village/{id}" in drawing_names() else "building"


def _stand(name: str, at: Pixel, snow: Colour, scale: float = 1) -> str:
    return drawing_svg(f"village/{name}", snow, scale, *at)


def _gradient(id: str, top: float, bottom: float, *colours: Colour) -> str:
    stops = "".join(
        f'<stop offset="{n / (len(colours) - 1)}" stop-color="{css(colour)}"/>'
        for n, colour in enumerate(colours)
    )
    line = f'gradientUnits="userSpaceOnUse" x1="0" y1="{top}" x2="0" y2="{bottom}"'
    return f'<linearGradient id="{id}" {line}>{stops}</linearGradient>'


def _glow(at: Pixel, radius: float, colour: Colour, opacity: float) -> str:
    id, circle = f"glow{at[0]}-{at[1]}", f'cx="{at[0]}" cy="{at[1]}" r="{radius}"'
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{css(colour)}" stop-opacity="{share * opacity}"/>'
        for offset, share in ((0, 1), (0.4, 0.4), (1, 0))
    )
    return (
        f'<radialGradient id="{id}" gradientUnits="userSpaceOnUse" {circle}>{stops}'
        f'</radialGradient><circle {circle} fill="url(#{id})"/>'
    )


def _polygon(points: list[Pixel], fill: str) -> str:
    return f'<path d="M{" ".join(f"{x:.1f} {y:.1f}" for x, y in points)}Z" fill="{fill}"/>'


def _sky(look: VillageLook, colours: _Palette) -> str:
    rng = Random(1)
    shapes = _gradient("sky", 0, 210, colours.zenith, colours.sky, colours.horizon)
    shapes += _polygon([(_LEFT, _TOP), (_RIGHT, _TOP), (_RIGHT, 280), (_LEFT, 280)], "url(#sky)")
    if look.spring:
        sun = '<circle cx="880" cy="112" r="26" fill="#fffbe0"/>'
        return shapes + _glow((880, 112), 170, (255, 248, 200), 0.9) + sun
    for _ in range(420):
        x, y, radius = rng.uniform(-400, 1700), rng.uniform(-300, 150), rng.uniform(0.5, 1.3)
        opacity = rng.uniform(0.3, 1) * (0.35 + 0.65 * look.winter)
        shapes += f'<circle cx="{x}" cy="{y}" r="{radius}" fill="#fff" opacity="{opacity:.2f}"/>'
    shapes += _glow((370, 86), 80, (220, 228, 255), 0.35)
    shapes += '<path d="M374 68a19 19 0 1 0 13 28a16 16 0 0 1-13-28Z" fill="#f6f2dc"/>'
    risen = GUARDIAN[0], GUARDIAN[1] + 56 * (1 - look.winter)
    shapes += _glow(GUARDIAN, 170, (150, 240, 130), 0.55 * look.winter)
    return shapes + _stand("guardian", risen, mix(colours.sky, (6, 14, 18), 0.5 + look.winter / 2))


def _mountains(look: VillageLook, colours: _Palette) -> str:
    """Two ranges, whose snow line falls as winter deepens. They are lowest at the Guardian."""
    rng, shapes = Random(4), ""
    for haze, tallest, foot in ((0.35, 150, 240), (0.0, 100, 250)):
        rock = mix(colours.rock, colours.horizon, haze * 0.7)
        snow = mix(WHITE if look.spring else colours.snow, rock, 0.3 + haze / 2)
        for middle in range(_LEFT, _RIGHT, 135):
            x = middle + rng.uniform(-40, 40)
            dip = min(0.45 + abs(x - GUARDIAN[0]) / 800, 1)
            height, cap = tallest * rng.uniform(0.7, 1) * dip, 0.3 + 0.3 * look.winter
            shapes += _peak((x, foot - height), height, 0.2 if look.spring else cap, rock, snow)
    return shapes


def _peak(top: Pixel, height: float, cap: float, rock: Colour, snow: Colour) -> str:
    def part(scale: float, colour: Colour, *points: Pixel) -> str:
        size = height * scale
        return _polygon(
            [top, *((top[0] + x * size, top[1] + y * size) for x, y in points)], css(colour)
        )

    dark = 14, 18, 48
    return (
        part(1, rock, (1.5, 1.1), (-1.5, 1.1))
        + part(1, mix(rock, dark, 0.25), (1.5, 1.1), (0.3, 1.1), (-0.05, 0.6), (0.1, 0.35))
        + part(cap, snow, (0.2, 0.9), (-0.2, 0.7), (-0.6, 1.05), (-0.7, 0.75), (-1.3, 0.95))
        + part(cap, mix(snow, dark, 0.25), (1.3, 0.95), (0.7, 0.75), (0.6, 1.1), (0.2, 0.9))
    )


def _ground(look: VillageLook, colours: _Palette) -> str:
    ground, rng = colours.ground, Random(2)
    far, near = mix(ground, colours.rock, 0.45), mix(ground, (16, 20, 44), 0.55)
    shapes = _gradient("ground", 220, _BOTTOM, far, ground, mix(ground, near, 0.3), near)
    shapes += (
        f'<path d="M{_LEFT} 240Q-500 200 0 226T420 236T860 228T1280 232T{_RIGHT} 220'
        f'V{_BOTTOM}H{_LEFT}Z" fill="url(#ground)"/>'
    )
    lane = css(mix(ground, (92, 66, 48), 0.7 if look.spring else 0.45 - 0.3 * look.winter))
    shapes += (
        f'<path d="M560 {_BOTTOM}Q600 420 566 380T470 298L500 294Q560 320 600 300T612 272H626'
        f'Q640 310 700 312T752 292H770Q730 330 712 380T740 {_BOTTOM}Z" fill="{lane}" opacity=".6"/>'
    )
    light = css(mix(ground, WHITE, 0.9 - 0.6 * look.winter))
    for number in range(260):
        x, y, wide = rng.uniform(-500, 1800), rng.uniform(250, 490), rng.uniform(30, 90)
        if look.spring:
            petal = rng.choice(("#fff8e0", "#ffd84a", "#c9a0f0"))
            shapes += f'<circle cx="{x}" cy="{y}" r="{y / 190}" fill="{petal}"/>'
        elif number < 30 + 110 * look.winter:
            rise = wide * (0.08 + 0.14 * look.winter)
            drift = f"M{x} {y}q{wide * 0.6} {-rise * 2} {wide * 1.6} 0q{-wide} {-rise / 2} "
            shapes += f'<path d="{drift}{-wide * 1.6} 0Z" fill="{light}" opacity=".35"/>'
        elif number > 260 * (0.3 + look.winter):
            tuft = f"M{x} {y}l-3-6M{x + 2} {y}v-8M{x + 4} {y}l3-6"
            shapes += f'<path d="{tuft}" stroke="#5c5044" stroke-width="1.1" opacity=".7"/>'
    return shapes


def _forest(look: VillageLook, colours: _Palette) -> Iterator[_Layer]:
    """Pines along the foot of the mountains, and down both sides of the village."""
    rng = Random(3)
    places = [(rng.uniform(-600, 1900), rng.uniform(228, 246)) for _ in range(230)]
    places = [(x, y) for x, y in places if y < 236 or not 400 < x < 980]
    for _ in range(170):
        y = rng.uniform(250, 500)
        out = 470 + (y - 250) * 0.62 + rng.uniform(0, 600)
        places.append((640 + rng.choice((-out, out)), y))
    tips = (74, 128, 78) if look.spring else mix((60, 84, 96), colours.snow, 0.3 + look.winter / 2)
    places.sort(key=lambda place: place[1])
    pines = [(at, rng.uniform(0.8, 1.2) * (at[1] - 170) / 150) for at in places]
    for first in range(0, len(pines), _PINES_IN_A_LAYER):
        row = pines[first : first + _PINES_IN_A_LAYER]
        shapes = "".join(_stand("pine", at, tips, scale) for at, scale in row)
        top = min(y - _PINE_HEIGHT * scale for (_, y), scale in row)
        yield _Layer(shapes, top, max(y for (_, y), _ in row) + 1)


def _village(look: VillageLook, colours: _Palette) -> str:
    snow = colours.snow
    shapes = _stakes(snow) if (_PALISADE, True) in look.sites else ""
    shapes += "".join(_stand("grave", at, snow, 1.5) for at in GRAVES[: look.graves])
    for number, (x, y) in enumerate(HOUSES):
        lit = number < look.hearths
        if lit and not look.spring:
            shapes += _glow((x, y - 16), 125, (255, 176, 80), 0.6)
        shapes += _stand("house", (x, y), snow)
        shapes += _stand("house-lit" if lit else "house-dark", (x, y), snow)
    shapes += _stand("stores", STORES, snow)
    for x, y in _SACKS[: look.sacks]:
        shapes += _stand("sack", (STORES[0] + x, STORES[1] + y), snow)
    for at, (id, built) in zip(SITES, look.sites, strict=False):
        drawing = _stand(_building_name(id), at, snow)
        shapes += drawing if built else _stand("site", at, snow)
    return f'<g stroke-width="{2 + (0 if look.spring else 9 * look.winter)}">{shapes}</g>'


def _stakes(snow: Colour) -> str:
    """The Palisade, in an arc behind the houses."""
    shapes = ""
    for step in sorted(range(-52, 53), key=abs):
        along = pygame.Vector2(0, -1).rotate(step * 1.9)
        x, y = 640 + 335 * along.x, 345 + 104 * along.y
        height, wood = 22 + (y - 240) * 0.12 + step * 7 % 4, "#6b4a30" if step % 2 else "#563a26"
        shapes += f'<path d="M{x - 5} {y}v{-height}l5-8 5 8V{y}Z" fill="{wood}"/>'
        shapes += f'<path d="M{x - 3} {y - height - 3}l3-6 3 6Z" fill="{css(snow)}"/>'
    return shapes
