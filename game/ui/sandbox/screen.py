"""The Range & Sight screen: the table, with the tools at its left and the answer at its right."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host.drafts import kept
from game.host.drafts.starter import posed
from game.host.scenes import open_scene
from game.model.scenes import Scene
from game.render import strokes, theme
from game.render.proof import draw_verdict
from game.ui.keyboard import CONTROL
from game.ui.menus.files import FileDialog
from game.ui.pen import Pen
from game.ui.retained import Retained
from game.ui.sandbox import inspector
from game.ui.sandbox.answer import Answer, draw_odds, verdict_on
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.entries import Entries
from game.ui.sandbox.flagging import Flags
from game.ui.sandbox.nudging import Nudger
from game.ui.sandbox.opening import OpenDialog, pasted_scene
from game.ui.sandbox.rail import Rail
from game.ui.sandbox.sharing import ProofDialog
from game.ui.sandbox.top_bar import TopBar
from game.ui.sandbox.touch import Touch
from game.ui.sandbox.view import View
from game.ui.screen import Screen
from game.ui.sheet import Deed, Sheet
from game.ui.viewer import Pointer

if TYPE_CHECKING:
    from game.ui.app import App

_BAR, _RAIL, _SIDE = 52, 172, 352
_ODDS = 150
_SMALL_TABLE, _CLOSE_UP = 30, 9
"""Inches. A larger table opens on the Models of its question, with that much room round them."""


class SandboxScreen(Screen):
    def __init__(self, app: "App", scene: Scene | None = None) -> None:
        """With no scene, it opens where the player left off."""
        super().__init__(app)
        self.bench = Bench(posed(scene or kept.last()))
        self.rail = Rail(self.bench)
        self.view = self._first_view()
        self._bar = TopBar(
            self.bench, self._offer_scenes, self._offer_to_save, self._share, app.leave
        )
        self._entries = Entries(app.notify)
        self._inspector = inspector.Inspector(app, self.bench, self._entries)
        self._nudger, self._touch = Nudger(self.bench), Touch()
        self._answer, self._flags = Answer(self.bench, self._entries), Flags()
        self._pointer: Pointer | None = None
        self._drawn = self.bench.scene
        self._panels, self._edges, self._turn = Retained(), Retained(), object()
        self._arrived = self._opened = self.bench.scene
        """The scene that the screen began with, and the latest to be opened, before any edit."""

    def close(self) -> None:
        self._keep_unless(self._arrived)

    def handle(self, event: pygame.Event) -> None:
        viewer = self.view.viewer
        if self._touch.handle(event, viewer, self.rail.tool):
            self._nudger.let_go()
            return
        if self._nudger.handle(event):
            return
        if event.type == pygame.DROPFILE:
            self._open(open_scene(Path(event.file)))
        elif event.type == pygame.KEYDOWN and (deed := self._deed_for(event)):
            deed()
        elif click := viewer.handle(event, self.app.pointer):
            pointer = viewer.pointer(self.bench.table, click.pixel)
            if click.button == pygame.BUTTON_RIGHT:
                self.rail.take_back()
            elif pointer and click.button == pygame.BUTTON_LEFT:
                self.rail.tool.click(pointer, viewer.shift)

    def update(self, seconds: float) -> None:
        viewer = self.view.viewer
        self._entries.update(seconds)
        self._nudger.update(seconds)
        self._touch.update(viewer)
        self.rail.update()
        viewer.update(seconds, self.app.settings.reduced_motion)
        busy = self._touch.drag or self.app.sheet.spot_at(self.app.pointer)
        self._pointer = None if busy else viewer.pointer(self.bench.table, self.app.pointer)

    def draw(self, sheet: Sheet) -> None:
        if not self.view.suits(self.bench.scene):
            self.view = View(self.bench.scene, _viewport(sheet))
        self.view.viewer.place(_viewport(sheet))
        # A drag needs all of its frame. The bar and the rail keep their last picture, and while
        # anything moves, the panels under the answer take turns with the answers that can wait.
        drag, (width, height) = self._touch.drag, sheet.rect.size
        moving, self._drawn = bool(drag) and self._drawn is not self.bench.scene, self.bench.scene
        self.bench.hurried = moving and not self.bench.hurried
        self._draw_table(sheet)
        self._draw_hint(sheet)
        rest = self._draw_answer(sheet, Rect(width - _SIDE, _BAR, _SIDE, height - _BAR))
        if self.bench.hurried or not moving:
            self._turn = object()
        self._panels.draw(
            sheet, Rect(), (self._turn, rest), partial(self._draw_panels, sheet, rest)
        )
        self._edges.draw(
            sheet, Rect(), (drag or object(), width, height), partial(self._draw_edges, sheet)
        )
        if drag:
            sheet.typing = partial(self._touch.handle, viewer=self.view.viewer, tool=self.rail.tool)

    def _draw_edges(self, sheet: Sheet) -> None:
        self._bar.draw(sheet, Rect(0, 0, sheet.rect.width + 1, _BAR))
        self.rail.draw(sheet, Rect(0, _BAR, _RAIL, sheet.rect.height - _BAR + 1))

    def _deed_for(self, event: pygame.Event) -> Deed | None:
        """The keys that have no button to show them."""
        bench, shift = self.bench, event.mod & pygame.KMOD_SHIFT
        chords: dict[int, Deed] = {
            pygame.K_z: bench.redo if shift else bench.undo,
            pygame.K_y: bench.redo,
            pygame.K_o: self._offer_scenes,
            pygame.K_s: self._offer_to_save,
            pygame.K_c: self._share,
            pygame.K_v: lambda: self._open(pasted_scene()),
            pygame.K_d: bench.duplicate,
        }
        plain: dict[int, Deed] = {
            pygame.K_ESCAPE: self._escape,
            pygame.K_RETURN: self.rail.tool.finish,
            pygame.K_KP_ENTER: self.rail.tool.finish,
            pygame.K_DELETE: bench.delete,
            pygame.K_BACKSPACE: bench.delete,
            pygame.K_r: partial(bench.turn, -15 if shift else 15),
        }
        return (chords if event.mod & CONTROL else plain).get(event.key)

    def _escape(self) -> None:
        if self.rail.tool is not self.rail.hand:
            self.rail.take(self.rail.hand)
        elif not self.rail.hand.take_back():
            self.app.leave()

    def _open(self, scene: Scene) -> None:
        self._keep_unless(self._opened)
        self.bench.open(posed(scene))
        self.rail.clear()
        self._opened, self.view = self.bench.scene, self._first_view()

    def _first_view(self) -> View:
        """Of a scene that has just been opened, whose warnings are told now."""
        app, scene, terrain = self.app, self.bench.scene, self.bench.table.terrain
        view = View(scene, _viewport(Sheet(app.surface, app.scale, app.pointer)))
        if (pair := self.bench.pair) and max(terrain.width, terrain.height) > _SMALL_TABLE:
            view.viewer.frame((model.at for model in pair), _CLOSE_UP)
            view.viewer.update(0, reduced_motion=True)  # with no glide
        if scene.warnings:
            more = len(scene.warnings) - 1
            app.notify(scene.warnings[0] + (f" (And {more} more.)" if more else ""))
        return view

    def _keep_unless(self, unchanged: Scene) -> None:
        if self.bench.scene != unchanged and (warning := kept.keep(self.bench.scene)):
            self.app.notify(warning)

    def _cover(self, screen: Screen) -> None:
        self.view.viewer.let_go()
        self._nudger.let_go()
        self.app.push(screen)

    def _offer_scenes(self) -> None:
        self._cover(OpenDialog(self.app, self._open))

    def _offer_to_save(self) -> None:
        def save(path: Path) -> None:
            kept.save(self.bench.scene, path)
            self.app.notify(f"Saved as {path}")

        self._cover(FileDialog(self.app, "Save the scene", (".json",), save, "scene.json"))

    def _share(self) -> None:
        if self.bench.pair:
            self._cover(ProofDialog(self.app, self.bench.scene))

    def _draw_table(self, sheet: Sheet) -> None:
        bench, stage, drag = self.bench, self.view.stage, self._touch.drag
        table, surface, pen = bench.table, sheet.surface, Pen(sheet, stage)
        self.view.show(table.terrain, drag.lifted if drag else None)
        settings = self.app.settings
        stage.draw_ground(surface, table, grid=settings.grid, outlines=settings.outlines)
        with pen.on_the_table():
            if drag:
                drag.draw(pen)
            if self.rail.overlay and (viewer := bench.viewer):
                self.rail.overlay.draw(pen, bench, viewer)
        stage.draw_models(surface, table, ui_scale=sheet.scale)
        with pen.on_the_table():
            if not self.rail.tool.hides_verdict and (verdict := verdict_on(bench)):
                draw_verdict(surface, stage, table, verdict, sheet.scale)
            self._flags.draw(pen, table, self._pointer.model if self._pointer else None)
            if model := bench.model:
                pen.halo(model.base, theme.GOLD, 3)
            if piece := bench.piece:
                pen.outline(piece.shape, theme.GOLD)
            self.rail.draw_tools(pen, self._pointer)
        stage.draw_labels(surface, sheet.scale, [sheet.pixels(self._hint_box(sheet))])

    def _hint_box(self, sheet: Sheet) -> Rect:
        box = Rect(0, 0, sheet.width_of(self.rail.tool.hint, 14) + 24, 28)
        box.midbottom = (_RAIL + sheet.rect.right - _SIDE) // 2, sheet.rect.bottom - 8
        return box

    def _draw_hint(self, sheet: Sheet) -> None:
        box = self._hint_box(sheet)
        strokes.panel(sheet.surface, sheet.pixels(box), theme.PLATE, radius=sheet.px(14), alpha=215)
        sheet.write(self.rail.tool.hint, box.center, 14, anchor="center")

    def _draw_answer(self, sheet: Sheet, side: Rect) -> Rect:
        """Returns the part of the side that is left below it."""
        height = min(side.height - inspector.HEIGHT - _ODDS - 32, 310)
        part = side.move_to(width=side.width + 2, height=height + 12)
        answer = Rect(side.x + 12, side.y + 4, side.width - 24, height)
        self._answer.draw(sheet, part, answer, self._touch.drag)
        return Rect(side.x, part.bottom, side.width, side.bottom - part.bottom)

    def _draw_panels(self, sheet: Sheet, part: Rect) -> None:
        sheet.fill(part.inflate(2, 2).move(1, 1), theme.BACKDROP)
        rest, tool = Rect(part.x + 12, part.y, part.width - 24, part.height - 12), self.rail.tool
        if tool.panel_height:
            tool.draw_panel(sheet, rest.move_to(height=min(rest.height, tool.panel_height)))
            return
        odds = rest.move_to(height=min(rest.height - inspector.HEIGHT - 8, 190))
        draw_odds(sheet, odds, self.bench)
        below = Rect(rest.x, odds.bottom + 8, rest.width, inspector.HEIGHT)
        self._inspector.draw(sheet, below, self._touch.drag)


def _viewport(sheet: Sheet) -> Rect:
    left, top = sheet.px(_RAIL), sheet.px(_BAR)
    return Rect(left, top, sheet.px(sheet.rect.right - _SIDE) - left, sheet.surface.height - top)
