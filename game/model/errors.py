"""The exceptions for bad input and illegal commands. Each message is written for a player."""


class BadInputError(Exception):
    """A file or an argument that cannot be used."""

    def __init__(self, source: object, cause: str, place: str = "") -> None:
        super().__init__(str(source), cause, place)
        self.source, self.cause, self.place = str(source), cause, place

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.place, self.cause) if part)


class TooNewError(BadInputError):
    """A file in a later format. It is not damaged: a newer Huntfield still needs it where it is."""


class IllegalCommandError(Exception):
    """A command that the rules refuse. The game is unchanged."""


def too_new(version: object, known: int) -> str:
    """The cause for which a file in a later format than the `known` one is refused."""
    origin = f"is from a newer Huntfield, in format {version}"
    return f"{origin}; this one reads format {known}, so update the game"
