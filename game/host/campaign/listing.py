"""The player's campaigns, current and past, and the one that Continue opens."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.campaign.state import Phase
from game.host.campaign import folder
from game.host.campaign.session import CampaignSession
from game.host.user_data.data_folder import modified_ns
from game.model.errors import BadInputError


class CampaignEntry(NamedTuple):
    """One campaign file, opened."""

    path: Path
    played: datetime
    session: CampaignSession | None
    """With an `error`, it is the one before the damaged file, if there is one to offer."""
    error: BadInputError | None = None

    @property
    def is_current(self) -> bool:
        return bool(self.session and self.session.campaign.phase is not Phase.OVER)


def list_campaigns() -> Iterator[CampaignEntry]:
    """Opens each campaign in turn, the one last played first."""
    return map(_entry, folder.campaign_paths())


def campaign_to_continue(autosave: Path | None = None) -> CampaignEntry | None:
    """The current campaign that was last played, unless a single game's `autosave` is later."""
    since = modified_ns(autosave) if autosave else 0
    later = (path for path in folder.campaign_paths() if folder.last_played(path) >= since)
    return next((entry for entry in map(_entry, later) if entry.is_current), None)


def _entry(path: Path) -> CampaignEntry:
    played = datetime.fromtimestamp(max(folder.last_played(path), 0) / 1e9)
    try:
        return CampaignEntry(path, played, CampaignSession.load(path))
    except BadInputError as error:
        return CampaignEntry(path, played, CampaignSession.recover(path), error)
