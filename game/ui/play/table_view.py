"""The play screen's view of the table: its layers, off-screen markers and rule look-up."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from pygame import Rect, Vector2

from game.geometry import Circle
from game.host.user_data.settings import Settings
from game.model.model_state import Model
from game.model.table_state import Remains, Table
from game.model.terms import ModelId
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.table import TableRenderer
from game.rules.queries.carcasses import CAMP_REACH
from game.rules.queries.sides import distance
from game.ui.panels import model_facts
from game.ui.play.director import Director
from game.ui.play.interaction import Interaction
from game.ui.play.overlays import path_and_targets
from game.ui.play.overlays.standing_order_marks import draw_standing_orders
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.table.weather import WeatherOverlay, weather_boxes
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import Tip, UiContext
from game.ui.widgets.toast import ToastRoom
from game.ui.widgets.tooltips import rule_link, tip

_MARKER_HEIGHT, _INSET, _ARROW, _LONGEST_NAME = 24, 32, 24, 110
_LABEL_ROOM = 240, 140
_ARROW_STEP_DEGREES = 10
"""The arrow's heading is rounded to this, so that its pictures can be cached."""


def draw_offscreen_markers(
    ui: UiContext,
    camera: Camera,
    table: Table,
    subject: Model | None,
    show: Callable[[Model], None],
) -> list[Rect]:
    """Draws a marker at the view's edge for what matters beyond it. A click shows that Model.

    Each is an arrow and a name, so as not to be taken for a base.
    """
    room = ui.points(camera.viewport).inflate(-2 * _INSET, -2 * _INSET)
    crews = [model for model in table.standing if model.is_crew]
    taken: list[Rect] = []
    indicators = [*weather_boxes(ui.points(camera.viewport), table).values()]
    for model, name, colour in _out_of_view(camera, table, subject) if crews else ():
        direction = Vector2(camera.to_screen(model.at)) / ui.scale - room.center
        over = abs(direction.x) / room.width, abs(direction.y) / room.height
        width = _ARROW + min(ui.width_of(name, 13, bold=True), _LONGEST_NAME) + 9
        centre = room.center + direction / (2 * max(over))
        box = Rect(0, 0, width, _MARKER_HEIGHT).move_to(center=centre).clamp(room)
        dx, dy = (-1 if each > 0 else 1 for each in direction)
        along = (0, dy) if over[0] > over[1] else (dx, 0)
        while box.inflate(6, 6).collidelist(taken + indicators) >= 0:
            box.move_ip(Vector2(along) * 4)
        taken.append(box)
        heading = round(direction.as_polar()[1] / _ARROW_STEP_DEGREES) * _ARROW_STEP_DEGREES
        _draw_marker(ui, box, Vector2(1, 0).rotate(heading), name, colour)
        nearest = min(crews, key=partial(distance, table, model))
        apart = distance(table, model, nearest)
        where = "" if model.is_crew else f"{apart:.0f}” from {nearest.name}. "
        tooltip = Tip(name, f"{where}Click to look.")
        ui.region(box, f"Find {name}", partial(show, model), tip=tooltip)
    return taken


def _out_of_view(
    camera: Camera, table: Table, subject: Model | None
) -> Iterator[tuple[Model, str, theme.Colour]]:
    """Yields, if out of view: each Foe, the acting Model, and the herd that is nearest to it."""
    for foe in table.standing:
        if foe.is_foe and not camera.shows(foe.at):
            yield foe, foe.name, theme.DANGER
    if not (subject and subject.is_crew and subject.on_table):
        return
    if not camera.shows(subject.at):
        yield subject, subject.name, theme.GOLD
    animals = [each for each in table.standing if each.is_animal and each.herd]
    if nearest := min(animals, key=partial(distance, table, subject), default=None):
        herd = (each for each in animals if each.herd == nearest.herd)
        if not any(camera.shows(each.at) for each in herd):
            yield nearest, f"Herd {nearest.herd}", theme.HERD


def _draw_marker(
    ui: UiContext, box: Rect, direction: Vector2, name: str, colour: theme.Colour
) -> None:
    pixels = ui.pixels(box)
    strokes.panel(ui.surface, pixels, theme.PLATE, radius=ui.px(5), border=colour)
    middle = Vector2(pixels.left + ui.px(_ARROW / 2 + 1), pixels.centery)
    tail, tip = (middle + direction * ui.px(each) for each in (-8, 8))
    strokes.arrow(ui.surface, (tail.x, tail.y), (tip.x, tip.y), colour, 1.5 * ui.scale)
    at = box.left + _ARROW + 1, box.centery
    ui.write(name, at, 13, colour, bold=True, anchor="midleft", width=_LONGEST_NAME + 2)


