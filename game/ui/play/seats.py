"""Who sits at the laptop, and which of them a decision is for."""

from typing import NamedTuple

from game.host.match import Match
from game.model.decisions import Decision, PickCrits, PickPath, PickShift, PickShot, TakeTurn
from game.model.models import Model
from game.model.table import Table
from game.model.terms import CrewId
from game.render.theme import LIVERIES, Livery


class Seat(NamedTuple):
    crew: CrewId
    player: int | None = None
    """S1: one of those who share a Pack, or None for the whole crew."""

    def owns(self, model: Model) -> bool:
        return model.side == self.crew and self.player in (None, model.player)

    def name(self, table: Table) -> str:
        return f"Player {self.player}" if self.player else table.crews[self.crew].name

    def livery(self, table: Table) -> Livery:
        """Those who share a Pack take the next colours, so that each has a frame of their own."""
        return LIVERIES[(table.crews[self.crew].livery + (self.player or 1) - 1) % len(LIVERIES)]


def seats_at(table: Table) -> list[Seat]:
    crews = (model for model in table.models.values() if model.is_crew)
    return list(dict.fromkeys(owner(table, model) for model in crews))


def owner(table: Table, model: Model) -> Seat:
    shared = any(friend.player != model.player for friend in table.members(model.side))
    return Seat(model.side, model.player if shared else None)


def in_turn(table: Table) -> Seat | None:
    """The seat whose Model is in the middle of its Turn."""
    model = table.models[table.turn.model] if table.turn else None
    return owner(table, model) if model and model.is_crew else None


def addressee(table: Table, decision: Decision) -> Seat:
    match decision:
        case TakeTurn(models=(model, *_)) | PickPath(model=model) | PickCrits(model=model):
            return owner(table, table.models[model])
        case PickShot(shooter=model):
            return owner(table, table.models[model])
        case PickShift() if (seat := in_turn(table)) and seat.crew == decision.crew:
            return seat
    return Seat(decision.crew)


def bot_crews(match: Match) -> list[CrewId]:
    return [crew for crew, bot in zip(match.table.crews, match.seats, strict=True) if bot]
