"""The Range & Sight screen: the table, with the tools at its left and the verdict at its right."""

from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.geometry import Terrain
from game.host.scene_editor import saved_scenes
from game.host.scene_editor.default_scene import with_default_question
from game.model.scene_questions import Scene
from game.render import strokes, theme
from game.render.proof import draw_verdict
from game.render.table import TableRenderer
from game.scheduler import frame_deadline
from game.ui.dialogs.file_picker import FileDialog
from game.ui.keyboard import CONTROL
from game.ui.own_table.dialogs import PlayDialog, save_as_map_dialog
from game.ui.own_table.magnifier import draw_table_magnifier
from game.ui.own_table.photo_screen import open_file
from game.ui.sandbox import inspector
from game.ui.sandbox.drag_and_nudge import DragDetector, Nudger
from game.ui.sandbox.open_and_share_dialogs import OpenSceneDialog, ProofDialog, pasted_scene
from game.ui.sandbox.overlays import IllegalPositionMarkers
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.toolbars import SceneToolbar, ToolPalette
from game.ui.sandbox.value_fields import ValueFields
from game.ui.sandbox.verdict_panel import VerdictPanel, current_verdict, draw_odds, draw_side_panel
from game.ui.screen import Screen, ScreenHost
from game.ui.table.camera_input import CameraController, TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import Callback, UiContext


class SceneView:
    """The drawn table and its camera, kept in step with the scene being edited."""

    def __init__(self, scene: Scene, viewport: Rect) -> None:
        self.renderer = TableRenderer(scene.table.terrain, scene.art, viewport)
        self.controller = CameraController(self.renderer)
        self._art = scene.art
        self._shown: tuple[Terrain, int | None] = scene.table.terrain, None

    def matches(self, scene: Scene) -> bool:
        """Whether the scene has this view's table size and art."""
        terrain = scene.table.terrain
        size = terrain.width, terrain.height
        return size == self.renderer.camera.table_size and scene.art == self._art

    def set_terrain(self, terrain: Terrain, dragged: int | None) -> None:
        """Gives the board the terrain to draw, without the piece that is being dragged."""
        if dragged == self._shown[1] and (dragged is not None or terrain is self._shown[0]):
            return
        self._shown = terrain, dragged
        staying = (piece for index, piece in enumerate(terrain.pieces) if index != dragged)
        self.renderer.board.set_terrain(replace(terrain, pieces=tuple(staying)))


_BAR, _PALETTE, _SIDE = 52, 172, 352
_ODDS = 150
_SMALL_TABLE, _CLOSE_UP = 30, 9
"""Inches. A larger table opens on the Models of its question, with that much room round them."""


