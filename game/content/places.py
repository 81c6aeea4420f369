"""Where in a file a value stands, so that a refusal can point at it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, NoReturn, TypeVar

from game.content.files import as_id, fold, nearest_name
from game.model.errors import BadInputError

T = TypeVar("T")

_LONGEST_QUOTE = 60
_MOST_LISTED = 9


class Place(NamedTuple):
    """A file, and a path into it such as `models[2].at`."""

    source: str
    path: str = ""
    entry: str = ""
    """The name of the entry that it is in, which is easier to find than an index."""

    def __str__(self) -> str:
        return f"{self.path} ({self.entry})" if self.entry else self.path

    def field(self, name: str) -> "Place":
        return Place(self.source, f"{self.path}.{name}" if self.path else name, self.entry)

    def item(self, index: int, value: object = None) -> "Place":
        """One place in a list. It takes the name of the value there, if that has one."""
        name = value.get("name") if isinstance(value, dict) else getattr(value, "name", None)
        entry = abridged(name.strip()) if isinstance(name, str) else self.entry
        return Place(self.source, f"{self.path}[{index}]", entry)

    def each(self, field: str, values: Iterable[T]) -> Iterator[tuple[T, "Place"]]:
        """The values of a list field, each with its place."""
        listed = self.field(field)
        return ((value, listed.item(index, value)) for index, value in enumerate(values))

    def refuse(self, cause: str) -> NoReturn:
        raise BadInputError(self.source, cause, str(self)) from None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Gives this place to a refusal from inside, which may be about another file."""
        try:
            yield
        except BadInputError as error:
            self.refuse(error.cause if error.source == self.source else str(error))

    def spelling(self, name: str, known: Collection[str], noun: str) -> str:
        """The known name that is meant, whatever its case and spacing, or else a refusal."""
        if name in known:
            return name
        alike = _alike(name, known, fold) or _alike(name, known, as_id)
        if not alike:
            self.refuse(f"there is no {noun} “{abridged(name)}”; {_advice(name, known)}")
        if len(alike) > 1:
            self.refuse(f"“{abridged(name)}” is ambiguous; use {either(alike)}")
        return alike[0]

    def look_up(self, name: str, known: Mapping[str, T], noun: str) -> T:
        return known[self.spelling(name, known, noun)]


def abridged(text: str) -> str:
    """Somebody's text, made fit for one line of a message."""
    shown = "".join(each if each.isprintable() else "?" for each in text[:_LONGEST_QUOTE])
    return shown + "…" if len(text) > _LONGEST_QUOTE else shown


def either(names: Iterable[str]) -> str:
    """Names as choices: “a”, “b” or “c”."""
    *others, last = (f"“{abridged(name)}”" for name in names)
    return f"{', '.join(others)} or {last}" if others else last


def _alike(name: str, known: Iterable[str], plain: Callable[[str], str]) -> list[str]:
    wanted = plain(name)
    return [candidate for candidate in known if plain(candidate) == wanted]


def _advice(name: str, known: Collection[str]) -> str:
    if not known:
        return "none can be used here"
    if not nearest_name(name, known) and len(known) <= _MOST_LISTED:
        return f"use {either(sorted(known))}"
    return f"the nearest is “{nearest_name(name, known, likeness=0)}”"
