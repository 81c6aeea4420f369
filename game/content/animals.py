"""Herd animals, from the profiles of the game that the Herd Hunt was written for (H10)."""

import re

from game.content.forms import Form, Name
from game.content.places import Place, abridged
from game.content.stats import Base
from game.model.profiles import Profile, Strike
from game.model.terms import Role, Stat

_COLUMNS = ("AP", "M", "S", "F", "P", "N", "W", "R")
_USED = ("M", "F", "P", "N")
_NUMBER = re.compile(r"[0-9]{1,2}")
_DASHES = ("-", "–", "—")


class AnimalForm(Form, frozen=True, kw_only=True):
    name: Name
    id: Name | None = None
    profile: Name
    base: Base = 1.0


def animal_from(form: AnimalForm, id: str, place: Place) -> Profile:
    """H10: SPD is M, ATK is F, WND is P + 1, DEF is N + 2, and RNG is 0."""
    given = _columns(form.profile, place.field("profile"))
    stats = {
        Stat.SPD: given["M"],
        Stat.WND: given["P"] + 1,
        Stat.ATK: given["F"],
        Stat.RNG: 0,
        Stat.DEF: given["N"] + 2,
    }
    return Profile(
        id=id,
        name=form.name,
        role=Role.ANIMAL,
        base=form.base,
        stats=stats,
        strikes=(Strike(name="Trample"),),
    )


def _columns(profile: str, place: Place) -> dict[str, int]:
    cells = [cell.strip() for cell in profile.split("/")]
    if len(cells) != len(_COLUMNS):
        place.refuse(f"has {len(cells)} parts, but needs {len(_COLUMNS)}: {'/'.join(_COLUMNS)}")
    numbers = {}
    for column, cell in zip(_COLUMNS, cells, strict=True):
        if _NUMBER.fullmatch(cell):
            numbers[column] = int(cell)
        elif column in _USED or cell not in _DASHES:
            place.refuse(f"{column} must be a whole number from 0 to 99, not “{abridged(cell)}”")
    return numbers
