"""Classifies a shape or a tile as terrain, by its class, layer name and properties (T3)."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.content.io.names import as_id, fold, nearest_name, printable
from game.content.io.size_limits import MAX_TABLE_SIDE
from game.content.io.source_location import abridged
from game.content.io.warning_log import WarningLog
from game.content.tiled.nodes import TiledNode, is_true
from game.geometry import Kind
from game.geometry.terrain_pieces import DOORWAY

EXIT = "exit"
TERRAIN_CLASSES: dict[str, tuple[Kind, ...]] = {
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


class TerrainType(Struct, frozen=True):
    """The terrain that a shape counts as: its style and its kinds."""

    style: str = ""
    kinds: tuple[Kind, ...] = ()
    painted: bool = False
    word: str = ""
    """What the map calls it, if that is not one of the classes."""
    height: float | None = None

    @property
    def is_terrain_or_exit(self) -> bool:
        return bool(self.kinds) or self.is_exit or self.style == DOORWAY

    @property
    def is_exit(self) -> bool:
        return self.style == EXIT and not self.kinds

    @property
    def name(self) -> str:
        """The name of a piece that has none of its own: "Deep water", or "Difficult terrain"."""
        style = "" if self.style in _KINDS else self.style.replace("-", " ")
        return (self.word or style or f"{', '.join(self.kinds)} terrain").capitalize()


_OPEN_GROUND = TerrainType()
_COLLISION = TerrainType(Kind.IMPASSABLE.value, (Kind.IMPASSABLE,), painted=True)
"""The type of a collision shape. It is painted, because the map's art shows the obstacle."""

_SOLID = Kind.BLOCKING, Kind.IMPASSABLE
HEIGHT_CLASSES = {
    each.style: each
    for each in (
        TerrainType("hill", _SOLID, height=1.0),
        TerrainType("low-wall", (*_SOLID, Kind.OBSCURING), height=0.75),
        TerrainType("roof", _SOLID, height=3.0),
        TerrainType("ditch", (Kind.IMPASSABLE,), height=0.0),
    )
}
"""The classes that have a height (E1). Only a Class gives one: a layer named "Roofs" is art."""

_SYNONYMS = {
    "wall": "rampart palisade",
    "rock": "boulder cliff mountain outcrop pillar column statue",
    "building": "house hut cabin cottage barn shed tower church temple tent",
    "thicket": "hedge hedgerow",
    "wood": "tree copse grove orchard woodland",
    "forest": "jungle",
    "scrub": "bush shrub undergrowth tall-grass reed crop",
    "fence": "railing barricade low-wall crate barrel",
    "water": "river stream brook creek ford pond pool shallows shallow-water",
    "marsh": "swamp bog fen mire mud",
    "rubble": "debris scree",
    "bramble": "thorn briar",
    "chasm": "pit hole ravine gorge",
    "deep-water": "lake sea ocean",
    "dangerous": "lava spike hazard",
    "impassable": "obstacle",
}
_OPEN = "road path track trail street bridge paving floor ground grass meadow field sand dirt"
_SYNONYM_TYPES = {
    **{
        word: TerrainType(style, TERRAIN_CLASSES[style], word=word.replace("-", " "))
        for style, words in _SYNONYMS.items()
        for word in words.split()
    },
    "ruin": TerrainType("rubble", (Kind.DIFFICULT, Kind.OBSCURING), word="ruin"),
    **dict.fromkeys(_OPEN.split(), _OPEN_GROUND),
}
_COLLISION_WORDS = ("collision", "collider", "collide", "collidable")
_NEGATIONS = {"no", "non", "not", "without"}
_SUGGESTIONS = (
    *TERRAIN_CLASSES,
    *(word for word, terrain_type in _SYNONYM_TYPES.items() if terrain_type.kinds),
    "collision",
)


@lru_cache(maxsize=1024)
def known_class(name: str) -> str | None:
    """The class that a name spells, whatever its case, its spaces and its number."""
    return _singular_in(TERRAIN_CLASSES, name)


@lru_cache(maxsize=1024)
def type_of_class(name: str) -> TerrainType | None:
    """The terrain that a Class gives, if it is one of ours."""
    if style := _singular_in(HEIGHT_CLASSES, name):
        return HEIGHT_CLASSES[style]
    if _singular_in([DOORWAY], name):
        return TerrainType(DOORWAY)
    style = known_class(name)
    return TerrainType(style, TERRAIN_CLASSES[style]) if style else None


@lru_cache(maxsize=1024)
def _type_from_synonym(name: str) -> TerrainType | None:
    """Returns the type of a synonym, such as `Hedges`, or of a numbered name: `Walls 2`."""
    phrase = "-".join(_words(name))
    if style := known_class(phrase):
        return TerrainType(style, TERRAIN_CLASSES[style])
    word = _singular_in(_SYNONYM_TYPES, phrase)
    return _SYNONYM_TYPES[word] if word else None


