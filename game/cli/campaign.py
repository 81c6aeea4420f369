"""`huntfield campaign`: opens the Long Winter, or has a bot play it."""

from argparse import Namespace
from pathlib import Path

from game.cli import campaign_batch
from game.host.campaign.session import CampaignSession
from game.model.errors import BadInputError

_BOT_FLAGS = "games", "seed", "difficulty", "jobs", "json"


def run(arguments: Namespace) -> int:
    if arguments.bot is not None:
        if arguments.file is not None:
            raise BadInputError(
                arguments.file, "a bot plays new campaigns; leave out FILE or --bot"
            )
        return campaign_batch.run(arguments)
    for flag in _BOT_FLAGS:
        if (value := getattr(arguments, flag)) is not None and value is not False:
            raise BadInputError(f"--{flag}", "needs --bot; see “huntfield campaign --help”")
    session = None if arguments.file is None else _open(Path(arguments.file))
    # Only now, so that a mistake in the arguments is reported without waiting for pygame.
    from game.ui import window

    window.run(campaign=session or True)
    return 0


def _open(path: Path) -> CampaignSession:
    try:
        return CampaignSession.load(path)
    except BadInputError as error:
        if CampaignSession.recover(path):
            offer = "Your campaigns, under Campaign, offers the one before it"
            raise BadInputError("", f"{error}. The file is kept. {offer}") from None
        raise
