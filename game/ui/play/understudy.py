"""Paints the ghost base at each heading in idle frames, before the pointer turns it that way."""

from collections.abc import Iterator

from game.model.models import Model
from game.model.table import Table
from game.render.camera import Camera
from game.render.stage import every_heading


class Understudy:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._subject: object = None
        self._pictures: Iterator[None] = iter(())

    def work_ahead(self, table: Table, model: Model) -> None:
        """One picture a frame, and none during a zoom, which would make it useless."""
        if (subject := (model, self._camera.scale)) == self._subject:
            next(self._pictures, None)
        else:
            self._subject, self._pictures = subject, every_heading(self._camera, table, model)
