"""Refuses a save that is well formed, but that no game could have written."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from game.bots import BOTS
from game.content.bounds import LIVERIES
from game.content.gear import CREW_ROLES
from game.content.limits import MAX_MODELS, check_count, check_terrain
from game.content.outlines import check_shapes
from game.content.places import Place, abridged
from game.content.values import Cast, check_value
from game.host.habits import Habits
from game.host.history import Trail
from game.host.latitude import Latitude
from game.model.cards import ACTION_PILE, LOCATION_PILE
from game.model.effects import Coat
from game.model.errors import BadInputError
from game.model.events import Event, FoeEntered, HerdPlaced
from game.model.models import FOES, HERDS, Model
from game.model.setup import Setup
from game.model.table import Table
from game.records.saves import Save, damaged
from game.rules import OPTIONS, SCENARIO_RULES, Game, incomplete
from game.rules.clock import CloseRound, NextTurn
from game.rules.combat.effects import Affect
from game.rules.foes.locations import StrikeLocations, TurnLocations
from game.rules.foes.turn import FoeTurn
from game.rules.frames import Frame
from game.rules.scenarios.deployment import AskEdge, Muster
from game.rules.scenarios.map_checks import too_little_ground
from game.rules.turns import CrewTurn, due

_OVERHANG = 0.01
_MISFIT = "it does not fit the game’s events"


def check_record(save: Save, source: object) -> None:
    """All that a replay reads. It plays no event, so it is safe on a save of any size."""
    place = Place(str(source))
    _check_setup(save.setup, place.field("setup"))
    opening = Table.opening(save.setup)
    models = set(opening.models)
    cast = Cast(models, opening.crews)
    with _as_damage():
        for index, event in enumerate(save.events):
            at = Place(place.source, f"events[{index}]")
            for model in _arrivals(event, at):
                if model.id in models:
                    at.refuse(f"“{abridged(model.id)}” is already the id of another Model")
                models.add(model.id)
                check_count(len(models), MAX_MODELS, "Models", source, at.path)
            check_value(event, at, cast)
        for index, command in enumerate(save.commands):
            check_value(command, Place(place.source, f"commands[{index}]"), cast)


def check_names(save: Save, source: object) -> None:
    """A replay needs no bot and no rule, but playing on does."""
    named: tuple[tuple[str, Iterable[str | None], Iterable[str], str], ...] = (
        ("bot", save.seats, BOTS, "seats"),
        ("rule", save.setup.scenario.rules, SCENARIO_RULES, "setup"),
        ("rule", save.setup.options, OPTIONS, "setup"),
    )
    for noun, names, known, place in named:
        for name in names:
            if name is not None and name not in known:
                cause = f"this Huntfield has no {noun} called “{abridged(name)}”"
                raise BadInputError(source, cause, place)
    if reason := incomplete(save.setup.scenario):
        raise damaged(source, reason, "setup.scenario.rules")
    if Latitude.of(save.setup.scenario).herds and not save.setup.scenario.herds:
        raise damaged(source, "it needs at least one herd", "setup.scenario.herds")


def check_game(game: Game, habits: Habits, trail: Trail, source: object) -> None:
    """The table that the events led to, every frame that waits, and the standing orders."""
    table, place = game.table, Place(str(source), "snapshot")
    cast = Cast(table.models, table.crews)
    with _as_damage():
        _check_table(table, Place(place.source, "table"))
        _check_stack(game.stack, table, place.field("stack"))
        if game.stack and not _can_be_answered(game.stack[-1], table):
            place.field("stack").item(len(game.stack) - 1).refuse(_MISFIT)
        check_value(habits, place.field("habits"), cast)
        history = place.field("history")
        # What was undone may speak of Models that have yet to arrive.
        check_value(trail.undone, history.field("undone"))
        for step, at in history.each("steps", trail.steps):
            _check_stack(step.start.stack, table, at.field("start.stack"))
            check_value(step.habits, at.field("habits"), cast)
        for turn, at in history.each("turns", trail.turns):
            _check_stack(turn.stack, table, at.field("stack"))


def _check_table(table: Table, place: Place) -> None:
    check_value(table, place, Cast(table.models, table.crews))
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


def _check_stack(stack: tuple[Frame, ...], table: Table, place: Place) -> None:
    check_value(stack, place, Cast(table.models, table.crews))
    if stack and not isinstance(stack[0], NextTurn | CloseRound):
        place.item(0).refuse("nothing would begin the next Turn")
    for index, frame in enumerate(stack):
        if not _fits(frame, table):
            place.item(index).refuse(_MISFIT)


def _fits(frame: Frame, table: Table) -> bool:
    """What a frame takes for granted, beyond its ids."""
    match frame:
        case AskEdge(place):
            return place < len(table.crews)
        case Affect(effect=Coat(), source=source, weapon=int(slot)):
            return slot < len(table.models[source].items)
        case FoeTurn(model, card) if card:
            return card in ACTION_PILE and bool(table.models[model].profile.gambits)
        case TurnLocations(model):
            return bool(table.models[model].profile.locations)
        case StrikeLocations(model, cards):
            return set(cards) <= set(LOCATION_PILE) and bool(table.models[model].profile.locations)
    return True


def _can_be_answered(frame: Frame, table: Table) -> bool:
    match frame:
        case Muster(crew):
            return table.crews[crew].zone is not None
        case CrewTurn(crew, begun=False):
            return any(model.side == crew for model in due(table))
    return True


def _check_setup(setup: Setup, place: Place) -> None:
    members = [member for crew in setup.crews for member in crew.pack.members]
    check_count(len(members), MAX_MODELS, "Models", place.source, "setup.crews")
    check_count(len(setup.crews), LIVERIES, "crews", place.source, "setup.crews")
    check_terrain(setup.terrain, place.source)
    with _as_damage():
        check_shapes(setup.terrain, place.field("terrain"))
        for piece, at in place.field("terrain").each("pieces", setup.terrain.pieces):
            check_value((piece.name, piece.style), at)
        check_value(setup, place)
        for member in members:
            if member.profile.role not in CREW_ROLES:
                place.field("crews").refuse(f"{abridged(member.name)} is no crew Model")
        if len(set(setup.options)) < len(setup.options):
            place.field("options").refuse("lists an option twice")


def _arrivals(event: Event, place: Place) -> Sequence[Model]:
    if isinstance(event, FoeEntered):
        if not (event.foe.is_foe and event.foe.side == FOES and event.foe.herd is None):
            place.field("foe").refuse("must be a Foe")
        return (event.foe,)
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
        raise damaged(error.source, error.cause, error.place) from None
