"""Generates a table: a stream and lanes, then buildings, landmarks, cover, hills and art."""

from functools import lru_cache
from hashlib import sha256
from itertools import cycle, islice

import msgspec
from msgspec.structs import replace

from game.content.generator import built_features, natural_features, routes
from game.content.generator.ground_art import BRUSHES, art_of
from game.content.generator.lands import LANDS, Land
from game.content.generator.layout import Layout
from game.content.generator.request import MapRequest
from game.content.generator.routes import FeatureBuilder
from game.content.generator.shapes import Pose, Rng
from game.geometry import Piece, Terrain
from game.model.maps import BrushStroke, GroundArt, Map, MapLabel

_FARTHEST_FROM_COVER = 8.0
"""Inches, on a 48" table."""
_LEAST_COVER = 0.18
"""The share of the table that is in or beside cover."""
_COVER_SPREAD, _SLOW_GROUND_SPREAD = 0.1, 0.15
"""The most by which two edges' shares of cover, and of slow ground, may differ."""
_AREA_PER_LANDMARK, _AREA_PER_DRIFT = 450, 100
"""Square inches."""
_AREA_FOR_TWO_HILLS = 1200
_HILL_LENGTHS = 5.6, 4.9, 4.3, 3.7, 3.1, 2.6, 2.1, 1.7
"""Greater radii in inches, tried in turn."""
_MOST_AREA_TRIED = 50_000
"""Square inches of layouts to try for one table, which bounds the time that it takes."""

_LOCAL_BRUSHES: dict[str, dict[str, str | None]] = {
    "meadow": {"stony": "dry"},
    "moor": {"stony": "mist"},
    "fen": {"stony": "mist"},
    "sand": {"stony": "ochre", "flagstones": "sand-flagstones", "mud": "ochre"}
    | dict.fromkeys(("dry", "lush", "plough")),
    "snow": {"stony": "slate", "flagstones": "snow-flagstones", "ford": "snow-ford"}
    | {"track": "snow-track", "sand-track": "snow-track", "mud": "mist", "lush": "mist"}
    | dict.fromkeys(("dry", "grass", "plough", "stubble")),
}
"""For each ground, what stands in for a feature's brush. None leaves the stroke out."""


@lru_cache(maxsize=8)
def generate_map(request: MapRequest) -> Map:
    """The table for a request. The same request gives the same table on every machine."""
    seed = request.seed or 0
    land_name = request.land or Rng(f"land {seed}").choice(list(LANDS))
    width, height = request.size_or_usual
    request = replace(request, land=land_name, size=(width, height), seed=seed)
    land, rng = LANDS[land_name], Rng(request.name)
    name = " ".join(rng.choice(words.split()) for words in land.names)
    layout = _fair_layout(land, width, height, rng, request.deep_snow)
    _add_hills(layout)
    ground = "snow" if request.deep_snow else land_name
    ground_art = GroundArt(ground, (width, height), _strokes(layout, ground))
    pieces = (_under_snow(piece) if ground == "snow" else piece for piece in layout.pieces)
    terrain = Terrain(float(width), float(height), tuple(pieces))
    digest = sha256(msgspec.json.encode((terrain, ground_art))).hexdigest()
    label = MapLabel(name, request.name, digest, ground_art)
    return Map(label, terrain, art_of(ground_art))


