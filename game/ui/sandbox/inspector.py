"""The inspector panel, which edits the selected Model or piece, or else the table."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from typing import Generic, TypeVar

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.catalogue import shipped
from game.content.scenes.base_sizes import COMMON_BASE_SIZES, base_size_text, parse_base_size
from game.geometry import BaseShape, Circle, Kind, Piece
from game.host.scene_editor import edits, shape_transforms
from game.model.errors import BadInputError
from game.model.model_state import Model
from game.model.profiles import Weapon
from game.model.scene_questions import Scene
from game.model.user_text import register_user_text
from game.records.proof_numbers import base_text
from game.records.units import display_unit, length_number
from game.render import theme
from game.render.table import portrait
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog
from game.ui.keyboard import CONTROL_NAME
from game.ui.sandbox.drags import DragGesture, MoveModelDrag
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.value_fields import (
    LEAST_MODEL_HEIGHT,
    NO_HEIGHT,
    ValueFields,
    parse_degrees,
    parse_height,
    parse_length,
)
from game.ui.screen import ScreenHost
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns

T = TypeVar("T")

_OPTION_COLUMNS, _OPTION_PITCH = 3, 44


class PickDialog(Dialog, Generic[T]):
    """A dialog that lists a few named options, and closes when one is clicked."""

    def __init__(
        self,
        app: ScreenHost,
        title: str,
        options: Mapping[str, T],
        current: str,
        choose: Callable[[T], object],
    ) -> None:
        super().__init__(app)
        self._title, self._options, self._current, self._choose = title, options, current, choose

    def draw(self, ui: UiContext) -> None:
        rows = ceil(len(self._options) / _OPTION_COLUMNS)
        inside = self.draw_panel(ui, (620, 122 + rows * _OPTION_PITCH + BUTTON_HEIGHT), self._title)
        for number, (name, value) in enumerate(self._options.items()):
            row, column = divmod(number, _OPTION_COLUMNS)
            line = Rect(inside.x, inside.y + row * _OPTION_PITCH, inside.width, _OPTION_PITCH - 6)
            style = ButtonStyle.CHOSEN if name == self._current else ButtonStyle.PLAIN
            pick = partial(self.close_with, self._choose, value)
            ui.button(columns(line, _OPTION_COLUMNS)[column], name, pick, style=style)
        self.back_button(ui, inside)


HEIGHT = 194
_ROW, _PITCH = 30, 35
_BASE_SIZES = {base_text(parse_base_size(each)): each for each in COMMON_BASE_SIZES}
_HEIGHT_FIELD = 112
_MODEL_HEIGHT = "How tall it is, from its base. Empty the field for its usual height."
_PIECE_HEIGHT = "With none it is endlessly tall. An Impassable piece with one can be stood on."


class Inspector:
    """The panel of fields and buttons for the selection."""

    def __init__(self, app: ScreenHost, editor: SceneEditor, fields: ValueFields) -> None:
        self._app, self._editor, self._fields = app, editor, fields
        self._drag_cache = CachedPanel()

    def draw(self, ui: UiContext, rect: Rect, drag: DragGesture | None) -> None:
        """Draws the panel. While a Model is dragged, only its position is redrawn."""
        rows = [Rect(rect.x + 12, rect.y + 12 + n * _PITCH, rect.w - 24, _ROW) for n in range(5)]
        model, piece = self._editor.model, self._editor.piece

        def paint() -> None:
            ui.panel(rect)
            if model:
                self._draw_model(ui, rows, model)
            elif piece:
                self._draw_piece(ui, rows, piece)
            else:
                self._draw_table(ui, rows)

        if isinstance(drag, MoveModelDrag):
            self._drag_cache.draw(ui, rect, (drag, self._editor.selected), paint)
        else:
            paint()
        if model or piece:
            self._draw_position(ui, rows[1].move_to(width=rows[1].width - _HEIGHT_FIELD - 8))

    def _draw_model(self, ui: UiContext, rows: list[Rect], model: Model) -> None:
        editor, field = self._editor, partial(self._fields.draw, ui)

        def rename(words: str) -> None:
            self._revise(edits.update_model(editor.scene, model.id, name=_parse_name(words)))

        def set_base(words: str) -> None:
            self._revise(edits.set_base_size(editor.scene, model.id, _parse_base(words)))

        def set_height(words: str) -> None:
            height = parse_height(words, LEAST_MODEL_HEIGHT)
            self._revise(edits.update_model(editor.scene, model.id, height=height))

        def face(words: str) -> None:
            editor.face(parse_degrees(words, "Facing"))

        def offer_sizes() -> None:
            self._app.push(PickDialog(self._app, "Base", _BASE_SIZES, chosen, set_base))

        def set_weapon(weapon: Weapon | None) -> None:
            self._revise(edits.set_weapon(editor.scene, model.id, weapon))

        def set_side(side: str) -> None:
            self._revise(edits.set_side(editor.scene, model.id, side))

        ui.picture(portrait(editor.table, model, ui.px(36)), (rows[0].x + 15, rows[0].centery))
        name = Rect(rows[0].x + 36, rows[0].y, rows[0].w - 36, _ROW)
        if model.shape:
            name.width -= 126
            facing = rows[0].move_to(width=118, right=rows[0].right)
            field(facing, "Facing", f"{round(model.facing, 1):g}°", face, "Facing")
        field(name, "Name", model.name, rename)
        height = None if editor.table.is_flat else model.column_height
        self._draw_height(ui, rows[1], height, set_height, _MODEL_HEIGHT)
        size = base_size_text(model.shape or model.profile.base)
        chosen = next((label for label, each in _BASE_SIZES.items() if each == size), "")
        field(rows[2].move_to(width=rows[2].w - 84), "Base", size, set_base, "Base in mm")
        tip = Tip("Base", "Or type one: 32, 60x35 for an oval, 50x25 rect, or 1 in.", "E9")
        ui.button(
            rows[2].move_to(width=76, right=rows[2].right), "Sizes…", offer_sizes, tip=tip, size=14
        )
        side, weapon = columns(rows[3], 2)
        sides = edits.available_sides(editor.table)
        named = {name: id for id, name in sides.items()}
        self._draw_picker(ui, side, "Side", sides[model.side], named, set_side)
        if model.is_crew and not model.is_plain_token:
            held = ", ".join(item.weapon.name for item in model.items if item.readied) or "Unarmed"
            weapons = {each.name: each for each in shipped().weapons.values()}
            self._draw_picker(ui, weapon, "Weapon", held, {**weapons, "Unarmed": None}, set_weapon)
        self._draw_edit_buttons(ui, columns(rows[4], 2))

    def _draw_piece(self, ui: UiContext, rows: list[Rect], piece: Piece) -> None:
        editor, field = self._editor, partial(self._fields.draw, ui)
        size, middle = shape_transforms.size(piece.shape), shape_transforms.middle(piece.shape)

        def change(to: Piece) -> None:
            if isinstance(editor.selected, int):
                self._revise(edits.replace_piece(editor.scene, editor.selected, to))

        def toggle(kind: Kind) -> None:
            kinds = tuple(sorted(set(piece.kinds) ^ {kind}))
            change(replace(piece, kinds=kinds, style=""))

        def resize(axis: int, words: str) -> None:
            inches = parse_length(words, "Size", shape_transforms.MIN_THICKNESS)
            to = (inches, inches if is_round else size[1]) if axis == 0 else (size[0], inches)
            editor.reshape(shape_transforms.resized(piece.shape, to, middle))

        def set_height(words: str) -> None:
            change(replace(piece, height=parse_height(words, 0)))

        self._draw_height(ui, rows[1], piece.height, set_height, _PIECE_HEIGHT)
        is_round = isinstance(piece.shape, Circle)
        field(
            rows[0], "Name", piece.name, lambda new: change(replace(piece, name=_parse_name(new)))
        )
        for axis, label in enumerate(["Across"] if is_round else ["Width", "Depth"]):
            place = columns(rows[2], 2, 10)[axis]
            field(place, label, length_number(size[axis]), partial(resize, axis), label)
        left = rows[3].x
        spare = rows[3].width - sum(ui.width_of(kind.title(), 12) for kind in Kind)
        for kind in Kind:
            chip = Rect(left, rows[3].y, ui.width_of(kind.title(), 12) + spare // 5 - 2, _ROW)
            on = kind in piece.kinds
            style = ButtonStyle.CHOSEN if on else ButtonStyle.PLAIN
            ui.button(chip, "", partial(toggle, kind), style=style, region_label=kind.title())
            ink = theme.INK if on else theme.INK_DIM
            ui.write(kind.title(), chip.center, 12, ink, anchor="center")
            left = chip.right + 3
        turn, *others = columns(rows[4], 3)
        hint = "15° clockwise. Shift+R turns it back, and its round handle by any angle."
        tooltip = Tip("Turn", "A round piece is the same from every side." if is_round else hint)
        rotate = None if is_round else partial(editor.rotate, 15)
        ui.button(turn, "Turn", rotate, note="R", tip=tooltip, size=14)
        self._draw_edit_buttons(ui, others)

    def _draw_table(self, ui: UiContext, rows: list[Rect]) -> None:
        terrain = self._editor.table.terrain
        size = terrain.width, terrain.height

        def resize(axis: int, words: str) -> None:
            inches = parse_length(words, "Table", 1)
            to = (inches, size[1]) if axis == 0 else (size[0], inches)
            self._revise(edits.resize_table(self._editor.scene, *to))

        ui.write("The table", rows[0].midleft, 16, theme.GOLD, bold=True, anchor="midleft")
        for axis, name in enumerate(("Width", "Depth")):
            place, label = columns(rows[1], 2, 10)[axis], f"Table {name.lower()}"
            value = length_number(size[axis])
            self._fields.draw(ui, place, label, value, partial(resize, axis), name)
        unit = display_unit().suffix
        advice = (
            f"Click a Model or a piece of terrain to change it here. Arrows nudge it by 0.1{unit}: "
            f"by 1{unit} with Shift, and by 0.01{unit} with {CONTROL_NAME}. "
            "Any length can be typed in mm, cm or in."
        )
        ui.paragraph(advice, rows[2].move_to(height=0).move(0, 8), 13, theme.INK_DIM)

    def _draw_position(self, ui: UiContext, row: Rect) -> None:
        at = self._editor.selection_centre or (0, 0)

        def put(axis: int, words: str) -> None:
            inches = parse_length(words, "Position")
            self._editor.move_to((inches, at[1]) if axis == 0 else (at[0], inches))

        for axis, (place, name) in enumerate(zip(columns(row, 2, 8), "XY", strict=True)):
            self._fields.draw(ui, place, name, length_number(at[axis]), partial(put, axis), name)

    def _draw_height(
        self, ui: UiContext, row: Rect, height: float | None, put: Callable[[str], None], about: str
    ) -> None:
        place = row.move_to(width=_HEIGHT_FIELD, right=row.right)
        value = NO_HEIGHT if height is None else length_number(height)
        self._fields.draw(ui, place, "Height", value, put, "Height")
        ui.region(place.move_to(width=ui.width_of("Height", 13)), tip=Tip("Height", about, "E1"))

    def _draw_picker(
        self,
        ui: UiContext,
        rect: Rect,
        name: str,
        current: str,
        options: Mapping[str, T],
        choose: Callable[[T], object],
    ) -> None:
        def offer() -> None:
            self._app.push(PickDialog(self._app, name, options, current, choose))

        ui.button(rect, current, offer, note=name, size=14, region_label=name)

    def _draw_edit_buttons(self, ui: UiContext, places: list[Rect]) -> None:
        ui.button(places[0], "Duplicate", self._editor.duplicate, key=pygame.K_d, size=14)
        ui.button(places[1], "Delete", self._editor.delete, note="Del", size=14)

    def _revise(self, scene: Scene) -> None:
        self._editor.draft.revise(scene)


def _parse_base(words: str) -> float | BaseShape:
    """Returns a base's size, which is in millimetres unless it is one length with another unit."""
    has_unit = words.strip().lower().endswith(("cm", "in", "inch", "inches", '"', "”", "″"))
    size = parse_length(words, "Base") if has_unit else parse_base_size(words)
    sides = (size.length, size.width) if isinstance(size, BaseShape) else (size,)
    if not all(shape_transforms.MIN_THICKNESS <= side <= 24 for side in sides):
        raise BadInputError("Base", "must be from 3 to 600 mm across; for inches, write 1 in")
    return size


def _parse_name(words: str) -> str:
    if name := " ".join(words.split()):
        register_user_text(name)
        return name
    raise BadInputError("Name", "cannot be empty")
