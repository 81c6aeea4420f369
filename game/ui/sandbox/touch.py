"""The left button on something that can be dragged: a click if it stays put, and else a drag."""

from math import dist

import pygame

from game.render.theme import Pixel
from game.ui.sandbox.drags import Drag
from game.ui.sandbox.tools import Tool
from game.ui.viewer import Pointer, Viewer

_STILL = 4
"""Pixels that the pointer may wander during a click."""


class Touch:
    def __init__(self) -> None:
        self.drag: Drag | None = None
        self._grip: tuple[Drag, Pointer, Pixel] | None = None
        self._moved_to: Pixel | None = None
        """Where the drag has yet to follow, which it does once a frame however fast the mouse."""

    def handle(self, event: pygame.Event, viewer: Viewer, tool: Tool) -> bool:
        """Whether it took the event. During a drag it takes them all, and Esc puts things back."""
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if not self._grip:
            return (
                event.type == pygame.MOUSEBUTTONDOWN and left and self._press(event, viewer, tool)
            )
        drag, pressed, pixel = self._grip
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if event.type == pygame.MOUSEMOTION and (self.drag or dist(event.pos, pixel) > _STILL):
            self.drag, self._moved_to = drag, event.pos
        elif event.type == pygame.MOUSEBUTTONUP and left:
            self.update(viewer)
            dragged, self.drag, self._grip = self.drag, None, None
            if dragged:
                drag.drop()
            else:
                tool.click(pressed, viewer.shift)
        elif escape or event.type == pygame.WINDOWFOCUSLOST:
            tool.bench.draft.abandon(drag)
            self.drag = self._grip = self._moved_to = None
        elif event.type == pygame.KEYUP:
            viewer.handle(event, pixel)
        return True

    def update(self, viewer: Viewer) -> None:
        if self.drag and self._moved_to:
            at = viewer.camera.to_table(self._moved_to)
            self.drag.follow(Pointer(at, None, None, viewer.slack))
        self._moved_to = None

    def _press(self, event: pygame.Event, viewer: Viewer, tool: Tool) -> bool:
        pointer = viewer.pointer(tool.bench.table, event.pos)
        if pointer and (drag := tool.grip(pointer)):
            self._grip = drag, pointer, event.pos
        return self._grip is not None