def _fair_layout(land: Land, width: int, height: int, rng: Rng, deep_snow: bool) -> Layout:
    """The first layout that meets every aim, or failing that the nearest."""
    tried = []
    for _ in range(_MOST_AREA_TRIED // (width * height)):
        layout = Layout(width, height, rng)
        _add_routes(layout, land)
        _add_landmarks(layout, land)
        _add_cover(layout, land)
        for _ in range(width * height // _AREA_PER_DRIFT if deep_snow else 0):
            _add_in_the_open(layout, natural_features.drift, tries=8, clearance=2, gap=0.2)
        tried.append((_shortfall(layout), layout))
        if tried[-1][0] == 0:
            break
    return min(tried, key=lambda each: each[0])[1]


def _shortfall(layout: Layout) -> float:
    """How far a layout is from its aims, or 0 if it meets them."""
    excess = max(
        0,
        _spread(layout.cover_by_edge()) - _COVER_SPREAD,
        _spread(layout.slow_ground_by_edge()) - _SLOW_GROUND_SPREAD,
        layout.farthest_from_cover / _FARTHEST_FROM_COVER - 1,
        _LEAST_COVER - layout.cover_share,
    )
    return excess + (not layout.has_terrain_in_each_quarter())


def _spread(shares: list[float]) -> float:
    return max(shares) - min(shares)


def _add_routes(layout: Layout, land: Land) -> None:
    """Adds any stream, the lanes, and the houses, fields and trees along them."""
    rng, area = layout.rng, layout.width * layout.height
    has_hamlet = rng.chance(land.hamlet)
    stream, crossing = None, None
    if rng.chance(land.stream * min(layout.scale, 1)):
        stream, crossing = routes.add_stream(layout, bridged=has_hamlet or rng.chance(0.3))
    lane = routes.add_lane(layout, land.lane, crossing)
    side_lane = []
    if area > 1000 and rng.chance(0.7 if has_hamlet else 0.25):
        side_lane = routes.add_side_lane(layout, land.lane, lane)
    inland = [pose for pose in lane if layout.holds(pose, 7)] or lane
    roadside = routes.outwards_from(lane + side_lane, (side_lane or rng.shuffled(inland))[0])
    if has_hamlet:
        houses = min(2 + area // 700 + rng.integer(0, 1), 8)
        routes.add_beside(layout, roadside, built_features.house, houses, offset=1.75)
        routes.add_beside(layout, roadside[:8], built_features.well, 1, offset=1.6)
    elif rng.chance(0.4):
        routes.add_beside(layout, roadside, built_features.house, 1, offset=1.9)
    for builder in islice(cycle(land.roadside), rng.integer(has_hamlet, 2) + area // 1100):
        poses = roadside if has_hamlet else rng.shuffled(roadside)
        routes.add_beside(layout, poses, builder, 1, offset=1.6)
    for _ in range(len(stream or ()) // 9):
        routes.add_beside(layout, rng.shuffled(stream or ()), routes.bank_trees, 1, offset=1.7)


def _add_landmarks(layout: Layout, land: Land) -> None:
    usual = [each for each in land.landmarks[:2] if layout.rng.chance(0.8)]
    builders = [*usual, *layout.rng.shuffled(land.landmarks[2:])]
    if layout.scale < 0.85:  # A small table has room for few, so any may come first.
        builders = layout.rng.shuffled(builders)
    wanted = max(2, round(layout.width * layout.height / _AREA_PER_LANDMARK))
    for builder in islice(cycle(builders), max(wanted, len(builders))):
        if wanted:
            tries = 30 if builder in usual else 14
            wanted -= _add_in_the_open(layout, builder, tries, clearance=5.5, gap=1)


def _add_in_the_open(
    layout: Layout, builder: FeatureBuilder, tries: int, clearance: float, gap: float
) -> bool:
    features = (builder(layout, layout.open_pose(clearance)) for _ in range(tries))
    return any(layout.try_add(feature, gap) for feature in features)


def _add_cover(layout: Layout, land: Land) -> None:
    """Adds small features where the ground is most open, then along the edges that have least."""
    farthest = _FARTHEST_FROM_COVER * min(layout.scale, 1)
    tries = 20 + layout.width * layout.height // 50
    for number in range(tries):
        cover, slow = layout.cover_by_edge(), layout.slow_ground_by_edge()
        builder = layout.rng.choice(land.cover) if number < 0.7 * tries else natural_features.bushes
        if _spread(cover) > _COVER_SPREAD:
            at = layout.exposed_pose(cover.index(min(cover)))
        elif layout.farthest_from_cover > farthest or layout.cover_share < _LEAST_COVER:
            at = layout.exposed_pose()
        elif _spread(slow) > _SLOW_GROUND_SPREAD:
            at, builder = layout.exposed_pose(slow.index(min(slow))), land.rough
        else:
            return
        layout.try_add(builder(layout, at), gap=0.5)


def _add_hills(layout: Layout) -> None:
    """Adds a hill or two, each as large as the open ground allows."""
    for _ in range(1 + (layout.width * layout.height >= _AREA_FOR_TWO_HILLS)):
        for length in (each for each in _HILL_LENGTHS for _ in range(8)):
            at = layout.open_pose(0.8 * length + 0.5)
            if layout.try_add_hill(natural_features.hill(layout, at, length)):
                break


def _under_snow(piece: Piece) -> Piece:
    """Names a piece for what snow scenery draws it as."""
    names = {"marsh": "Snowdrift", "wood": "Pines"}
    return replace(piece, name=names.get(piece.style, piece.name))


def _strokes(layout: Layout, ground: str) -> tuple[BrushStroke, ...]:
    """The features' strokes and the ground's own, from the bottom up."""
    local, order = _LOCAL_BRUSHES[ground], list(BRUSHES)
    strokes = [
        replace(stroke, brush=brush)
        for stroke in layout.strokes
        if (brush := local.get(stroke.brush, stroke.brush))
    ]
    strokes += _ground_strokes(layout, LANDS[ground])
    # Plants share a place in the order, so that they stay in rows and make one layer of tiles.
    ranks = {brush: order.index("tuft") for brush in LANDS[ground].plants}
    return tuple(sorted(strokes, key=lambda each: ranks.get(each.brush, order.index(each.brush))))


def _ground_strokes(layout: Layout, land: Land) -> list[BrushStroke]:
    rng, feature = layout.rng, layout.feature()
    for _ in range(layout.width * layout.height // 75):
        at, across = layout.random_pose(), rng.uniform(8, 16)
        brush = rng.choice(land.patches)
        feature.paint(brush, Pose(at.x, at.y), across, across * rng.uniform(0.65, 1))
    for y in range(layout.height):
        for x in range(layout.width):
            if rng.chance(0.022 * len(land.plants)):
                feature.paint(rng.choice(land.plants), Pose(x + 0.5, y + 0.5), 1, 1)
    return feature.strokes
