"""The sandbox's two toolbars: tools and overlays at the left, and scene commands at the top."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.model.model_state import STANDARD_HEIGHT
from game.records.units import length_number
from game.render import theme
from game.ui.keyboard import CONTROL_NAME, key_name
from game.ui.sandbox.doorway_tool import DoorwayTool
from game.ui.sandbox.overlays import OVERLAYS, SEEN_AREA, SandboxOverlay
from game.ui.sandbox.placement_tools import AddModelTool, AddTerrainTool
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.template_tool import TemplateTool
from game.ui.sandbox.tools import RulerTool, SandboxTool, SelectTool
from game.ui.sandbox.value_fields import LEAST_MODEL_HEIGHT, ValueFields, parse_height
from game.ui.sandbox.watch_move_tool import WatchMoveTool
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext

_PITCH = 36
_BLANK = " "
"""A blank note, which keeps a button's label left-aligned."""
_CAMERA_HELP = (
    ("Wheel", "Zoom"),
    ("Right drag", "Pan"),
    (key_name(pygame.K_HOME), "Fit the table"),
    (CONTROL_NAME, "No snapping"),
)


class ToolPalette:
    """The column of tools and overlays, which knows the active one of each."""

    def __init__(self, editor: SceneEditor, fields: ValueFields) -> None:
        self._editor, self._fields = editor, fields
        self.overlay: SandboxOverlay | None = None
        self.reset()

    def reset(self) -> None:
        """Recreates the tools, clearing their marks. A scene's path or template opens its tool."""
        watch, template = WatchMoveTool(self._editor), TemplateTool(self._editor, self._fields)
        kinds = SelectTool, AddModelTool, AddTerrainTool, DoorwayTool, RulerTool
        self.tools = [*(kind(self._editor) for kind in kinds), template, watch]
        self.select_tool = self.tools[0]
        self.tool: SandboxTool = (
            watch if watch.legs else template if template.shape else self.select_tool
        )

    def activate(self, tool: SandboxTool) -> None:
        self.tool.deactivate()
        self.tool, tool.done = tool, False
        self._editor.select(self._editor.selected)  # which forgets a first click

    def cancel(self) -> None:
        """Undoes the tool's last click, or else returns to the selection tool."""
        if not self.tool.undo_click():
            self.activate(self.select_tool)

    def update(self) -> None:
        if self.tool.done:
            self.activate(self.select_tool)

    def draw_tools(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        for tool in self.tools:
            tool.draw_persistent(painter)
        self.tool.draw(painter, pointer)

    def draw(self, ui: UiContext, rect: Rect) -> None:
        ui.fill(rect, theme.BACKDROP)
        place = Rect(rect.x + 12, rect.y + 4, rect.width - 24, _PITCH - 4)
        for tool in self.tools:
            style = ButtonStyle.CHOSEN if tool is self.tool else ButtonStyle.PLAIN
            toggle = partial(self._toggle_tool, tool)
            ui.button(place, tool.name, toggle, key=tool.key, note=_BLANK, style=style, size=14)
            place = place.move(0, _PITCH)
        ui.write("Show", (place.x, place.y + 12), 15, theme.INK_DIM, title=True)
        for key, overlay in enumerate(OVERLAYS, start=pygame.K_1):
            place = place.move(0, _PITCH)
            style = ButtonStyle.CHOSEN if overlay is self.overlay else ButtonStyle.PLAIN
            name, toggle = overlay.name, partial(self._toggle_overlay, overlay)
            tip = Tip(name, overlay.description, overlay.rule)
            ui.button(place, name, toggle, key=key, note=_BLANK, tip=tip, style=style, size=14)
        if self.overlay is SEEN_AREA and not self._editor.table.is_flat:
            self._draw_seen_height(ui, place.move(0, _PITCH + 2))
        for row, (keys, meaning) in enumerate(reversed(_CAMERA_HELP), start=1):
            y = rect.bottom - 12 - 20 * row
            ui.write(keys, (place.x, y), 12, theme.INK_DIM, bold=True)
            ui.write(meaning, (place.right, y), 12, theme.INK_DISABLED, anchor="topright")

    def _draw_seen_height(self, ui: UiContext, place: Rect) -> None:
        editor, name = self._editor, "Target height"

        def choose(words: str) -> None:
            editor.seen_height = parse_height(words, LEAST_MODEL_HEIGHT)

        usual = editor.target.column_height if editor.target else STANDARD_HEIGHT
        self._fields.draw(ui, place, name, length_number(editor.seen_height or usual), choose, name)
        about = "The dark is dead ground for a target this tall. Empty it to use the target's own."
        ui.region(place.move_to(width=ui.width_of(name, 13)), tip=Tip(name, about, "E5"))

    def _toggle_tool(self, tool: SandboxTool) -> None:
        self.activate(self.select_tool if tool is self.tool else tool)

    def _toggle_overlay(self, overlay: SandboxOverlay) -> None:
        self.overlay = None if overlay is self.overlay else overlay


_SHARE = Tip("Proof card", "Copies a picture of the answer, and saves it.")
_NOTHING_TO_SHARE = Tip("Proof card", "Click one Model, then another, to have something to prove.")


class SceneToolbar(NamedTuple):
    """The top bar: Open, Save, Save as map, Undo, Redo, Play, Copy proof card and Back."""

    editor: SceneEditor
    open: Callback
    save: Callback
    save_as_map: Callback
    play: Callback
    share: Callback
    leave: Callback

    def draw(self, ui: UiContext, bar: Rect, can_share: bool) -> None:
        ui.fill(bar, theme.BACKDROP)
        editor, draft, middle = self.editor, self.editor.draft, bar.centery
        ui.write("Range & Sight", (14, middle), 21, theme.GOLD, title=True, anchor="midleft")
        place = Rect(198, middle - 16, 96, 32)
        ui.button(place, "Open", self.open, key=pygame.K_o)
        ui.button(place.move(102, 0), "Save", self.save, key=pygame.K_s)
        ui.button(place.move(204, 0).move_to(width=120), "Save as map", self.save_as_map)
        undo, redo = (place.move(x, 0).move_to(width=112) for x in (346, 464))
        for box, label, keys, step, steps in (
            (undo, "Undo", f"{CONTROL_NAME}+Z", editor.undo, draft.past),
            (redo, "Redo", f"{CONTROL_NAME}+Y", editor.redo, draft.future),
        ):
            why_not = None if steps else Tip(label, f"There is nothing to {label.lower()}.")
            ui.button(box, label, step if steps else None, note=keys, tip=why_not)
        leave = place.move_to(right=ui.rect.right - 12)
        ui.button(leave, "Back", self.leave, note="Esc")
        share = Rect(leave.x - 232, place.y, 226, place.height)
        ui.button(place.move_to(right=share.x - 6), "Play", self.play, key=pygame.K_p)
        callback, tooltip = (self.share, _SHARE) if can_share else (None, _NOTHING_TO_SHARE)
        style = ButtonStyle.PRIMARY
        ui.button(share, "Copy proof card", callback, key=pygame.K_c, tip=tooltip, style=style)
