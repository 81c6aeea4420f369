"""Dangerous ground (T3)."""

from collections.abc import Iterator

from game.geometry import Kind, Path, Piece, length
from game.model.events import DangerMet
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, Condition, Gait, ModelId, Role, Skill
from game.rules.checks import attempt, skill_check
from game.rules.combat.wounds import Afflict
from game.rules.frames import Frame, Play
from game.rules.hooks import Stop, TableRule, forbidden


class DangerousGround(TableRule, name="dangerous-ground"):
    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        for inches, piece in _entries(table, path, gait):
            for frame in footing(table, bearer, piece):
                yield Stop(inches, frame.mark, frame)


def footing(table: Table, model: Model, piece: Piece) -> Iterator["KeepFooting"]:
    """The Check for entering a Dangerous piece, if it calls for one: once per piece per Turn.

    F6: Areas of one kind that overlap count as one piece.
    """
    if model.role in (Role.ADVERSARY, Role.ANIMAL) or forbidden(table, model, Action.MOVE):
        return
    if area := next((each for each in table.areas if each.piece == piece), None):
        which = f"{area.name}/{table.patch(area)[0].circle.centre}"
    else:
        which = str(table.terrain.pieces.index(piece))
    if (mark := f"danger/{model.id}/{which}") not in table.spent:
        yield KeepFooting(model.id, piece.name, mark)


def _entries(table: Table, path: Path, gait: Gait) -> list[tuple[float, Piece]]:
    if gait is not Gait.PLACED:
        return table.ground.entries(path, Kind.DANGEROUS)
    before, after = table.ground.pieces_at(path[0]), table.ground.pieces_at(path[-1])
    return [(length(path), p) for p in after if Kind.DANGEROUS in p.kinds and p not in before]


class KeepFooting(Frame, frozen=True, tag="keep_footing"):
    model: ModelId
    piece: str
    mark: str

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if not model.on_table or forbidden(play.table, model, Action.MOVE):
            return
        play.do(DangerMet(model.id, self.piece, self.mark))
        if not attempt(play, skill_check(play.table, model, Skill.ATHLETICS), "stay upright"):
            play.do(Afflict(model.id, Condition.KNOCKED_DOWN))
