"""Scene editing: pure edit functions, an undo stack, and saved and default scenes."""

from game.host.scene_editor.undo_stack import SceneDraft

__all__ = ["SceneDraft"]
