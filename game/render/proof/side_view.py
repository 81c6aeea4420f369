"""The side view of a verdict (E5): both Models, what lies between them, and the deciding line."""

from math import dist, inf

from pygame import Rect

from game.geometry import Kind
from game.geometry.sight.side_view import Section, SideView
from game.model.model_state import Model
from game.model.scene_questions import Verdict
from game.model.table_state import Table
from game.records.range_and_sight_text import column_text, name_of
from game.records.units import length_text
from game.render import strokes
from game.render.display_list import DrawTarget
from game.render.proof.verdict_overlay import BLOCKED, CLEAR, COVER
from game.render.table import portrait
from game.render.text import line_height, measure, write
from game.render.theme import BORDER, GOLD, INK, INK_DIM, PANEL, Pixel, mix

_STONE = mix(BORDER, INK_DIM, 0.2)
_ROOM = 0.08
"""The room beyond each Model, as a share of the distance from back to back."""
_MOST_WIDENED, _MOST_HEIGHTENED = 1.5, 4
"""How far the picture may be stretched each way to fill its box."""
_HEADROOM = 1.6
"""A piece over so many times as high as the higher Model's top runs off the picture."""


def draw_side_view(
    surface: DrawTarget, box: Rect, table: Table, verdict: Verdict, text_size: int
) -> None:
    """Draws a verdict's side view, if it has one. Whoever is further west is on the left."""
    if view := verdict.side_view:
        _SideViewPainter(surface, box, verdict, view, text_size).draw(table)


def _has_bulk(section: Section) -> bool:
    """Whether it is a Model, or a piece that blocks, obscures or is stood on."""
    piece = section.piece
    return not piece or piece.is_solid or bool({Kind.BLOCKING, Kind.OBSCURING} & {*piece.kinds})


