"""The rulebook's illustrations, by name. Each is drawn by the game's own renderer, at any size."""

from collections.abc import Callable
from functools import cache, partial
from math import cos, sin, tau
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.tiled.terrain_classes import HEIGHT_CLASSES, TERRAIN_CLASSES, TerrainType
from game.geometry import Circle, Line, Piece, Point, Polygon, Shape, Terrain, ahead, bearing
from game.host.rulebook import FOLDER
from game.host.scenes import blank_scene, open_scene
from game.model.checks import DiceRoll, Roll
from game.model.maps import MapArt
from game.model.scene_questions import AttackFinding, Finding, Odds, RouteFinding, Scene
from game.model.table_state import Clock, Table
from game.records.range_and_sight_text import describe_finding, subject
from game.records.text_format import count, inches
from game.records.units import unconverted
from game.render import dice, theme
from game.render.dice import draw_roll
from game.render.playback import RollSummary
from game.render.proof.verdict_overlay import draw_finding
from game.render.surface_cache import blit_centred
from game.render.table import TableRenderer
from game.render.terrain.scenery.styles import STYLES
from game.rules.preview.charges import run_distance
from game.rules.queries.attack_plan import melee_neighbours
from game.rules.queries.herds import DIE, herd_course, herd_speed, middle_of, urge_of
from game.rules.queries.paths import mover
from game.rules.queries.stats import speed
from game.rules.verdicts import finding
from game.ui.panels.tick_track import draw_tick_track
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import NO_POINTER, UiContext, columns

SceneOverlay = Callable[[OverlayPainter, Table], None]

_SCENE_HEIGHT, _ANSWER_HEIGHT = 290, 24
_CROPPED_INCHES = 6
"""Inches of a table's width that its picture leaves out. So a narrow table is a close-up."""
_CORNERS = (-1, -1), (1, -1), (1, 1), (-1, 1)


def _scene_height(scene: Scene) -> int:
    return _SCENE_HEIGHT + (_ANSWER_HEIGHT * len(scene.questions) + 12 if scene.questions else 0)


def draw_scene(ui: UiContext, scene: Scene, overlay: SceneOverlay | None) -> None:
    table, surface = scene.table, ui.surface
    renderer = _renderer(ui, table.terrain, _SCENE_HEIGHT)
    painter = OverlayPainter(ui, renderer)
    renderer.draw_ground(surface, table)
    if overlay:
        with painter.clip_to_table():
            overlay(painter, table)
    renderer.draw_models(surface, table, ui_scale=ui.scale)
    findings = [finding(table, question) for question in scene.questions]
    for each in findings:
        draw_finding(surface, renderer, table, each, ui.scale)
    if not (findings or overlay):
        for model in table.standing:
            painter.label(model.name, model.base)
    renderer.draw_labels(surface, ui.scale)
    for row, each in enumerate(findings):
        at = 14, _SCENE_HEIGHT + 6 + _ANSWER_HEIGHT * row + _ANSWER_HEIGHT // 2
        who = each.model.name if isinstance(each, RouteFinding) else subject(each)
        name = ui.write(f"{who}:", at, 14, theme.GOLD, bold=True, anchor="midleft")
        at, room = (name.right + 8, at[1]), ui.rect.width - name.right - 16
        ui.write(_answer(each), at, 14, anchor="midleft", width=room)


