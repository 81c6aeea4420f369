"""A scene that is being edited, with undo and redo."""

from collections import deque
from collections.abc import Hashable

from game.model.scene_questions import Scene

_MOST_STEPS = 200


class SceneDraft:
    """A scene that is being edited, with undo and redo."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: deque[Scene] = deque(maxlen=_MOST_STEPS)
        self.future: list[Scene] = []
        self._gesture: Hashable = None

    def revise(self, scene: Scene, gesture: Hashable = None) -> None:
        """Replaces the scene. Revisions with the same `gesture`, such as a drag, undo as one."""
        if scene == self.scene:
            return
        if gesture is None or gesture != self._gesture:
            self.past.append(self.scene)
        self.scene, self._gesture = scene, gesture
        self.future.clear()

    def cancel_gesture(self, gesture: Hashable) -> None:
        """Takes back a gesture that is under way, and leaves nothing to redo."""
        if gesture == self._gesture:
            self.scene, self._gesture = self.past.pop(), None

    def undo(self) -> None:
        if self.past:
            self.future.append(self.scene)
            self.scene, self._gesture = self.past.pop(), None

    def redo(self) -> None:
        if self.future:
            self.past.append(self.scene)
            self.scene, self._gesture = self.future.pop(), None
