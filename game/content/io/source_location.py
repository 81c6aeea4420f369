"""The location of a value in an input file, for error messages."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, NoReturn, TypeVar

from game.content.io.names import as_id, fold, nearest_name
from game.model.errors import BadInputError

T = TypeVar("T")

_LONGEST_QUOTE = 60
_MOST_LISTED = 9


class SourceLocation(NamedTuple):
    """A file, and a path into it such as `models[2].at`."""

    source: str
    path: str = ""
    entry: str = ""
    """The name of the entry that it is in, which is easier to find than an index."""

    def __str__(self) -> str:
        return f"{self.path} ({self.entry})" if self.entry else self.path

    def field(self, name: str) -> "SourceLocation":
        return SourceLocation(self.source, f"{self.path}.{name}" if self.path else name, self.entry)

    def item(self, index: int, value: object = None) -> "SourceLocation":
        """Returns the location of a list item, named after its value if that has a name."""
        name = value.get("name") if isinstance(value, dict) else getattr(value, "name", None)
        entry = abridged(name.strip()) if isinstance(name, str) else self.entry
        return SourceLocation(self.source, f"{self.path}[{index}]", entry)

    def each(self, field: str, values: Iterable[T]) -> Iterator[tuple[T, "SourceLocation"]]:
        """The values of a list field, each with its place."""
        listed = self.field(field)
        return ((value, listed.item(index, value)) for index, value in enumerate(values))

    def refuse(self, cause: str) -> NoReturn:
        raise BadInputError(self.source, cause, str(self)) from None

    @contextmanager
    def wrap_errors(self) -> Iterator[None]:
        """Re-raises any input error, even one about another file, at this location."""
        try:
            yield
        except BadInputError as error:
            self.refuse(error.cause if error.source == self.source else str(error))

    def match_name(self, name: str, known: Collection[str], noun: str) -> str:
        """Returns the known name that is meant, ignoring case and spacing, or refuses."""
        if name in known:
            return name
        alike = _matching(name, known, fold) or _matching(name, known, as_id)
        if not alike:
            self.refuse(f"there is no {noun} “{abridged(name)}”; {_suggestion(name, known)}")
        if len(alike) > 1:
            self.refuse(f"“{abridged(name)}” is ambiguous; use {quoted_alternatives(alike)}")
        return alike[0]

    def look_up(self, name: str, known: Mapping[str, T], noun: str) -> T:
        return known[self.match_name(name, known, noun)]


def abridged(text: str) -> str:
    """Shortens and sanitises user text for one line of a message."""
    shown = "".join(each if each.isprintable() else "?" for each in text[:_LONGEST_QUOTE])
    return shown + "…" if len(text) > _LONGEST_QUOTE else shown


def quoted_alternatives(names: Iterable[str]) -> str:
    """Formats names as alternatives: “a”, “b” or “c”."""
    *others, last = (f"“{abridged(name)}”" for name in names)
    return f"{', '.join(others)} or {last}" if others else last


def _matching(name: str, known: Iterable[str], normalise: Callable[[str], str]) -> list[str]:
    wanted = normalise(name)
    return [candidate for candidate in known if normalise(candidate) == wanted]


def _suggestion(name: str, known: Collection[str]) -> str:
    if not known:
        return "none can be used here"
    if not nearest_name(name, known) and len(known) <= _MOST_LISTED:
        return f"use {quoted_alternatives(sorted(known))}"
    return f"the nearest is “{nearest_name(name, known, cutoff=0)}”"
