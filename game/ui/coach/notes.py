"""Explanations, each of which falls due when the table has an example of it to point at."""

from collections.abc import Iterator
from math import dist
from statistics import fmean

from msgspec.structs import replace

from game.geometry import Circle, Kind, Piece, Polygon
from game.model.checks import Roll, Sway
from game.model.events import ActionTaken, Attacked, Banked, HerdLeft, HerdRolled
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition
from game.records.phrases import count
from game.render.charts import percent
from game.render.playback import ShownRoll
from game.rules import turns
from game.rules.actions.procedure import turn_of
from game.rules.checks import pass_chance
from game.rules.combat.plan import Plan, arsenal, plan_attack
from game.rules.combat.ranges import in_range
from game.rules.sides import hostiles
from game.rules.sight import cover, view
from game.ui import phrases
from game.ui.coach.lessons import Cue, Part, note
from game.ui.coach.story import Story
from game.ui.herds import ring_round

_LATE = 3
"""From this Round, terrain stands in for an example of sight or Cover that has not come up."""


def due(table: Table, story: Story, model: Model, tray: ShownRoll | None) -> Cue | None:
    """The most pressing note that has not been read. `model` has the Turn."""
    learnt = story.learnt
    notes = (
        note("goal", "Score"),
        *_dice(table, story, tray),
        *_ticks(table, story),
        *_larder(table, story),
        *_herds(table, story),
        *_fortunes(table),
        *_lines_of_fire(table, model),
        *_order_of_play(table, model),
        *_terrain(table, model),
    )
    return next((each for each in notes if each.note not in learnt), None)


def _dice(table: Table, story: Story, tray: ShownRoll | None) -> Iterator[Cue]:
    for attack in story.all(Attacked)[-1:]:
        if tray and tray.throw == attack.throw:
            target = table.models[attack.target]
            left = f"{target.name} has {target.wounds_left} left."
            yield note(
                "hit" if attack.successes else "miss",
                Part.DICE,
                name=table.models[attack.attacker].name,
                defence=attack.dt or "none",
                difficulty=(max if attack.roll is Roll.DISADVANTAGE else min)(attack.difficulty),
                successes=attack.successes,
                pool=len(attack.dice),
                result=left if target.alive else f"{target.name} is down!",
            )
            if attack.roll is Roll.ADVANTAGE:
                source = next(m.source for m in attack.modifiers if m.effect is Sway.ADVANTAGE)
                name = table.models[attack.attacker].name
                yield note("advantage", Part.DICE, name=name, source=source)


def _ticks(table: Table, story: Story) -> Iterator[Cue]:
    for action in [each for each in story.all(ActionTaken) if story.is_ours(each.model)][-1:]:
        model = table.models[action.model]
        if model.on_table and model.due > table.clock.now:
            yield note(
                "ticks",
                model.name,
                name=model.name,
                action=action.action.label,
                ticks=phrases.ticks(action.ticks),
                when=phrases.moment(table, model.due),
                last=table.scenario.ticks,
            )


def _herds(table: Table, story: Story) -> Iterator[Cue]:
    for herd, die in {each.herd: each.die for each in story.all(HerdRolled)}.items():
        if animals := table.herd(herd):
            yield note("herds", ring_round(animals), die=die)
    if story.all(HerdLeft):
        some_stay = any(each.is_animal for each in table.standing)
        yield note("herd-left" if some_stay else "herds-gone", "Next")


def _larder(table: Table, story: Story) -> Iterator[Cue]:
    if story.all(Banked):
        yield note("banked", "Score", secured=table.scenario.prices.secured)


def _fortunes(table: Table) -> Iterator[Cue]:
    prices = table.scenario.prices
    for model in table.models.values():
        if model.is_foe and model.on_table:
            yield note("wolf", model.base)
            yield note("habits", model.base)
        elif model.is_character and not model.alive:
            yield note("fallen", model.base, name=model.name, price=f"{-prices.killed} RU")
        elif model.is_character and model.on_table and model.lost:
            lost = count(model.lost, "Wound")
            yield note("hurt", model.base, name=model.name, lost=lost, left=model.wounds_left)
            if Condition.BLEEDING in model.conditions:
                yield note("bleeding", model.base, name=model.name)
    if table.clock.round == table.scenario.rounds:
        yield note("last-round", Circle(table.crews[table.initiative[0]].camp or table.middle, 1))


def _lines_of_fire(table: Table, model: Model) -> Iterator[Cue]:
    if turn_of(table, model).acted:
        return
    strikes = [means.strike for means in arsenal(model)]
    near = [t for t in hostiles(table, model) if any(in_range(table, model, t, s) for s in strikes)]
    for target in near:
        if not (seen := view(table, model, target)).visible:
            by = seen.blockers[0]
            told = note("sight", target.base, name=model.name, target=target.name, blocker=by.name)
            yield told._replace(piece=by if isinstance(by, Piece) else None)
    for target in near:
        plan, pieces = plan_attack(table, model, target), cover(table, model, target)
        if pieces and isinstance(plan, Plan) and plan.check.roll is Roll.DISADVANTAGE:
            yield note(
                "cover",
                target.base,
                target=target.name,
                piece=pieces[0].name,
                chance=percent(plan.hit_chance),
                open=percent(pass_chance(replace(plan.check, roll=Roll.NORMAL))),
            )._replace(piece=pieces[0])


def _order_of_play(table: Table, model: Model) -> Iterator[Cue]:
    if table.clock.now > 1 and not table.turn:  # The first Tick has enough to teach.
        for other in turns.due(table):
            if other.side == model.side and other.id != model.id:
                yield note("both-due", other.base, name=model.name, other=other.name)


def _terrain(table: Table, model: Model) -> Iterator[Cue]:
    if table.clock.round < _LATE:
        return
    pieces = [
        (piece, _round(piece.shape))
        for piece in table.terrain.pieces
        if isinstance(piece.shape, Polygon)
    ]
    pieces.sort(key=lambda each: dist(each[1].centre, model.at) + each[1].radius)
    for lesson, kind in (("sight-terrain", Kind.BLOCKING), ("cover-terrain", Kind.OBSCURING)):
        yield from (note(lesson, ring, piece=p.name) for p, ring in pieces if kind in p.kinds)


def _round(shape: Polygon) -> Circle:
    x, y = map(fmean, zip(*shape.points, strict=True))
    return Circle((x, y), max(dist((x, y), point) for point in shape.points))
