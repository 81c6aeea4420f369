"""`Travel`, the one task by which anything moves, and at whose stops anything may interrupt."""

from collections.abc import Iterable
from math import dist

from game.geometry import Path, Point, at_most, length, overlapping, split
from game.model.commands import Attack, Drop, Errand
from game.model.events import Moved
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Condition, Gait, ModelId
from game.rules.engine.hooks import Hook, Stop, TableRule, forbidden, hooks_of, table_rules
from game.rules.engine.tasks import Play, Task
from game.rules.movement.placement import nearest_legal_spot
from game.rules.queries.offers import objection, procedure_for
from game.rules.queries.paths import mover_among

_SAME_MOMENT = 1e-9
_ERRAND = "errand"


class Travel(Task, frozen=True, tag="travel"):
    """Moves Models along the rest of their paths. A herd's are of one length, and keep in step."""

    paths: dict[ModelId, Path]
    gait: Gait
    errands: tuple[Errand, ...] = ()
    met: tuple[str, ...] = ()
    """The keys of the stops made so far."""
    went: bool = False
    flights: int = 0
    """How often its movers had been routed or felled when it paused."""

    def run(self, play: Play) -> None:
        paths = self._remaining_paths(play.table)
        stops = self._stops(play.table, paths)
        whole = max(map(length, paths.values()), default=0)
        inches = min((stop.inches for stop in stops), default=whole)
        legs = {id: _cut(path, inches, whole) for id, path in paths.items()}
        if inches > 0:
            play.do(Moved({id: gone for id, (gone, _) in legs.items()}, self.gait))
        went = self.went or not at_most(inches, 0)
        if not stops:
            self._arrive(play, went)
            return
        here = [stop for stop in stops if stop.inches <= inches + _SAME_MOMENT]
        # An errand waits for whatever else happens at its point, which may end the move.
        others = [stop for stop in here if stop.key != _ERRAND]
        here = others or here
        later = [each for each in self.errands if others or each.inches > inches + _SAME_MOMENT]
        rest = Travel(
            {id: left for id, (_, left) in legs.items()},
            self.gait,
            tuple(Errand(max(each.inches - inches, 0), each.order) for each in later),
            self.met + tuple(stop.key for stop in here),
            went,
            _interruptions(play.table, paths),
        )
        play.do(*(stop.task for stop in here), rest)

    def _remaining_paths(self, table: Table) -> dict[ModelId, Path]:
        """Returns the living movers' paths, or none if any was routed, thrown or felled.

        A push needs no legs, so it carries on with a Model that was down already.
        """
        living = {id: path for id, path in self.paths.items() if table.models[id].on_table}
        if self.met and self.flights != _interruptions(table, self.paths):
            return {}
        for id, path in living.items():
            model = table.models[id]
            thrown = not at_most(dist(model.at, path[0]), 0)
            lame = self.gait is not Gait.PUSH and forbidden(table, model, Action.MOVE)
            if self.met and (thrown or lame):
                return {}
        return living

    def _stops(self, table: Table, paths: dict[ModelId, Path]) -> list[Stop]:
        watchers = table_rules(table, TableRule.move_stops)
        stops = [stop for rule in watchers for stop in rule.move_stops(table, paths, self.gait)]
        for id, path in paths.items():
            for hook in hooks_of(table, table.models[id], Hook.stops):
                stops += hook.stops(table, table.models[id], path, self.gait)
        first: dict[str, Stop] = {}
        for stop in sorted(stops, key=lambda stop: stop.inches):
            first.setdefault(stop.key, stop)
        errands = (Stop(each.inches, _ERRAND, RunErrand(each.order)) for each in self.errands)
        unmet = [stop for stop in first.values() if stop.key not in self.met]
        return [*unmet, *errands] if paths else unmet

    def _arrive(self, play: Play, went: bool) -> None:
        for rule in table_rules(play.table, TableRule.after_travel):
            play.do(*rule.after_travel(play.table, list(self.paths), self.gait))
        for id in self.paths:
            model = play.table.models[id]
            if went and model.on_table:
                for hook in hooks_of(play.table, model, Hook.after_move):
                    play.do(*hook.after_move(play.table, model, self.gait))
                if _is_misplaced(play.table, model):
                    play.do(StepAside(id))


def _interruptions(table: Table, movers: Iterable[ModelId]) -> int:
    """Counts the movers' falls and flights. T3: a fall stops a move even while it is held."""
    models = [table.models[each] for each in movers]
    down = (Condition.KNOCKED_DOWN in m.conditions | m.held_conditions for m in models)
    return sum(down) + sum(model.flights for model in models)


def _cut(path: Path, inches: float, whole: float) -> tuple[Path, Path]:
    return (path, path[-1:]) if inches >= whole else split(path, inches)


def _is_misplaced(table: Table, model: Model) -> bool:
    """Whether a Model is on another's base (T6), or has no footing (E2, E4)."""
    base = model.base
    if table.terrain.has_heights and not mover_among(table, model, ()).fits(model.at):
        return True
    return any(o.id != model.id and overlapping(base, o.base) for o in table.standing)


class RunErrand(Task, frozen=True, tag="run_errand"):
    """Carries out an order in the middle of a move, if it is still legal."""

    order: Drop | Attack

    def run(self, play: Play) -> None:
        model = play.table.models[self.order.model]
        if model.on_table and objection(play.table, self.order) is None:
            procedure_for(play.table, self.order).carry_out(play, model, self.order)


class StepAside(Task, frozen=True, tag="step_aside"):
    """T6: moves a Model that was stopped where it may only pass to the nearest legal spot."""

    model: ModelId

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if model.on_table and _is_misplaced(play.table, model):
            play.do(PlaceModel(model.id, model.at))


class PlaceModel(Task, frozen=True, tag="place"):
    """T7: lifts a Model and sets it down, at the nearest legal spot that is not cut off."""

    model: ModelId
    at: Point

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if model.on_table and (spot := nearest_legal_spot(play.table, model, self.at)):
            play.do(Travel({model.id: (model.at, spot)}, Gait.PLACED))
