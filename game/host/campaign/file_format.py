"""The campaign file: one versioned JSON object. `docs/formats.md` describes its fields."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from game.campaign.state import Campaign
from game.content.io.files import decode_text
from game.content.io.size_limits import check_json_size
from game.content.io.source_location import SourceLocation
from game.host.campaign.validation import check_campaign
from game.model.errors import BadInputError, TooNewError, too_new

FORMAT = "huntfield-campaign"
VERSION = 1

_HUNT_SAVE = re.compile(r"week-[0-9]{2,4}-[0-9a-f]{6}\.json")
"""A hunt's save is named with no folder, so a campaign can point at no other file."""


class _Header(Struct, frozen=True):
    """The fields that every version of the format begins with."""

    format: Any = None
    version: Any = None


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
    if not text.strip():
        raise BadInputError(source, "is empty")
    check_json_size(text, source)
    try:
        _check_header(text, source)
        stored = msgspec.json.decode(text, type=StoredCampaign)
    except msgspec.DecodeError as error:
        cause, _, path = str(error).partition(" - at `$")
        place = path.removesuffix("`").removeprefix(".")
        raise _damaged(source, cause[:200].replace("`", ""), place) from None
    try:
        _check_hunt_saves(stored, SourceLocation(str(source)))
        check_campaign(stored.campaign, SourceLocation(str(source), "campaign"))
    except BadInputError as error:
        raise _damaged(source, error.cause, error.place) from None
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


def _check_header(text: str, source: object) -> None:
    try:
        header = msgspec.json.decode(text, type=_Header)
    except msgspec.DecodeError:
        if FORMAT in text[:200]:
            raise
        header = _Header()
    if header.format != FORMAT:
        raise BadInputError(source, "is not a Huntfield campaign")
    if type(header.version) is not int or header.version < 1:
        raise _damaged(source, "it needs a whole number from 1", "version")
    if header.version > VERSION:
        raise TooNewError(source, too_new(header.version, VERSION))


def _damaged(source: object, cause: str, place: str) -> BadInputError:
    return BadInputError(source, f"this campaign is damaged ({cause})", place)
