"""One command's changes to a campaign, gathered with their events, and the campaign's dice."""

from hashlib import blake2b
from typing import Any

from msgspec.structs import replace

from game.campaign.state import Campaign, CampaignEvent, HistoryEntry, HunterId
from game.rules.engine.dice import Dice


def dice_for(seed: int, *purpose: object) -> Dice:
    """Dice that depend only on the seed and their purpose, whatever else was rolled (L14)."""
    key = "/".join(map(str, (seed, *purpose)))
    return Dice(int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), "big"))


class Transaction:
    """A campaign as a command changes it. If the command is refused, all of it is dropped."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.events: list[CampaignEvent] = []

    def dice(self, *purpose: object) -> Dice:
        """This week's dice for one purpose."""
        return dice_for(self.campaign.seed, self.campaign.week, *purpose)

    def update(self, **changes: Any) -> None:  # noqa: ANN401
        self.campaign = replace(self.campaign, **changes)

    def update_hunter(self, id: HunterId, /, **changes: Any) -> None:  # noqa: ANN401
        hunters = list(self.campaign.hunters)
        hunters[id] = replace(hunters[id], **changes)
        self.update(hunters=tuple(hunters))

    def update_threat(self, adversary: str, /, **changes: Any) -> None:  # noqa: ANN401
        threats = self.campaign.threats
        changed = (replace(t, **changes) if t.adversary == adversary else t for t in threats)
        self.update(threats=tuple(changed))

    def add_history(self, id: HunterId, text: str) -> None:
        entry = HistoryEntry(self.campaign.week, text)
        self.update_hunter(id, history=(*self.campaign.hunters[id].history, entry))

    def emit(self, event: CampaignEvent, is_news: bool = True) -> None:
        """Applies an event's Stores, Renown and Hearths, and records it."""
        campaign = self.campaign
        self.events.append(event)
        self.update(
            stores=campaign.stores + event.stores,
            renown=campaign.renown + event.renown,
            hearths=campaign.hearths + event.hearths,
            this_week=(*campaign.this_week, event),
            news=(*campaign.news, event) if is_news else campaign.news,
        )
