"""One prompt for each kind of decision: what it shows, and what a click then means."""

from collections.abc import Callable
from typing import Any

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
from game.ui.play.asides import Proposal, Refereeing
from game.ui.play.director import Director
from game.ui.play.prompts.consenting import ConsentPrompt
from game.ui.play.prompts.deploying import DeployPrompt, EdgePrompt
from game.ui.play.prompts.herding import HerdPrompt
from game.ui.play.prompts.moving import RunPrompt
from game.ui.play.prompts.onward import OnwardPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.questions import CritsPrompt, FirstPrompt, ShiftPrompt
from game.ui.play.prompts.refereeing import RefereePrompt
from game.ui.play.prompts.snapping import SnapPrompt
from game.ui.play.prompts.turn import TurnPrompt

_PROMPTS: dict[type[Decision], Callable[[Director, Any], Prompt]] = {
    PickHerdSite: HerdPrompt,
    PickEdge: EdgePrompt,
    PlaceCrew: DeployPrompt,
    PickFirst: FirstPrompt,
    TakeTurn: TurnPrompt,
    PickOnward: OnwardPrompt,
    PickShot: SnapPrompt,
    PickPath: RunPrompt,
    PickCrits: CritsPrompt,
    PickShift: ShiftPrompt,
    Proposal: ConsentPrompt,
    Refereeing: RefereePrompt,
}


def prompt_for(director: Director, decision: Decision) -> Prompt:
    return _PROMPTS[type(decision)](director, decision)
