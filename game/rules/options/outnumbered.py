"""The Outnumbered option: one against one is not Surrounded (O1)."""

from game.rules.engine.hooks import Option


class Outnumbered(Option, name="outnumbered"):
    """The option by which a Model counts itself as a Friend (O1)."""

    title = "Outnumbered"
    rule = "O1"
    summary = "A Model counts itself as a Friend, so one against one is not Surrounded."
    extra_friends = 1
