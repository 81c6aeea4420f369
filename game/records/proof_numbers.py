"""The numbers that a finding rests on, as the rows of a proof card: a name, and its numbers."""

from collections.abc import Iterable, Iterator

from game.geometry import BaseShape, Circle, Line, Piece, Point, Shape, base_gap
from game.model import scene_questions
from game.model.model_state import Model
from game.model.scene_questions import SightRuling
from game.model.table_state import Table
from game.model.templates import TemplateKind, template_of
from game.records.range_and_sight_text import name_of, point_text
from game.records.text_format import count
from game.records.units import display_unit, length_number, length_text

Row = tuple[str, str]

_RULINGS = {
    SightRuling.ANY_LINE: "Any line from base to base (Huntfield’s own rule)",
    SightRuling.CENTRES: "Centre to centre, as the players chose",
    SightRuling.WHOLE_BASE: "The whole base, as the players chose",
}
_MOST_THINGS, _MOST_CORNERS = 14, 6
_NEAR = 0.5
"""Inches from a template or a line of sight, within which a thing is listed though it is clear."""


def deciding_numbers(table: Table, finding: scene_questions.Finding) -> list[Row]:
    rows = [*_rows(table, finding)]
    size = f"{length_number(table.terrain.width)} × {length_text(table.terrain.height)}"
    unit = display_unit().name.lower()
    key = f"Points are {unit} east and south of its top left corner"
    key += ", and facings are clockwise from east" * any(", facing " in row[1] for row in rows)
    return [*rows, ("Table", f"{size}. {key}")]


def base_text(size: float | BaseShape) -> str:
    """A base's size, as in "32 mm round" and "60 × 35 mm oval"."""
    if isinstance(size, BaseShape):
        return f"{_millimetres(size.length)} × {_millimetres(size.width)} mm {size.kind.value}"
    return f"{_millimetres(size)} mm round"


def _rows(table: Table, finding: scene_questions.Finding) -> Iterator[Row]:
    match finding:
        case scene_questions.AttackFinding(verdict):
            yield from _rows(table, verdict)
        case scene_questions.Verdict(viewer=viewer, target=target, reach=reach):
            yield "Sight ruling", _RULINGS[finding.ruling]
            limit = f", against a range of {length_text(reach.most, 4)}" if reach else ""
            limit += (
                f" and a minimum of {length_text(reach.least, 4)}" if reach and reach.least else ""
            )
            view, apart = finding.side_view, length_text(finding.distance, 3, padded=True)
            yield "Distance", f"{apart} between the {'columns' if view else 'bases'}{limit}"
            if view:
                ends = zip(view.line[:2], view.line.heights, strict=True)
                start, end = (f"{point_text(at)}, {length_text(up)} up" for at, up in ends)
                yield "Deciding line", f"From {start}, to {end}"
            things = [viewer, target, *finding.blockers, *finding.passes, *finding.cover]
            if finding.ruling is not SightRuling.ANY_LINE:
                things += _between(table, viewer, target)
            if not table.is_flat:
                things += [p for m in (viewer, target) for p in table.ground.pieces_at(m.at)]
            if view:
                things += [each.piece for each in view.sections if each.piece and each.blocks]
            yield from _things(table, things, (viewer.at, target.at))
        case scene_questions.TemplateFinding(shape):
            yield "Template", _template_text(shape)
            near = [each for each in table.standing if base_gap(each.outline, shape) < _NEAR]
            yield from _things(table, near, ())
        case scene_questions.RouteFinding(model, to, _, path):
            yield from _things(table, [model], ())
            yield "Route", _points_text(path or (model.at, to), ())
        case scene_questions.TerrainFinding(at, _, pieces):
            yield from _things(table, pieces, (at, at))


def _between(table: Table, viewer: Model, target: Model) -> list[Piece | Model]:
    """What may hide some of one base from the other."""
    line, room = Line((viewer.at, target.at)), max(viewer.radius, target.radius)
    models = [each for each in table.standing if base_gap(each.outline, line) < room]
    walls = table.ground.blocking_walls(viewer.at, target.at, room)
    return [*(footprint.piece for footprint, _ in walls), *models]


def _things(
    table: Table, things: Iterable[Piece | Model], line: tuple[Point, ...]
) -> Iterator[Row]:
    unique = list(
        {id(each) if isinstance(each, Piece) else each.id: each for each in things}.values()
    )
    for thing in unique[:_MOST_THINGS]:
        if isinstance(thing, Model):
            yield name_of(thing), _model_text(table, thing)
        else:
            tall = "" if thing.height is None else f"{length_text(thing.height)} high, "
            words = tall + _shape_text(thing.shape, line)
            yield name_of(thing), words[0].upper() + words[1:]
    if unique[_MOST_THINGS:]:
        yield count(len(unique) - _MOST_THINGS, "other"), "In the scene that this card’s file holds"


def _model_text(table: Table, model: Model) -> str:
    words = f"{base_text(model.shape or model.profile.base)} base at {point_text(model.at)}"
    if model.shape:
        words += f", facing {_degrees(model.facing)}"
    if not table.is_flat:
        words += f", {length_text(model.column_height)} tall"
        words += f", {length_text(up)} up" if (up := table.elevation(model)) else ", on the ground"
    crew = table.crews.get(model.side)
    return f"{words} · {crew.name if crew else model.side.capitalize()}"


def _template_text(shape: Shape) -> str:
    if not (template := template_of(shape)):
        return f"An outline with {_shape_text(shape, ())}"
    length, at = length_text(template.length), point_text(template.at)
    if template.kind is TemplateKind.CIRCLE:
        return f"A circle {length} across, centred at {at}"
    is_cone = template.kind is TemplateKind.CONE
    width = f"{round(template.width, 2):g}°" if is_cone else length_text(template.width)
    size = f"{template.kind.value.lower()} {length} long and {width} wide"
    return f"A {size}, from {at}, facing {_degrees(template.facing)}"


def _shape_text(shape: Shape, line: tuple[Point, ...]) -> str:
    if isinstance(shape, Circle):
        return f"{length_text(2 * shape.radius)} across, centred at {point_text(shape.centre)}"
    return f"corners at {_points_text(shape.points, line)}"


def _points_text(points: tuple[Point, ...], line: tuple[Point, ...]) -> str:
    """The points in order. Of too many, those that are nearest to the line, or else the first."""
    ranked = list(points)
    if len(set(line)) > 1 and len(points) > _MOST_CORNERS:
        ranked.sort(key=lambda point: base_gap(Circle(point, 0), Line(line)))
    shown = [point_text(each) for each in points if each in ranked[:_MOST_CORNERS]]
    more = len(points) - len(shown)
    return ", ".join(shown) + (f" and {more} more" if more else "")


def _millimetres(inches: float) -> str:
    return f"{round(inches * 25.4, 2):g}"


def _degrees(facing: float) -> str:
    return f"{round(facing, 2) % 360:g}°"
