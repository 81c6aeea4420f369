"""Validates a save: refuses one that is well formed, but that no game could have written."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from game.bots import BOTS
from game.content.io.size_limits import MAX_MODELS, check_count, check_terrain
from game.content.io.source_location import SourceLocation, abridged
from game.content.profiles.equipment import CREW_ROLES
from game.content.validate.game_values import LIVERIES, KnownIds, check_value
from game.content.validate.terrain_shapes import check_shapes
from game.host.auto_answers import AutoAnswers
from game.host.undo_history import SavedHistory
from game.model.effects import CoatWeapon
from game.model.errors import BadInputError
from game.model.events import (
    Event,
    FoeEntered,
    HerdPlaced,
    ModelAdded,
    ModelPlaced,
    ObjectiveChosen,
)
from game.model.model_state import FOES, HERDS, Model
from game.model.setup import RANDOM_OBJECTIVE, Setup
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, LOCATION_PILE
from game.model.user_text import register_user_text
from game.records.save_format import SAVE_FORMAT, Save
from game.rules import (
    OBJECTIVES,
    OPTIONS,
    SCENARIO_RULES,
    Game,
    objective_content,
    scenario_problem,
)
from game.rules.combat.apply_effects import ApplyEffect
from game.rules.engine.tasks import Task
from game.rules.engine.turn_order import CloseRound, CrewTurn, NextTurn
from game.rules.foes.decision_trees import FoeTurn
from game.rules.foes.hit_locations import StrikeLocations, TurnLocationCards
from game.rules.queries.offers import due
from game.rules.scenarios.deployment import AskEdge, DeployCrew
from game.rules.scenarios.map_checks import too_little_ground

_OVERHANG = 0.01
_MISMATCH = "it does not fit the game’s events"


def check_record(save: Save, source: object) -> None:
    """Checks all that a replay reads. No event is applied, so any size of save is safe."""
    place = SourceLocation(str(source))
    _check_setup(save.setup, place.field("setup"))
    opening = Table.opening(save.setup)
    models = set(opening.models)
    known_ids = KnownIds(models, opening.crews)
    with _as_damage():
        if save.setup.scenario.position:
            _check_position(opening, place.field("setup.scenario.position"))
        for index, event in enumerate(save.events):
            at = SourceLocation(place.source, f"events[{index}]")
            for model in _arrivals(event, opening, at):
                if model.id in models:
                    at.refuse(f"“{abridged(model.id)}” is already the id of another Model")
                models.add(model.id)
                check_count(len(models), MAX_MODELS, "Models", source, at.path)
            check_value(event, at, known_ids)
        for index, command in enumerate(save.commands):
            check_value(command, SourceLocation(place.source, f"commands[{index}]"), known_ids)


def check_names(save: Save, source: object) -> None:
    """Checks that a save's bots and rules exist. Playing on needs them; a replay does not."""
    scenario = save.setup.scenario
    chosen = [each.objective for each in save.events if isinstance(each, ObjectiveChosen)]
    named: tuple[tuple[str, Iterable[str | None], Iterable[str], str], ...] = (
        ("bot", save.seats, BOTS, "seats"),
        ("rule", save.setup.scenario.rules, SCENARIO_RULES, "setup"),
        ("rule", save.setup.options, OPTIONS, "setup"),
        ("Objective", [scenario.objective or None], [*OBJECTIVES, RANDOM_OBJECTIVE], "setup"),
        ("Objective", chosen, OBJECTIVES, "events"),
    )
    for noun, names, known, place in named:
        for name in names:
            if name is not None and name not in known:
                cause = f"this Huntfield has no {noun} called “{abridged(name)}”"
                raise BadInputError(source, cause, place)
    if reason := scenario_problem(save.setup.scenario):
        raise SAVE_FORMAT.damaged(source, reason, "setup.scenario.rules")
    if any(scenario.objective not in (each, RANDOM_OBJECTIVE) for each in chosen):
        raise SAVE_FORMAT.damaged(source, _MISMATCH, "setup.scenario.objective")
    minions, weapons = objective_content(scenario.objective)
    if minions - set(scenario.objective_minions) or weapons - set(scenario.objective_weapons):
        raise SAVE_FORMAT.damaged(
            source, "it lacks a Minion or weapon that it needs", "setup.scenario.objective"
        )
    if save.setup.scenario.places_herds and not save.setup.scenario.herds:
        raise SAVE_FORMAT.damaged(source, "it needs at least one herd", "setup.scenario.herds")


def check_game(
    game: Game, auto_answers: AutoAnswers, history: SavedHistory, source: object
) -> None:
    """Checks the rebuilt table, the rules' stack, the auto-answers and the undo history."""
    table, place = game.table, SourceLocation(str(source), "snapshot")
    known_ids = KnownIds(table.models, table.crews)
    with _as_damage():
        _check_table(table, SourceLocation(place.source, "table"))
        _check_stack(game.stack, table, place.field("stack"))
        if game.stack and not _can_be_answered(game.stack[-1], table):
            place.field("stack").item(len(game.stack) - 1).refuse(_MISMATCH)
        check_value(auto_answers, place.field("habits"), known_ids)
        at_history = place.field("history")
        # What was undone may speak of Models that have yet to arrive.
        check_value(history.undone, at_history.field("undone"))
        for step, at in at_history.each("steps", history.steps):
            _check_stack(step.start.stack, table, at.field("start.stack"))
            check_value(step.habits, at.field("habits"), known_ids)
        for turn, at in at_history.each("turns", history.turns):
            _check_stack(turn.stack, table, at.field("stack"))