class SandboxScreen(Screen):
    """The Range & Sight screen."""

    def __init__(self, app: ScreenHost, scene: Scene | None = None) -> None:
        """Opens a scene, or with none, the one that the player last had."""
        super().__init__(app)
        self.editor = SceneEditor(with_default_question(scene or saved_scenes.latest_scene()))
        self._fields = ValueFields(app.notify)
        self.palette = ToolPalette(self.editor, self._fields)
        self.view = self._first_view()
        self._bar = SceneToolbar(
            self.editor,
            open=self._show_open_dialog,
            save=self._show_save_dialog,
            save_as_map=lambda: self._push_dialog(save_as_map_dialog(app, self.editor.scene)),
            play=lambda: self._push_dialog(PlayDialog(app, self.editor.scene)),
            share=self._share,
            leave=app.navigator.leave,
        )
        self._inspector = inspector.Inspector(app, self.editor, self._fields)
        self._nudger, self._drag_detector = Nudger(self.editor), DragDetector()
        self._verdict_panel = VerdictPanel(self.editor, self._fields)
        self._illegal_markers = IllegalPositionMarkers()
        self._pointer: TablePointer | None = None
        self._deadline = frame_deadline()
        self._drawn = self.editor.scene
        self._panels, self._toolbars, self._panels_key = CachedPanel(), CachedPanel(), object()
        self._initial = self._opened = self.editor.scene
        """The scene that the screen began with, and the latest to be opened, before any edit."""

    def close(self) -> None:
        self._autosave_if_changed(self._initial)

    def handle(self, event: pygame.Event) -> None:
        controller = self.view.controller
        if self._drag_detector.handle(event, controller, self.palette.tool):
            self._nudger.release()
            return
        if self._nudger.handle(event):
            return
        if event.type == pygame.DROPFILE:
            open_file(self.app, Path(event.file), self._open)
        elif event.type == pygame.KEYDOWN and (callback := self._shortcut_for(event)):
            callback()
        elif event.type == pygame.MOUSEWHEEL and controller.shift:
            self.palette.tool.rotate(-5 * (event.y or event.x))  # A Mac turns it sideways.
        elif click := controller.handle(event, self.app.pointer):
            pointer = controller.pointer(self.editor.table, click.pixel)
            if click.button == pygame.BUTTON_RIGHT:
                self.palette.cancel()
            elif pointer and click.button == pygame.BUTTON_LEFT:
                self.palette.tool.click(pointer, controller.shift)

    def update(self, seconds: float) -> None:
        controller = self.view.controller
        self._deadline = frame_deadline()
        self._nudger.update(seconds)
        self._drag_detector.update(controller)
        self.editor.is_moving = bool(self._drag_detector.drag) or self._nudger.is_held
        self.palette.update()
        controller.update(seconds, self.app.settings.reduced_motion)
        busy = self._drag_detector.drag or self.app.ui.region_at(self.app.pointer)
        self._pointer = None if busy else controller.pointer(self.editor.table, self.app.pointer)

    def draw(self, ui: UiContext) -> None:
        if not self.view.matches(self.editor.scene):
            self.view = SceneView(self.editor.scene, _viewport(ui))
        self.view.controller.set_viewport(_viewport(ui))
        # A drag needs all of its frame. The toolbars keep their cached picture, and while
        # anything moves, the lower panels and the `stale_ok` queries update on alternate frames.
        drag, (width, height) = self._drag_detector.drag, ui.rect.size
        moving, self._drawn = bool(drag) and self._drawn is not self.editor.scene, self.editor.scene
        self.editor.allow_stale = moving and not self.editor.allow_stale
        self._draw_table(ui)
        self._draw_hint(ui)
        rest = self._draw_verdict_panel(ui, Rect(width - _SIDE, _BAR, _SIDE, height - _BAR))
        if self.editor.allow_stale or not moving:
            self._panels_key = object()
        draw_panels = partial(self._draw_panels, ui, rest)
        self._panels.draw(ui, Rect(), (self._panels_key, rest), draw_panels)
        draw_toolbars = partial(self._draw_toolbars, ui)
        self._toolbars.draw(ui, Rect(), (drag or object(), width, height), draw_toolbars)
        if drag:
            ui.input_handler = partial(
                self._drag_detector.handle, controller=self.view.controller, tool=self.palette.tool
            )

    def run_idle_work(self) -> None:
        self.editor.run_queries(self._deadline.left)

    def _draw_toolbars(self, ui: UiContext) -> None:
        self._bar.draw(
            ui, Rect(0, 0, ui.rect.width + 1, _BAR), bool(self.palette.tool.scene_to_prove())
        )
        self.palette.draw(ui, Rect(0, _BAR, _PALETTE, ui.rect.height - _BAR + 1))

    def _shortcut_for(self, event: pygame.Event) -> Callback | None:
        """Returns the callback for a shortcut that no button shows."""
        editor, shift = self.editor, event.mod & pygame.KMOD_SHIFT
        with_control: dict[int, Callback] = {
            pygame.K_z: editor.redo if shift else editor.undo,
            pygame.K_y: editor.redo,
            pygame.K_o: self._show_open_dialog,
            pygame.K_s: self._show_save_dialog,
            pygame.K_c: self._share,
            pygame.K_v: lambda: self._open(pasted_scene()),
            pygame.K_d: editor.duplicate,
        }
        plain: dict[int, Callback] = {
            pygame.K_ESCAPE: self._escape,
            pygame.K_RETURN: self.palette.tool.finish,
            pygame.K_DELETE: self.palette.tool.delete,
            pygame.K_BACKSPACE: self.palette.tool.delete,
            pygame.K_r: partial(self.palette.tool.rotate, -15 if shift else 15),
        }
        return (with_control if event.mod & CONTROL else plain).get(event.key)

    def _escape(self) -> None:
        if self.palette.tool is not self.palette.select_tool:
            self.palette.activate(self.palette.select_tool)
        elif not self.palette.select_tool.undo_click():
            self.app.navigator.leave()

    def _open(self, scene: Scene) -> None:
        self._autosave_if_changed(self._opened)
        self.editor.open(with_default_question(scene))
        self.palette.reset()
        self._opened, self.view = self.editor.scene, self._first_view()

    def _first_view(self) -> SceneView:
        """Returns the view of a newly opened scene, and shows the scene's warnings."""
        app, scene, terrain = self.app, self.editor.scene, self.editor.table.terrain
        view = SceneView(scene, _viewport(UiContext(app.surface, app.scale, app.pointer)))
        if (pair := self.editor.pair) and max(terrain.width, terrain.height) > _SMALL_TABLE:
            view.controller.frame((model.at for model in pair), _CLOSE_UP)
            view.controller.update(0, reduced_motion=True)  # with no glide
        if scene.warnings:
            more = len(scene.warnings) - 1
            app.notify(scene.warnings[0] + (f" (And {more} more.)" if more else ""))
        return view

    def _autosave_if_changed(self, unchanged: Scene) -> None:
        scene = self.editor.scene
        if scene != unchanged and (warning := saved_scenes.autosave_scene(scene)):
            self.app.notify(warning)

    def _push_dialog(self, screen: Screen) -> None:
        self.view.controller.release_all()
        self._nudger.release()
        self.app.push(screen)

    def _show_open_dialog(self) -> None:
        self._push_dialog(OpenSceneDialog(self.app, self._open))

    def _show_save_dialog(self) -> None:
        def save(path: Path) -> None:
            saved_scenes.save(self.editor.scene, path)
            self.app.notify(f"Saved as {path}")

        self._push_dialog(FileDialog(self.app, "Save the scene", (".json",), save, "scene.json"))

    def _share(self) -> None:
        if scene := self.palette.tool.scene_to_prove():
            self._push_dialog(ProofDialog(self.app, scene))

    def _draw_table(self, ui: UiContext) -> None:
        editor, renderer, drag = self.editor, self.view.renderer, self._drag_detector.drag
        table, surface, painter = editor.table, ui.surface, OverlayPainter(ui, renderer)
        self.view.set_terrain(table.terrain, drag.piece_index if drag else None)
        settings = self.app.settings
        photo = editor.scene.art.photo
        outlines = settings.outlines or bool(photo)
        renderer.draw_ground(surface, table, grid=settings.grid, outlines=outlines)
        with painter.clip_to_table():
            if drag:
                drag.draw(painter)
            if self.palette.overlay and (viewer := editor.viewer):
                self.palette.overlay.draw(painter, editor, viewer)
        renderer.draw_models(surface, table, ui_scale=ui.scale)
        with painter.clip_to_table():
            if not self.palette.tool.hides_verdict and (verdict := current_verdict(editor)):
                draw_verdict(surface, renderer, table, verdict, ui.scale)
            hovered = self._pointer.model if self._pointer else None
            dragged = editor.model if drag and not table.is_flat else None
            self._illegal_markers.draw(painter, table, hovered or dragged)
            if model := editor.model:
                painter.halo(model.outline, theme.GOLD, 3)
            if piece := editor.piece:
                painter.outline(piece.shape, theme.GOLD)
            self.palette.draw_tools(painter, self._pointer)
        renderer.draw_labels(surface, ui.scale, [ui.pixels(self._hint_box(ui))])
        if photo and (drag or self.palette.tool is not self.palette.select_tool):
            draw_table_magnifier(ui, renderer.camera, photo)

    def _hint_box(self, ui: UiContext) -> Rect:
        box = Rect(0, 0, ui.width_of(self.palette.tool.hint, 14) + 24, 28)
        box.midbottom = (_PALETTE + ui.rect.right - _SIDE) // 2, ui.rect.bottom - 8
        return box

    def _draw_hint(self, ui: UiContext) -> None:
        box = self._hint_box(ui)
        strokes.panel(ui.surface, ui.pixels(box), theme.PLATE, radius=ui.px(14), alpha=215)
        ui.write(self.palette.tool.hint, box.center, 14, anchor="center")

    def _draw_verdict_panel(self, ui: UiContext, side: Rect) -> Rect:
        """Draws the verdict panel, and returns the space below it."""
        if self.palette.tool.replaces_verdict:
            return side
        height = min(side.height - inspector.HEIGHT - _ODDS - 32, 310)
        part = side.move_to(width=side.width + 2, height=height + 12)
        answer = Rect(side.x + 12, side.y + 4, side.width - 24, height)
        self._verdict_panel.draw(ui, part, answer, self._drag_detector.drag)
        return Rect(side.x, part.bottom, side.width, side.bottom - part.bottom)

    def _draw_panels(self, ui: UiContext, part: Rect) -> None:
        ui.fill(part.inflate(2, 2).move(1, 1), theme.BACKDROP)
        rest, tool = Rect(part.x + 12, part.y, part.width - 24, part.height - 12), self.palette.tool
        if tool.panel_height:
            tool.draw_panel(ui, rest.move_to(height=min(rest.height, tool.panel_height)))
            return
        odds = rest.move_to(height=min(rest.height - inspector.HEIGHT - 8, 190))
        (draw_odds if self.editor.table.is_flat else draw_side_panel)(ui, odds, self.editor)
        below = Rect(rest.x, odds.bottom + 8, rest.width, inspector.HEIGHT)
        self._inspector.draw(ui, below, self._drag_detector.drag)


def _viewport(ui: UiContext) -> Rect:
    left, top = ui.px(_PALETTE), ui.px(_BAR)
    return Rect(left, top, ui.px(ui.rect.right - _SIDE) - left, ui.surface.height - top)
