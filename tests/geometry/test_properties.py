"""What must hold on any table, tried on cluttered ones dealt from seeds."""

from itertools import pairwise
from math import dist, inf, tau
from random import Random

import pytest
import shapely
from msgspec.structs import replace

from game.geometry import Circle, Ground, Kind, Line, Mover, Polygon, Terrain, ahead, between, gap
from tests.geometry.brute_force import blockers, cheapest_prices, no_go, outline, slow_ground
from tests.geometry.tables import any_fit, any_mover, any_point, any_questions, cluttered
from tests.marks import rule


@pytest.fixture(params=range(12))
def rng(request):
    return Random(request.param)


@rule("T4")
def test_sight_is_symmetric(rng):
    ground = cluttered(rng)
    for a, b, screens in any_questions(rng, 60):
        assert ground.sight(a, b, screens).visible == ground.sight(b, a, screens).visible


@rule("T4")
def test_a_returned_line_is_clear_and_no_clear_ray_is_missed(rng):
    ground = cluttered(rng)
    for a, b, screens in any_questions(rng, 30):
        sight, solid = ground.sight(a, b, screens), blockers(ground, a, b, screens)
        if sight.visible:
            assert dist(sight.line[0], a.centre) <= a.radius + 1e-9
            assert dist(sight.line[1], b.centre) <= b.radius + 1e-9
            assert not solid.intersects(shapely.MultiPoint(sight.line).convex_hull)
        else:
            rims = [[ahead(c.centre, tau * at / 14, c.radius) for at in range(14)] for c in (a, b)]
            rays = shapely.linestrings([(one, other) for one in rims[0] for other in rims[1]])
            shapely.prepare(solid)
            assert shapely.dwithin(solid, rays, 0.001).all()


@rule("T4")
def test_the_blockers_named_are_enough_to_block(rng):
    ground = cluttered(rng)
    for a, b, screens in any_questions(rng, 40):
        sight = ground.sight(a, b, screens)
        named = Ground(Terrain(16, 16, sight.pieces))
        assert named.sight(a, b, [screens[at] for at in sight.screens]).visible == sight.visible


@rule("T4")
def test_adding_a_blocker_never_opens_sight(rng):
    ground = cluttered(rng)
    barer = Ground(Terrain(16, 16, ground.terrain.pieces[2:]))
    for a, b, screens in any_questions(rng, 60):
        assert ground.sight(a, b, screens).visible <= barer.sight(a, b, screens[1:]).visible


@rule("T5")
def test_cover_is_overlap_with_the_hull(rng):
    ground = cluttered(rng, walls=0, woods=8)
    woods = [piece for piece in ground.terrain.pieces if Kind.OBSCURING in piece.kinds]
    for a, b, _ in any_questions(rng, 20):
        hull, cover = outline(a).union(outline(b)).convex_hull, ground.cover(a, b)
        for wood in woods:
            shape = outline(wood.shape)
            assert hull.buffer(-0.005).intersects(shape) <= (wood in cover)
            assert (wood in cover) <= (hull.distance(shape) < 0.005)


def carried(shape, move):
    if isinstance(shape, Circle):
        return Circle(move(*shape.centre), shape.radius)
    holes = getattr(shape, "holes", ())
    points, *holes = (tuple(move(*point) for point in ring) for ring in (shape.points, *holes))
    return Line(points) if isinstance(shape, Line) else Polygon(points, tuple(holes))


def ground_carried(ground, move, size):
    pieces = (replace(piece, shape=carried(piece.shape, move)) for piece in ground.terrain.pieces)
    return Ground(Terrain(size, size, tuple(pieces)))


def shifted(x, y):
    return x + 200.3, y + 117.7


def mirrored(x, y):
    return 16 - x, y


def turned(x, y):
    return 16 - y, x


@rule("T4", "T5")
@pytest.mark.parametrize("move", [shifted, mirrored, turned])
def test_sight_and_cover_survive_moving_the_whole_table(rng, move):
    ground = cluttered(rng)
    twin = ground_carried(ground, move, 240)
    for a, b, screens in any_questions(rng, 30):
        c, d, *others = (carried(base, move) for base in (a, b, *screens))
        assert twin.sight(c, d, others).visible == ground.sight(a, b, screens).visible
        assert len(twin.cover(c, d)) == len(ground.cover(a, b))


@rule("T6")
@pytest.mark.parametrize("move", [mirrored, turned])
def test_routes_survive_moving_the_whole_table(rng, move):
    mover = any_mover(rng, woods=0)
    obstacles = [carried(base, move) for base in mover.obstacles]
    twin = Mover(ground_carried(mover.ground, move, 16), mover.radius, obstacles)
    for _ in range(8):
        start, goal = any_fit(rng, mover), any_fit(rng, mover)
        route, other = mover.route(start, goal), twin.route(move(*start), move(*goal))
        assert (other and other.cost) == pytest.approx(route and route.cost, abs=0.005)


