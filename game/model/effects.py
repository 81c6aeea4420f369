"""The closed set of effects that data can give to an attack."""

from msgspec import Struct

from game.geometry import Kind
from game.model.terms import Condition


class _Effect(Struct, frozen=True, tag_field="effect", forbid_unknown_fields=True):
    pass


class Inflict(_Effect, frozen=True, tag="inflict"):
    condition: Condition


class Push(_Effect, frozen=True, tag="push"):
    inches: float


class Scatter(_Effect, frozen=True, tag="scatter"):
    """The target is Placed by scatter (T7)."""


class LeaveArea(_Effect, frozen=True, tag="area"):
    """An Area under the target, or scattered from it (T8)."""

    name: str
    across: float
    kinds: tuple[Kind, ...]
    scatters: bool = False


Effect = Inflict | Push | Scatter | LeaveArea
