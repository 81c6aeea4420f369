"""Pictures of the table: a scene on the real stage, with what the rules make of it."""

from collections.abc import Callable
from math import cos, sin, tau

from pygame import Rect

from game.content.tiled.vocabulary import CLASSES
from game.geometry import Circle, Line, Piece, Point, Polygon, Shape, Terrain, ahead, bearing
from game.host.scenes import blank_scene
from game.model.maps import MapArt
from game.model.scenes import Scene
from game.model.table import Table
from game.model.verdicts import AttackFinding, Finding, Odds, RouteFinding
from game.records.phrases import inches
from game.records.verdict_wording import subject, word
from game.render import dice, theme
from game.render.board.styles import STYLES
from game.render.pictures import stamp
from game.render.proof.marks import draw_finding
from game.render.stage import Stage
from game.rules.combat.surrounded import neighbours
from game.rules.herds.course import course, pace
from game.rules.herds.running import DIE, middle_of, urge_of
from game.rules.movement.paths import mover
from game.rules.options.charge_plan import run_of
from game.rules.stats import speed
from game.rules.verdicts import finding
from game.ui.pen import Pen
from game.ui.sheet import Sheet

Overlay = Callable[[Pen, Table], None]

_TALL, _ANSWER = 290, 24
_HIDDEN = 6
"""Inches of a table's width that its picture leaves out. So a narrow table is a close-up."""
_CORNERS = (-1, -1), (1, -1), (1, 1), (-1, 1)


def height_of(scene: Scene) -> int:
    return _TALL + (_ANSWER * len(scene.questions) + 12 if scene.questions else 0)


def draw_scene(sheet: Sheet, scene: Scene, overlay: Overlay | None) -> None:
    table, surface = scene.table, sheet.surface
    stage = _stage(sheet, table.terrain, _TALL)
    pen = Pen(sheet, stage)
    stage.draw_ground(surface, table)
    if overlay:
        with pen.on_the_table():
            overlay(pen, table)
    stage.draw_models(surface, table, ui_scale=sheet.scale)
    findings = [finding(table, question) for question in scene.questions]
    for each in findings:
        draw_finding(surface, stage, table, each, sheet.scale)
    if not (findings or overlay):
        for model in table.standing:
            pen.label(model.name, model.base)
    stage.draw_labels(surface, sheet.scale)
    for row, each in enumerate(findings):
        at = 14, _TALL + 6 + _ANSWER * row + _ANSWER // 2
        who = each.model.name if isinstance(each, RouteFinding) else subject(each)
        name = sheet.write(f"{who}:", at, 14, theme.GOLD, bold=True, anchor="midleft")
        at, room = (name.right + 8, at[1]), sheet.rect.width - name.right - 16
        sheet.write(_answer(each), at, 14, anchor="midleft", width=room)


def draw_terrain(sheet: Sheet) -> None:
    """A sample of every class of terrain that has a look of its own."""
    names = [name for name in CLASSES if name in STYLES]
    centres = [(7.3 + 5.6 * (n % 5), 7.9 + 5.1 * (n // 5)) for n in range(len(names))]
    pieces = tuple(
        Piece(name=name, kinds=CLASSES[name], shape=_sample(name, centre), style=name)
        for name, centre in zip(names, centres, strict=True)
    )
    table = blank_scene(36, 26).table
    stage = _stage(sheet, Terrain(36, 26, pieces), sheet.rect.height + 1)
    stage.draw_ground(sheet.surface, table)
    for name, (x, y) in zip(names, centres, strict=True):
        Pen(sheet, stage).label(name.replace("-", " ").capitalize(), Circle((x, y + 1.3), 0))
    stage.draw_labels(sheet.surface, sheet.scale)


def _sample(name: str, centre: Point) -> Shape:
    x, y = centre
    if name in ("wall", "fence"):
        return Line(((x - 1.9, y + 0.7), (x, y - 0.7), (x + 1.9, y + 0.2)))
    if name == "building":
        return Polygon(tuple((x + 1.8 * a, y + 1.2 * b) for a, b in _CORNERS))
    turns = [tau * step / 12 for step in range(12)]
    return Polygon(tuple((x + (2 + sin(3 * t) / 6) * cos(t), y + 1.4 * sin(t)) for t in turns))


def _stage(sheet: Sheet, terrain: Terrain, height: int) -> Stage:
    view = Rect(0, 0, sheet.surface.width, sheet.px(height))
    stage = Stage(terrain, MapArt(), view, patient=True)
    stage.camera.scale = view.width / (terrain.width - _HIDDEN)
    return stage


def _answer(found: Finding) -> str:
    """The headline, and for an Attack whatever sways it."""
    headline = word(found).headline
    if isinstance(found, AttackFinding) and isinstance(odds := found.verdict.attack, Odds):
        return " ".join([headline, *(f"{each.source}." for each in odds.check.modifiers)])
    return headline


def _shade_the_move(pen: Pen, table: Table) -> None:
    walker = table.standing[0]
    pen.shade(mover(table, walker).reach(walker.at, speed(table, walker)), theme.GOLD)


def _ring_the_neighbours(pen: Pen, table: Table) -> None:
    """Each of those who count for or against the first Model."""
    for side in neighbours(table, table.standing[0]):
        for model in side:
            pen.halo(model.base, theme.INK, dashed=True)


def _run_the_herd(pen: Pen, table: Table) -> None:
    """What a 6 does."""
    die, herd = DIE, [model for model in table.standing if model.is_animal]
    _, human = urge_of(table, herd, die)
    if human is None:
        return
    middle, movement = middle_of(herd), pace(table, herd)
    heading = bearing(human.at, middle)
    run = course(table, herd, heading, die + movement)
    heading, far = run.heading, run.inches
    pen.path((human.at, middle), theme.INK, 1.5, dashed=True)
    for animal in herd:
        pen.path((animal.at, ahead(animal.at, heading, far)), theme.GOLD)
        pen.stage.draw_ghost(pen.surface, table, animal, ahead(animal.at, heading, far))
    thrown = Circle(ahead(middle, heading - 0.45, far / 2), 0.6)
    picture = dice.d6(die, heading, round(pen.camera.pixels(1.4)))
    stamp(pen.surface, picture, pen.camera.to_screen(thrown.centre))
    pen.label(f"{die} + Speed {movement} = {inches(die + movement)}", thrown, theme.GOLD)
    pen.label("Nearest human", human.base)


def _shade_the_run(pen: Pen, table: Table) -> None:
    charger = table.standing[0]
    run, moving = run_of(table, charger), mover(table, charger)
    pen.shade(moving.reach(charger.at, run), theme.GOLD, 35)
    pen.shade(moving.reach(charger.at, run / 2), theme.GOOD)
    for words, far, ink in ("Half its Run", run / 2, theme.GOOD), ("Its Run", run, theme.GOLD):
        rim = Circle(ahead(charger.at, 2 / far, far), 0)
        pen.label(f"{words}: {inches(far)}", rim, ink)


OVERLAYS: dict[str, Overlay] = {
    "charge": _shade_the_run,
    "difficult": _shade_the_move,
    "herd": _run_the_herd,
    "surrounded": _ring_the_neighbours,
}
"""What is drawn under the Models of the scene of that name."""
