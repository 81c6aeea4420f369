"""One prompt for each kind of decision: what it shows, and what a click then means."""

from collections.abc import Callable
from typing import Any

from game.model import decisions
from game.model.decisions import Decision
from game.ui.play.confirmations import Proposal, Refereeing
from game.ui.play.director import Director
from game.ui.play.prompts import short_questions
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.deployment import DeployPrompt, EdgePrompt, PlaceHerdPrompt
from game.ui.play.prompts.movement import CoverGroundPrompt, OnwardPrompt
from game.ui.play.prompts.referee import RefereePrompt
from game.ui.play.prompts.snap_shot import SnapShotPrompt
from game.ui.play.prompts.turn import TurnPrompt

_PROMPTS: dict[type[Decision], Callable[[Director, Any], Prompt]] = {
    decisions.PickHerdSite: PlaceHerdPrompt,
    decisions.PickEdge: EdgePrompt,
    decisions.PlaceCrew: DeployPrompt,
    decisions.PickFirst: short_questions.WhoGoesFirstPrompt,
    decisions.TakeTurn: TurnPrompt,
    decisions.PickOnward: OnwardPrompt,
    decisions.PickShot: SnapShotPrompt,
    decisions.PickPath: CoverGroundPrompt,
    decisions.PickCrits: short_questions.CritsPrompt,
    decisions.PickShift: short_questions.ShiftPrompt,
    Proposal: short_questions.ConfirmPrompt,
    Refereeing: RefereePrompt,
}


def prompt_for(director: Director, decision: Decision) -> Prompt:
    return _PROMPTS[type(decision)](director, decision)
