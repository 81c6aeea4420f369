"""The rest of a Charge, after its blow (M3)."""

from game.ui.play.prompts.moving import RunPrompt


class OnwardPrompt(RunPrompt):
    pass