class _SideViewPainter:
    """Scales one side view to a box, and draws it."""

    def __init__(
        self, surface: DrawTarget, box: Rect, verdict: Verdict, view: SideView, text_size: int
    ) -> None:
        self._surface, self._verdict, self._view = surface, verdict, view
        self._size, self._stroke, self._row = text_size, text_size / 6, line_height(text_size)
        self._box, self._plot = box, box.move_to(height=box.height - self._row - 4)
        self._sections = [each for each in view.sections if _has_bulk(each)]
        self._labelled: list[Rect] = []

        pair = view.viewer, view.target
        first, last = min(each.start for each in pair), max(each.end for each in pair)
        highest = max(each.top for each in pair)
        tops = (each.top for each in self._sections if each.top <= _HEADROOM * highest)
        across = box.width / max((last - first) * (1 + 2 * _ROOM), 1)
        up = (self._plot.height - self._row / 2) / max([highest, *tops])
        self._way = 1 if verdict.viewer.at[0] <= verdict.target.at[0] else -1
        self._middle = (first + last) / 2
        self._across = min(across, _MOST_WIDENED * up)
        self._up = min(up, _MOST_HEIGHTENED * across)

    def draw(self, table: Table) -> None:
        view, verdict = self._view, self._verdict
        for section in sorted(self._sections, key=lambda each: (each.blocks, -each.top)):
            self._draw_section(section)
        self._surface.fill(INK_DIM, self._plot.move_to(top=self._plot.bottom, height=2))
        pair = [(verdict.viewer, view.viewer), (verdict.target, view.target)][:: self._way]
        for model, section in pair:
            self._draw_model(table, model, section)
        self._draw_captions(pair)
        self._draw_line()
        tightest = view.clearance.section if view.clearance else None
        for section in sorted(self._sections, key=lambda each: each is not tightest):
            self._label_height(section)

    def _pixel(self, along: float, height: float) -> Pixel:
        x = self._plot.centerx + self._way * (along - self._middle) * self._across
        return x, max(self._plot.bottom - height * self._up, self._plot.top)

    def _rect(self, section: Section) -> Rect:
        (x, top), (other_x, bottom) = (
            self._pixel(section.start, section.top),
            self._pixel(section.end, section.bottom),
        )
        width = max(round(abs(other_x - x)), round(2 * self._stroke))
        rect = Rect(round((x + other_x - width) / 2), round(top), width, round(bottom) - round(top))
        return rect.clip(self._plot)

    def _draw_section(self, section: Section) -> None:
        if not (rect := self._rect(section)):
            return
        piece = section.piece
        if section.blocks or (piece and piece.is_solid):
            stops = section.blocks and self._view.clearance_of(section).is_blocked
            fill, edge = (mix(_STONE, BLOCKED, 0.25), BLOCKED) if stops else (_STONE, INK_DIM)
        else:
            edge = mix(PANEL, COVER if piece in self._verdict.cover else INK_DIM, 0.55)
            fill = mix(PANEL, edge, 0.3)
        self._surface.fill(fill, rect)
        strokes.rect_outline(self._surface, rect, edge, max(1, round(self._stroke / 2)))

    def _draw_model(self, table: Table, model: Model, section: Section) -> None:
        surface, rect = self._surface, self._rect(section)
        surface.fill(mix(PANEL, GOLD, 0.3), rect)
        strokes.rect_outline(surface, rect, GOLD, max(1, round(self._stroke / 2)))
        if (side := (min(rect.size) - 2) // 4 * 4) >= self._size:
            picture = portrait(table, model, min(side, 4 * self._size))
            surface.blit(picture, picture.get_rect(center=rect.center))
        self._labelled.append(rect)

    def _draw_captions(self, pair: list[tuple[Model, Section]]) -> None:
        """Writes each Model's name and height under the ground. Only the names are cut short."""
        box, size, gap = self._box, self._size, self._size // 3
        heights = [column_text(section) for _, section in pair]
        room = (box.width - sum(measure(each, size)[0] for each in heights) - 4 * gap) // 2
        for (model, _), words, is_left in zip(pair, heights, (True, False), strict=True):
            name = min(measure(name_of(model), size, bold=True)[0], max(room, size))
            x = box.left if is_left else box.right - name - gap - measure(words, size)[0]
            y = box.bottom - self._row
            write(self._surface, name_of(model), (x, y), size, INK, bold=True, width=name)
            write(self._surface, words, (x + name + gap, y), size, INK_DIM)

    def _draw_line(self) -> None:
        """Draws the line, dashed from where it is stopped, and marks where it is tightest."""
        surface, view, line = self._surface, self._view, self._view.line
        start = self._pixel(0, line.heights[0])
        end = self._pixel(dist(line.start, line.end), line.heights[1])
        colour = CLEAR if self._verdict.visible else BLOCKED
        stops = (view.clearance_of(each) for each in view.sections if each.blocks)
        along = min((each.along for each in stops if each.is_blocked), default=None)
        stop = end if along is None else self._pixel(along, line.height_at(along))
        if dist(start, stop) >= 1:
            strokes.line(surface, start, stop, colour, self._stroke, edged=True)
        if dist(stop, end) >= 1:
            strokes.dashed(surface, (stop, end), colour, self._stroke * 0.7, dash=2 * self._stroke)
        for point in start, stop:
            strokes.disc(surface, point, 1.5 * self._stroke, colour)

    def _label_height(self, section: Section) -> None:
        """Writes a section's height inside it or beside it, wherever there is room."""
        if not (rect := self._rect(section)) or (section.top == inf and not section.blocks):
            return
        words = "endless" if section.top == inf else length_text(section.top, 2)
        label = Rect((0, 0), measure(words, self._size))
        inside = [label.move_to(midtop=rect.midtop)] if rect.width > label.width + 2 else []
        beside = (
            label.move_to(bottomright=(rect.left - 3, rect.bottom)),
            label.move_to(bottomleft=(rect.right + 3, rect.bottom)),
            label.move_to(midbottom=rect.midtop),
        )
        for place in (*(each.clamp(self._plot) for each in inside), *beside):
            if self._plot.contains(place) and place.collidelist(self._labelled) < 0:
                write(self._surface, words, place.topleft, self._size, INK)
                self._labelled.append(place)
                return
