"""The rest of a Charge, after its blow (M3, M4)."""

from game.geometry import at_most, length, split
from game.model.decisions import PickOnward
from game.render import theme
from game.rules.options.charge_plan import engagers
from game.rules.options.passing_charge import until_engaged
from game.rules.previews import standing_at
from game.rules.sides import distance
from game.rules.stats import melee_reach
from game.ui import phrases
from game.ui.forecast import Outlook
from game.ui.movement_options import draw_engagements
from game.ui.pen import Pen
from game.ui.play.director import Director
from game.ui.play.plotter import Aim
from game.ui.play.prompts.moving import RunPrompt
from game.ui.viewer import Pointer


class OnwardPrompt(RunPrompt):
    def __init__(self, director: Director, decision: PickOnward) -> None:
        super().__init__(director, decision)
        self.check = decision.check
        self.struck = decision.target
        self.engagers = engagers(self.table, self.model, self.struck, decision.inches)

    @property
    def hint(self) -> str:
        return "Click where to run on to, or stay. Shift-click adds a waypoint."

    def aim_at(self, pointer: Pointer) -> Aim:
        """The ghost base stops where the Model would."""
        aim = self.plotter.walk(pointer)
        if not aim.path:
            return aim
        path = until_engaged(self.table, self.model, aim.path, self.struck)
        if at_most(length(aim.path), length(path)):
            return aim
        table, there = standing_at(self.table, self.model, path[-1])
        by = min(self.engagers, key=lambda each: distance(there, each) - melee_reach(table, each))
        rest, words = split(aim.path, length(path))[1], f"Stopped by {by.name}"
        return aim._replace(path=path, beyond=rest, target=by, words=words, detail="")

    def draw_under(self, pen: Pen) -> None:
        super().draw_under(pen)
        draw_engagements(pen, self.table, self.engagers)

    def forecast(self) -> Outlook:
        outlook = Outlook("Run on?", phrases.odds(self.check, "disengage") if self.check else "")
        outlook.say(f"{self.model.name} may go on for {phrases.measured(self.plotter.inches)}.")
        if self.check:
            outlook.roll(self.check)
            outlook.say("On a failure it stays where it is.", theme.INK_DIM)
        else:
            outlook.say("It needs no Check to disengage.", theme.GOOD)
        if by := self.aim.target:
            outlook.say(f"{by.name} would stop it, with no second Attack.", theme.DANGER)
        elif self.engagers:
            outlook.say("It stops if it enters a red ring.", theme.INK_DIM)
        return outlook
