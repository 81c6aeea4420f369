"""The photo screen, on which the player marks a table's corners and gives its size."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from math import dist
from pathlib import Path

import pygame
from PIL import Image
from pygame import FRect, Rect

from game.content.io.size_limits import check_table
from game.content.photos import is_photo_file, ordered_corners, read_photo, straightened
from game.geometry import Point, between
from game.host.scene_editor.own_tables import photo_scene
from game.host.scene_editor.saved_scenes import open_with_art
from game.model.errors import BadInputError
from game.model.scene_questions import Scene
from game.records.units import length_text
from game.render import strokes, theme
from game.render.last_value_cache import LastValueCache
from game.render.theme import Pixel
from game.render.webp import decode_webp
from game.ui.dialogs.base import footer, heading
from game.ui.keyboard import ARROWS
from game.ui.own_table.magnifier import draw_magnifier, surface_of
from game.ui.sandbox.value_fields import ValueFields, parse_length
from game.ui.screen import Screen, ScreenHost
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns
from game.ui.widgets.controls import choice

SCALE_NOTE = (
    "Only what lies on the table’s surface is to scale. Anything tall leans away from the "
    "camera, so trace its foot, and put a Model on its base."
)
_PROOF_CARD_NOTE = (
    "Meant to be a proof card? This picture holds no scene: ask for its file or its code."
)
_SIDE, _GRAB = 352, 14
_COMMON_SIZES = (36.0, 36.0), (48.0, 48.0), (60.0, 44.0), (72.0, 48.0)
_WORKER = ThreadPoolExecutor(1)
"""Pillow cannot be time-sliced, but lets other threads run. One photo at a time caps the memory."""


def open_file(app: ScreenHost, path: Path, on_open: Callable[[Scene], None]) -> None:
    """Opens any file as a scene. A photo goes by way of the photo screen."""
    if is_photo_file(path):
        app.push(PhotoScreen(app, path, on_open))
    else:
        on_open(open_with_art(path))


class PhotoScreen(Screen):
    """The screen that turns a photo into an empty table. It closes and gives `on_open` that."""

    def __init__(self, app: ScreenHost, path: Path, on_open: Callable[[Scene], None]) -> None:
        super().__init__(app)
        self._path, self._on_open = path, on_open
        self._reading: tuple[Path, Future[Image.Image]] | None = None
        """A photo that replaces the one shown, once it has been read."""
        self._straightening: Future[Scene] | None = None
        self._photo: Image.Image | None = None
        self._corners: list[Point] = []
        """In the photo's pixels. The last is the one that was last moved."""
        self._grab: Point | None = None
        """From the pointer to the last corner, while that is being dragged."""
        self._nudged = False
        self._inches = 48.0, 48.0
        self._fields = ValueFields(app.notify)
        self._viewport, self._frame = Rect(), FRect()
        self._fitted = LastValueCache[pygame.Surface]()
        self._preview = LastValueCache[pygame.Surface]()
        self._read(path)

    def close(self) -> None:
        if self._reading:
            self._reading[1].cancel()

    def wait(self) -> None:
        """Blocks until the photo is read or straightened, for a driver that has no real clock."""
        if work := self._reading[1] if self._reading else self._straightening:
            work.exception()

    def update(self, seconds: float) -> None:
        try:
            if self._reading and self._reading[1].done():
                (path, reading), self._reading = self._reading, None
                self._show(path, reading.result())
            elif (work := self._straightening) and work.done():
                self._straightening, scene = None, work.result()
                self.app.pop()
                self._on_open(scene)
        except BadInputError as error:
            if not self._photo:
                self.app.pop()
            self.app.notify(str(error))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open_instead(Path(event.file))
        elif self._reading or self._straightening:
            return
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(event.pos)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._grab = None
        elif event.type == pygame.MOUSEMOTION:
            self._nudged = False
            if self._grab:
                self._move_last(self._to_photo(event.pos), self._grab)
        elif event.type == pygame.KEYDOWN and event.key in ARROWS and self._corners:
            self._move_last(self._corners[-1], ARROWS[event.key])
            self._nudged = True

    def draw(self, ui: UiContext) -> None:
        ui.surface.fill(theme.PLATE, ui.surface.get_rect())
        room = ui.rect.move_to(width=ui.rect.width - _SIDE)
        self._viewport = ui.pixels(room)
        if self._photo and not self._reading:
            self._draw_photo(ui, self._photo)
        else:
            ui.write("Reading the photo…", room.center, 18, theme.INK_DIM, anchor="center")
        side = Rect(room.right, 0, _SIDE + 1, room.height + 1)
        ui.fill(side, theme.BACKDROP)
        self._draw_panel(ui, side.inflate(-36, -32))

    def to_window(self, at: Point) -> Pixel:
        """The window's pixel for a point of the photo."""
        return self._frame.x + at[0] * self._scale, self._frame.y + at[1] * self._scale

    def _open_instead(self, path: Path) -> None:
        """Opens another file. It is read first, so that a refusal loses no corners."""
        if is_photo_file(path):
            self._read(path)
        else:
            scene = open_with_art(path)
            self.app.pop()
            self._on_open(scene)

    def _read(self, path: Path) -> None:
        self.close()
        self._reading = path, _WORKER.submit(read_photo, path, decode_webp)
        self._straightening = None

    def _show(self, path: Path, photo: Image.Image) -> None:
        self._path, self._photo = path, photo
        self._corners, self._grab, self._nudged = [], None, False
        self._fitted, self._preview = LastValueCache(), LastValueCache()

    def _to_photo(self, pixel: Pixel) -> Point:
        x, y = pixel[0] + 0.5 - self._frame.x, pixel[1] + 0.5 - self._frame.y
        return x / self._scale, y / self._scale

    @property
    def _scale(self) -> float:
        return self._frame.width / self._photo.width if self._photo else 1

    def _press(self, pixel: Pixel) -> None:
        """Picks up the corner at the pointer, or adds one. With all four, it moves the nearest."""
        at, corners = self._to_photo(pixel), self._corners
        nearest = min(corners, key=partial(dist, at), default=None)
        grabbed = nearest and dist(at, nearest) * self._scale <= _GRAB * self.app.scale
        if nearest and (grabbed or len(corners) == 4):
            corners.remove(nearest)
        corners.append(nearest if nearest and grabbed else at)
        self._grab = corners[-1][0] - at[0], corners[-1][1] - at[1]

    def _move_last(self, start: Point, by: Point) -> None:
        x, y = self.to_window((start[0] + by[0], start[1] + by[1]))
        if self._viewport.collidepoint(x, y):
            self._corners[-1] = start[0] + by[0], start[1] + by[1]

    def _outline(self) -> list[Point]:
        """The corners in order, once they outline a table."""
        try:
            return ordered_corners(self._corners) if len(self._corners) == 4 else []
        except BadInputError:
            return []

    def _draw_photo(self, ui: UiContext, photo: Image.Image) -> None:
        self._frame = FRect((0, 0), photo.size).fit(self._viewport.inflate(-ui.px(40), -ui.px(40)))
        self._frame.topleft = round(self._frame.x), round(self._frame.y)
        size = max(1, round(self._frame.width)), max(1, round(self._frame.height))
        fitted = self._fitted.get(size, lambda: surface_of(photo.resize(size, reducing_gap=1.5)))
        ui.surface.blit(fitted, Rect(self._frame))
        if outline := [self.to_window(each) for each in self._outline()]:
            strokes.polyline(ui.surface, [*outline, outline[0]], theme.GOLD, 1.5, edged=True)
            for n, inches in enumerate(self._inches):
                x, y = between(outline[n], outline[n + 1], 0.5)
                plate = Rect(0, 0, 76, 26).move_to(center=(x / ui.scale, y / ui.scale))
                strokes.panel(ui.surface, ui.pixels(plate), theme.PLATE, radius=ui.px(8))
                ui.write(_length(inches), plate.center, 15, theme.GOLD, bold=True, anchor="center")
        for corner in self._corners:
            strokes.ring(ui.surface, self.to_window(corner), ui.px(9), theme.GOLD, edged=True)
        at = self._corners[-1] if self._grab or self._nudged else self._to_photo(ui.pointer)
        if self._grab or self._nudged or self._viewport.collidepoint(ui.pointer):
            pixel = self.to_window(at)
            draw_magnifier(ui, photo, at, (self._scale, self._scale), pixel, self._viewport)

    def _draw_panel(self, ui: UiContext, inside: Rect) -> None:
        def row(top: int, height: int) -> Rect:
            return Rect(inside.x, inside.y + top, inside.width, height)

        outline = self._outline()
        ui.write("Your table", inside.topleft, 26, theme.GOLD, title=True)
        heading(ui, "1. Click its four corners", row(48, 0).topleft)
        advice = f"In any order: {4 - len(self._corners)} to go."
        if len(self._corners) == 4:
            wrong = "These do not outline a table. Drag each to a corner of it."
            advice = "Drag one to adjust it, or nudge it with the arrows." if outline else wrong
        ui.paragraph(advice, row(74, 0), 14, theme.INK_DIM)
        heading(ui, "2. Give its size", row(122, 0).topleft)
        for n, place in enumerate(columns(row(152, 34), 2, 12)):
            name, text = ("Width", "Depth")[n], _length(self._inches[n])
            self._fields.draw(ui, place, name, text, partial(self._type_side, n, name), name)
        sizes = {f"{w:g} × {h:g}”": (w, h) for w, h in _COMMON_SIZES}
        choice(ui, row(194, 30), "Size", sizes, self._inches, self._set_size)
        if self._inches[0] != self._inches[1]:
            ui.button(row(230, 30), "Swap the sides", self._swap, size=14)
        foot = footer(inside)
        note = row(foot.y - inside.y - ui.height_of(SCALE_NOTE, inside.width, 14) - 14, 0)
        ui.paragraph(SCALE_NOTE, note, 14)
        if self._photo and outline:
            self._draw_preview(ui, row(272, min(note.y - inside.y - 286, 320)), self._photo)
        elif self._path.suffix.lower() == ".png" and not self._corners:
            ui.paragraph(_PROOF_CARD_NOTE, row(280, 0), 14, theme.INK_DIM)
        ui.button(foot.move_to(width=110), "Back", self.app.pop, key=pygame.K_ESCAPE)
        label = "Straightening…" if self._straightening else "Use this table"
        finish = self._finish if outline and not (self._reading or self._straightening) else None
        why_not = Tip(label, "It takes a moment." if outline else "Click the four corners first.")
        place, style = footer(inside, inside.width - 120), ButtonStyle.PRIMARY
        tip = None if finish else why_not
        ui.button(place, label, finish, key=pygame.K_RETURN, tip=tip, style=style, size=16)

    def _draw_preview(self, ui: UiContext, room: Rect, photo: Image.Image) -> None:
        fitted = FRect((0, 0), self._inches).fit(ui.pixels(room))
        size, corners = (max(1, round(fitted.w)), max(1, round(fitted.h))), tuple(self._corners)
        picture = self._preview.get(
            (size, corners), lambda: surface_of(straightened(photo, corners, size))
        )
        ui.picture(picture, room.center)

    def _type_side(self, side: int, name: str, text: str) -> None:
        inches = parse_length(text, name, least=1)
        self._set_size((self._inches[0], inches) if side else (inches, self._inches[1]))

    def _set_size(self, inches: tuple[float, float]) -> None:
        check_table(*inches, "The size")
        self._inches = inches

    def _swap(self) -> None:
        self._set_size((self._inches[1], self._inches[0]))

    def _finish(self) -> None:
        if photo := self._photo:
            corners = tuple(self._corners)
            self._straightening = _WORKER.submit(photo_scene, photo, corners, self._inches)


def _length(inches: float) -> str:
    return length_text(inches, 2)
