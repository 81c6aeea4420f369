"""Classifies a shape or a tile by its class, its layer's name and the custom properties (T3)."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.content.files import fold, nearest_name
from game.content.tiled.nodes import Node, is_true, printable
from game.content.tiled.vocabulary import (
    CLASSES,
    COLLISION,
    COLLISION_WORDS,
    KINDS,
    OPEN_GROUND,
    Meaning,
    everyday_meaning,
    is_collision,
    known_class,
    suffix_meaning,
    suggestion,
)
from game.content.warning_log import WarningLog
from game.geometry import Kind

_LAYER_NAME_LIKENESS = 0.85
"""Stricter than for a class, since most layers' names are not meant as terrain."""
_COLLIDES = ("collides", *COLLISION_WORDS)


class Classification(Struct, frozen=True):
    """All that has been said of something, from its map down to itself."""

    stated: Meaning = OPEN_GROUND
    """What the classes and the properties make of it."""
    implied: Meaning | None = None
    """What any other word makes of it. This counts only if `stated` gives no terrain."""
    collision: bool = False
    """It is on a collision layer, or has that class."""
    collides: bool = False
    """It has the property `collides`."""

    @property
    def meaning(self) -> Meaning:
        meaning = self.stated
        if self.implied and not meaning.matters:
            meaning = replace(self.implied, painted=self.implied.painted or meaning.painted)
        if not self.collides or meaning.is_exit:
            return meaning
        if not meaning.kinds:
            return COLLISION
        return replace(meaning, kinds=tuple(sorted({*meaning.kinds, Kind.IMPASSABLE})))

    @property
    def is_blank(self) -> bool:
        """Whether nothing says what it is, not even that it is open ground."""
        stated = self.stated
        return not (stated.style or stated.word or self.implied or self.meaning.matters)

    def hidden(self) -> "Classification":
        """What is left of it if it is hidden, which is only collision."""
        if self.meaning.is_exit:
            return Classification()
        return self if self.collision else Classification(collides=self.collides)

    def as_art(self) -> "Classification":
        """For a tile, whose picture shows any terrain that is only implied."""
        return replace(self, implied=self.implied and replace(self.implied, painted=True))


def is_collision_layer(lineage: Sequence[Node]) -> bool:
    """Whether a layer, or a group that it is in, has collision for its name or its class."""
    return any(is_collision(node.word("name")) or is_collision(node.class_name) for node in lineage)


def classify_layer(
    document: Node, lineage: Sequence[Node], warnings: WarningLog, art_only: bool = False
) -> Classification:
    """What a layer makes of whatever on it has no class of its own.

    A group lends its class but not its name: "Buildings" often holds floors as well as walls.
    On a layer that is `art_only`, an everyday word in the name gives no terrain.
    """
    *groups, layer = lineage
    found = Classification(Meaning(painted=_is_set(document, "painted")))
    for group in groups:
        found = classify(found, [group], group.label, warnings)
    name = layer.word("name")
    named, implied = known_class(name), suffix_meaning(name) or everyday_meaning(name)
    if named:
        stated = Meaning(named, CLASSES[named], found.stated.painted)
        found = replace(found, stated=stated, implied=None)
    elif is_collision_layer(lineage):
        found = replace(found, implied=COLLISION)
    elif implied:
        found = replace(found, implied=implied)
    found = replace(found, collision=is_collision_layer(lineage))
    own = classify(found, [layer], layer.label, warnings)
    if own.stated.word and not own.stated.matters:  # An unknown class leaves the name in force.
        unclassed = replace(layer, attributes={})
        if named or (implied and not own.meaning.matters and not own.implied):
            own = classify(found, [unclassed], layer.label, warnings)
    from_word = implied and not (named or own.collision or suffix_meaning(name))
    if art_only and from_word and own.implied == implied and not _meaning_of(layer.class_name):
        if own.implied and own.implied.matters and not own.stated.matters:
            cause = "it counts only as art, because the map marks its terrain in other ways."
            warnings.add(layer.label, f"{cause} To make it terrain, set its Class.")
        return replace(own, implied=OPEN_GROUND)
    if own.is_blank and (near := suggestion(name, _LAYER_NAME_LIKENESS)):
        warnings.add(layer.label, f"its name is not a terrain class; was “{near}” meant?")
        return replace(own, implied=OPEN_GROUND)
    return own


def classify(
    inherited: Classification, nodes: Sequence[Node], label: str, warnings: WarningLog
) -> Classification:
    """What one thing counts as, given what it would inherit.

    `nodes` all describe it, the later overriding the earlier: a tile, then the object that shows
    it. A class replaces what is inherited, a `kinds` property replaces the class's kinds, and a
    property named after a kind adds or removes that one.
    """
    painted = inherited.stated.painted or any(_is_set(node, "painted") for node in nodes)
    stated, implied = replace(inherited.stated, painted=painted), inherited.implied
    written = next((node.class_name for node in reversed(nodes) if node.class_name), "")
    style = known_class(written)
    if style:
        stated, implied = Meaning(style, CLASSES[style], painted), None
    elif written:
        stated, implied = Meaning(painted=painted, word=written), _meaning_of(written)
        if inherited.collision and implied is None:
            implied = COLLISION
    collides, decided = inherited.collides, bool(style)
    for node in nodes:
        if properties := node.properties:
            stated = _overridden(stated, node, label, warnings)
            implied = implied and _overridden(implied, node, label, warnings)
            collides |= any(is_true(properties.get(name, "")) for name in _COLLIDES)
            decided |= bool(properties.get("kinds") or properties.get(Kind.IMPASSABLE))
    if decided and implied is None:
        implied = OPEN_GROUND
    collision = inherited.collision or is_collision(written)
    found = Classification(stated, implied, collision, collides and not decided)
    if written and not (implied or found.meaning.kinds):
        warnings.add(label, _unknown("class", written, suggestion(written)))
    return found


def _meaning_of(class_name: str) -> Meaning | None:
    if is_collision(class_name):
        return COLLISION
    return suffix_meaning(class_name) or everyday_meaning(class_name)


def _overridden(meaning: Meaning, node: Node, label: str, warnings: WarningLog) -> Meaning:
    properties = node.properties
    kinds = meaning.kinds
    if properties.get("kinds"):
        kinds = _listed_kinds(properties["kinds"], kinds, label, warnings)
    switches = {kind: _is_set(node, kind) for kind in Kind if properties.get(kind)}
    return replace(meaning, kinds=tuple(kind for kind in Kind if switches.get(kind, kind in kinds)))


def _listed_kinds(
    text: str, otherwise: tuple[Kind, ...], label: str, warnings: WarningLog
) -> tuple[Kind, ...]:
    """The kinds in a list. One that is all mistakes overrides nothing; "none" is no mistake."""
    words = [word for word in re.findall(r"\w+", fold(printable(text))) if word != "and"]
    kinds = tuple(KINDS[word] for word in words if word in KINDS)
    for word in words:
        if word not in KINDS and word != "none":
            warnings.add(label, _unknown("kind", word, nearest_name(word, KINDS, likeness=0.7)))
    return kinds if kinds or "none" in words else otherwise


def _unknown(noun: str, written: str, nearest: str | None) -> str:
    cause = f"the {noun} “{written}” is unknown"
    return f"{cause}; the nearest is “{nearest}”." if nearest else f"{cause}, and gives no terrain."


def _is_set(node: Node, name: str) -> bool:
    return node.as_flag(node.properties.get(name) or "false", f"the property {name}")
