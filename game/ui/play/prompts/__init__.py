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
from game.ui.play.confirmations import Proposal, Refereeing
from game.ui.play.director import Director
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.deployment import DeployPrompt, EdgePrompt, PlaceHerdPrompt
from game.ui.play.prompts.movement import OnwardPrompt, RunPrompt
from game.ui.play.prompts.referee import RefereePrompt
from game.ui.play.prompts.short_questions import (
    ConfirmPrompt,
    CritsPrompt,
    ShiftPrompt,
    WhoGoesFirstPrompt,
)
from game.ui.play.prompts.snap_shot import SnapShotPrompt
from game.ui.play.prompts.turn import TurnPrompt

_PROMPTS: dict[type[Decision], Callable[[Director, Any], Prompt]] = {
    PickHerdSite: PlaceHerdPrompt,
    PickEdge: EdgePrompt,
    PlaceCrew: DeployPrompt,
    PickFirst: WhoGoesFirstPrompt,
    TakeTurn: TurnPrompt,
    PickOnward: OnwardPrompt,
    PickShot: SnapShotPrompt,
    PickPath: RunPrompt,
    PickCrits: CritsPrompt,
    PickShift: ShiftPrompt,
    Proposal: ConfirmPrompt,
    Refereeing: RefereePrompt,
}


def prompt_for(director: Director, decision: Decision) -> Prompt:
    return _PROMPTS[type(decision)](director, decision)
