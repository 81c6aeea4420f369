"""What a class, a layer's name and the custom properties make of a shape (T3)."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.content.files import as_id, fold, nearest_name
from game.content.tiled.nodes import Node, printable
from game.geometry import Kind

EXIT = "exit"
CLASSES: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("wall", "rock", "building"), (Kind.BLOCKING, Kind.IMPASSABLE)),
    "thicket": (Kind.BLOCKING, Kind.DIFFICULT),
    **dict.fromkeys(("wood", "forest"), (Kind.DIFFICULT, Kind.OBSCURING)),
    **dict.fromkeys(("scrub", "fence"), (Kind.OBSCURING,)),
    **dict.fromkeys(("water", "marsh", "rubble"), (Kind.DIFFICULT,)),
    **dict.fromkeys(("crag", "bramble"), (Kind.DANGEROUS,)),
    **dict.fromkeys(("chasm", "deep-water"), (Kind.IMPASSABLE,)),
    **{kind.value: (kind,) for kind in Kind},
    EXIT: (),
}
_KINDS = {kind.value: kind for kind in Kind}
_LIKE_A_TYPING_SLIP = 0.85


class Meaning(Struct, frozen=True):
    """What a shape counts as."""

    style: str = ""
    kinds: tuple[Kind, ...] = ()
    painted: bool = False
    stranger: str = ""
    """A class that the game does not know."""

    @property
    def matters(self) -> bool:
        return bool(self.kinds) or self.is_exit

    @property
    def is_exit(self) -> bool:
        return self.style == EXIT and not self.kinds

    @property
    def name(self) -> str:
        """For a piece that has none of its own: "Deep water", or "Difficult terrain"."""
        if self.style and self.style not in _KINDS:
            return self.style.replace("-", " ").capitalize()
        return (self.stranger or f"{', '.join(self.kinds)} terrain").capitalize()


def known_class(name: str) -> str | None:
    """The class that a name spells, whatever its case, its spaces and its number."""
    spelt = as_id(name)
    singulars = spelt, spelt.removesuffix("s"), re.sub("shes$", "sh", spelt)
    return next((singular for singular in singulars if singular in CLASSES), None)


def layer_meaning(document: Node, lineage: Sequence[Node], warnings: list[str]) -> Meaning:
    """What a layer makes of whatever on it has no class of its own.

    A group lends its class but not its name: "Buildings" often holds floors as well as walls.
    """
    *groups, layer = lineage
    meaning = Meaning(painted=_is_set(document, "painted"))
    for group in groups:
        meaning = refined(meaning, [group], group.label, warnings)
    name = layer.word("name")
    if named := known_class(name):
        meaning = Meaning(named, CLASSES[named], meaning.painted)
    own = refined(meaning, [layer], layer.label, warnings)
    if named and own.stranger and not own.matters:
        return _overridden(replace(meaning, painted=own.painted), layer, layer.label, warnings)
    if not (named or own.matters) and (near := nearest_name(name, CLASSES, _LIKE_A_TYPING_SLIP)):
        warnings.append(f"{layer.label}: its name is not a terrain class; was “{near}” meant?")
    return own


def refined(inherited: Meaning, nodes: Sequence[Node], label: str, warnings: list[str]) -> Meaning:
    """What one thing counts as, given what it would inherit.

    `nodes` all describe it, the later overriding the earlier: a tile, then the object that shows
    it. A class replaces what is inherited, a `kinds` property replaces the class's kinds, and a
    property named after a kind adds or removes that one.
    """
    painted = inherited.painted or any(_is_set(node, "painted") for node in nodes)
    meaning = replace(inherited, painted=painted)
    written = next((node.class_name for node in reversed(nodes) if node.class_name), "")
    if style := known_class(written):
        meaning = Meaning(style, CLASSES[style], painted)
    elif written:
        meaning = Meaning(painted=painted, stranger=written)
    for node in nodes:
        meaning = _overridden(meaning, node, label, warnings)
    if written and not style and not meaning.kinds:
        nearest = _nearest_class(written)
        warnings.append(f"{label}: the class “{written}” is unknown; the nearest is “{nearest}”.")
    return meaning


def _overridden(meaning: Meaning, node: Node, label: str, warnings: list[str]) -> Meaning:
    properties = node.properties
    kinds = meaning.kinds
    if properties.get("kinds"):
        kinds = _listed_kinds(properties["kinds"], kinds, label, warnings)
    switches = {kind: _is_set(node, kind) for kind in Kind if properties.get(kind)}
    return replace(meaning, kinds=tuple(kind for kind in Kind if switches.get(kind, kind in kinds)))


def _listed_kinds(
    text: str, otherwise: tuple[Kind, ...], label: str, warnings: list[str]
) -> tuple[Kind, ...]:
    """The kinds in a list. One that is all mistakes overrides nothing; "none" is no mistake."""
    words = [word for word in re.findall(r"\w+", fold(printable(text))) if word != "and"]
    kinds = tuple(_KINDS[word] for word in words if word in _KINDS)
    for word in words:
        if word not in _KINDS and word != "none":
            nearest = nearest_name(word, _KINDS, likeness=0)
            warnings.append(f"{label}: the kind “{word}” is unknown; the nearest is “{nearest}”.")
    return kinds if kinds or "none" in words else otherwise


def _is_set(node: Node, name: str) -> bool:
    return node.as_flag(node.properties.get(name) or "false", f"the property {name}")


@lru_cache(maxsize=256)
def _nearest_class(name: str) -> str | None:
    return nearest_name(name, CLASSES, likeness=0)
