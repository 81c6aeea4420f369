"""The Snap Shot option: shooting a Hostile in the middle of its move (M7, M8)."""

from collections.abc import Iterator

from game.geometry import Path, at_most, length, point_along, spans_within
from game.model.commands import Command, HoldFire, TakeShot
from game.model.decisions import Opening, PickShot
from game.model.errors import IllegalCommandError
from game.model.events import AmbushesLifted, AmbushLaid, SnapShotTaken, TicksPaid
from game.model.model_state import Model
from game.model.table_state import Ambush, Table
from game.model.terms import Action, Gait, ModelId, Talent
from game.rules.actions.attack import make_attack
from game.rules.engine.hooks import Option, PathWarning, Stop, forbidden
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.foes.aggro import unconcealed
from game.rules.preview.lines_of_fire import fire_on, shot_at_mover
from game.rules.queries.attack_plan import reach, readied_means
from game.rules.queries.sides import hostile

_CHOSEN = (Gait.WALK, Gait.ONWARD, Gait.RUN)


def snap_shooters(table: Table, mover: Model, path: Path) -> list[Model]:
    """Those who could take a Snap Shot at a mover, if its path gave them a sight of it."""
    fast = (each for each in table.standing if Talent.FAST_SHOT in each.profile.talents)
    return [each for each in fast if hostile(each, mover) and _ready(table, each, mover, path)]


def _ready(table: Table, shooter: Model, mover: Model, path: Path) -> bool:
    if shooter.owes_move or forbidden(table, shooter, Action.ATTACK):
        return False
    if shooter.is_foe and mover not in unconcealed(table, shooter):
        return False
    ranges = (reach(table, shooter, m.strike) for m in readied_means(shooter) if m.strike.shooting)
    return any(spans_within(path, mover.radius, shooter.base, inches) for inches in ranges)


class SnapShot(Option, name="snap-shot"):
    """The option that allows Snap Shots (M7)."""

    title = "Snap Shot"
    rule = "M7"
    summary = "A Model with Fast Shot may shoot a Hostile in the middle of that Hostile’s move."

    def move_stops(self, table: Table, paths: dict[ModelId, Path], gait: Gait) -> Iterator[Stop]:
        """Yields stops to ask every shooter as the move begins, then for the shots in path order.

        They come one at a time even at one point, since each may end the move.
        """
        if gait not in _CHOSEN:
            return
        for mover, path in paths.items():
            if not at_most(length(path), 0):
                for shooter in snap_shooters(table, table.models[mover], path):
                    yield Stop(0, f"snap/ask/{shooter.id}", FindSnapShots(shooter.id, paths))
        if waiting := [each for each in table.ambushes if each.mover in paths]:
            first = max(waiting, key=lambda each: each.left)
            inches = max(length(paths[first.mover]) - first.left, 0)
            shot = FireSnapShot(first.shooter, first.mover)
            yield Stop(inches, f"snap/fire/{first.shooter}", shot)

    def path_warnings(
        self, table: Table, bearer: Model, path: Path, route: Path
    ) -> Iterator[PathWarning]:
        """Warns of this Turn's path only: by a later one the shooters may stand elsewhere."""
        for shooter in snap_shooters(table, bearer, path):
            line = fire_on(table, bearer, path, shooter)
            if line.best:
                inches, plan = line.best
                words = f"Exposed to {shooter.name}", f"{shooter.name} may take a Snap Shot"
                at = point_along(path, inches)
                yield PathWarning(*words, shooter, at, line.open, hit_chance=plan.hit_chance)

    def after_travel(
        self, table: Table, movers: list[ModelId], gait: Gait
    ) -> Iterator[Consequence]:
        """Lifts every ambush: one chosen move is under way at a time, so all were for this one."""
        if gait in _CHOSEN and table.ambushes:
            yield AmbushesLifted(tuple(each.shooter for each in table.ambushes))


class FindSnapShots(Task, frozen=True, tag="take_aim"):
    """Finds a shooter's openings on a move, and offers them."""

    shooter: ModelId
    paths: dict[ModelId, Path]

    def run(self, play: Play) -> None:
        table, shooter = play.table, play.table.models[self.shooter]
        found = []
        for id, path in self.paths.items():
            mover = table.models[id]
            if mover.on_table and shooter in snap_shooters(table, mover, path):
                line = fire_on(table, mover, path, shooter)
                if line.best:
                    inches, plan = line.best
                    worth = round(plan.kill_chance, 9), round(plan.mean_wounds, 9)
                    found.append((worth, Opening(id, path, tuple(line.open), inches)))
        found.sort(key=lambda each: each[0], reverse=True)
        if found:
            play.do(AskShot(shooter.id, tuple(opening for _, opening in found)))


class AskShot(Task, frozen=True, tag="ask_shot"):
    """Asks whether and where to take a Snap Shot. A Foe takes the best."""

    shooter: ModelId
    openings: tuple[Opening, ...]

    def decision(self, table: Table) -> PickShot | None:
        shooter = table.models[self.shooter]
        return PickShot(shooter.side, shooter.id, self.openings) if shooter.is_crew else None

    def run(self, play: Play) -> None:
        self._lay(play, self.openings[0], self.openings[0].best)

    def answer(self, play: Play, command: Command) -> None:
        if isinstance(command, HoldFire):
            return
        if not isinstance(command, TakeShot):
            raise IllegalCommandError("Take the Snap Shot, or hold fire.")
        models = play.table.models
        for each in self.openings:
            along = each.mover == command.mover and 0 <= command.inches <= length(each.path)
            at = models[each.mover], each.path, command.inches
            if along and shot_at_mover(play.table, *at, models[self.shooter]):
                self._lay(play, each, command.inches)
                return
        raise IllegalCommandError("There is no shot at that point of the move.")

    def _lay(self, play: Play, opening: Opening, inches: float) -> None:
        play.do(AmbushLaid(Ambush(self.shooter, opening.mover, length(opening.path) - inches)))


class FireSnapShot(Task, frozen=True, tag="loose"):
    """Takes a Snap Shot, if it is still legal."""

    shooter: ModelId
    mover: ModelId

    def run(self, play: Play) -> None:
        play.do(AmbushesLifted((self.shooter,)))
        shooter, mover = play.table.models[self.shooter], play.table.models[self.mover]
        if shooter.on_table and (plan := shot_at_mover(play.table, mover, (mover.at,), 0, shooter)):
            play.do(SnapShotTaken(shooter.id, mover.id))
            play.do(TicksPaid(shooter.id, plan.ticks, shooter.due + plan.ticks))
            make_attack(play, plan)
