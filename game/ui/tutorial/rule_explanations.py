"""Explanations, each of which falls due when the table has an example of it to point at."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.geometry import Circle, Piece
from game.model.checks import Roll
from game.model.events import ActionTaken, Attacked, Banked, HerdAlerted, HerdLeft, HerdRolled
from game.model.model_state import Model
from game.model.stalking import BOLT_RANGE, Alarm
from game.model.table_state import Table
from game.model.terms import Condition
from game.records.text_format import count, percent
from game.render.playback import RollSummary
from game.rules.queries.attack_plan import AttackPlan, in_range, plan_attack, readied_means
from game.rules.queries.carcasses import load_limit
from game.rules.queries.herds import herds_of
from game.rules.queries.line_of_sight import cover, view
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import turn_of
from game.rules.queries.sides import hostiles
from game.ui import formatting
from game.ui.table.overlay_painter import herd_circle
from game.ui.tutorial.ambush import plan_ambush
from game.ui.tutorial.lesson_messages import LessonMessage, PanelPart, TutorialProgress, lesson_note

_Notes = Iterator[LessonMessage]


def next_note(
    table: Table, progress: TutorialProgress, model: Model, tray: RollSummary | None
) -> LessonMessage | None:
    """The most pressing note that has not been read. `model` has the Turn."""
    learnt = progress.learnt
    notes = (
        lesson_note("goal", "Score"),
        *_wind(table),
        *_dice(table, progress, tray),
        *_alarms(table, progress),
        *_ticks(table, progress),
        *_banking(table, progress),
        *_herds(table, progress),
        *_dangers(table),
        *_lines_of_fire(table, model),
    )
    return next((each for each in notes if each.note not in learnt), None)


def _wind(table: Table) -> _Notes:
    if table.wind:
        for animals in herds_of(table).values():
            yield lesson_note("wind", herd_circle(animals), wind=table.wind)


def _alarms(table: Table, progress: TutorialProgress) -> _Notes:
    """Explains a herd that noticed a hunter before any Attack."""
    if progress.attacks:
        return
    for alert in progress.events_of(HerdAlerted):
        if (animals := table.herd(alert.herd)) and animals[0].is_alert:
            how = "smelt" if alert.cause is Alarm.SCENT else "seen"
            name = table.models[alert.by].name
            yield lesson_note("alert", herd_circle(animals), how=how, name=name, near=BOLT_RANGE)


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


def _ticks(table: Table, progress: TutorialProgress) -> _Notes:
    ours = [each for each in progress.events_of(ActionTaken) if progress.is_ours(each.model)]
    for action in reversed(ours[-2:]):
        model = table.models[action.model]
        is_telling = action.ticks > 1 or table.clock.round > 1  # A Pass is the poorest example.
        if model.on_table and model.due > table.clock.now and is_telling:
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
    prices = table.scenario.prices
    for model in table.standing:
        if model.load and (most := load_limit(table, model)):
            ru = {"carried": prices.carried, "secured": prices.secured}
            yield lesson_note("load", model.base, name=model.name, most=most, **ru)
    if progress.events_of(Banked):
        yield lesson_note("banked", "Score", secured=prices.secured)


def _dangers(table: Table) -> _Notes:
    prices = table.scenario.prices
    for model in table.models.values():
        if model.is_foe and model.on_table:
            yield lesson_note("wolf", model.base)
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
    if turn_of(table, model).acted or plan_ambush(table):  # An ambush has enough to teach.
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
