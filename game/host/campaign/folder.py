"""Where campaigns are kept: a file each in `campaigns/`, with a folder of its hunts beside it."""

import shutil
from pathlib import Path

from game.content.io.files import delete_file, wrap_os_errors
from game.host.saves.named_saves import backup_path
from game.host.user_data.data_folder import data_folder_path, locked, modified_ns
from game.injectables import now, token_hex


def campaigns_folder() -> Path:
    return data_folder_path() / "campaigns"


def new_campaign_path() -> Path:
    return campaigns_folder() / f"{now():%Y-%m-%d-%H%M}-{token_hex(3)}.json"


def hunts_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem}-hunts")


def delete_campaign(campaign: Path) -> None:
    """Deletes a campaign, and then its backup and its hunts. Raises BadInputError if it cannot."""
    with wrap_os_errors(campaign, "cannot be deleted"), locked(campaigns_folder()):
        delete_file(campaign)
        delete_file(backup_path(campaign))
        if hunts_folder(campaign).exists():
            shutil.rmtree(hunts_folder(campaign))


def last_played(campaign: Path) -> int:
    """When a campaign or any hunt of it was last written, in nanoseconds."""
    paths = campaign, *hunts_folder(campaign).glob("*.json")
    return max(map(modified_ns, paths))


def campaign_paths() -> list[Path]:
    """The player's campaign files, the one last played first."""
    return sorted(campaigns_folder().glob("*.json"), key=last_played, reverse=True)
