"""What players choose before a game, by name."""

from msgspec import Struct


class Choices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Whatever is left out is the scenario's own."""

    scenario: str = "wild-hunt"
    """An id in the library, or a path; so too `map` and each of `packs`."""
    seed: int | None = None
    """With none, the scenario's own is used, or else a short one is drawn."""
    map: str | None = None
    crews: int = 1
    players: int = 1
    """S1, W6: how many share the one crew of a co-operative scenario."""
    names: tuple[str, ...] = ()
    """The crews', in order. One that is blank or left out is named for its colour."""
    liveries: tuple[int, ...] = ()
    """The crews', in order. Those left out take the first that are free."""
    stances: tuple[str, ...] = ()
    """One for each crew, and the last fills the rest."""
    packs: tuple[str | None, ...] = ()
    """Likewise, or one for each player (S1). None is a ready Pack, cut down to fit."""
    tactic: str | None = None
    options: tuple[str, ...] = ()
    hand_placed: bool | None = None
    """H5: the players place the herds, and not the dice."""
    difficulty: str | None = None
    """The name of one that the scenario offers. The three choices below change its Foes."""
    adversary: str | None = None
    """A profile's id, or in a Wild Hunt `none`."""
    adversary_round: int | None = None
    minions: int | None = None
    """H23: how many."""
