"""Collects the warnings about a map or a scene, so that each cause is reported once."""

_MOST_WARNINGS = 100
_MOST_NAMED = 3
"""How many subjects a warning names before it counts the rest."""


class WarningLog:
    """Warnings grouped by cause, in the order in which the causes first arose."""

    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}

    def add(self, subject: str, cause: str) -> None:
        """Adds a warning about `subject`, such as `object 7`. `cause` ends with a full stop."""
        self._subjects.setdefault(cause, {})[subject] = None

    def sentences(self) -> tuple[str, ...]:
        found = [_sentence(cause, *subjects) for cause, subjects in self._subjects.items()]
        if len(found) > _MOST_WARNINGS:
            found[_MOST_WARNINGS:] = [f"Warnings not shown: {len(found) - _MOST_WARNINGS:,}."]
        return tuple(found)


def _sentence(cause: str, first: str, *others: str) -> str:
    sentence = f"{first[0].upper()}{first[1:]}: {cause}"
    if not others:
        return sentence
    named = list(others[: _MOST_NAMED - 1])
    if rest := len(others) - len(named):
        named.append(f"and {rest:,} more")
    return f"{sentence} The same goes for {'; '.join(named)}."
