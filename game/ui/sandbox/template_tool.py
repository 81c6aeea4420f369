"""The tool that lays, moves and turns a template, and lists who is under it (E10)."""

from collections.abc import Hashable
from functools import partial
from math import degrees, dist

from msgspec.structs import replace
from pygame import Rect

from game.content.validate.terrain_shapes import outline_of
from game.geometry import Circle, Point, Shape, ahead, base_gap, bearing
from game.geometry.bases import chord_of
from game.host.scene_editor import edits, shape_transforms
from game.model.errors import BadInputError
from game.model.scene_questions import Scene, TemplateQuestion
from game.model.templates import Template, TemplateKind, template_of
from game.records.range_and_sight_text import describe_finding
from game.records.units import length_number, length_text
from game.render import theme
from game.render.proof import draw_finding
from game.rules.verdicts import template_finding
from game.ui.panels.order_preview import TextPanel
from game.ui.sandbox.drags import DragGesture, round_point, snapped_angle
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.tools import SandboxTool, draw_turn_handle, footer_buttons
from game.ui.sandbox.value_fields import ValueFields, parse_degrees, parse_length
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.controls import choice

_USUAL = {
    TemplateKind.CIRCLE: Template(TemplateKind.CIRCLE, (0, 0), 5),
    TemplateKind.CONE: Template(TemplateKind.CONE, (0, 0), 8, 60),
    TemplateKind.LINE: Template(TemplateKind.LINE, (0, 0), 12, 1),
}
_ROW, _PITCH = 30, 36


