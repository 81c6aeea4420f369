"""Natural features: woods, scrub, rocks, ridges, pools, bogs, dunes and drifts.

Each function builds one `Feature`, or a hill, at a pose, and the caller decides whether it fits.
"""

from msgspec.structs import replace

from game.content.generator.layout import Feature, Layout
from game.content.generator.shapes import Pose, band, blob, crescent, jagged
from game.geometry import Piece, Polygon

_NARROWEST_FOR_TWO_TIERS = 2.8
"""A hill's lesser radius, in inches."""


def _radii(layout: Layout, least: float, most: float, slimmest: float = 0.6) -> tuple[float, float]:
    length = layout.rng.uniform(least, most) * layout.scale
    return length, length * layout.rng.uniform(slimmest, 0.85)


def _fringe(
    feature: Feature, at: Pose, radii: tuple[float, float], degrees: int, name: str, style: str
) -> None:
    """Adds a small piece that overlaps the rim of a larger one."""
    rng, (length, width) = feature.rng, radii
    size = rng.uniform(0.9, 1.2) + 0.2 * length
    rim = at.on_ellipse(degrees, length + 0.25 * size, width + 0.25 * size)
    feature.piece(name, style, blob(rng, rim, size, size * rng.uniform(0.55, 0.7)))


def _trees(layout: Layout, at: Pose, name: str, style: str, least: float, most: float) -> Feature:
    rng, feature, radii = layout.rng, layout.feature(), _radii(layout, least, most, 0.55)
    feature.tint("lush", at, 3.4 * radii[0])
    if radii[0] > 3 or rng.chance(0.45):
        _fringe(feature, at, radii, rng.angle(), "Undergrowth", "scrub")
    feature.piece(name, style, blob(rng, at, *radii, lobes=0.17))
    return feature


def wood(layout: Layout, at: Pose) -> Feature:
    return _trees(layout, at, "Wood", "wood", 4.6, 6.4)


def copse(layout: Layout, at: Pose) -> Feature:
    return _trees(layout, at, "Copse", "wood", 2.6, 4.2)


def pinewood(layout: Layout, at: Pose) -> Feature:
    return _trees(layout, at, "Pinewood", "forest", 4.4, 6.2)


def pines(layout: Layout, at: Pose) -> Feature:
    return _trees(layout, at, "Pines", "forest", 2.5, 4.2)


def thicket(layout: Layout, at: Pose) -> Feature:
    rng, feature, radii = layout.rng, layout.feature(), _radii(layout, 2, 3)
    if rng.chance(0.5):
        _fringe(feature, at, radii, rng.angle(), "Brambles", "bramble")
    feature.piece("Thicket", "thicket", blob(rng, at, *radii))
    return feature


def scrub(layout: Layout, at: Pose) -> Feature:
    """A patch of bushes, often with a smaller one beyond it."""
    rng, feature, (length, width) = layout.rng, layout.feature(), _radii(layout, 2.4, 4, 0.4)
    feature.tint("dry", at, 4 * length)
    feature.piece("Scrub", "scrub", blob(rng, at, length, width, lobes=0.18))
    if rng.chance(0.55):
        beyond = at.moved(length + 1.6, rng.uniform(-1.5, 1.5), rng.integer(-50, 50))
        feature.piece("Scrub", "scrub", blob(rng, beyond, 1.2, 0.8))
    return feature


def outcrop(layout: Layout, at: Pose) -> Feature:
    """A rock with scree or bushes at its foot, and a boulder that has split from it."""
    rng, feature, radii = layout.rng, layout.feature(), _radii(layout, 1.8, 3)
    feature.tint("stony", at, 5.5 * radii[0])
    side = rng.angle()
    _fringe(feature, at, radii, side, *rng.choice((("Scree", "rubble"), ("Scrub", "scrub"))))
    feature.piece("Rock", "rock", jagged(rng, at, *radii))
    if rng.chance(0.6):
        beside = at.on_ellipse(side + rng.integer(120, 240), radii[0] + 1.3, radii[1] + 1.3)
        feature.piece("Boulder", "rock", jagged(rng, beside, 0.8, 0.6))
    return feature


