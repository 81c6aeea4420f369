"""One prompt for each kind of decision: what it shows, and what a click then means."""

from game.model.decisions import (
    Decision,
    PickCrits,
    PickEdge,
    PickFirst,
    PickHerdSite,
    PickOnward,
    PickPath,
    PickShift,
    PickShot,
    PlaceCrew,
    TakeTurn,
)
from game.ui.play.director import Director
from game.ui.play.prompts.deploying import DeployPrompt, EdgePrompt
from game.ui.play.prompts.herding import HerdPrompt
from game.ui.play.prompts.moving import RunPrompt
from game.ui.play.prompts.onward import OnwardPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.questions import CritsPrompt, FirstPrompt, ShiftPrompt
from game.ui.play.prompts.snapping import SnapPrompt
from game.ui.play.prompts.turn import TurnPrompt


def prompt_for(director: Director, decision: Decision) -> Prompt:
    match decision:
        case PickHerdSite():
            return HerdPrompt(director, decision)
        case PickEdge():
            return EdgePrompt(director, decision)
        case PlaceCrew():
            return DeployPrompt(director, decision)
        case PickFirst():
            return FirstPrompt(director, decision)
        case TakeTurn():
            return TurnPrompt(director, decision)
        case PickOnward():
            return OnwardPrompt(director, decision)
        case PickShot():
            return SnapPrompt(director, decision)
        case PickPath():
            return RunPrompt(director, decision)
        case PickCrits():
            return CritsPrompt(director, decision)
        case PickShift():
            return ShiftPrompt(director, decision)
    raise NotImplementedError(decision)
