"""The scene that Range & Sight first opens on."""

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.geometry import Circle, Polygon
from game.host.drafts import cast, pieces
from game.host.scenes import blank_scene
from game.model.scenes import Scene

_ROCK = Polygon(((13.2, 12.3), (14.8, 11.7), (16.3, 12.6), (16.5, 14.6), (15, 15.6), (13.1, 14.6)))


def starter() -> Scene:
    """An archer who can just see a deer past a rock, so that any drag changes the answer."""
    scene, profiles = blank_scene(30, 24), shipped().profiles
    scene = pieces.added(scene, replace(pieces.of_class("Rock", _ROCK), name="Big rock"))
    scene = pieces.added(scene, pieces.of_class("Wood", Circle((22, 6), 3)))
    archer = cast.recruit(scene.table, profiles["stalker"], (11, 13))
    scene = cast.added(scene, replace(archer, name="Archer"))
    scene = cast.added(scene, cast.recruit(scene.table, profiles["deer"], (19, 10.8)))
    return cast.looking(scene, "Archer", "Deer")
