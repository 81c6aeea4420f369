"""Built features: houses, fields, ruins, sheepfolds, stone circles and shrines.

Each function builds one `Feature` at a pose, and the caller decides whether it fits.
"""

from game.content.generator.layout import Feature, Layout
from game.content.generator.shapes import Pose, arc, blob, crescent, jagged
from game.geometry import Circle

_WALL = 0.7
"""A wall's thickness, in inches."""


def house(layout: Layout, at: Pose) -> Feature:
    """A house that fronts on the pose, with its yard or garden behind it, to the right."""
    rng, feature = layout.rng, layout.feature()
    length, depth = rng.uniform(2.8, 4.4), rng.uniform(2.2, 2.9)
    if rng.chance(0.25):
        length, depth = depth, 0.9 * length
    x, side = length / 2, rng.sign()
    feature.tint("mud", at.moved(0, 0.5), 7)
    if length > 3.8:
        wing = depth + 1.4
        corners = (-x, 0), (x, 0), (x, wing), (x - 1.9, wing), (x - 1.9, depth), (-x, depth)
        shape = at.polygon(*((side * ahead, right) for ahead, right in corners))
        feature.piece("Farmhouse", "roof" if side > 0 else "building", shape)
        return feature
    has_garden, walls = rng.chance(0.65), at.moved(0, depth / 2).rectangle(length, depth)
    feature.piece(*(("Cottage", "building") if has_garden else ("Storehouse", "roof")), walls)
    if has_garden:
        back, far = depth + rng.uniform(2.2, 3), side * (x + 1.2)
        yard = at.moved(side * 0.6, (depth + back) / 2)
        feature.paint("plough", yard, length + 0.8, back - depth - 0.4)
        feature.reserved.append(yard.rectangle(length, back - depth))
        fence = at.line((-side * x, depth), (-side * x, back), (far, back), (far, depth - 0.6))
        feature.piece("Fence", "fence", fence)
    return feature


def well(layout: Layout, at: Pose) -> Feature:
    feature = layout.feature()
    feature.paint("flagstones", at.moved(0, 0.6), 3, 2)
    feature.piece("Well", "wall", Circle(at.point(0, 0.6), 0.6))
    return feature


def field(layout: Layout, at: Pose) -> Feature:
    """A field that fronts on the pose, to the right, with a hedge behind and a fence at one end."""
    rng, feature = layout.rng, layout.feature()
    length, depth = rng.uniform(7, 10) * layout.scale, rng.uniform(4.6, 6.4) * layout.scale
    middle, side = at.moved(0, depth / 2), rng.sign()
    feature.paint(rng.choice(("plough", "stubble", "stubble")), middle, length, depth)
    feature.reserved.append(middle.rectangle(length, depth))
    back = at.moved(-side * 0.1 * length, depth + 0.6)
    feature.piece("Hedge", "thicket", crescent(back, 0.42 * length, 0.65, 0))
    end = side * (length / 2 + 0.1)
    feature.piece("Fence", "fence", at.line((0.1 * end, 0), (end, 0), (end, 0.8 * depth)))
    return feature


def hedge(layout: Layout, at: Pose) -> Feature:
    """A hedgerow along the pose, with a tree at one end."""
    rng, feature = layout.rng, layout.feature()
    length = rng.uniform(2.6, 3.8) * layout.scale
    feature.piece("Hedge", "thicket", crescent(at.moved(0, 0.7), length, 0.65, 0.2))
    if rng.chance(0.6):
        feature.piece("Trees", "wood", blob(rng, at.moved(rng.sign() * length, 1.5), 1.6, 1.3))
    return feature


def ruin(layout: Layout, at: Pose) -> Feature:
    """Two opposite corners of a roofless hall, with its floor and its fallen stones."""
    rng, feature = layout.rng, layout.feature()
    x, y = rng.uniform(3.6, 4.8) * max(layout.scale, 0.9), rng.uniform(2.7, 3.2)
    feature.tint("stony", at, 3.6 * x)
    feature.reserved.append(at.rectangle(2 * x, 2 * y))
    for ahead in (-1.5, 1.5):
        for right in (-1, 1):
            feature.paint("flagstones", at.moved(ahead, right), 3, 2)
    mirror = rng.sign()
    for turn in (0, 180):
        corner = at.turned(turn)
        # The wall stops well short of the other corner's gable, to leave a 3" base a way in.
        end, gable = x - rng.uniform(4, 4.8), y - (rng.uniform(2, 3.4) if turn else 0)
        outline = [(-x, gable), (-x, -y), (end, -y), (end, _WALL - y)]
        outline += [(_WALL - x, _WALL - y), (_WALL - x, gable)]
        fallen = corner.moved(mirror * (end + 0.8), -y + rng.uniform(-0.2, 0.5))
        feature.piece("Rubble", "rubble", blob(rng, fallen, rng.uniform(1.1, 1.5), 0.9))
        wall = corner.polygon(*((mirror * a, b) for a, b in outline))
        feature.piece(*(("Low wall", "low-wall") if turn else ("Ruined wall", "wall")), wall)
    overgrown = at.moved(-mirror * (x + 0.7), rng.uniform(-1.5, 1.5), 90)
    feature.piece("Scrub", "scrub", blob(rng, overgrown, 1.9, 0.9))
    return feature


def sheepfold(layout: Layout, at: Pose) -> Feature:
    """A low, round wall with one side fallen."""
    rng, feature = layout.rng, layout.feature()
    radius = rng.uniform(2.7, 3.1)
    feature.tint("lush", at, 3.4 * radius)
    feature.reserved.append(Circle(at.point(), radius))
    fallen = at.on_ellipse(48, radius, radius)
    feature.piece("Rubble", "rubble", blob(rng, fallen, 1.3, 0.85))
    feature.piece("Sheepfold", "low-wall", arc(at, radius, 0.6, 62, rng.integer(270, 298)))
    return feature


def stone_circle(layout: Layout, at: Pose) -> Feature:
    """Standing stones round a worn floor, of which one has fallen."""
    rng, feature = layout.rng, layout.feature()
    feature.tint("dry", at, 12)
    feature.tint("lush", at, 6)
    feature.reserved.append(Circle(at.point(), 3.3))
    feature.piece("Fallen stone", "rubble", blob(rng, at.on_ellipse(0, 3.4, 3.4), 0.9, 0.6))
    for number in range(1, 8):
        stone = at.on_ellipse(round(46 + 38.3 * (number - 0.5)), 3.3, 3.3)
        feature.piece("Standing stone", "rock", jagged(rng, stone, 0.56, 0.42))
    return feature


def shrine(layout: Layout, at: Pose) -> Feature:
    """A round paved floor, with what is left of its wall and its pillars."""
    rng, feature = layout.rng, layout.feature()
    feature.tint("mud", at, 14)
    feature.reserved.append(Circle(at.point(), 4))
    for turn in range(0, 360, 90):
        feature.paint("dais", at.turned(turn).moved(2, 2), 4, 4)
    feature.piece("Rubble", "rubble", blob(rng, at.on_ellipse(52, 4, 4), 1.2, 0.8))
    feature.piece("Shrine wall", "low-wall", arc(at, 4, 0.6, -40, 42))
    for degrees in (140, 180, 220):
        feature.piece("Pillar", "wall", Circle(at.turned(degrees).point(4), 0.5))
    return feature