@rule("T3", "T6")
def test_a_route_is_legal_fairly_priced_and_no_shorter_than_the_straight_line(rng):
    mover = any_mover(rng)
    solid, slow = no_go(mover, -0.0011), slow_ground(mover)
    for _ in range(10):
        start, goal = any_fit(rng, mover), any_fit(rng, mover)
        if route := mover.route(start, goal):
            legs = shapely.linestrings(list(pairwise((start, *route.path))))
            price = sum(leg.length + leg.intersection(slow).length for leg in legs)
            assert (route.path[0], route.path[-1]) == (start, goal)
            assert mover.obstruction(route.path) is None
            assert not shapely.intersects(solid, legs).any()
            assert route.cost == mover.path_cost(route.path) >= dist(start, goal) - 1e-9
            assert route.cost == pytest.approx(price, abs=0.05)


@rule("T3", "T6")
@pytest.mark.parametrize("seed", range(6))
def test_routes_through_difficult_ground_are_as_cheap_as_brute_force(seed):
    rng = Random(seed)
    mover = any_mover(rng, woods=6)
    start, goals = any_fit(rng, mover), [any_fit(rng, mover) for _ in range(20)]
    for goal, price in zip(goals, cheapest_prices(mover, start, goals), strict=True):
        route = mover.route(start, goal)
        assert (route.cost if route else inf) <= price + 0.1


@rule("T3", "T6")
def test_reach_agrees_with_route(rng):
    mover, budget = any_mover(rng), rng.choice([4, 6, 9])
    start = any_fit(rng, mover)
    reach = shapely.union_all([outline(part) for part in mover.reach(start, budget)])
    for margin in (-0.1, 0.1):
        border = shapely.get_coordinates(shapely.segmentize(reach.buffer(margin), 0.5)).tolist()
        for goal in rng.sample(border, min(15, len(border))):
            route = mover.route(start, tuple(goal))
            assert (route is not None and route.cost <= budget) == (margin < 0)


@rule("T6")
def test_no_place_in_range_is_cheaper_than_an_approach(rng):
    mover, within = any_mover(rng), rng.choice([0, 0, 1, 4])
    start, target = any_fit(rng, mover), rng.choice([*mover.obstacles, *mover.friends])
    radius = target.radius + mover.radius + within
    rivals = (mover.route(start, ahead(target.centre, tau * at / 16, radius)) for at in range(16))

    route = mover.approach(start, target, within)

    best = min((rival.cost for rival in rivals if rival), default=inf)
    assert (route.cost if route else inf) <= best + 0.1
    if route:
        assert mover.obstruction(route.path) is None
        assert mover.fits(route.path[-1])
        assert gap(Circle(route.path[-1], mover.radius), target) <= within + 0.001


@rule("N9")
def test_no_place_in_reach_is_much_safer_than_a_flight(rng):
    mover = any_mover(rng)
    start, threats = any_fit(rng, mover), mover.obstacles[: rng.randint(1, 3)]

    path = mover.away(start, threats, 5)

    def safety(point):
        return min(gap(Circle(point, 0), threat) for threat in threats)

    places = [point for part in mover.reach(start, 5) for point in part.points]
    assert mover.obstruction(path) is None
    assert mover.fits(path[-1])
    assert mover.path_cost(path) <= 5.001
    assert safety(path[-1]) >= max(map(safety, places)) - 0.25


@rule("T7")
def test_no_fit_is_nearer_than_the_nearest(rng):
    mover = any_mover(rng)
    friends = [outline(friend, mover.radius) for friend in mover.friends]
    free = shapely.box(0, 0, 16, 16).difference(shapely.union_all([no_go(mover, 0), *friends]))
    for _ in range(10):
        point = any_point(rng, 16)
        spot = mover.nearest_fit(point)
        assert mover.fits(spot)
        assert dist(point, spot) <= free.distance(shapely.Point(point)) + 0.01


@rule("T7")
def test_a_slide_is_legal_and_ends_in_contact(rng):
    mover = any_mover(rng)
    for _ in range(20):
        start, heading = any_fit(rng, mover), rng.uniform(0, tau)
        inches = mover.slide(start, heading, 30)
        end = ahead(start, heading, inches)
        assert mover.obstruction((start, between(start, end, 0.5), end)) is None
        assert not Mover(mover.ground, mover.radius + 0.002, mover.obstacles).fits(end)
