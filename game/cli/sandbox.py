"""`huntfield sandbox`: opens Range & Sight."""

from argparse import Namespace

from game.cli import console
from game.host.scene_editor import saved_scenes
from game.host.scenes import open_scene


def run(arguments: Namespace) -> int:
    scene = saved_scenes.latest_scene() if arguments.scene is None else open_scene(arguments.scene)
    for warning in scene.warnings:
        console.warn(f"{arguments.scene}: {warning}")
    # Only now, so that a mistake in the arguments is reported without waiting for pygame.
    from game.ui import window

    window.run(scene=scene)
    return 0
