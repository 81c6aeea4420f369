"""The commands that a campaign takes. `Phase` says which it is waiting for."""

from msgspec import Struct

from game.campaign.hunt_report import HuntReport
from game.campaign.state import HunterId
from game.content.definitions import PurchaseKind
from game.model.terms import Skill, Stat, Tactic


class ReadNews(Struct, frozen=True):
    """Marks the next of the news as read, or all of it."""

    everything: bool = False


class Promote(Struct, frozen=True):
    """Makes a Companion, or with none a volunteer, the first leaderless player's Cazador (L9)."""

    hunter: HunterId | None = None


class Choose(Struct, frozen=True):
    """Takes the event's first or second choice, as 0 or 1 (L13)."""

    choice: int


class SetOut(Struct, frozen=True):
    """Takes the offer at this index, with a party (L2, L6)."""

    offer: int
    party: tuple[HunterId, ...]
    tactic: Tactic = Tactic.AMBITIOUS


class Rest(Struct, frozen=True):
    """Ends the week with no hunt (L2)."""


class FinishHunt(Struct, frozen=True):
    """Reckons the hunt that was taken, and ends the week. It is refused a second time."""

    report: HuntReport
    replay: str = ""
    """The name under which the host keeps the hunt's save, for the chronicle."""


class Build(Struct, frozen=True):
    """Spends Stores on a building (L12)."""

    building: str


class Enlist(Struct, frozen=True):
    """Spends Renown on a recruit for a player (L10)."""

    profile: str
    player: int = 1


class Dismiss(Struct, frozen=True):
    """Sends a Companion away. What it has beyond its own kit goes to the stash."""

    hunter: HunterId


class Rename(Struct, frozen=True):
    """Gives a hunter another name (L6). It may be given in any phase but a hunt."""

    hunter: HunterId
    name: str


class Advance(Struct, frozen=True):
    """Spends Renown on one point of a Stat or a Skill (L10)."""

    hunter: HunterId
    what: Stat | Skill


class Buy(Struct, frozen=True):
    """Spends Renown on a weapon, Armour, gear, Ritual or Talent. Old Armour goes to the stash."""

    hunter: HunterId
    kind: PurchaseKind
    id: str


class Equip(Struct, frozen=True):
    """Gives a hunter something from the stash."""

    hunter: HunterId
    kind: PurchaseKind
    id: str


class Unequip(Struct, frozen=True):
    """Puts something that a hunter carries in the stash."""

    hunter: HunterId
    kind: PurchaseKind
    id: str


class SetReadied(Struct, frozen=True):
    """Sets whether a hunter starts its hunts with a weapon Readied or stowed."""

    hunter: HunterId
    weapon: str
    readied: bool = True


class SetRituals(Struct, frozen=True):
    """Sets the Rituals in a hunter's Book, and the one that its Symbol favours."""

    hunter: HunterId
    book: tuple[str, ...] = ()
    symbol: str | None = None


KitCommand = Buy | Equip | Unequip | SetReadied | SetRituals
VillageCommand = Build | Enlist | Dismiss | Advance | KitCommand
CampaignCommand = ReadNews | Promote | Choose | SetOut | Rest | FinishHunt | Rename | VillageCommand