@lru_cache(maxsize=1024)
def is_collision(name: str) -> bool:
    """Whether a name is `collision` or ends in it, as `WallCollisions` does."""
    words = _words(name)
    if not words or _NEGATIONS.intersection(words):
        return False
    return _singular_in(_COLLISION_WORDS, words[-1]) is not None


@lru_cache(maxsize=1024)
def _type_from_suffix(name: str) -> TerrainType | None:
    """Returns the type of a name that ends in kinds, such as `rocks_blocking`.

    The type has just those kinds, unless the name starts with a word that has them all already.
    """
    words, named = [word for word in _words(name) if word != "and"], set()
    while words and words[-1] in _KINDS:
        named.add(_KINDS[words.pop()])
    if not named or _NEGATIONS.intersection(words):
        return None
    stem = _type_from_synonym(" ".join(words))
    if stem and named <= set(stem.kinds):
        return stem
    kinds = tuple(kind for kind in Kind if kind in named)
    return TerrainType(kinds[0].value, kinds)


@lru_cache(maxsize=256)
def suggestion(name: str, likeness: float = 0.75) -> str | None:
    """The terrain word that a name may be a mistyping of: one like it, with the same initial."""
    initial = fold(name)[:1]
    return nearest_name(name, [word for word in _SUGGESTIONS if word[0] == initial], likeness)


