"""The campaign file: one versioned JSON object. `docs/formats.md` describes its fields."""

import re

import msgspec
from msgspec import Struct

from game.campaign.state import Campaign
from game.content.io.files import decode_text
from game.content.io.size_limits import check_json_size
from game.content.io.source_location import SourceLocation
from game.host.campaign.validation import check_campaign
from game.model.errors import BadInputError
from game.records.json_format import JsonFormat

FORMAT = "huntfield-campaign"
VERSION = 1
_CAMPAIGN_FORMAT = JsonFormat(FORMAT, VERSION, "campaign")

_HUNT_SAVE = re.compile(r"week-[0-9]{2,4}-[0-9a-f]{6}\.json")
"""A hunt's save is named with no folder, so a campaign can point at no other file."""


class StoredCampaign(Struct, frozen=True, kw_only=True):
    """The contents of a campaign file."""

    format: str = FORMAT
    version: int = VERSION
    hunt_save: str = ""
    """The name of the save of the hunt that the Pack is out on."""
    campaign: Campaign


def encode(stored: StoredCampaign) -> bytes:
    return msgspec.json.encode(stored) + b"\n"


def decode(data: bytes, source: object) -> StoredCampaign:
    """Decodes a campaign that can be played on, or raises BadInputError naming `source`."""
    text = decode_text(data, source)
    check_json_size(text, source)
    stored = _CAMPAIGN_FORMAT.decode(text, StoredCampaign, source)
    try:
        _check_hunt_saves(stored, SourceLocation(str(source)))
        check_campaign(stored.campaign, SourceLocation(str(source), "campaign"))
    except BadInputError as error:
        raise _CAMPAIGN_FORMAT.damaged(source, error.cause, error.place) from None
    return stored


def _check_hunt_saves(stored: StoredCampaign, place: SourceLocation) -> None:
    weeks = place.field("campaign").each("chronicle", stored.campaign.chronicle)
    names = [(week.replay, at.field("replay")) for week, at in weeks if week.replay]
    if stored.hunt_save or stored.campaign.hunt:
        names.append((stored.hunt_save, place.field("hunt_save")))
    for name, at in names:
        if not _HUNT_SAVE.fullmatch(name):
            at.refuse("must be the name of a hunt’s save")
    if stored.hunt_save and not stored.campaign.hunt:
        place.field("hunt_save").refuse("the Pack is not out on a hunt")