def ridge(layout: Layout, at: Pose) -> Feature:
    """A line of rocks joined by crags, with a pass through it and scree on one side."""
    rng, feature = layout.rng, layout.feature()
    count = rng.integer(3, 4) if layout.scale > 0.9 else 2
    bend, side, pass_after = rng.integer(-16, 16), rng.sign(), rng.integer(0, count - 2)
    at = at.moved(-2.9 * count * layout.scale)
    for number in range(count):
        length = rng.uniform(2, 2.7) if number in (0, count - 1) else rng.uniform(2.7, 3.5)
        length *= layout.scale
        width = length * rng.uniform(0.55, 0.7)
        at = at.moved(length, turn=bend)
        feature.tint("stony", at, 5.5 * length)
        if number % 2:
            foot = at.moved(0, side * (width + 0.3))
            feature.piece("Scree", "rubble", blob(rng, foot, 0.9 * length, 0.9))
        feature.piece("Ridge", "rock", jagged(rng, at.turned(rng.integer(-15, 15)), length, width))
        if number == pass_after and count > 2:
            feature.piece("Scree", "rubble", blob(rng, at.moved(length + 1.7), 2.2, 1.1))
            at = at.moved(length + 3.7)
        else:
            crags = at.moved(length + 0.9, -0.3 * side)
            feature.piece("Crags", "crag", jagged(rng, crags, 2, 1.35))
            at = at.moved(length + 1.8)
    return feature


def hill(layout: Layout, at: Pose, length: float) -> list[Piece]:
    """A hill's tiers: one, or two if it is wide enough to leave a ledge for a base."""
    feature, width = layout.feature(), length * layout.rng.uniform(0.68, 0.85)
    foot = blob(layout.rng, at, length, width, lobes=0.1)
    feature.piece("Hill", "hill", foot)
    if width < _NARROWEST_FOR_TWO_TIERS:
        return feature.pieces
    inner = (Pose((x + at.x) / 2, (y + at.y) / 2).point() for x, y in foot.points)
    lower = feature.pieces[0]
    return [lower, replace(lower, name="Hilltop", shape=Polygon(tuple(inner)), height=2.0)]


def chasm(layout: Layout, at: Pose) -> Feature:
    """A crack in the ground, with crags at one end."""
    rng, feature = layout.rng, layout.feature()
    feature.tint("stony", at, 13 * layout.scale)
    poses = [at.moved(-5.4 * layout.scale)]
    for _ in range(6):
        poses.append(
            poses[-1].moved(1.5 * layout.scale, rng.uniform(-0.4, 0.4), rng.integer(-9, 9))
        )
    widths = [each * rng.uniform(0.8, 1.2) for each in (0.1, 0.9, 1.6, 1.9, 1.4, 1.0, 0.1)]
    feature.piece("Chasm", "chasm", band(poses, widths))
    feature.piece("Crags", "crag", jagged(rng, poses[1].moved(0, 1.8 * rng.sign()), 1.6, 0.9))
    return feature


def pond(layout: Layout, at: Pose) -> Feature:
    """Shallow water, with marsh at one end and trees on the far bank."""
    rng, feature, radii = layout.rng, layout.feature(), _radii(layout, 3, 4.2)
    feature.tint("lush", at, 4.4 * radii[0])
    side = rng.angle()
    _fringe(feature, at, radii, side, "Marsh", "marsh")
    feature.piece("Pond", "water", blob(rng, at, *radii))
    bank = at.on_ellipse(side + rng.integer(130, 230), radii[0] + 1.2, radii[1] + 1.2)
    feature.piece("Willows", "wood", blob(rng, bank, 2.5 * layout.scale, 1.3))
    return feature


