"""A test driver for the Packs screen and the Pack builder."""

import pygame

from game.ui.packs.screen import PacksScreen
from tests.ui.driver import AppDriver


class PacksDriver(AppDriver):
    def __init__(self):
        super().__init__()
        self.app.show(PacksScreen(self.app))
        self.frame()

    @property
    def draft(self):
        return self.screen.editor.draft

    def scroll_to(self, label):
        """Turns the wheel over the shop until all of an item is in view."""
        if "Scroll" in self.labels and ": " in label:
            track = self.region("Scroll").rect
            self.point_at((track.x - 20, track.centery))
            self.wheel(99)
            for _ in range(9):
                item = self.region(label).rect
                if item and item.bottom < track.bottom:
                    return
                self.wheel(-1)

    def click(self, label):
        if not isinstance(self.screen, PacksScreen):
            self.scroll_to(label)
        super().click(label)

    def clicks(self, *labels):
        for label in labels:
            self.click(label)

    def write(self, field, text):
        """Leaves the pointer in the field."""
        self.click(field)
        self.type(text) if text else self.press("backspace")

    def enter(self, field, text):
        self.write(field, text)
        self.press("return")

    def refused(self, label):
        """The reason given for a click that changes nothing."""
        before = self.draft
        self.click(label)
        assert self.draft == before
        assert self.app.notice in self.region(label).tip.text
        return self.app.notice

    def save_new(self, name):
        self.click("New Pack")
        self.enter("Pack’s name", name)
        self.click("Save the Pack")

    def drop(self, path):
        self.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
