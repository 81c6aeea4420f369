"""The field types of Stats and Skills in input files, with their allowed ranges."""

from typing import Annotated

from msgspec import Meta

from game.content.io.schema import Form
from game.content.io.size_limits import MAX_TABLE_SIDE
from game.model.terms import Skill, Stat

Rating = Annotated[int, Meta(ge=0, le=50)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Wounds = Annotated[int, Meta(ge=1, le=1_000)]
Threshold = Annotated[int, Meta(ge=1, le=10)]
Renown = Annotated[int, Meta(ge=0, le=25)]
Reach = Annotated[int, Meta(ge=0, le=MAX_TABLE_SIDE)]
Inches = Annotated[float, Meta(ge=0, le=MAX_TABLE_SIDE)]
Base = Annotated[float, Meta(ge=0.25, le=5)]
"""Small enough for a whole crew to deploy on any table that its scenario allows."""
Diameter = Annotated[float, Meta(ge=0.01, le=MAX_TABLE_SIDE)]
Height = Annotated[float, Meta(ge=0.01, le=MAX_TABLE_SIDE)]
"""A Model's. A piece's may be 0 too."""


class StatOverrides(Form, frozen=True, kw_only=True):
    """The Stats and Skills of a crew Model that differ from its profile's."""

    SPD: Reach | None = None
    PROW: Rating | None = None
    SHRP: Rating | None = None
    WIT: Rating | None = None
    RES: Rating | None = None
    WND: Wounds | None = None
    athletics: Rating | None = None
    melee: Rating | None = None
    shooting: Rating | None = None
    stealth: Rating | None = None
    hunt: Rating | None = None
    lore: Rating | None = None
    fortitude: Rating | None = None
    leadership: Rating | None = None


def stats_in(form: Form) -> dict[Stat, int]:
    """The Stats for which a form has a number."""
    return {stat: n for stat in Stat if isinstance(n := getattr(form, stat, None), int)}


def skills_in(form: StatOverrides) -> dict[Skill, int]:
    return {skill: n for skill in Skill if (n := getattr(form, skill)) is not None}
