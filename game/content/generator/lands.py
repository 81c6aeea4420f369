"""The lands that a table can be generated in: each one's ground, features and place names."""

from typing import NamedTuple

from game.content.generator import built_features as built
from game.content.generator import natural_features as natural
from game.content.generator.routes import FeatureBuilder


class Land(NamedTuple):
    """What a land's tables are made of. Listing a feature twice makes it twice as common."""

    landmarks: tuple[FeatureBuilder, ...]
    """Large features. Most tables have the first two, and the rest as the table's size allows."""
    cover: tuple[FeatureBuilder, ...]
    """Small features, placed wherever the ground is too open."""
    rough: FeatureBuilder
    """Difficult ground, placed along an edge that has less than the others."""
    patches: tuple[str, ...]
    """The brushes that mottle the ground."""
    plants: tuple[str, ...]
    """The brushes that dot it."""
    stream: float
    """The chance of a stream."""
    hamlet: float
    """The chance of a hamlet. Without one there may be a lone house."""
    roadside: tuple[FeatureBuilder, ...]
    lane: str
    """The lane's brush."""
    names: tuple[str, str]
    """First and last words for a table's name."""


LANDS = {
    "meadow": Land(
        landmarks=(
            natural.wood,
            natural.pond,
            natural.wood,
            built.ruin,
            natural.pinewood,
            built.sheepfold,
        ),
        cover=(natural.copse, natural.copse, natural.copse, natural.thicket, natural.scrub),
        rough=natural.copse,
        patches=("dry", "dry", "lush"),
        plants=("tuft", "grass-tuft", "flowers", "flowers", "clover"),
        stream=0.6,
        hamlet=0.65,
        roadside=(built.field, built.field, built.hedge),
        lane="track",
        names=(
            "Ashby Barley Cowslip Elder Harrow Hazel Linnet Marl Oxlip Sorrel Tansy Yarrow",
            "Vale Meadows Green Lea Common Chase",
        ),
    ),
    "moor": Land(
        landmarks=(
            natural.ridge,
            natural.bog,
            built.stone_circle,
            built.sheepfold,
            natural.pinewood,
            natural.mere,
        ),
        cover=(natural.scrub, natural.scrub, natural.outcrop, natural.outcrop, natural.pines),
        rough=natural.bog,
        patches=("heather", "heather", "heather", "dry", "mud"),
        plants=("tuft", "tuft", "stones"),
        stream=0.55,
        hamlet=0.1,
        roadside=(),
        lane="track",
        names=(
            "Bracken Cairn Crow Gallows Grouse Harrier Ling Merlin Peat Plover Raven Whin",
            "Moor Heath Fell Rigg Tor Edge",
        ),
    ),
    "fen": Land(
        landmarks=(
            natural.mere,
            natural.bog,
            built.shrine,
            natural.pond,
            natural.wood,
            natural.bog,
            built.ruin,
        ),
        cover=(natural.reed_bed, natural.reed_bed, natural.copse, natural.thicket, natural.bog),
        rough=natural.reed_bed,
        patches=("mud", "lush", "mist", "dry"),
        plants=("grass-tuft", "grass-tuft", "tuft", "clover"),
        stream=0.7,
        hamlet=0.2,
        roadside=(),
        lane="flagstones",
        names=(
            "Alder Bittern Eel Heron Lantern Leech Osier Otter Sallow Sedge Teal Withy",
            "Fen Carr Marsh Mire Levels Wash",
        ),
    ),
    "sand": Land(
        landmarks=(
            natural.ridge,
            natural.oasis,
            natural.dunes,
            built.ruin,
            natural.dunes,
            natural.chasm,
            built.stone_circle,
            natural.ridge,
        ),
        cover=(natural.outcrop, natural.outcrop, natural.scrub, natural.scrub, natural.palms),
        rough=natural.dune,
        patches=("ochre", "pale-sand", "pale-sand"),
        plants=("tuft", "stones", "stones"),
        stream=0,
        hamlet=0.45,
        roadside=(),
        lane="sand-track",
        names=(
            "Amber Bone Brass Cinder Jackal Kite Myrrh Saffron Salt Scorpion Viper Vulture",
            "Wells Sands Waste Flats Dunes Reach",
        ),
    ),
    "snow": Land(
        landmarks=(
            natural.ridge,
            natural.pinewood,
            natural.drifts,
            natural.chasm,
            built.ruin,
            natural.pinewood,
            natural.pond,
            built.stone_circle,
        ),
        cover=(natural.pines, natural.pines, natural.pines, natural.outcrop, natural.scrub),
        rough=natural.pines,
        patches=("fresh-snow", "fresh-snow", "slate"),
        plants=("tuft", "stones"),
        stream=0.4,
        hamlet=0.35,
        roadside=(),
        lane="snow-track",
        names=(
            "Bleak Elk Ermine Frost Hoar Icicle Lynx Marten Ptarmigan Rime Sleet Winter",
            "Pass Gap Col Heights Hollow Saddle",
        ),
    ),
}
