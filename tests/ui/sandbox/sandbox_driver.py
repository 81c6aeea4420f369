"""A test driver for Range & Sight, which points in inches."""

import pygame

from tests.ui.driver import LEFT, AppDriver

CTRL, SHIFT = pygame.KMOD_CTRL, pygame.KMOD_SHIFT


class SandboxDriver(AppDriver):
    def __init__(self, scene=None, match=None):
        super().__init__(match)
        self.app.navigator.sandbox(scene)
        self.frame()

    @property
    def table(self):
        return self.screen.editor.table

    @property
    def _lags(self):
        editor = getattr(self.screen, "editor", None) if self.app.screens else None
        return super()._lags or (editor and editor.lags and not editor.is_moving)

    def model(self, name):
        return next(model for model in self.table.standing if model.name == name)

    def piece(self, name):
        return next(piece for piece in self.table.terrain.pieces if piece.name == name)

    def pixel(self, place):
        """Of a point, or of the Model with that name."""
        at = self.model(place).at if isinstance(place, str) else place
        return self.screen.view.renderer.camera.to_screen(at)

    def tap(self, *places, mod=0):
        for place in places:
            self.click_at(self.pixel(place), mod=mod)

    def carry(self, start, end):
        self.drag(self.pixel(start), self.pixel(end))

    def lift(self, start, end):
        """Drags, and keeps the button down."""
        self.point_at(self.pixel(start))
        self._button(pygame.MOUSEBUTTONDOWN, LEFT)
        self.point_at(self.pixel(end), held=LEFT)

    def enter(self, field, text):
        self.click(field)
        self.type(text) if text else self.press("backspace")
        self.press("return")

    def put(self, name, x, y):
        self.tap(name)
        self.enter("X", str(x))
        self.enter("Y", str(y))

    def add(self, profile, at):
        self.press("m")
        self.click(profile)
        self.tap(at)

    def drop(self, path):
        self.frame(pygame.Event(pygame.DROPFILE, file=str(path)))

    def table_labels(self):
        """The words on the table's own labels."""
        layout, said = self.screen.view.renderer.label_layout, []
        add = layout.add

        def listening(text, *place, detail="", **more):
            said.append(f"{text} {detail}".strip())
            add(text, *place, detail=detail, **more)

        layout.add = listening
        self.frame()
        del layout.add
        return said
