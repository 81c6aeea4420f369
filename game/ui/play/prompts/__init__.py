"""One prompt for each kind of decision: what it shows, and what a click then means."""

from game.model.decisions import (
    Decision,
    PickCrits,
    PickEdge,
    PickFirst,
    PickPath,
    PickShift,
    PlaceCrew,
    TakeTurn,
)
from game.ui.play.director import Director
from game.ui.play.prompts.deploying import DeployPrompt, EdgePrompt
from game.ui.play.prompts.moving import RunPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.questions import CritsPrompt, FirstPrompt, ShiftPrompt
from game.ui.play.prompts.turn import TurnPrompt


def prompt_for(director: Director, decision: Decision) -> Prompt:
    match decision:
        case PickEdge():
            return EdgePrompt(director, decision)
        case PlaceCrew():
            return DeployPrompt(director, decision)
        case PickFirst():
            return FirstPrompt(director, decision)
        case TakeTurn():
            return TurnPrompt(director, decision)
        case PickPath():
            return RunPrompt(director, decision)
        case PickCrits():
            return CritsPrompt(director, decision)
        case PickShift():
            return ShiftPrompt(director, decision)
    raise NotImplementedError(decision)