def _words(name: str) -> list[str]:
    """The words of a name, split at capitals too, less any number or "layer" at its end."""
    words = re.findall(r"[^\W\d_]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    while words and (words[-1].isdigit() or words[-1] == "layer"):
        words.pop()
    return words


def _singular_in(known: Iterable[str], name: str) -> str | None:
    spelt = as_id(name)
    singulars = spelt, spelt.removesuffix("s"), re.sub("([sc]h)es$", r"\1", spelt)
    return next((singular for singular in singulars if singular in known), None)


_LAYER_NAME_CUTOFF = 0.85
"""Stricter than for a class, since most layers' names are not meant as terrain."""
_COLLIDES = ("collides", *_COLLISION_WORDS)


class Classification(Struct, frozen=True):
    """What a map says about a shape's terrain, inherited from its groups and its layer."""

    stated: TerrainType = _OPEN_GROUND
    """What the classes and the properties make of it."""
    implied: TerrainType | None = None
    """What any other word makes of it. This counts only if `stated` gives no terrain."""
    collision: bool = False
    """It is on a collision layer, or has that class."""
    collides: bool = False
    """It has the property `collides`."""

    @property
    def terrain_type(self) -> TerrainType:
        found = self.stated
        if self.implied and not found.is_terrain_or_exit:
            found = replace(self.implied, painted=self.implied.painted or found.painted)
        if not self.collides or found.is_exit:
            return found
        if not found.kinds:
            return _COLLISION
        return replace(found, kinds=tuple(sorted({*found.kinds, Kind.IMPASSABLE})))

    @property
    def is_blank(self) -> bool:
        """Whether nothing says what it is, not even that it is open ground."""
        stated = self.stated
        is_named = stated.style or stated.word or self.implied
        return not (is_named or self.terrain_type.is_terrain_or_exit)

    def hidden(self) -> "Classification":
        """Returns what is left if the shape is hidden, which is only collision."""
        if self.terrain_type.is_exit:
            return Classification()
        return self if self.collision else Classification(collides=self.collides)

    def as_art(self) -> "Classification":
        """Marks implied terrain as painted, since a tile's picture shows it."""
        return replace(self, implied=self.implied and replace(self.implied, painted=True))


def is_collision_layer(ancestry: Sequence[TiledNode]) -> bool:
    """Whether a layer, or a group that it is in, has collision for its name or its class."""
    names = (name for node in ancestry for name in (node.word("name"), node.class_name))
    return any(map(is_collision, names))


def classify_layer(
    document: TiledNode, ancestry: Sequence[TiledNode], warnings: WarningLog, art_only: bool = False
) -> Classification:
    """What a layer makes of whatever on it has no class of its own.

    A group lends its class but not its name: "Buildings" often holds floors as well as walls.
    On a layer that is `art_only`, an everyday word in the name gives no terrain.
    """
    *groups, layer = ancestry
    found = Classification(TerrainType(painted=_is_set(document, "painted")))
    for group in groups:
        found = classify(found, [group], group.label, warnings)
    name = layer.word("name")
    named, implied = known_class(name), _type_from_suffix(name) or _type_from_synonym(name)
    if named:
        stated = TerrainType(named, TERRAIN_CLASSES[named], found.stated.painted)
        found = replace(found, stated=stated, implied=None)
    elif is_collision_layer(ancestry):
        found = replace(found, implied=_COLLISION)
    elif implied:
        found = replace(found, implied=implied)
    found = replace(found, collision=is_collision_layer(ancestry))
    own = classify(found, [layer], layer.label, warnings)
    # An unknown class leaves the name in force.
    if own.stated.word and not own.stated.is_terrain_or_exit:
        unclassed = replace(layer, attributes={})
        if named or (implied and not own.terrain_type.is_terrain_or_exit and not own.implied):
            own = classify(found, [unclassed], layer.label, warnings)
    from_word = implied and not (named or own.collision or _type_from_suffix(name))
    if art_only and from_word and own.implied == implied and not _type_from_class(layer.class_name):
        if own.implied and own.implied.is_terrain_or_exit and not own.stated.is_terrain_or_exit:
            cause = "it counts only as art, because the map marks its terrain in other ways."
            warnings.add(layer.label, f"{cause} To make it terrain, set its Class.")
        return replace(own, implied=_OPEN_GROUND)
    if own.is_blank and (near := suggestion(name, _LAYER_NAME_CUTOFF)):
        warnings.add(layer.label, f"its name is not a terrain class; was “{near}” meant?")
        return replace(own, implied=_OPEN_GROUND)
    return own


def classify(
    inherited: Classification, nodes: Sequence[TiledNode], label: str, warnings: WarningLog
) -> Classification:
    """What one thing counts as, given what it would inherit.

    `nodes` all describe it, the later overriding the earlier: a tile, then the object that shows
    it. A class replaces what is inherited, a `kinds` property replaces the class's kinds, and a
    property named after a kind adds or removes that one.
    """
    painted = inherited.stated.painted or any(_is_set(node, "painted") for node in nodes)
    stated, implied = replace(inherited.stated, painted=painted), inherited.implied
    written = class_name_of(nodes)
    if known := type_of_class(written):
        stated, implied = replace(known, painted=painted), None
    elif written:
        stated, implied = TerrainType(painted=painted, word=written), _type_from_class(written)
        if inherited.collision and implied is None:
            implied = _COLLISION
    collides, decided = inherited.collides, bool(known)
    for node in nodes:
        if properties := node.properties:
            stated = _overridden(stated, node, label, warnings)
            implied = implied and _overridden(implied, node, label, warnings)
            collides |= any(is_true(properties.get(name, "")) for name in _COLLIDES)
            decided |= bool(properties.get("kinds") or properties.get(Kind.IMPASSABLE))
    if decided and implied is None:
        implied = _OPEN_GROUND
    collision = inherited.collision or is_collision(written)
    found = Classification(stated, implied, collision, collides and not decided)
    if written and not (implied or found.terrain_type.kinds):
        warnings.add(label, _unknown("class", written, suggestion(written)))
    return found


def class_name_of(nodes: Sequence[TiledNode]) -> str:
    """The class of the last node that has one: an object's overrides its tile's."""
    return next((node.class_name for node in reversed(nodes) if node.class_name), "")


def _type_from_class(class_name: str) -> TerrainType | None:
    if is_collision(class_name):
        return _COLLISION
    return _type_from_suffix(class_name) or _type_from_synonym(class_name)


def _overridden(
    base: TerrainType, node: TiledNode, label: str, warnings: WarningLog
) -> TerrainType:
    properties = node.properties
    kinds = base.kinds
    if properties.get("kinds"):
        kinds = _listed_kinds(properties["kinds"], kinds, label, warnings)
    switches = {kind: _is_set(node, kind) for kind in Kind if properties.get(kind)}
    kinds = tuple(kind for kind in Kind if switches.get(kind, kind in kinds))
    height = _height(properties.get("height", ""), base.height, label, warnings)
    return replace(base, kinds=kinds, height=height)


def _height(text: str, otherwise: float | None, label: str, warnings: WarningLog) -> float | None:
    """The inches in a `height` property, where "none" is endless. A mistake overrides nothing."""
    if not (word := fold(text)):
        return otherwise
    if word == "none":
        return None
    if re.fullmatch(r"(\d+|\d*\.\d+)(e-?\d+)?", word) and float(word) <= MAX_TABLE_SIDE:
        return float(word)
    cause = f"must be inches from 0 to {MAX_TABLE_SIDE}, not “{abridged(printable(text))}”"
    warnings.add(label, f"its height {cause}, and is ignored.")
    return otherwise


def _listed_kinds(
    text: str, otherwise: tuple[Kind, ...], label: str, warnings: WarningLog
) -> tuple[Kind, ...]:
    """The kinds in a list. One that is all mistakes overrides nothing; "none" is no mistake."""
    words = [word for word in re.findall(r"\w+", fold(printable(text))) if word != "and"]
    kinds = tuple(_KINDS[word] for word in words if word in _KINDS)
    for word in words:
        if word not in _KINDS and word != "none":
            warnings.add(label, _unknown("kind", word, nearest_name(word, _KINDS, cutoff=0.7)))
    return kinds if kinds or "none" in words else otherwise


def _unknown(noun: str, written: str, nearest: str | None) -> str:
    cause = f"the {noun} “{written}” is unknown"
    return f"{cause}; the nearest is “{nearest}”." if nearest else f"{cause}, and gives no terrain."


def _is_set(node: TiledNode, name: str) -> bool:
    return node.as_flag(node.properties.get(name) or "false", f"the property {name}")