def rule_at(table: Table, renderer: TableRenderer, pointer: TablePointer) -> str | None:
    """Returns the id of the rule that explains what the pointer is on."""
    tooltips = _tooltips_at(table, renderer, pointer)
    return next((each.rule for each in tooltips if each and each.rule), None)


def _tooltips_at(
    table: Table, renderer: TableRenderer, pointer: TablePointer
) -> Iterator[Tip | None]:
    """Yields the tooltips of whatever is under the pointer, topmost first."""
    at = pointer.at
    if pointer.model:
        yield tip(pointer.model.role)
    if sign := renderer.marker_at(renderer.camera.to_screen(at)):
        yield from model_facts.marker_tips(table.models[sign.model], sign.name)
    if pointer.token:
        yield tip("carcass") if pointer.token.kind is Remains.CARCASS else rule_link("H19")
    if any(each.camp and dist(at, each.camp) <= CAMP_REACH for each in table.crews.values()):
        yield tip("camp")
    if any(dist(at, each.circle.centre) <= each.circle.radius for each in table.areas):
        yield tip("area")
    for piece in table.ground.pieces_at(at):
        yield from map(tip, piece.kinds)


class TableView:
    """Draws the table, with every layer in its place."""

    def __init__(
        self, renderer: TableRenderer, director: Director, state: Interaction, settings: Settings
    ) -> None:
        self._renderer, self._director = renderer, director
        self._state, self._settings = state, settings
        self._offscreen_markers = CachedPanel()
        self._weather = WeatherOverlay()
        self._panels: list[Rect] = []

    def draw(
        self,
        ui: UiContext,
        acting: ModelId | None,
        show: Callable[[Model], None],
        with_panels: bool,
    ) -> None:
        """`show` is called when the marker of a Model that is out of view is clicked."""
        camera, table = self._renderer.camera, self._director.playback.table
        self._draw_table(OverlayPainter(ui, self._renderer), acting)
        prompt, pointer = self._state.prompt, self._state.pointer
        subject = prompt.subject if prompt else None
        focus = pointer.at if pointer else subject.at if subject else camera.centre
        self._renderer.label_layout.focus = camera.to_screen(focus)
        # Panels go over the rim and the labels, which keep off where they were a frame ago.
        self._renderer.draw_labels(ui.surface, ui.scale, [*map(ui.pixels, self._panels)])
        paint = partial(draw_offscreen_markers, ui, camera, table, subject, show)
        markers = self._offscreen_markers.draw(ui, Rect(), (table, subject, camera.view), paint)
        view = ui.points(camera.viewport)
        layers = self._state.layers if with_panels else ()
        panels = (box for each in layers for box in each.draw_panels(ui, view))
        self._panels = [*markers, *panels]

    def toast_room(self, ui: UiContext) -> ToastRoom:
        """The view, with its panels, its Models and tokens, and the labels round the action."""
        camera, table = self._renderer.camera, self._director.playback.table
        view, prompt, pointer = ui.points(camera.viewport), self._state.prompt, self._state.pointer
        bases = *(each.base for each in table.standing), *(each.base for each in table.tokens)
        action = [Circle(pointer.at, 0)] if pointer else []
        action += [prompt.subject.base] if prompt and prompt.subject else []
        keep_off = [
            *self._panels,
            *(ui.points(camera.box_of(each)) for each in bases),
            *(ui.points(camera.box_of(each)).inflate(_LABEL_ROOM) for each in action),
        ]
        return ToastRoom(view, keep_off)

    def _draw_table(self, painter: OverlayPainter, acting: ModelId | None) -> None:
        state, settings, playback = self._state, self._settings, self._director.playback
        renderer, table, pointer = self._renderer, playback.table, state.pointer
        layers = [state.prompt, *state.layers] if state.prompt and not state.ruler else state.layers
        renderer.draw_ground(painter.surface, table, playback, settings.grid, settings.outlines)
        self._weather.draw(painter, table, acting)
        with painter.clip_to_table():
            for layer in layers:
                layer.draw_under(painter)
            pointed = pointer.model if pointer else None
            draw_standing_orders(painter, table, self._director.match.auto_answers, pointed)
        renderer.draw_models(painter.surface, table, playback, painter.scale)
        with painter.clip_to_table():
            for layer in layers:
                layer.draw_over(painter)
            if state.ruler:
                state.ruler.draw(painter, table, pointer)
            for each in state.selected:
                painter.halo(table.models[each].base, theme.INK)
        if pointer and not pointer.model:
            path_and_targets.label_terrain(painter, table, pointer.at)
