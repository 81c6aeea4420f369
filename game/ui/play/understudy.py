"""Paints, while nothing moves, the pictures that would hold up the frame that first wanted them."""

from collections.abc import Iterator

import pygame
from pygame import Rect

from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.render.camera import Camera
from game.render.stage import every_heading
from game.ui import card
from game.ui.hands import NOWHERE
from game.ui.play import side_panel
from game.ui.sheet import Sheet


class Understudy:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._stillness: object = None
        self._ghost: object = None
        self._headings: Iterator[bool] = iter(())
        self._carded: set[tuple[ModelId, float]] = set()

    def work_ahead(self, table: Table, subject: Model, sheet: Sheet) -> None:
        """One picture a frame: the ghost base at each heading, and then everybody's card."""
        stillness = sheet.pointer, self._camera.view
        still, self._stillness = stillness == self._stillness, stillness
        if not still:
            return
        if (ghost := (subject, self._camera.scale)) != self._ghost:
            self._ghost, self._headings = ghost, every_heading(self._camera, table, subject)
        if next(self._headings, False):
            return
        if model := next(
            (m for m in table.standing if (m.id, sheet.scale) not in self._carded), None
        ):
            self._carded.add((model.id, sheet.scale))
            unseen = Sheet(pygame.Surface((1, 1), depth=32), sheet.scale, NOWHERE)
            card.draw_card(unseen, Rect(0, 0, side_panel.INSIDE, card.HEIGHT), table, model)