def mere(layout: Layout, at: Pose) -> Feature:
    """A pool that is deep in the middle, in a bed of marsh."""
    rng, feature, (length, width) = layout.rng, layout.feature(), _radii(layout, 4.2, 5.6, 0.62)
    feature.tint("mud", at, 4 * length)
    bed = at.moved(0.4 * length, 0.2 * width * rng.sign())
    feature.piece("Marsh", "marsh", blob(rng, bed, 1.05 * length, 1.1 * width, lobes=0.16))
    feature.piece("Mere", "water", blob(rng, at, length, width, lobes=0.09))
    feature.piece("Deep water", "deep-water", blob(rng, at, 0.52 * length, 0.46 * width))
    _fringe(feature, at, (length + 0.5, width + 0.5), rng.integer(130, 230), "Reeds", "scrub")
    return feature


def bog(layout: Layout, at: Pose) -> Feature:
    """Marsh, with bushes along its edge."""
    rng, feature, radii = layout.rng, layout.feature(), _radii(layout, 3.6, 5.8, 0.5)
    feature.tint("mud", at, 3.6 * radii[0])
    feature.piece("Bog", "marsh", blob(rng, at, *radii, lobes=0.2))
    _fringe(feature, at, radii, rng.choice((90, 270)) + rng.integer(-40, 40), "Scrub", "scrub")
    return feature


def bushes(layout: Layout, at: Pose) -> Feature:
    """The smallest cover, for where nothing else fits."""
    feature = layout.feature()
    feature.piece("Scrub", "scrub", blob(layout.rng, at, layout.rng.uniform(1.3, 1.8), 0.9))
    return feature


def reed_bed(layout: Layout, at: Pose) -> Feature:
    """Marsh with trees at one end."""
    rng, feature, (length, width) = layout.rng, layout.feature(), _radii(layout, 2.6, 3.8)
    feature.tint("mud", at, 4 * length)
    feature.piece("Marsh", "marsh", blob(rng, at, length, width, lobes=0.2))
    end = at.on_ellipse(rng.integer(-50, 50), length, width)
    feature.piece("Alders", "wood", blob(rng, end, 0.75 * length, 0.5 * length))
    return feature


def oasis(layout: Layout, at: Pose) -> Feature:
    """A pool among palms, on a patch of green."""
    rng, feature, (length, width) = layout.rng, layout.feature(), _radii(layout, 3, 4.2, 0.65)
    feature.tint("grass", at, 5.6 * length)
    feature.tint("grass", at, 4.2 * length)
    feature.piece("Oasis", "water", blob(rng, at, length, width))
    side = rng.angle()
    for turn, size in ((0, 3.2), (rng.integer(115, 150), 2.3)):
        bank = at.on_ellipse(side + turn, length + 1.4, width + 1.4)
        feature.piece("Palms", "wood", blob(rng, bank, size * layout.scale, 1.5))
    _fringe(feature, at, (length + 0.7, width + 0.7), side + 245, "Scrub", "scrub")
    return feature


def palms(layout: Layout, at: Pose) -> Feature:
    feature, radii = layout.feature(), _radii(layout, 2.1, 3)
    feature.tint("grass", at, 3.6 * radii[0])
    feature.piece("Palms", "wood", blob(layout.rng, at, *radii))
    return feature


def _wind_blown(layout: Layout, at: Pose, name: str, count: int) -> Feature:
    """Banks of soft ground in staggered rows. Sand and snow scenery draws `marsh` as these."""
    rng, feature = layout.rng, layout.feature()
    at, side = Pose(at.x, at.y, layout.wind), rng.sign()
    for _ in range(count):
        length = rng.uniform(2.8, 4.8) * layout.scale
        shape = crescent(at.turned(rng.integer(-10, 10)), length, 0.3 * length, 0.38 * length)
        feature.piece(name, "marsh", shape)
        side = -side
        at = at.moved(side * rng.uniform(2, 3.4), 3.7 * layout.scale)
    return feature


def dunes(layout: Layout, at: Pose) -> Feature:
    return _wind_blown(layout, at, "Dune", layout.rng.integer(2, 3))


def dune(layout: Layout, at: Pose) -> Feature:
    return _wind_blown(layout, at, "Dune", 1)


def drifts(layout: Layout, at: Pose) -> Feature:
    return _wind_blown(layout, at, "Snowdrift", 2)


def drift(layout: Layout, at: Pose) -> Feature:
    return _wind_blown(layout, at, "Snowdrift", 1)
