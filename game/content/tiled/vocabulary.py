"""The names that mean terrain: the classes, everyday words for them, and collision (T3)."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from game.content.files import as_id, fold, nearest_name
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
KINDS = {kind.value: kind for kind in Kind}


class Meaning(Struct, frozen=True):
    """What a shape counts as."""

    style: str = ""
    kinds: tuple[Kind, ...] = ()
    painted: bool = False
    word: str = ""
    """What the map calls it, if that is not one of the classes."""

    @property
    def matters(self) -> bool:
        return bool(self.kinds) or self.is_exit

    @property
    def is_exit(self) -> bool:
        return self.style == EXIT and not self.kinds

    @property
    def name(self) -> str:
        """The name of a piece that has none of its own: "Deep water", or "Difficult terrain"."""
        style = "" if self.style in KINDS else self.style.replace("-", " ")
        return (self.word or style or f"{', '.join(self.kinds)} terrain").capitalize()


OPEN_GROUND = Meaning()
COLLISION = Meaning(Kind.IMPASSABLE.value, (Kind.IMPASSABLE,), painted=True)
"""It is painted, because a map's art shows what is in the way."""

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
EVERYDAY_WORDS = {
    **{
        word: Meaning(style, CLASSES[style], word=word.replace("-", " "))
        for style, words in _SYNONYMS.items()
        for word in words.split()
    },
    "ruin": Meaning("rubble", (Kind.DIFFICULT, Kind.OBSCURING), word="ruin"),
    **dict.fromkeys(_OPEN.split(), OPEN_GROUND),
}
COLLISION_WORDS = ("collision", "collider", "collide", "collidable")
_NEGATIONS = {"no", "non", "not", "without"}
_SUGGESTIONS = (
    *CLASSES,
    *(word for word, meaning in EVERYDAY_WORDS.items() if meaning.kinds),
    "collision",
)


@lru_cache(maxsize=1024)
def known_class(name: str) -> str | None:
    """The class that a name spells, whatever its case, its spaces and its number."""
    return _singular_in(CLASSES, name)


@lru_cache(maxsize=1024)
def everyday_meaning(name: str) -> Meaning | None:
    """The meaning of an everyday word, such as `Hedges`, or of a numbered name: `Walls 2`."""
    phrase = "-".join(_words(name))
    if style := known_class(phrase):
        return Meaning(style, CLASSES[style])
    word = _singular_in(EVERYDAY_WORDS, phrase)
    return EVERYDAY_WORDS[word] if word else None


@lru_cache(maxsize=1024)
def is_collision(name: str) -> bool:
    """Whether a name is `collision` or ends in it, as `WallCollisions` does."""
    words = _words(name)
    if not words or _NEGATIONS.intersection(words):
        return False
    return _singular_in(COLLISION_WORDS, words[-1]) is not None


@lru_cache(maxsize=1024)
def suffix_meaning(name: str) -> Meaning | None:
    """The meaning of a name that ends in one or more kinds, such as `rocks_blocking`.

    It has just those kinds, unless it starts with a word that has them all already.
    """
    words, named = [word for word in _words(name) if word != "and"], set()
    while words and words[-1] in KINDS:
        named.add(KINDS[words.pop()])
    if not named or _NEGATIONS.intersection(words):
        return None
    stem = everyday_meaning(" ".join(words))
    if stem and named <= set(stem.kinds):
        return stem
    kinds = tuple(kind for kind in Kind if kind in named)
    return Meaning(kinds[0].value, kinds)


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
