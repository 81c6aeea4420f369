"""A campaign being played: its commands, its autosaves, and the hand-over to and from a hunt.

A hunt is counted by the one atomic write that takes the campaign out of `Phase.HUNT`, and the
hunt's own save is complete before that. So a program that is killed at any moment leaves either
a hunt to resume or hand back, or one that has been counted.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.campaign.commands import CampaignCommand, FinishHunt
from game.campaign.engine import advance
from game.campaign.hunt_report import hunt_report
from game.campaign.hunt_setup import hunt_seats, hunt_setup
from game.campaign.start import USUAL_DIFFICULTY, new_campaign
from game.campaign.state import Campaign, CampaignEvent, Phase, WeekRecord
from game.content.io.files import decode_text, read_bytes, write_atomically
from game.content.packs.draft import PackDraft
from game.host.campaign import file_format, folder
from game.host.campaign.file_format import StoredCampaign
from game.host.campaign.guarded_file import GuardedFile, WriteConflictError
from game.host.match import Match
from game.host.saves.files import encode_save, parse_save, read_save
from game.host.saves.named_saves import backup_path
from game.host.saves.recovery import recover_save
from game.host.setup import content_library
from game.host.setups import draw_seed
from game.host.user_data import data_folder, won_artifacts
from game.injectables import token_hex
from game.model.errors import BadInputError, IllegalCommandError, TooNewError
from game.model.setup import CampaignLabel
from game.records.save_format import Save

_CAMPAIGN_CONFLICT = (
    "Another copy of Huntfield has played on in this campaign. This one has now caught up."
)
_HUNT_CONFLICT = (
    "Another copy of Huntfield has played on in this hunt, so this one is not saved and does not "
    "count. Open the campaign again to catch up."
)


class CampaignSession:
    """An open campaign. Every change is saved at once, and opening one writes nothing."""

    def __init__(self, stored: StoredCampaign, file: GuardedFile) -> None:
        self._stored, self._file = stored, file
        self._hunt: tuple[Match, GuardedFile] | None = None
        self.warning: str | None = None
        """What the player should be told of the last call, such as that it could not save."""

    @classmethod
    def new(
        cls,
        packs: Sequence[PackDraft],
        seed: int | None = None,
        difficulty: str = USUAL_DIFFICULTY,
        iron: bool = False,
    ) -> "CampaignSession":
        """Starts and saves a campaign. Raises BadInputError if the Packs do not suit."""
        seed = draw_seed() if seed is None else seed
        campaign = new_campaign(content_library.library(), packs, seed, difficulty, iron)
        stored = StoredCampaign(campaign=campaign)
        session = cls(stored, _campaign_file(folder.new_campaign_path()))
        session._commit(stored)
        return session

    @classmethod
    def load(cls, path: Path) -> "CampaignSession":
        """Opens a campaign, or raises BadInputError. One from elsewhere plays on in a copy."""
        file = _campaign_file(path.absolute())
        return cls(file_format.decode(file.read(), path), file)

    @classmethod
    def recover(cls, path: Path) -> "CampaignSession | None":
        """The campaign as it was before a damaged file, if that can be read.

        Playing on keeps the damaged file in `damaged/`. One that is only too new has no recovery.
        """
        file, backup = _campaign_file(path.absolute()), backup_path(path)
        with suppress(BadInputError, WriteConflictError, OSError):
            file.check()
            return cls(file_format.decode(read_bytes(backup), backup), file)
        return None

    @property
    def campaign(self) -> Campaign:
        return self._stored.campaign

    @property
    def path(self) -> Path:
        return self._file.path

    def submit(self, command: CampaignCommand) -> list[CampaignEvent]:
        """Applies a command and saves. Raises IllegalCommandError, with a reason, if refused."""
        if isinstance(command, FinishHunt):
            raise IllegalCommandError("A hunt ends only by being played.")
        campaign, events = advance(self.campaign, command)
        name = self._stored.hunt_save or f"week-{campaign.week:02}-{token_hex(3)}.json"
        self._commit(StoredCampaign(campaign=campaign, hunt_save=name if campaign.hunt else ""))
        return events

    def hunt(self) -> Match:
        """The hunt that the Pack is out on, started or resumed. It may be over, and uncounted.

        Its autosaves go to the campaign's folder. If its save is damaged, it is the last good
        state, and `warning` says so. Raises BadInputError if its save is too new.
        """
        if not self.campaign.hunt:
            raise IllegalCommandError("The Pack is not out on a hunt.")
        self.warning = None
        if not self._is_in_data_folder:
            self._commit(self._stored)
        file = GuardedFile(
            folder.hunts_folder(self.path) / self._stored.hunt_save, self._parse_hunt
        )
        match = self._resumed(file) or self._started()
        match.autosave_to = partial(self._autosave_hunt, file)
        self._hunt = match, file
        return match

    def undo_spending(self, earlier: Campaign) -> None:
        """Goes back to an earlier state of this week in the village. Spending reveals no roll."""
        now = self.campaign
        in_village = earlier.phase is now.phase is Phase.VILLAGE
        if not in_village or (earlier.seed, earlier.week) != (now.seed, now.week):
            raise IllegalCommandError("Only this week’s spending can be undone.")
        self._commit(StoredCampaign(campaign=earlier))

    def counts(self, match: Match) -> bool:
        """Whether a game is the one that `hunt` last gave, and is yet to be handed back."""
        return bool(self._hunt and self._hunt[0] is match)

    def finish_hunt(self, match: Match) -> list[CampaignEvent]:
        """Counts the finished hunt. Raises IllegalCommandError for any other game, or if again."""
        if not self.counts(match):
            raise IllegalCommandError("That is not this week’s hunt.")
        command = FinishHunt(hunt_report(match.setup, match.events), self._stored.hunt_save)
        campaign, events = advance(self.campaign, command)
        self._commit(StoredCampaign(campaign=campaign), encode_save(match.to_save()))
        return events

    def replay(self, week: WeekRecord) -> Save:
        """Reads the save of a week's hunt, or raises BadInputError."""
        if not week.replay:
            raise BadInputError("", f"Week {week.week} has no hunt to watch.")
        return read_save(folder.hunts_folder(self.path) / week.replay)

    @property
    def _is_in_data_folder(self) -> bool:
        return self.path.parent.resolve() == folder.campaigns_folder().resolve()

    @property
    def _label(self) -> CampaignLabel:
        return CampaignLabel(self.campaign.village, self.campaign.week, self.campaign.iron)

    def _started(self) -> Match:
        setup = replace(hunt_setup(self.campaign), campaign=self._label)
        return Match.new(setup, hunt_seats(setup))

    def _resumed(self, file: GuardedFile) -> Match | None:
        if not (file.path.exists() or backup_path(file.path).exists()):
            return None
        try:
            return self._parse_hunt(file.read(), file.path)
        except TooNewError:
            raise
        except BadInputError as error:
            file.data, found = None, recover_save(file.path)
            found = found if found and self._is_this_hunt(found.match) else None
            origin = found.origin if found else "its beginning"
            self.warning = f"{error}. The file is kept, and the hunt goes on from {origin}."
            return found.match if found else None

    def _parse_hunt(self, data: bytes, path: Path) -> Match:
        match = Match.from_save(parse_save(decode_text(data, path), path), path)
        if not self._is_this_hunt(match):
            raise BadInputError(path, "is not this week’s hunt")
        return match

    def _is_this_hunt(self, match: Match) -> bool:
        hunt, setup = self.campaign.hunt, match.setup
        return bool(hunt and (setup.campaign, setup.seed) == (self._label, hunt.offer.seed))

    def _autosave_hunt(self, file: GuardedFile, save: bytes) -> str | None:
        """Writes a hunt's save, on any thread. That of a hunt that has been counted is final."""
        try:
            with data_folder.locked(folder.campaigns_folder()):
                if self._hunt and self._hunt[1] is file:
                    self._write_campaign(self._stored)
                    file.write(save)
        except WriteConflictError:
            return _HUNT_CONFLICT
        except OSError as error:
            return _unsaved(error)
        return None

    def _commit(self, stored: StoredCampaign, finished_hunt: bytes | None = None) -> None:
        """Makes `stored` the campaign, and saves it. After a conflict it reloads and refuses."""
        try:
            with data_folder.locked(folder.campaigns_folder()):
                if finished_hunt and self._hunt:
                    self._write_campaign(self._stored)
                    self._hunt[1].write(finished_hunt)
                self.warning = won_artifacts.record_winnings(stored.campaign)
                self._write_campaign(stored)
                if stored.hunt_save:  # Recovering the file must not lose the hunt with it.
                    self._file.back_up()
                self._stored, self._hunt = stored, None
        except WriteConflictError:
            latest = self.load(self.path)
            self._stored, self._file, self._hunt = latest._stored, latest._file, None
            raise IllegalCommandError(_CAMPAIGN_CONFLICT) from None
        except OSError as error:
            self._stored, self._hunt, self.warning = stored, None, _unsaved(error)

    def _write_campaign(self, stored: StoredCampaign) -> None:
        if not self._is_in_data_folder:
            self._copy_to_data_folder()
        self._file.write(file_format.encode(stored))

    def _copy_to_data_folder(self) -> None:
        """Gives a campaign from elsewhere a file of its own, and copies its hunts."""
        path = folder.new_campaign_path()
        for name in (*(week.replay for week in self.campaign.chronicle), self._stored.hunt_save):
            with suppress(BadInputError):  # It may have come without them.
                save = read_bytes(folder.hunts_folder(self.path) / name)
                write_atomically(save, folder.hunts_folder(path) / name)
        self._file = _campaign_file(path)


def _campaign_file(path: Path) -> GuardedFile:
    return GuardedFile(path, file_format.decode)


def _unsaved(error: OSError) -> str:
    place = folder.campaigns_folder()
    return f"The campaign could not be saved in {place}: {error.strerror}. You can play on."
