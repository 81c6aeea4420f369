"""`huntfield sandbox`: opens Range & Sight."""

from argparse import Namespace

from game.cli import console
from game.host.scene_editor import saved_scenes


def run(arguments: Namespace) -> int:
    name = arguments.scene
    scene = saved_scenes.latest_scene() if name is None else saved_scenes.open_with_art(name)
    for warning in scene.warnings:
        console.warn(f"{name or 'your last scene'}: {warning}")
    # Only now, so that a mistake in the arguments is reported without waiting for pygame.
    from game.ui import window

    window.run(scene=scene)
    return 0