def _check_position(opening: Table, place: SourceLocation) -> None:
    check_count(len(opening.models), MAX_MODELS, "Models", place.source, place.path)
    _check_table(opening, place)
    for model in opening.models.values():
        if not _stands_on_its_side(model, opening):
            place.refuse(f"{abridged(model.name)} must be on the table, on a side of its kind")


def _stands_on_its_side(model: Model, opening: Table) -> bool:
    sides = [FOES] if model.is_foe else [HERDS] if model.is_animal else list(opening.crews)
    return model.on_table and model.side in sides and model.is_animal == bool(model.herd)


def _check_table(table: Table, place: SourceLocation) -> None:
    check_value(table, place, KnownIds(table.models, table.crews))
    if len(table.initiative) < len(table.crews):
        place.refuse("a crew has no place in the initiative order")
    waiting = sum(model.is_crew and not model.on_table for model in table.models.values())
    if table.clock.round == 0 and waiting and (reason := too_little_ground(table.terrain, waiting)):
        place.refuse(f"its map does not suit its scenario: {reason}")
    for model in table.standing:
        x, y = model.at
        room = min(x, y, table.terrain.width - x, table.terrain.height - y)
        # A herd may be saved as it runs off the edge.
        if not (model.is_animal and table.clock.round) and room < model.radius - _OVERHANG:
            place.refuse(f"{abridged(model.name)} stands off the table")


def _check_stack(stack: tuple[Task, ...], table: Table, place: SourceLocation) -> None:
    check_value(stack, place, KnownIds(table.models, table.crews))
    if stack and not isinstance(stack[0], NextTurn | CloseRound):
        place.item(0).refuse("nothing would begin the next Turn")
    for index, task in enumerate(stack):
        if not _fits(task, table):
            place.item(index).refuse(_MISMATCH)


def _fits(task: Task, table: Table) -> bool:
    """Whether what a stack entry assumes, beyond its ids, holds on this table."""
    match task:
        case AskEdge(place):
            return place < len(table.crews)
        case ApplyEffect(effect=CoatWeapon(), source=source, weapon=int(slot)):
            return slot < len(table.models[source].items)
        case FoeTurn(model, card) if card:
            return card in ACTION_PILE and bool(table.models[model].profile.gambits)
        case TurnLocationCards(model):
            return bool(table.models[model].profile.locations)
        case StrikeLocations(model, cards):
            return set(cards) <= set(LOCATION_PILE) and bool(table.models[model].profile.locations)
    return True


def _can_be_answered(task: Task, table: Table) -> bool:
    match task:
        case DeployCrew(crew):
            return table.crews[crew].zone is not None
        case CrewTurn(crew, begun=False):
            return any(model.side == crew for model in due(table))
    return True


def _check_setup(setup: Setup, place: SourceLocation) -> None:
    members = [member for crew in setup.crews for member in crew.pack.members]
    check_count(len(members), MAX_MODELS, "Models", place.source, "setup.crews")
    check_count(len(setup.crews), LIVERIES, "crews", place.source, "setup.crews")
    check_terrain(setup.terrain, place.source)
    with _as_damage():
        check_shapes(setup.terrain, place.field("terrain"))
        for piece, at in place.field("terrain").each("pieces", setup.terrain.pieces):
            check_value((piece.name, piece.style), at)
            register_user_text(piece.name)
        check_value(setup, place)
        for member in members:
            if member.profile.role not in CREW_ROLES:
                place.field("crews").refuse(f"{abridged(member.name)} is no crew Model")
        if len(set(setup.options)) < len(setup.options):
            place.field("options").refuse("lists an option twice")


def _arrivals(event: Event, opening: Table, place: SourceLocation) -> Sequence[Model]:
    if isinstance(event, FoeEntered):
        if not (event.foe.is_foe and event.foe.side == FOES and event.foe.herd is None):
            place.field("foe").refuse("must be a Foe")
        return (event.foe,)
    if isinstance(event, ModelPlaced):
        model = event.newcomer
        if not (model.is_crew and model.side in opening.crews) and not (
            model.is_foe and model.side == FOES
        ):
            place.field("newcomer").refuse("must be a Foe, or on the side of a crew")
        return (model,)
    if isinstance(event, ModelAdded):
        if not _stands_on_its_side(event.newcomer, opening):
            place.field("newcomer").refuse("must be on the table, on a side of its kind")
        return (event.newcomer,)
    if isinstance(event, HerdPlaced):
        if {(a.is_animal, a.side, a.herd) for a in event.animals} != {(True, HERDS, event.herd)}:
            place.field("animals").refuse("must be animals of that herd")
        return event.animals
    return ()


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise SAVE_FORMAT.damaged(error.source, error.cause, error.place) from None
