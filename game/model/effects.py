"""The closed set of effects that data can give to an attack, an item, a Ritual or a location.

Each has a source, who causes it, and a subject: the Models, points or weapon that it was aimed at.
"""

from msgspec import Struct

from game.geometry import Kind
from game.model.checks import ModifierEffect
from game.model.terms import Condition, Skill

FURTHEST_SCATTER = 5
"""T7: a scatter goes a die of so many sides, in inches."""


class Mark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A lasting effect that is not a Condition, such as a Ritual on a Model."""

    name: str
    sway: ModifierEffect | None = None
    """On Attacks at the bearer."""
    against: Skill | None = None
    """Only on Attacks of this kind."""
    side: str | None = None
    """Only on Attacks by this side."""
    immune: Condition | None = None
    crit: Condition | None = None
    """An Ability of all the bearer's Attacks."""
    fleeting: bool = False
    """Whether the mark ends with the Round."""
    rule: str = ""


class _Effect(Struct, frozen=True, tag_field="effect", forbid_unknown_fields=True):
    pass


class Inflict(_Effect, frozen=True, tag="inflict"):
    """Gives the subject a Condition."""

    condition: Condition


class Resist(_Effect, frozen=True, tag="resist"):
    """Gives the subject a Condition unless it passes a Check."""

    skill: Skill
    dt: int
    condition: Condition


class Terrify(_Effect, frozen=True, tag="dread"):
    """Makes the subject Terrified of the nearest Hostile."""

    adversary_first: bool = False


class Push(_Effect, frozen=True, tag="push"):
    """Pushes the subject back."""

    inches: float


class Scatter(_Effect, frozen=True, tag="scatter"):
    """Places the subject by scatter (T7)."""


class Drag(_Effect, frozen=True, tag="drag"):
    """Places the subject in contact with the source."""


class Heal(_Effect, frozen=True, tag="heal"):
    """Restores Wounds."""

    wounds: int
    rolled: bool = False
    """A die of that many sides, rolled once for all."""
    per_success: bool = False
    """One for each Success, and that many at most."""
    test: Skill | None = None
    """A Check that each must pass first."""


class Hurt(_Effect, frozen=True, tag="hurt"):
    """Deals a die's roll in Wounds."""

    die: int


class AddMark(_Effect, frozen=True, tag="bestow"):
    """Puts a `Mark` on the subject."""

    mark: Mark


class CoatWeapon(_Effect, frozen=True, tag="coat"):
    """Gives a weapon a Crit Ability."""

    crit: Condition


class LeaveArea(_Effect, frozen=True, tag="area", omit_defaults=True):
    """Leaves an Area on the subject, or scattered from it (T8)."""

    name: str
    across: float
    kinds: tuple[Kind, ...] = ()
    scatters: bool = False
    hazard: Resist | None = None
    """For whoever enters it."""
    trap: bool = False
    """The first Model in springs it."""
    shelter: int = 0
    """Added to the DEF of Foes in it."""


class OpenPortals(_Effect, frozen=True, tag="portals"):
    """Leaves an Area on each of two points. Entering one leads to the other."""

    name: str
    across: float


ModelEffect = Inflict | Resist | Terrify | Push | Scatter | Drag | Hurt | AddMark
"""The effects that apply to each Model separately."""

Effect = ModelEffect | Heal | CoatWeapon | LeaveArea | OpenPortals
