"""A scene's proof card, for the window and the command line alike. It needs no display."""

import pygame
from msgspec.structs import replace

from game.host.scene_editor.edits import close_wall_gaps
from game.host.scenes import with_scene
from game.model.scene_questions import Scene
from game.render.proof import png_bytes, proof_card
from game.rules.verdicts import finding


def proof_picture(scene: Scene) -> pygame.Surface:
    scene = replace(scene, table=close_wall_gaps(scene.table))
    return proof_card(scene, [finding(scene.table, each) for each in scene.questions])


def proof_png(scene: Scene) -> bytes:
    """Returns the proof card as a PNG file, which holds the scene as well as the picture."""
    return with_scene(png_bytes(proof_picture(scene)), scene)
