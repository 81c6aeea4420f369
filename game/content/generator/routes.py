"""The features that cross a table, a stream and its lanes, and what is placed along them."""

from collections.abc import Callable, Sequence

from game.content.generator.layout import Feature, Layout
from game.content.generator.shapes import Pose, band, blob, sine

FeatureBuilder = Callable[[Layout, Pose], Feature]
Route = list[Pose]

_STEP = 2.0
"""Inches between a route's poses."""
_LANE_WIDTH = 2.0
_FORD_SPACING = 8
"""Steps."""


def _meander(layout: Layout, start: Pose, swing: int, period: int) -> tuple[Route, Route]:
    """A sine-generated curve through a pose: the poses behind it, and it with those ahead.

    The heading swings by up to `swing` degrees, once in `period` steps. Both ends leave the table.
    """
    rng = layout.rng
    phase, slow_phase = rng.angle(), rng.angle()

    def heading(step: int) -> int:
        quick, slow = sine(phase + 360 * step // period), sine(slow_phase + 140 * step // period)
        return start.heading + round(swing * (0.7 * quick + 0.4 * slow))

    halves = []
    for way in (-1, 1):
        poses = [Pose(start.x, start.y, heading(0) % 360)]
        while layout.holds(poses[-1], -2):
            step = way * len(poses)
            last = poses[-1]
            chord = Pose(last.x, last.y, (heading(step - way) + heading(step)) // 2)
            poses.append(Pose(*chord.point(way * _STEP), heading(step) % 360))
        halves.append(poses)
    return halves[0][:0:-1], halves[1]


def _near_centre(layout: Layout, share: float) -> Pose:
    rng = layout.rng
    x, y = (side * (0.5 + rng.uniform(-share, share)) for side in (layout.width, layout.height))
    return Pose(x, y).turned(90 * rng.integer(0, 3) + rng.integer(-28, 28))


def add_stream(layout: Layout, bridged: bool) -> tuple[Route, Pose]:
    """Adds a stream with fords, which are open ground. Returns it, and where a lane may cross."""
    rng, feature = layout.rng, layout.feature()
    behind, ahead = _meander(layout, _near_centre(layout, 0.1), 48, rng.integer(10, 15))
    route, phase = behind + ahead, rng.angle()
    usual = rng.uniform(1.9, 2.4) * max(layout.scale, 0.85)
    widths = [usual * (1 + 0.2 * sine(phase + 47 * step)) for step in range(len(route))]
    main = len(behind) + rng.integer(-2, 2)
    steps = range(main % _FORD_SPACING, len(route), _FORD_SPACING)
    crossings = [step for step in steps if step == main or layout.holds(route[step], 3.5)]
    for pose in route[::3]:
        feature.tint("lush", pose, 9)
    poses, sizes = [], []
    for step, (pose, width) in enumerate(zip(route, widths, strict=True)):
        if step not in crossings:
            poses.append(pose)
            sizes.append(width)
            continue
        is_bridge = bridged and step == main
        gap, end = (0.95, width) if is_bridge else (1.1, 0.7 * width)
        feature.piece("Stream", "water", band([*poses, pose.moved(-gap)], [*sizes, end]))
        poses, sizes = [pose.moved(gap)], [end]
        feature.reserved.append(pose.rectangle(2.4, width + 4))
        if is_bridge:
            feature.paint("bridge", pose.turned(90), width + 1.5, 2)
        else:
            feature.paint("ford", pose, 4.4, width + 1.3)
    feature.piece("Stream", "water", band(poses, sizes))
    layout.add(feature)
    return route, route[main].turned(90)


def add_lane(layout: Layout, brush: str, crossing: Pose | None) -> Route:
    """Adds a lane from edge to edge, square to the stream at its crossing if there is one."""
    start = crossing or _near_centre(layout, 0.16 if layout.scale > 0.8 else 0.26)
    behind, ahead = _meander(layout, start, 12 if crossing else 24, layout.rng.integer(15, 22))
    layout.add(_lane(layout, brush, behind + ahead))
    return behind + ahead


def add_side_lane(layout: Layout, brush: str, lane: Route) -> Route:
    """Adds a lane from a junction to an edge, if there is room for one."""
    rng = layout.rng
    junctions = [pose for pose in lane if layout.holds(pose, 8)]
    for junction in rng.shuffled(junctions)[:4]:
        start = junction.turned(rng.sign() * rng.integer(70, 110)).moved(1.2)
        _, route = _meander(layout, start, 18, 16)
        if all(layout.clearance(pose) > 2 for pose in route[2:]):
            layout.add(_lane(layout, brush, route))
            return route
    return []


def _lane(layout: Layout, brush: str, route: Route) -> Feature:
    feature = layout.feature()
    feature.reserved.append(band(route, [_LANE_WIDTH] * len(route)))
    for pose in route:
        if brush == "flagstones":
            feature.paint(brush, pose, _STEP + 0.1, 1.6)
        else:
            feature.paint(brush, pose, 2 * _STEP, _LANE_WIDTH)
    return feature


def add_beside(
    layout: Layout, poses: Sequence[Pose], builder: FeatureBuilder, count: int, offset: float
) -> None:
    """Adds up to `count` features, `offset` inches to either side of the first poses with room."""
    for pose in poses:
        for turn in layout.rng.shuffled((0, 180)):
            if count and layout.holds(pose, 2):
                at = pose.turned(turn).moved(0, offset, layout.rng.integer(-4, 4))
                count -= layout.try_add(builder(layout, at), gap=0.25)


def outwards_from(route: Route, centre: Pose) -> Route:
    """A route's poses, the nearest to a centre first."""
    return sorted(route, key=lambda pose: abs(pose.x - centre.x) + abs(pose.y - centre.y))


def bank_trees(layout: Layout, at: Pose) -> Feature:
    """Trees or bushes along the bank of a stream, which lies to the pose's left."""
    rng, feature = layout.rng, layout.feature()
    name, style = rng.choice((("Trees", "wood"), ("Trees", "wood"), ("Scrub", "scrub")))
    length, width = rng.uniform(2.2, 3.4) * layout.scale, rng.uniform(1.1, 1.6)
    feature.piece(name, style, blob(rng, at.moved(0, width), length, width))
    return feature
