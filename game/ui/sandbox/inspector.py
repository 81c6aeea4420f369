"""The panel in which a Model, a piece or the table itself is changed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.catalogue import shipped
from game.geometry import Circle, Kind, Piece
from game.host.drafts import cast, pieces, shapes
from game.model.errors import BadInputError
from game.model.models import Model
from game.model.profiles import Weapon
from game.model.scenes import Scene
from game.render import theme
from game.render.stage import portrait
from game.ui.keyboard import CONTROL_NAME
from game.ui.retained import Retained
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import Drag, MovingModel
from game.ui.sandbox.entries import MILLIMETRES, Entries, figure, length_in
from game.ui.sandbox.picking import PickDialog
from game.ui.sheet import Look, Sheet, Tip, columns

if TYPE_CHECKING:
    from game.ui.app import App

T = TypeVar("T")

HEIGHT = 194
_ROW, _PITCH = 30, 35


class Inspector:
    def __init__(self, app: "App", bench: Bench, entries: Entries) -> None:
        self._app, self._bench, self._entries = app, bench, entries
        self._in_hand = Retained()

    def draw(self, sheet: Sheet, rect: Rect, drag: Drag | None) -> None:
        """Of a Model that is being dragged, only the place is written again."""
        rows = [Rect(rect.x + 12, rect.y + 12 + n * _PITCH, rect.w - 24, _ROW) for n in range(5)]
        model, piece = self._bench.model, self._bench.piece

        def paint() -> None:
            sheet.panel(rect)
            if model:
                self._draw_model(sheet, rows, model)
            elif piece:
                self._draw_piece(sheet, rows, piece)
            else:
                self._draw_table(sheet, rows)

        if isinstance(drag, MovingModel):
            self._in_hand.draw(sheet, rect, (drag, self._bench.picked), paint)
        else:
            paint()
        if model or piece:
            self._draw_place(sheet, rows[1])

    def _draw_model(self, sheet: Sheet, rows: list[Rect], model: Model) -> None:
        bench, entry, base = self._bench, partial(self._entries.draw, sheet), model.profile.base

        def rename(words: str) -> None:
            self._revise(cast.changed(bench.scene, model.id, name=_name_in(words)))

        def rebase(unit: str, words: str) -> None:
            inches = length_in(words, "Base", shapes.LEAST, unit)
            self._revise(cast.rebased(bench.scene, model.id, min(inches, 24)))

        def arm(weapon: Weapon | None) -> None:
            self._revise(cast.armed(bench.scene, model.id, weapon))

        def join(side: str) -> None:
            self._revise(cast.on_side(bench.scene, model.id, side))

        sheet.picture(portrait(bench.table, model, sheet.px(36)), (rows[0].x + 15, rows[0].centery))
        entry(Rect(rows[0].x + 36, rows[0].y, rows[0].w - 36, _ROW), "Name", model.name, rename)
        inches, metric = columns(rows[2], 2, 10)
        entry(inches, "Base in inches", figure(base), partial(rebase, "in"), "Base ”")
        entry(metric, "Base in mm", figure(base * MILLIMETRES, 1), partial(rebase, "mm"), "or mm")
        side, weapon = columns(rows[3], 2)
        sides = cast.sides(bench.table)
        named = {name: id for id, name in sides.items()}
        self._draw_picker(sheet, side, "Side", sides[model.side], named, join)
        if model.is_crew:
            held = ", ".join(item.weapon.name for item in model.items if item.readied) or "Unarmed"
            weapons = {each.name: each for each in shipped().weapons.values()}
            self._draw_picker(sheet, weapon, "Weapon", held, {**weapons, "Unarmed": None}, arm)
        self._draw_deeds(sheet, columns(rows[4], 2))

    def _draw_piece(self, sheet: Sheet, rows: list[Rect], piece: Piece) -> None:
        bench, entry = self._bench, partial(self._entries.draw, sheet)
        size, middle = shapes.size(piece.shape), shapes.middle(piece.shape)

        def change(to: Piece) -> None:
            if isinstance(bench.picked, int):
                self._revise(pieces.changed(bench.scene, bench.picked, to))

        def toggle(kind: Kind) -> None:
            kinds = tuple(sorted(set(piece.kinds) ^ {kind}))
            change(replace(piece, kinds=kinds, style=""))

        def resize(axis: int, words: str) -> None:
            inches = length_in(words, "Size", shapes.LEAST)
            to = (inches, inches if round_ else size[1]) if axis == 0 else (size[0], inches)
            bench.reshape(shapes.stretched(piece.shape, to, middle))

        round_ = isinstance(piece.shape, Circle)
        entry(
            rows[0], "Name", piece.name, lambda words: change(replace(piece, name=_name_in(words)))
        )
        for axis, label in enumerate(["Across"] if round_ else ["Width", "Depth"]):
            place = columns(rows[2], 2, 10)[axis]
            entry(place, label, figure(size[axis]), partial(resize, axis), label)
        left = rows[3].x
        spare = rows[3].width - sum(sheet.width_of(kind.title(), 12) for kind in Kind)
        for kind in Kind:
            chip = Rect(left, rows[3].y, sheet.width_of(kind.title(), 12) + spare // 5 - 2, _ROW)
            on = kind in piece.kinds
            sheet.button(
                chip,
                "",
                partial(toggle, kind),
                look=Look.CHOSEN if on else Look.PLAIN,
                called=kind.title(),
            )
            sheet.write(
                kind.title(), chip.center, 12, theme.INK if on else theme.INK_DIM, anchor="center"
            )
            left = chip.right + 3
        turn, *deeds = columns(rows[4], 3)
        told = Tip(
            "Turn", "15° clockwise. Shift+R turns it back, and its round handle by any angle."
        )
        sheet.button(
            turn,
            "Turn",
            None if round_ else partial(bench.turn, 15),
            note="R",
            tip=Tip("Turn", "A round piece is the same from every side.") if round_ else told,
            size=14,
        )
        self._draw_deeds(sheet, deeds)

    def _draw_table(self, sheet: Sheet, rows: list[Rect]) -> None:
        terrain = self._bench.table.terrain
        size = terrain.width, terrain.height

        def resize(axis: int, words: str) -> None:
            inches = length_in(words, "Table", 1)
            to = (inches, size[1]) if axis == 0 else (size[0], inches)
            self._revise(pieces.table_resized(self._bench.scene, *to))

        sheet.write("The table", rows[0].midleft, 16, theme.GOLD, bold=True, anchor="midleft")
        for axis, (place, name) in enumerate(
            zip(columns(rows[1], 2, 10), ("Width", "Depth"), strict=True)
        ):
            label = f"Table {name.lower()}"
            self._entries.draw(sheet, place, label, figure(size[axis]), partial(resize, axis), name)
        advice = (
            "Click a Model or a piece of terrain to change it here. Arrows nudge it by 0.1”: "
            f"by 1” with Shift, and by 0.01” with {CONTROL_NAME}. Any length can be typed in mm."
        )
        sheet.paragraph(advice, rows[2].move_to(height=0).move(0, 8), 13, theme.INK_DIM)

    def _draw_place(self, sheet: Sheet, row: Rect) -> None:
        at = self._bench.place or (0, 0)

        def put(axis: int, words: str) -> None:
            inches = length_in(words, "Position")
            self._bench.put((inches, at[1]) if axis == 0 else (at[0], inches))

        for axis, (place, name) in enumerate(zip(columns(row, 2, 10), "XY", strict=True)):
            self._entries.draw(sheet, place, name, figure(at[axis]), partial(put, axis), name)

    def _draw_picker(
        self,
        sheet: Sheet,
        rect: Rect,
        name: str,
        now: str,
        options: Mapping[str, T],
        choose: Callable[[T], object],
    ) -> None:
        def offer() -> None:
            self._app.push(PickDialog(self._app, name, options, now, choose))

        sheet.button(rect, now, offer, note=name, size=14, called=name)

    def _draw_deeds(self, sheet: Sheet, places: list[Rect]) -> None:
        sheet.button(places[0], "Duplicate", self._bench.duplicate, key=pygame.K_d, size=14)
        sheet.button(places[1], "Delete", self._bench.delete, note="Del", size=14)

    def _revise(self, scene: Scene) -> None:
        self._bench.draft.revise(scene)


def _name_in(words: str) -> str:
    if name := " ".join(words.split()):
        return name
    raise BadInputError("Name", "cannot be empty")
