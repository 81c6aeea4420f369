"""Explanations, each of which falls due when the table has an example of it to point at."""

from collections.abc import Iterator
from math import dist
from statistics import fmean

from msgspec.structs import replace

from game.geometry import Circle, Kind, Piece, Polygon
from game.model.checks import ModifierEffect, Roll
from game.model.events import ActionTaken, Attacked, Banked, HerdLeft, HerdRolled
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Condition
from game.records.text_format import count
from game.render.charts import percent
from game.render.playback import RollSummary
from game.rules.queries.attack_plan import AttackPlan, in_range, plan_attack, readied_means
from game.rules.queries.line_of_sight import cover, view
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import due, turn_of
from game.rules.queries.sides import hostiles
from game.ui import formatting
from game.ui.table.overlay_painter import herd_circle
from game.ui.tutorial.lessons import LessonMessage, PanelPart, TutorialProgress, lesson_note

_TERRAIN_ROUND = 3
"""From this Round, terrain stands in for an example of sight or Cover that has not come up."""


_Notes = Iterator[LessonMessage]


def next_note(
    table: Table, progress: TutorialProgress, model: Model, tray: RollSummary | None
) -> LessonMessage | None:
    """The most pressing note that has not been read. `model` has the Turn."""
    learnt = progress.learnt
    notes = (
        lesson_note("goal", "Score"),
        *_dice(table, progress, tray),
        *_ticks(table, progress),
        *_banking(table, progress),
        *_herds(table, progress),
        *_dangers(table),
        *_lines_of_fire(table, model),
        *_order_of_play(table, model),
        *_terrain(table, model),
    )
    return next((each for each in notes if each.note not in learnt), None)


def _dice(table: Table, progress: TutorialProgress, tray: RollSummary | None) -> _Notes:
    for attack in progress.events_of(Attacked)[-1:]:
        if tray and tray.throw == attack.throw:
            name, target = table.models[attack.attacker].name, table.models[attack.target]
            left = f"{target.name} has {target.wounds_left} left."
            yield lesson_note(
                "hit" if attack.successes else "miss",
                PanelPart.DICE,
                name=name,
                defence=attack.dt or "none",
                difficulty=(max if attack.roll is Roll.DISADVANTAGE else min)(attack.difficulty),
                successes=attack.successes,
                pool=len(attack.dice),
                result=left if target.alive else f"{target.name} is down!",
            )
            if attack.roll is Roll.ADVANTAGE:
                advantage = ModifierEffect.ADVANTAGE
                source = next(each.source for each in attack.modifiers if each.effect is advantage)
                yield lesson_note("advantage", PanelPart.DICE, name=name, source=source)


def _ticks(table: Table, progress: TutorialProgress) -> _Notes:
    ours = [each for each in progress.events_of(ActionTaken) if progress.is_ours(each.model)]
    for action in ours[-1:]:
        model = table.models[action.model]
        if model.on_table and model.due > table.clock.now:
            yield lesson_note(
                "ticks",
                model.name,
                name=model.name,
                action=action.action.label,
                ticks=formatting.ticks(action.ticks),
                when=formatting.tick_text(table, model.due),
                last=table.scenario.ticks,
            )


def _herds(table: Table, progress: TutorialProgress) -> _Notes:
    for herd, die in {each.herd: each.die for each in progress.events_of(HerdRolled)}.items():
        if animals := table.herd(herd):
            yield lesson_note("herds", herd_circle(animals), die=die)
    if progress.events_of(HerdLeft):
        some_stay = any(each.is_animal for each in table.standing)
        yield lesson_note("herd-left" if some_stay else "herds-gone", "Next")


def _banking(table: Table, progress: TutorialProgress) -> _Notes:
    if progress.events_of(Banked):
        yield lesson_note("banked", "Score", secured=table.scenario.prices.secured)


def _dangers(table: Table) -> _Notes:
    prices = table.scenario.prices
    for model in table.models.values():
        if model.is_foe and model.on_table:
            yield lesson_note("wolf", model.base)
            yield lesson_note("habits", model.base)
        elif model.is_character and not model.alive:
            yield lesson_note("fallen", model.base, name=model.name, price=f"{-prices.killed} RU")
        elif model.is_character and model.on_table and model.lost:
            lost, left = count(model.lost, "Wound"), model.wounds_left
            yield lesson_note("hurt", model.base, name=model.name, lost=lost, left=left)
            if Condition.BLEEDING in model.conditions:
                yield lesson_note("bleeding", model.base, name=model.name)
    if table.clock.round == table.scenario.rounds:
        camp = table.crews[table.initiative[0]].camp
        yield lesson_note("last-round", Circle(camp or table.middle, 1))


def _lines_of_fire(table: Table, model: Model) -> _Notes:
    if turn_of(table, model).acted:
        return
    strikes = [means.strike for means in readied_means(model)]
    near = [t for t in hostiles(table, model) if any(in_range(table, model, t, s) for s in strikes)]
    for target in near:
        if not (seen := view(table, model, target)).visible:
            by = seen.blockers[0]
            facts = {"name": model.name, "target": target.name, "blocker": by.name}
            message = lesson_note("sight", target.base, **facts)
            yield message._replace(piece=by if isinstance(by, Piece) else None)
    for target in near:
        plan, pieces = plan_attack(table, model, target), cover(table, model, target)
        if pieces and isinstance(plan, AttackPlan) and plan.check.roll is Roll.DISADVANTAGE:
            yield lesson_note(
                "cover",
                target.base,
                target=target.name,
                piece=pieces[0].name,
                chance=percent(plan.hit_chance),
                open=percent(pass_chance(replace(plan.check, roll=Roll.NORMAL))),
            )._replace(piece=pieces[0])


def _order_of_play(table: Table, model: Model) -> _Notes:
    if table.clock.now > 1 and not table.turn:  # The first Tick has enough to teach.
        for other in due(table):
            if other.side == model.side and other.id != model.id:
                yield lesson_note("both-due", other.base, name=model.name, other=other.name)


def _terrain(table: Table, model: Model) -> _Notes:
    if table.clock.round < _TERRAIN_ROUND:
        return
    shapes = ((piece, piece.shape) for piece in table.terrain.pieces)
    pieces = [(p, _bounding_circle(shape)) for p, shape in shapes if isinstance(shape, Polygon)]
    pieces.sort(key=lambda each: dist(each[1].centre, model.at) + each[1].radius)
    for lesson, kind in (("sight-terrain", Kind.BLOCKING), ("cover-terrain", Kind.OBSCURING)):
        yield from (lesson_note(lesson, at, piece=p.name) for p, at in pieces if kind in p.kinds)


def _bounding_circle(shape: Polygon) -> Circle:
    x, y = map(fmean, zip(*shape.points, strict=True))
    return Circle((x, y), max(dist((x, y), point) for point in shape.points))
