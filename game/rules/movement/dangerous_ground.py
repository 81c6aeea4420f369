"""Dangerous ground (T3)."""

from collections.abc import Iterator

from game.geometry import Kind, Path, Piece, length
from game.model.events import DangerMet
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Action, Condition, Gait, ModelId, Role, Skill
from game.rules.checks import attempt
from game.rules.combat.wounds import GainCondition
from game.rules.engine.hooks import Stop, TableRule, forbidden
from game.rules.engine.tasks import Play, Task
from game.rules.queries.odds import skill_check


class DangerousGround(TableRule, name="dangerous-ground"):
    """The table rule that stops a move for a Check at each Dangerous piece (T3)."""

    def stops(self, table: Table, bearer: Model, path: Path, gait: Gait) -> Iterator[Stop]:
        for inches, piece in _entries(table, path, gait):
            for task in danger_checks(table, bearer, piece):
                yield Stop(inches, task.mark, task)


def danger_checks(table: Table, model: Model, piece: Piece) -> Iterator["DangerCheck"]:
    """The Check for entering a Dangerous piece, if it calls for one: once per piece per Turn.

    F6: Areas of one kind that overlap count as one piece.
    """
    if model.role in (Role.ADVERSARY, Role.ANIMAL) or forbidden(table, model, Action.MOVE):
        return
    if area := next((each for each in table.areas if each.piece == piece), None):
        which = f"{area.name}/{table.joined_areas(area)[0].circle.centre}"
    else:
        which = str(table.terrain.pieces.index(piece))
    if (mark := f"danger/{model.id}/{which}") not in table.spent:
        yield DangerCheck(model.id, piece.name, mark)


def _entries(table: Table, path: Path, gait: Gait) -> list[tuple[float, Piece]]:
    if gait is not Gait.PLACED:
        return table.ground.entries(path, Kind.DANGEROUS)
    before, after = table.ground.pieces_at(path[0]), table.ground.pieces_at(path[-1])
    return [(length(path), p) for p in after if Kind.DANGEROUS in p.kinds and p not in before]


class DangerCheck(Task, frozen=True, tag="keep_footing"):
    """Rolls Athletics for entering Dangerous ground. A failure is Knocked Down."""

    model: ModelId
    piece: str
    mark: str

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if not model.on_table or forbidden(play.table, model, Action.MOVE):
            return
        play.do(DangerMet(model.id, self.piece, self.mark))
        if not attempt(play, skill_check(play.table, model, Skill.ATHLETICS), "stay upright"):
            play.do(GainCondition(model.id, Condition.KNOCKED_DOWN))
