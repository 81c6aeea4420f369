"""The default scene, and the default Models and sight question for any other."""

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.geometry import Circle, Point, Polygon
from game.geometry.connectivity import main_region
from game.host.scene_editor import edits
from game.host.scenes import blank_scene
from game.model.scene_questions import AttackQuestion, Scene
from game.rules.movement.placement import best_fit, gaps, main_spots, whole_table
from game.rules.queries.paths import placer
from game.rules.queries.sides import friends, hostiles, nearest

_ROCK = Polygon(((13.2, 12.3), (14.8, 11.7), (16.3, 12.6), (16.5, 14.6), (15, 15.6), (13.1, 14.6)))


def starter_scene() -> Scene:
    """Returns an archer who can just see a deer past a rock, so any drag changes the answer."""
    rock = replace(edits.new_piece("Rock", _ROCK), name="Big rock")
    scene = edits.add_piece(blank_scene(30, 24), rock)
    scene = edits.add_piece(scene, edits.new_piece("Wood", Circle((22, 6), 3)))
    return with_default_question(_with_archer_and_deer(scene, (11, 13), (19, 10.8)))


def with_default_question(scene: Scene) -> Scene:
    """The scene with a question of sight, if it has none, and with two Models if it is empty."""
    if not scene.table.standing:
        if scene.art.photo:
            return scene  # Its Models are in the photo, for the player to mark.
        x, y = scene.table.middle
        scene = _with_archer_and_deer(scene, (x - 4, y), (x + 4, y))
    if edits.sight_question(scene):
        return scene
    for asked in scene.questions:
        if isinstance(asked, AttackQuestion):
            return edits.with_viewer_and_target(scene, asked.attacker, asked.target)
    table = scene.table
    acting = table.turn and table.turn.model
    viewer = min(table.standing, key=lambda model: (model.id != acting, not model.is_crew))
    target = nearest(table, viewer, hostiles(table, viewer) or friends(table, viewer))
    return edits.with_viewer_and_target(scene, viewer.id, target.id) if target else scene


def _with_archer_and_deer(scene: Scene, archer: Point, deer: Point) -> Scene:
    """Adds an archer and a deer, each as near to its point as the main ground allows."""
    for name, profile, at in (("Archer", "stalker", archer), ("Deer", "deer", deer)):
        table = scene.table
        model = edits.new_model(table, shipped().profiles[profile], at)
        room = placer(table, model)
        if not (room.fits(at) and main_region(table.terrain, model.radius).contains(at)):
            spots = main_spots(table.terrain, whole_table(table.terrain), model.radius)
            at = best_fit(room, spots, gaps(spots, 0, [Circle(at, 0)])) or at
        scene = edits.add_model(scene, replace(model, name=name, at=at))
    return scene