def draw_terrain(ui: UiContext) -> None:
    """Draws a sample of every class of terrain that has its own style."""
    classes = {name: TerrainType(name, kinds) for name, kinds in TERRAIN_CLASSES.items()}
    classes |= HEIGHT_CLASSES
    names = [name for name in classes if name in STYLES]
    centres = [(7.3 + 5.6 * (n % 5), 5.4 + 5.1 * (n // 5)) for n in range(len(names))]
    pieces = tuple(
        Piece(name, classes[name].kinds, _sample(name, centre), name, height=classes[name].height)
        for name, centre in zip(names, centres, strict=True)
    )
    table = blank_scene(36, 26).table
    renderer = _renderer(ui, Terrain(36, 26, pieces), ui.rect.height + 1)
    renderer.draw_ground(ui.surface, table)
    painter = OverlayPainter(ui, renderer)
    for name, (x, y) in zip(names, centres, strict=True):
        painter.label(name.replace("-", " ").capitalize(), Circle((x, y + 1.3), 0))
    renderer.draw_labels(ui.surface, ui.scale)


def _sample(name: str, centre: Point) -> Shape:
    x, y = centre
    if name in ("wall", "fence"):
        return Line(((x - 1.9, y + 0.7), (x, y - 0.7), (x + 1.9, y + 0.2)))
    if name in ("low-wall", "ditch"):
        half = 0.25 if name == "low-wall" else 0.5
        return Polygon(tuple((x + 1.9 * a, y + half * b - 0.3 * a) for a, b in _CORNERS))
    if name in ("building", "roof"):
        return Polygon(tuple((x + 1.8 * a, y + 1.2 * b) for a, b in _CORNERS))
    turns = [tau * step / 12 for step in range(12)]
    return Polygon(tuple((x + (2 + sin(3 * t) / 6) * cos(t), y + 1.4 * sin(t)) for t in turns))


def _renderer(ui: UiContext, terrain: Terrain, height: int) -> TableRenderer:
    view = Rect(0, 0, ui.surface.width, ui.px(height))
    renderer = TableRenderer(terrain, MapArt(), view, synchronous=True)
    renderer.camera.scale = view.width / (terrain.width - _CROPPED_INCHES)
    return renderer


def _answer(found: Finding) -> str:
    """Returns a finding's headline, and for an Attack its modifiers."""
    headline = describe_finding(found).headline
    if isinstance(found, AttackFinding) and isinstance(odds := found.verdict.attack, Odds):
        return " ".join([headline, *(f"{each.source}." for each in odds.check.modifiers)])
    return headline


def _draw_move_area(painter: OverlayPainter, table: Table) -> None:
    walker = table.standing[0]
    painter.shade(mover(table, walker).reach(walker.at, speed(table, walker)), theme.GOLD)


def _draw_neighbours(painter: OverlayPainter, table: Table) -> None:
    """Rings the Models that count for or against the first being Surrounded."""
    for side in melee_neighbours(table, table.standing[0]):
        for model in side:
            painter.halo(model.base, theme.INK, dashed=True)


def _draw_herd_run(painter: OverlayPainter, table: Table) -> None:
    """Draws the herd's run on a roll of 6."""
    die, herd = DIE, [model for model in table.standing if model.is_animal]
    _, human = urge_of(table, herd, die)
    if human is None:
        return
    middle, movement = middle_of(herd), herd_speed(table, herd)
    heading = bearing(human.at, middle)
    run = herd_course(table, herd, heading, die + movement)
    heading, far = run.heading, run.inches
    painter.path((human.at, middle), theme.INK, 1.5, dashed=True)
    for animal in herd:
        painter.path((animal.at, ahead(animal.at, heading, far)), theme.GOLD)
        painter.renderer.draw_ghost(painter.surface, table, animal, ahead(animal.at, heading, far))
    thrown = Circle(ahead(middle, heading - 0.45, far / 2), 0.6)
    picture = dice.d6(die, heading, round(painter.camera.pixels(1.4)))
    blit_centred(painter.surface, picture, painter.camera.to_screen(thrown.centre))
    painter.label(f"{die} + Speed {movement} = {inches(die + movement)}", thrown, theme.GOLD)
    painter.label("Nearest human", human.base)


def _draw_charge_range(painter: OverlayPainter, table: Table) -> None:
    charger = table.standing[0]
    run, moving = run_distance(table, charger), mover(table, charger)
    painter.shade(moving.reach(charger.at, run), theme.GOLD, 35)
    painter.shade(moving.reach(charger.at, run / 2), theme.GOOD)
    for words, far, ink in ("Half its Run", run / 2, theme.GOOD), ("Its Run", run, theme.GOLD):
        rim = Circle(ahead(charger.at, 2 / far, far), 0)
        painter.label(f"{words}: {inches(far)}", rim, ink)


_SCENE_OVERLAYS: dict[str, SceneOverlay] = {
    "charge": _draw_charge_range,
    "difficult": _draw_move_area,
    "herd": _draw_herd_run,
    "surrounded": _draw_neighbours,
}
"""What is drawn under the Models of the scene of that name."""


_POOL, _DT = (10, 7, 5, 4, 2), 5
_CARDS = (
    ("K", "spades", "Aggressive"),
    ("Q", "diamonds", "Defensive"),
    ("J", "clubs", "Sentry"),
    ("A", "hearts", "As its entry says"),
    ("7", "spades", "A Hit Location"),
)


def draw_check(ui: UiContext) -> None:
    low = _example_roll("A low Difficulty Die", 3)
    _draw_rolls(ui, low, _example_roll("A high Difficulty Die", 8))


def draw_advantage(ui: UiContext) -> None:
    _draw_rolls(
        ui,
        _example_roll("With Advantage", 3, 8, roll=Roll.ADVANTAGE),
        _example_roll("With Disadvantage", 8, 3, roll=Roll.DISADVANTAGE),
    )


def _example_roll(title: str, kept: int, *discarded: int, roll: Roll = Roll.NORMAL) -> RollSummary:
    """Returns a roll of the example pool against these Difficulty Dice."""
    throw = DiceRoll(_POOL, (kept, *discarded), max(kept, _DT))
    return RollSummary(title, throw, roll, count(throw.successes, "Success"))


def _draw_rolls(ui: UiContext, *rolls: RollSummary) -> None:
    places = columns(ui.rect.inflate(-48, -24), len(rolls), 56)
    for place, roll in zip(places, rolls, strict=True):
        draw_roll(ui.surface, ui.pixels(place), roll, ui.scale * 1.1)


def draw_cards(ui: UiContext) -> None:
    places = columns(ui.rect.inflate(-48, -28), len(_CARDS))
    for place, (rank, suit, meaning) in zip(places, _CARDS, strict=True):
        ui.picture(dice.card(rank, suit, ui.px(84)), (place.centerx, place.y + 42))
        ui.write(meaning, place.midbottom, 15, theme.INK, anchor="midbottom")


def draw_ticks(ui: UiContext, table: Table) -> None:
    """Draws the Tick track at the second Tick of five, with the scene's Models due in turn."""
    dues = zip(table.models.values(), (2, 2, 3, 4, 4, 6), strict=True)
    table = replace(
        table,
        models={model.id: replace(model, due=due) for model, due in dues},
        scenario=replace(table.scenario, ticks=5),
        clock=Clock(round=1, now=2),
    )
    ui.fill(ui.rect.inflate(2, 2), theme.PLATE)
    track = Rect(0, 0, 600, 44).move_to(center=ui.rect.center)
    draw_tick_track(ui, track, table, False, next(iter(table.models)), lambda model: None)


class Illustration(NamedTuple):
    """An illustration's height, its draw function and its scene."""

    height: int
    paint: Callable[[UiContext], object]
    scene: Scene | None = None
    """The scene shown, if it can be opened in Range & Sight."""


@cache
def illustration(name: str) -> Illustration:
    """Returns an illustration. By default it is the scene of that name, with its answers."""
    match name:
        case "check":
            return Illustration(110, draw_check)
        case "advantage":
            return Illustration(110, draw_advantage)
        case "cards":
            return Illustration(140, draw_cards)
        case "track":
            return Illustration(84, partial(draw_ticks, table=_scene(name).table))
        case "terrain":
            return Illustration(560, draw_terrain)
    scene = _scene(name)
    height = _scene_height(scene)
    paint = partial(draw_scene, scene=scene, overlay=_SCENE_OVERLAYS.get(name))
    return Illustration(height, paint, scene if scene.questions else None)


@unconverted()
def render_illustration(name: str, size: tuple[int, int], scale: float) -> pygame.Surface:
    picture = pygame.Surface(size, depth=32)
    picture.fill(theme.PANEL)
    illustration(name).paint(UiContext(picture, scale, NO_POINTER))
    return picture


def _scene(name: str) -> Scene:
    return open_scene(FOLDER / "scenes" / f"{name}.json")
