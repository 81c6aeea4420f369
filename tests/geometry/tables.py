"""Tables for the geometry tests: small ones laid out by hand, and cluttered ones from a seed."""

from math import tau

from game.geometry import Circle, Ground, Kind, Line, Mover, Piece, Polygon, Terrain, ahead

WALL = Kind.BLOCKING, Kind.IMPASSABLE
WOOD = Kind.DIFFICULT, Kind.OBSCURING
THICKET = Kind.BLOCKING, Kind.DIFFICULT
MARSH = (Kind.DIFFICULT,)
CRAG = (Kind.DANGEROUS,)
SCRUB = (Kind.OBSCURING,)


def base(x, y, across=1):
    return Circle((x, y), across / 2)


def corners(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def block(kinds, *box):
    return Piece("block", kinds, Polygon(corners(*box)))


def line(kinds, *points):
    return Piece("line", kinds, Line(points))


def ground(*pieces, size=36):
    return Ground(Terrain(size, size, pieces))


def any_point(rng, size, step=None):
    x, y = rng.uniform(0, size), rng.uniform(0, size)
    return (round(x / step) * step, round(y / step) * step) if step else (x, y)


def any_shape(rng, size, widest):
    """Round, jagged, holed, thin, or snapped to the grid as tiles are."""
    centre, radius = any_point(rng, size), rng.uniform(0.3, 1) * widest
    jagged = tuple(ahead(centre, tau * at / 7, radius * rng.uniform(0.5, 1)) for at in range(7))
    hole = tuple(ahead(centre, tau * at / 4, radius * 0.4) for at in range(4))
    x, y = any_point(rng, size, step=1)
    tiles = corners(x, y, x + rng.randint(1, widest + 1), y + rng.randint(1, widest + 1))
    shapes = Circle(centre, radius * 0.7), Polygon(jagged), Polygon(jagged[::-1], (hole,))
    return rng.choice([*shapes, Line(jagged[:3]), Polygon(tiles)])


def cluttered(rng, size=16, walls=6, woods=4):
    pieces = [Piece(f"wall {at}", WALL, any_shape(rng, size, 2)) for at in range(walls)]
    for at in range(woods):
        kinds = rng.choice([WOOD, THICKET, CRAG])
        pieces.append(Piece(f"wood {at}", kinds, any_shape(rng, size, 5)))
    return ground(*pieces, size=size)


def any_base(rng, size=16):
    return Circle(any_point(rng, size, rng.choice([None, 0.5])), rng.choice([0.5, 0.5, 0.63, 1]))


def any_mover(rng, **clutter):
    obstacles, friends = ([any_base(rng) for _ in range(3)] for _ in range(2))
    return Mover(cluttered(rng, **clutter), rng.choice([0.5, 0.5, 1]), obstacles, friends)


def any_fit(rng, mover):
    while not mover.fits(point := any_base(rng, mover.ground.terrain.width).centre):
        pass
    return point


def any_questions(rng, count):
    for _ in range(count):
        yield any_base(rng), any_base(rng), [any_base(rng) for _ in range(4)]
