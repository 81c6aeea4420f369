"""Starts a new game from the beginning of any Turn of a saved one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from game.host.match import Match
from game.host.undo_history import net_seat_changes
from game.model.commands import Command
from game.model.errors import IllegalCommandError
from game.model.events import DiceDrawn, TurnBegan
from game.model.model_state import Model
from game.records.replay import ReplayMoment, table_after
from game.records.save_format import INCONSISTENT_DATA_ERRORS, SAVE_FORMAT, Save
from game.rules import Game, advance, resume, start


def turn_starts(moments: Iterable[ReplayMoment]) -> Iterator[int]:
    """Yields the indices of the events that begin a Turn. A band shares its first Model's."""
    last: tuple[Model, int] | None = None
    for place, moment in enumerate(moments):
        if isinstance(moment.event, TurnBegan):
            table = moment.before
            model, now = table.models[moment.event.model], table.clock.now
            if not (model.band and last and (last[0].band, last[1]) == (model.band, now)):
                yield place
            last = model, now


def resume_from_turn(save: Save, turn: int, source: object = "the save") -> Match:
    """The game as the Turn at that place began, with the same dice to come, and no file yet.

    A Foe's Turn is played afresh, as far as the next decision. Raises BadInputError naming
    `source` if the rules cannot go on from there.
    """
    try:
        cut = _resume_index(save, turn)
        game, events = resume(table_after(save.setup, save.events[:cut]), save.setup.seed)
        record = [*save.events[:cut], *net_seat_changes(save.events[cut:]), *events]
        match = Match(save.setup, save.seats, game, record)
        match.commands = _commands_to(game, save)
    except INCONSISTENT_DATA_ERRORS:
        raise SAVE_FORMAT.damaged(source, "the rules cannot go on from this Turn") from None
    return Match.from_save(match.to_save(), source)


def seat_a_person(match: Match) -> None:
    """In a game of bots alone, gives the crew that must decide next to a person."""
    if all(match.seats) and (decision := match.decision):
        match.hand_over(decision.crew, None)


def _resume_index(save: Save, turn: int) -> int:
    """Returns the event to resume at: before any die that picked the Foe (R3)."""
    draw = save.events[turn - 1]
    if not isinstance(draw, DiceDrawn):
        return turn
    _, again = resume(table_after(save.setup, save.events[: turn - 1]), save.setup.seed)
    return turn - 1 if again[:1] == [draw] else turn


def _commands_to(goal: Game, save: Save) -> list[Command]:
    """Returns the commands that lead to a game, or none if the rules have since changed."""
    game, _ = start(save.setup)
    wanted = goal.stack, goal.table.clock, goal.table.models
    with suppress(IllegalCommandError):
        for given in range(len(save.commands) + 1):
            if (game.stack, game.table.clock, game.table.models) == wanted:
                return list(save.commands[:given])
            if given < len(save.commands):
                game, _ = advance(game, save.commands[given])
    return []
