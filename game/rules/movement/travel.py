"""The one frame by which anything moves, and at whose stop points anything may interrupt."""

from collections.abc import Iterable
from math import dist

from game.geometry import Path, Point, at_most, length, overlapping, split
from game.model.commands import Attack, Drop, Errand
from game.model.events import Moved
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, Condition, Gait, ModelId
from game.rules.actions.procedure import objection, procedure_for
from game.rules.frames import Frame, Play
from game.rules.hooks import Hook, Stop, TableRule, borne, forbidden, table_rules
from game.rules.movement.spots import nearest_landing

_SAME_MOMENT = 1e-9
_ERRAND = "errand"


class Travel(Frame, frozen=True, tag="travel"):
    """The rest of a move. A herd's paths are all of one length, and it keeps in step."""

    paths: dict[ModelId, Path]
    gait: Gait
    errands: tuple[Errand, ...] = ()
    met: tuple[str, ...] = ()
    """The keys of the stops made so far."""
    went: bool = False
    flights: int = 0
    """How often its movers had been routed or felled when it paused."""

    def run(self, play: Play) -> None:
        paths = self._still_open(play.table)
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
            _upsets(play.table, paths),
        )
        play.do(*(stop.frame for stop in here), rest)

    def _still_open(self, table: Table) -> dict[ModelId, Path]:
        """Whoever is dead drops out. If any was routed, thrown or felled, all of them stop.

        A push needs no legs, so it carries on with a Model that was down already.
        """
        living = {id: path for id, path in self.paths.items() if table.models[id].on_table}
        if self.met and self.flights != _upsets(table, self.paths):
            return {}
        for id, path in living.items():
            model = table.models[id]
            thrown = not at_most(dist(model.at, path[0]), 0)
            lame = self.gait is not Gait.PUSH and forbidden(table, model, Action.MOVE)
            if self.met and (thrown or lame):
                return {}
        return living

    def _stops(self, table: Table, paths: dict[ModelId, Path]) -> list[Stop]:
        watchers = table_rules(table, TableRule.watch)
        stops = [stop for rule in watchers for stop in rule.watch(table, paths, self.gait)]
        for id, path in paths.items():
            for hook in borne(table, table.models[id], Hook.stops):
                stops += hook.stops(table, table.models[id], path, self.gait)
        first: dict[str, Stop] = {}
        for stop in sorted(stops, key=lambda stop: stop.inches):
            first.setdefault(stop.key, stop)
        errands = (Stop(each.inches, _ERRAND, RunErrand(each.order)) for each in self.errands)
        return [
            *(stop for stop in first.values() if stop.key not in self.met),
            *(errands if paths else ()),
        ]

    def _arrive(self, play: Play, went: bool) -> None:
        for rule in table_rules(play.table, TableRule.after_travel):
            play.do(*rule.after_travel(play.table, list(self.paths), self.gait))
        for id in self.paths:
            model = play.table.models[id]
            if went and model.on_table:
                for hook in borne(play.table, model, Hook.after_move):
                    play.do(*hook.after_move(play.table, model, self.gait))
                if _crowded(play.table, model):
                    play.do(StepAside(id))


def _upsets(table: Table, movers: Iterable[ModelId]) -> int:
    """T3: a fall stops a move at once, even where the Condition waits for the Tick to end."""
    models = [table.models[each] for each in movers]
    down = (Condition.KNOCKED_DOWN in m.conditions | m.held_conditions for m in models)
    return sum(down) + sum(model.flights for model in models)


def _cut(path: Path, inches: float, whole: float) -> tuple[Path, Path]:
    return (path, path[-1:]) if inches >= whole else split(path, inches)


def _crowded(table: Table, model: Model) -> bool:
    base = model.base
    return any(o.id != model.id and overlapping(base, o.base) for o in table.standing)


class RunErrand(Frame, frozen=True, tag="run_errand"):
    order: Drop | Attack

    def run(self, play: Play) -> None:
        model = play.table.models[self.order.model]
        if model.on_table and objection(play.table, self.order) is None:
            procedure_for(play.table, self.order).carry_out(play, model, self.order)


class StepAside(Frame, frozen=True, tag="step_aside"):
    """T6: a Model that was stopped while passing through another may not stay on its base."""

    model: ModelId

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if model.on_table and _crowded(play.table, model):
            play.do(Place(model.id, model.at))


class Place(Frame, frozen=True, tag="place"):
    """T7: lifts a Model and sets it down, at the nearest legal spot that is not cut off."""

    model: ModelId
    at: Point

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if model.on_table and (spot := nearest_landing(play.table, model, self.at)):
            play.do(Travel({model.id: (model.at, spot)}, Gait.PLACED))
