"""What each effect that data can name does."""

from typing import assert_never

from game.geometry import Circle
from game.model.effects import Effect, Inflict, LeaveArea, Push, Scatter
from game.model.events import AreaPlaced
from game.model.table import Area
from game.model.terms import ModelId
from game.rules.combat.wounds import Afflict
from game.rules.frames import Frame, Play
from game.rules.movement.forced import Shove, scatter
from game.rules.movement.travel import Place


class Affect(Frame, frozen=True, tag="affect"):
    effect: Effect
    source: ModelId
    target: ModelId

    def run(self, play: Play) -> None:
        target = play.table.models[self.target]
        match self.effect:
            case Inflict(condition):
                play.do(Afflict(target.id, condition, self.source))
            case Push(inches):
                play.do(Shove(target.id, play.table.models[self.source].at, inches))
            case Scatter():
                if target.on_table:
                    play.do(Place(target.id, scatter(play, target.at)))
            case LeaveArea(name, across, kinds, scatters):
                centre = scatter(play, target.at) if scatters else target.at
                play.do(AreaPlaced(Area(name, Circle(centre, across / 2), kinds)))
            case unknown:
                assert_never(unknown)
