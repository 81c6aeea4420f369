"""The tool that shuts and opens doorways, and marks Exits."""

from pygame import Rect

from game.geometry import Circle, Line, Point, Shape
from game.geometry.connectivity import cut_off
from game.geometry.regions import to_shapely
from game.host.scene_editor import doorways_and_exits
from game.render import theme
from game.ui.panels.order_preview import TextPanel
from game.ui.sandbox.drags import DragGesture, round_point
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.tools import SandboxTool
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import UiContext

_REACH = 0.4
"""Inches from a doorway or an Exit at which a click still finds it."""


class DoorwayTool(SandboxTool):
    """The tool that shuts and opens doorways, and adds and removes Exits."""

    name, key, panel_height = "Doors and Exits", ord("e"), 124

    def __init__(self, editor: SceneEditor) -> None:
        super().__init__(editor)
        self._start: Point | None = None

    @property
    def hint(self) -> str:
        if self._start:
            return "Click the Exit’s other end."
        return "Click a doorway to shut or open it, or two points to mark an Exit."

    @property
    def hides_verdict(self) -> bool:
        return True

    def drag_from(self, pointer: TablePointer) -> DragGesture | None:
        return None

    def click(self, pointer: TablePointer, shift: bool) -> None:
        scene, revise, at = self.editor.scene, self.editor.draft.revise, self._end_at(pointer)
        if start := self._start:
            self._start = None
            if at != start:
                revise(doorways_and_exits.add_exit(scene, start, at))
        elif stretch := self._exit_at(pointer):
            revise(doorways_and_exits.remove_exit(scene, stretch))
        elif (index := self._doorway_at(pointer)) is not None:
            revise(doorways_and_exits.toggle_doorway(scene, index))
        else:
            self._start = at

    def undo_click(self) -> bool:
        start, self._start = self._start, None
        return start is not None

    def deactivate(self) -> None:
        self._start = None

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        terrain = self.editor.table.terrain
        if closed := cut_off(terrain):
            painter.shade([each for region in closed for each in region.outlines], theme.DANGER, 70)
        if not pointer:
            return
        near = Circle(pointer.at, 0.5)
        if self._start:
            painter.outline(Line((self._start, self._end_at(pointer))), theme.GOLD)
            painter.dot(self._start, theme.GOLD)
        elif stretch := self._exit_at(pointer):
            painter.outline(stretch, theme.GOLD)
            painter.label("Remove this Exit", near, theme.GOLD, key="pointed")
        elif (index := self._doorway_at(pointer)) is not None:
            piece = terrain.pieces[index]
            painter.outline(piece.shape, theme.GOLD)
            painter.label("Open it" if piece.kinds else "Shut it", near, theme.GOLD, key="pointed")
        else:
            painter.dot(self._end_at(pointer), theme.GOLD)

    def draw_panel(self, ui: UiContext, rect: Rect) -> None:
        terrain = self.editor.table.terrain
        marked = f"{len(terrain.exits)} marked" if terrain.exits else ""
        panel = TextPanel(ui, rect, self.name, marked)
        panel.say("A Pack comes in and Flees by an Exit. With none marked, it uses the edges.")
        if cut_off(terrain):
            panel.say("Red ground is cut off, so nobody starts there.")

    def _end_at(self, pointer: TablePointer) -> Point:
        at = self.editor.clamp(round_point(pointer.at))
        return doorways_and_exits.snap_to_edge(self.editor.table.terrain, at)

    def _exit_at(self, pointer: TablePointer) -> Line | None:
        exits = self.editor.table.terrain.exits
        index = _nearest(dict(enumerate(exits)), pointer)
        return None if index is None else exits[index]

    def _doorway_at(self, pointer: TablePointer) -> int | None:
        pieces = enumerate(self.editor.table.terrain.pieces)
        return _nearest({n: each.shape for n, each in pieces if each.is_doorway}, pointer)


def _nearest(shapes: dict[int, Shape], pointer: TablePointer) -> int | None:
    """The key of the shape nearest the pointer, if any is within reach."""
    spot = to_shapely(Circle(pointer.at, 0.001))
    gaps = {key: to_shapely(shape).distance(spot) for key, shape in shapes.items()}
    near = (key for key, gap in gaps.items() if gap <= max(_REACH, pointer.snap_distance))
    return min(near, key=gaps.__getitem__, default=None)
