"""Scenes that need no set-up: there is a question on the table as soon as one opens."""

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.geometry import Circle, Point, Polygon
from game.host.drafts import cast, pieces
from game.host.scenes import blank_scene
from game.model.scenes import AttackQuestion, Scene
from game.rules.movement.paths import placer
from game.rules.movement.spots import best_fit, gaps, lattice
from game.rules.sides import friends, hostiles, nearest

_ROCK = Polygon(((13.2, 12.3), (14.8, 11.7), (16.3, 12.6), (16.5, 14.6), (15, 15.6), (13.1, 14.6)))


def starter() -> Scene:
    """An archer who can just see a deer past a rock, so that any drag changes the answer."""
    scene = pieces.added(
        blank_scene(30, 24), replace(pieces.of_class("Rock", _ROCK), name="Big rock")
    )
    scene = pieces.added(scene, pieces.of_class("Wood", Circle((22, 6), 3)))
    return posed(_with_two(scene, (11, 13), (19, 10.8)))


def posed(scene: Scene) -> Scene:
    """The scene with a question of sight, if it has none, and with two Models if it is empty."""
    if not scene.table.standing:
        x, y = scene.table.middle
        scene = _with_two(scene, (x - 4, y), (x + 4, y))
    if cast.question(scene):
        return scene
    for asked in scene.questions:
        if isinstance(asked, AttackQuestion):
            return cast.looking(scene, asked.attacker, asked.target)
    table = scene.table
    acting = table.turn and table.turn.model
    viewer = min(table.standing, key=lambda model: (model.id != acting, not model.is_crew))
    target = nearest(viewer, hostiles(table, viewer) or friends(table, viewer))
    return cast.looking(scene, viewer.id, target.id) if target else scene


def _with_two(scene: Scene, archer: Point, deer: Point) -> Scene:
    """Each stands at its point, or as near to it as there is room."""
    for name, profile, at in (("Archer", "stalker", archer), ("Deer", "deer", deer)):
        table = scene.table
        model = cast.recruit(table, shipped().profiles[profile], at)
        room = placer(table, model)
        if not room.fits(at):
            spots = lattice((0, 0, table.terrain.width, table.terrain.height), model.radius)
            at = best_fit(room, spots, gaps(spots, 0, [Circle(at, 0)])) or at
        scene = cast.added(scene, replace(model, name=name, at=at))
    return scene
