"""A scene's proof card, for the window and the command line alike. It needs no display."""

import pygame
from msgspec.structs import replace

from game.host.drafts.pieces import gaps_closed
from game.host.scenes import with_scene
from game.model.scenes import Scene
from game.render.proof import png_bytes, proof_card
from game.rules.verdicts import finding


def proof_picture(scene: Scene) -> pygame.Surface:
    scene = replace(scene, table=gaps_closed(scene.table))
    return proof_card(scene, [finding(scene.table, each) for each in scene.questions])


def proof_png(scene: Scene) -> bytes:
    """The card's file, which holds the scene as well as the picture."""
    return with_scene(png_bytes(proof_picture(scene)), scene)
