"""Mouse and keyboard input that moves the selection: drag detection and arrow-key nudges."""

from math import dist

import pygame

from game.records.units import display_unit
from game.render.theme import Pixel
from game.ui.keyboard import ARROWS, CONTROL, KeyRepeat
from game.ui.sandbox.drags import DragGesture
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.tools import SandboxTool
from game.ui.table.camera_input import CameraController, TablePointer

_CLICK_TOLERANCE = 4
"""Pixels that the pointer may wander during a click."""


class DragDetector:
    """Turns a left press on something draggable into a click or, if it moves, a drag."""

    def __init__(self) -> None:
        self.drag: DragGesture | None = None
        self._pressed: tuple[DragGesture, TablePointer, Pixel] | None = None
        self._moved_to: Pixel | None = None
        """The latest pointer position, which is applied to the drag once a frame."""

    def handle(self, event: pygame.Event, controller: CameraController, tool: SandboxTool) -> bool:
        """Returns whether the event was consumed. A drag consumes all, and Esc cancels it."""
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if not self._pressed:
            down = event.type == pygame.MOUSEBUTTONDOWN
            return down and left and self._press(event, controller, tool)
        drag, pressed, pixel = self._pressed
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if event.type == pygame.MOUSEMOTION and (
            self.drag or dist(event.pos, pixel) > _CLICK_TOLERANCE
        ):
            self.drag, self._moved_to = drag, event.pos
        elif event.type == pygame.MOUSEBUTTONUP and left:
            self.update(controller)
            dragged, self.drag, self._pressed = self.drag, None, None
            if dragged:
                drag.drop()
            else:
                tool.click(pressed, controller.shift)
        elif escape or event.type == pygame.WINDOWFOCUSLOST:
            tool.editor.draft.cancel_gesture(drag)
            self.drag = self._pressed = self._moved_to = None
        elif event.type == pygame.KEYUP:
            controller.handle(event, pixel)
        return True

    def update(self, controller: CameraController) -> None:
        if self.drag and self._moved_to:
            at = controller.camera.to_table(self._moved_to)
            self.drag.follow(TablePointer(at, None, None, controller.snap_distance))
        self._moved_to = None

    def _press(self, event: pygame.Event, controller: CameraController, tool: SandboxTool) -> bool:
        pointer = controller.pointer(tool.editor.table, event.pos)
        if pointer and (drag := tool.drag_from(pointer)):
            self._pressed = drag, pointer, event.pos
        return self._pressed is not None


class Nudger:
    """Moves the selection with the arrow keys. One press, however long, is one undo step."""

    def __init__(self, editor: SceneEditor) -> None:
        self._editor = editor
        self._repeat = KeyRepeat()
        self._gesture = object()

    @property
    def is_held(self) -> bool:
        return self._repeat.held is not None

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event began a nudge."""
        if event.type == pygame.KEYDOWN and event.key in ARROWS and self._editor.selection_centre:
            self._repeat.hold(event)
            self._gesture = object()
            self._nudge(event.key, event.mod)
            return True
        held = self._repeat.held
        released = held and event.type == pygame.KEYUP and event.key == held.key
        if released or event.type == pygame.WINDOWFOCUSLOST:
            self.release()
        return False

    def update(self, seconds: float) -> None:
        if press := self._repeat.update(seconds):
            self._nudge(press.key, pygame.key.get_mods())

    def release(self) -> None:
        self._repeat.release()

    def _nudge(self, key: int, mod: int) -> None:
        step = 1 if mod & pygame.KMOD_SHIFT else 0.01 if mod & CONTROL else 0.1
        inches = step / display_unit().per_inch
        across, down = ARROWS[key]
        self._editor.move_by((across * inches, down * inches), self._gesture)
