"""The Range & Sight screen: the table, with the tools at its left and the answer at its right."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host.drafts import kept
from game.host.scenes import open_scene
from game.model.scenes import Scene
from game.render import strokes, theme
from game.render.proof import draw_verdict
from game.rules.verdicts import flaws
from game.ui.menus.files import FileDialog
from game.ui.pen import Pen
from game.ui.sandbox import inspector
from game.ui.sandbox.answer import draw_answer, draw_odds, verdict_on
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.entries import Entries
from game.ui.sandbox.nudging import Nudger
from game.ui.sandbox.opening import OpenDialog, pasted_scene
from game.ui.sandbox.rail import Rail
from game.ui.sandbox.sharing import ProofDialog
from game.ui.sandbox.touch import Touch
from game.ui.sandbox.view import View
from game.ui.screen import Screen
from game.ui.sheet import Deed, Look, Sheet, Tip
from game.ui.viewer import Pointer

if TYPE_CHECKING:
    from game.ui.app import App

_BAR, _RAIL, _SIDE = 52, 172, 352
_ODDS, _PALETTE = 150, 270
_CLOSE_UP = 8
"""Inches of table that are shown round the two Models of a question, when a scene opens."""
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI


class SandboxScreen(Screen):
    def __init__(self, app: "App", scene: Scene | None = None) -> None:
        """With no scene, it opens where the player left off."""
        super().__init__(app)
        self.bench = Bench(scene or kept.last())
        self.rail = Rail(self.bench)
        self._entries = Entries(app.notify)
        self._inspector = inspector.Inspector(app, self.bench, self._entries)
        self._nudger, self._touch = Nudger(self.bench), Touch()
        self._pointer: Pointer | None = None
        self._look_afresh()

    def close(self) -> None:
        self._keep()

    def handle(self, event: pygame.Event) -> None:
        if self._touch.handle(event, self.view.viewer, self.rail.tool) or self._nudger.handle(
            event
        ):
            return
        if event.type == pygame.DROPFILE:
            self._open(open_scene(Path(event.file)))
        elif event.type == pygame.KEYDOWN and (deed := self._deed_for(event)):
            deed()
        elif click := self.view.viewer.handle(event, self.app.pointer):
            pointer = self.view.viewer.pointer(self.bench.table, click.pixel)
            if click.button == pygame.BUTTON_RIGHT:
                self.rail.cancel()
            elif pointer and click.button == pygame.BUTTON_LEFT:
                self.rail.tool.click(pointer, self.view.viewer.shift)

    def update(self, seconds: float) -> None:
        self._entries.update(seconds)
        self._nudger.update(seconds)
        self._touch.update(self.view.viewer)
        self.rail.update()
        self.view.viewer.update(seconds, self.app.settings.reduced_motion)
        busy = self._touch.drag or self.app.sheet.spot_at(self.app.pointer)
        self._pointer = (
            None if busy else self.view.viewer.pointer(self.bench.table, self.app.pointer)
        )

    def draw(self, sheet: Sheet) -> None:
        if not self.view.suits(self.bench.scene):
            self.view = View(self.bench.scene, _viewport(sheet))
        self.view.viewer.place(_viewport(sheet))
        self._draw_table(sheet)
        self._draw_hint(sheet)
        self._draw_bar(sheet, Rect(0, 0, sheet.rect.width + 1, _BAR))
        self.rail.draw(sheet, Rect(0, _BAR, _RAIL, sheet.rect.height - _BAR + 1))
        self._draw_side(sheet, Rect(sheet.rect.right - _SIDE, _BAR, _SIDE, sheet.rect.h - _BAR))
        if self._touch.drag:
            # No hotkey may change the scene under the hand.
            sheet.typing = partial(self._touch.handle, viewer=self.view.viewer, tool=self.rail.tool)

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
            pygame.K_ESCAPE: lambda: self.rail.cancel() or self.app.leave(),
            pygame.K_RETURN: self.rail.tool.finish,
            pygame.K_KP_ENTER: self.rail.tool.finish,
            pygame.K_DELETE: bench.delete,
            pygame.K_BACKSPACE: bench.delete,
            pygame.K_r: partial(bench.turn, -15 if shift else 15),
        }
        return (chords if event.mod & _CONTROL else plain).get(event.key)

    def _open(self, scene: Scene) -> None:
        self._keep()
        self.bench.open(scene)
        self.rail.clear()
        self._look_afresh()

    def _look_afresh(self) -> None:
        app, scene = self.app, self.bench.scene
        self._safe = scene
        """As it was when last opened or kept. Until it differs there is nothing to lose."""
        self.view = View(scene, _viewport(Sheet(app.surface, app.scale, app.pointer)))
        camera, terrain = self.view.stage.camera, scene.table.terrain
        if (pair := self.bench.pair) and max(terrain.width, terrain.height) > 30:
            camera.frame((model.at for model in pair), _CLOSE_UP)
        if scene.warnings:
            more = len(scene.warnings) - 1
            app.notify(scene.warnings[0] + (f" (And {more} more.)" if more else ""))

    def _keep(self) -> None:
        if self.bench.scene != self._safe:
            self._safe = self.bench.scene
            if warning := kept.keep(self._safe):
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
        stage.draw_ground(surface, table, grid=self.app.settings.grid)
        with pen.on_the_table():
            if drag:
                drag.draw(pen)
            if self.rail.overlay and (viewer := bench.viewer):
                self.rail.overlay.draw(pen, bench, viewer)
        stage.draw_models(surface, table, ui_scale=sheet.scale)
        with pen.on_the_table():
            if (verdict := verdict_on(bench)) and not bench.first:
                draw_verdict(surface, stage, table, verdict, sheet.scale)
            for id, why in dict(bench.ask(flaws)).items():
                pen.halo(table.models[id].base, theme.DANGER, 3)
                pen.label(
                    "Illegal position", table.models[id].base, theme.DANGER, why, key=(id, "flaw")
                )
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

    def _draw_bar(self, sheet: Sheet, bar: Rect) -> None:
        sheet.fill(bar, theme.BACKDROP)
        bench, draft = self.bench, self.bench.draft
        sheet.write(
            "Range & Sight", (14, bar.centery), 21, theme.GOLD, title=True, anchor="midleft"
        )
        place = Rect(_RAIL + 26, 10, 96, 32)
        sheet.button(place, "Open", self._offer_scenes, key=pygame.K_o)
        sheet.button(place.move(102, 0), "Save", self._offer_to_save, key=pygame.K_s)
        place = Rect(place.x + 220, 10, 112, 32)
        sheet.button(place, "Undo", bench.undo if draft.past else None, note="Ctrl+Z")
        sheet.button(
            place.move(118, 0), "Redo", bench.redo if draft.future else None, note="Ctrl+Y"
        )
        leave = Rect(sheet.rect.right - 108, 10, 96, 32)
        sheet.button(leave, "Back", self.app.leave, note="Esc")
        share = Rect(sheet.rect.right - _SIDE + 12, 10, _SIDE - 126, 32)
        told = "Copies a picture of the answer, and saves it. " * bool(bench.pair)
        told = told or "Click one Model, then another, so that there is something to prove."
        sheet.button(
            share,
            "Copy proof card",
            self._share if bench.pair else None,
            key=pygame.K_c,
            tip=Tip("Proof card", told.strip()),
            look=Look.PRIMARY,
        )

    def _draw_side(self, sheet: Sheet, side: Rect) -> None:
        sheet.fill(side.inflate(2, 2).move(1, 1), theme.BACKDROP)
        room, tool = (
            Rect(side.x + 12, side.y + 4, side.width - 24, side.height - 16),
            self.rail.tool,
        )
        answer = room.move_to(height=min(room.height - inspector.HEIGHT - _ODDS - 16, 340))
        draw_answer(sheet, answer, self.bench, self._entries)
        rest = Rect(room.x, answer.bottom + 8, room.width, room.bottom - answer.bottom - 8)
        if tool.has_panel:
            tool.draw_panel(sheet, rest.move_to(height=min(rest.height, _PALETTE + 30)))
            return
        odds = rest.move_to(height=min(rest.height - inspector.HEIGHT - 8, 190))
        draw_odds(sheet, odds, self.bench)
        self._inspector.draw(sheet, Rect(room.x, odds.bottom + 8, room.width, inspector.HEIGHT))


def _viewport(sheet: Sheet) -> Rect:
    left, top = sheet.px(_RAIL), sheet.px(_BAR)
    return Rect(left, top, sheet.px(sheet.rect.right - _SIDE) - left, sheet.surface.height - top)
