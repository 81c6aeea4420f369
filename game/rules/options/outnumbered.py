"""O1."""

from game.rules.hooks import Option


class Outnumbered(Option, name="outnumbered"):
    title = "Outnumbered"
    rule = "O1"
    summary = "A Model counts itself as a Friend, so one against one is not Surrounded."
    extra_friends = 1