class TemplateTool(SandboxTool):
    """The tool that edits the scene's template, which is shown only while it is active."""

    name, key, panel_height, replaces_verdict = "Template", ord("b"), 420, True

    def __init__(self, editor: SceneEditor, fields: ValueFields) -> None:
        super().__init__(editor)
        self._fields = fields
        self._next: Template | None = _USUAL[TemplateKind.CIRCLE]
        """What a click lays while the table has no template. None is an outline."""
        self._clicks: list[TablePointer] = []
        self._handle: Circle | None = None

    @property
    def shape(self) -> Shape | None:
        return edits.template(self.editor.scene)

    @property
    def hint(self) -> str:
        if self._kind is TemplateKind.CIRCLE:
            return "Click a Model or a point to centre it on. Drag anything."
        if self._kind is TemplateKind.OUTLINE and (self._clicks or not self.shape):
            return "Click each corner in turn, and then the first again."
        if self._clicks:
            return "Now click what it points at."
        if self.shape:
            return "Drag it, or turn it by its handle, with R, or with Shift and the wheel."
        return "Click the Model or the point that it starts from."

    @property
    def hides_verdict(self) -> bool:
        return True

    def drag_from(self, pointer: TablePointer) -> DragGesture | None:
        shape, handle = self.shape, self._handle
        if self._clicks:
            return None
        if shape and handle and dist(handle.centre, pointer.at) <= handle.radius:
            return _RotateTemplateDrag(self, shape)
        if pointer.model or not shape:
            return super().drag_from(pointer)
        is_on_it = base_gap(Circle(pointer.at, 0), shape) <= pointer.snap_distance
        return _MoveTemplateDrag(self, shape, pointer.at) if is_on_it else None

    def click(self, pointer: TablePointer, shift: bool) -> None:
        clicks, template = self._clicks, self._template
        if template is None:
            ends = (clicks[0], clicks[-1]) if len(clicks) > 2 else ()
            if any(dist(end.at, pointer.at) <= pointer.snap_distance for end in ends):
                self.finish()
            else:
                clicks.append(pointer)
        elif clicks or template.kind is TemplateKind.CIRCLE:
            self.lay(self._aimed(template, pointer).shape)
        else:
            clicks.append(pointer)

    def finish(self) -> None:
        if len(self._clicks) > 2:
            outline = outline_of([round_point(each.at) for each in self._clicks], "Template")
            if outline.warnings or len(outline.shapes) != 1:
                raise BadInputError("Template", "must enclose some ground, and not cross itself")
            self.lay(outline.shapes[0])

    def undo_click(self) -> bool:
        return bool(self._clicks and self._clicks.pop())

    def deactivate(self) -> None:
        self._clicks = []

    def rotate(self, degrees: float) -> None:
        if shape := self.shape:
            self.lay(shape_transforms.rotated(shape, degrees, _axis(shape)[0]))

    def delete(self) -> None:
        self._next = self._template
        self.lay(None)

    def scene_to_prove(self) -> Scene | None:
        shape = self.shape
        return replace(self.editor.scene, questions=(TemplateQuestion(shape),)) if shape else None

    def lay(self, shape: Shape | None, gesture: Hashable = None) -> None:
        self._clicks = []
        self.editor.draft.revise(edits.with_template(self.editor.scene, shape), gesture)

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        shape, template, self._handle = self.shape, self._template, None
        if shape and not self._clicks:
            under = self.editor.query(template_finding, shape)
            draw_finding(painter.surface, painter.renderer, self.editor.table, under, painter.scale)
            if not isinstance(shape, Circle):
                pivot, tip = _axis(shape)
                self._handle = draw_turn_handle(painter, tip, bearing(pivot, tip))
        elif template is None:
            corners = [each.at for each in (*self._clicks, pointer) if each]
            painter.path(corners, theme.GOLD, 2)
            for corner in corners:
                painter.dot(corner, theme.GOLD)
        elif pointer and (self._clicks or template.kind is TemplateKind.CIRCLE):
            painter.outline(self._aimed(template, pointer).shape, theme.GOLD)

    def draw_panel(self, ui: UiContext, rect: Rect) -> None:
        panel = TextPanel(ui, rect, self.name)
        rows = [panel.room.move_to(height=_ROW).move(0, n * _PITCH) for n in range(4)]
        kinds = {kind.value: kind for kind in TemplateKind}
        choice(ui, rows[0], "Template", kinds, self._kind, self._choose)
        used = 1 + self._draw_fields(ui, rows[1:])
        room = Rect(rows[0].x, rows[0].y + used * _PITCH + 6, rows[0].width, 0)
        remove = footer_buttons(rect)[1]
        if shape := self.shape:
            wording = describe_finding(self.editor.query(template_finding, shape))
            room.y = ui.paragraph(wording.headline, room, 19).bottom + 4
            room.height = remove.y - room.y - 4
            ui.paragraph("\n".join(wording.notes), room, 15)
            ui.region(room, tip=Tip(wording.headline, " ".join(wording.notes), "E10"))
            ui.button(remove, "Remove", self.delete, note="Del", size=14)
        else:
            ui.paragraph("Lay it on the table to see who is under it.", room, 14, theme.INK_DIM)

    @property
    def _template(self) -> Template | None:
        return template_of(shape) if (shape := self.shape) else self._next

    @property
    def _kind(self) -> TemplateKind:
        return template.kind if (template := self._template) else TemplateKind.OUTLINE

    def _choose(self, kind: TemplateKind) -> None:
        if kind is not self._kind:
            self._next = _USUAL.get(kind)
            self.lay(None)

    def _aimed(self, template: Template, pointer: TablePointer) -> Template:
        """The template as a click there would lay it. One from a Model starts at its rim."""
        to = pointer.model.at if pointer.model else round_point(pointer.at)
        if not self._clicks:
            return replace(template, at=to)
        first = self._clicks[0]
        model = self.editor.standing(first.model.id) if first.model else None
        at = model.at if model else round_point(first.at)
        heading = bearing(at, to)
        if model and (chord := chord_of(model.outline, at, ahead((0, 0), heading, 1))):
            at = ahead(at, heading, chord[1])
        return replace(template, at=at, facing=degrees(heading))

    def _draw_fields(self, ui: UiContext, rows: list[Rect]) -> int:
        """Draws the fields of a circle, cone or line, and returns how many rows they take."""
        if not (template := self._template):
            return 0
        is_circle = template.kind is TemplateKind.CIRCLE
        shown = {"Across" if is_circle else "Length": length_text(template.length)}
        if not is_circle:
            is_cone = template.kind is TemplateKind.CONE
            width = f"{round(template.width, 1):g}°" if is_cone else length_text(template.width)
            shown["Angle" if is_cone else "Width"] = width
        lines = [shown]
        if self.shape:
            lines.append(dict(zip("XY", map(length_number, template.at), strict=True)))
            lines += [] if is_circle else [{"Facing": f"{round(template.facing, 1) % 360:g}°"}]
        for row, line in zip(rows, lines, strict=False):
            for place, (name, value) in zip(columns(row, 2, 10), line.items(), strict=False):
                commit = partial(self._set, template, name)
                self._fields.draw(ui, place, f"Template {name.lower()}", value, commit, name)
        return len(lines)

    def _set(self, template: Template, field: str, words: str) -> None:
        least = shape_transforms.MIN_THICKNESS
        if field in ("X", "Y"):
            inches, (x, y) = parse_length(words, "Position"), template.at
            template = replace(template, at=(inches, y) if field == "X" else (x, inches))
        elif field == "Facing":
            template = replace(template, facing=parse_degrees(words, field))
        elif field == "Angle":
            if not 1 <= (angle := parse_degrees(words, field)) <= 180:
                raise BadInputError(field, "must be from 1° to 180°")
            template = replace(template, width=angle)
        elif field == "Width":
            template = replace(template, width=parse_length(words, field, least))
        else:
            template = replace(template, length=parse_length(words, field, least))
        self._next = template
        if self.shape:
            self.lay(template.shape)


def _axis(shape: Shape) -> tuple[Point, Point]:
    """The point that a template turns about, and the point that its handle stands on."""
    if template := template_of(shape):
        return template.at, template.tip
    pivot = shape_transforms.pivot(shape)
    return pivot, pivot if isinstance(shape, Circle) else shape.points[0]


class _MoveTemplateDrag(DragGesture):
    def __init__(self, tool: TemplateTool, shape: Shape, start: Point) -> None:
        self._tool, self._shape, self._start = tool, shape, start

    def follow(self, pointer: TablePointer) -> None:
        (x, y), (from_x, from_y) = self._tool.editor.clamp(pointer.at), self._start
        by = round_point((x - from_x, y - from_y))
        self._tool.lay(shape_transforms.translated(self._shape, by), self)


class _RotateTemplateDrag(DragGesture):
    def __init__(self, tool: TemplateTool, shape: Shape) -> None:
        self._tool, self._shape = tool, shape

    def follow(self, pointer: TablePointer) -> None:
        pivot, tip = _axis(self._shape)
        facing = snapped_angle(degrees(bearing(pivot, pointer.at)), pointer)
        turn = facing - degrees(bearing(pivot, tip))
        self._tool.lay(shape_transforms.rotated(self._shape, turn, pivot), self)
