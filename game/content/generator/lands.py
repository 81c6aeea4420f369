"""The lands that a table can be generated in: each one's ground, features and place names."""

from typing import NamedTuple

from game.content.generator import built_features, natural_features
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
            natural_features.wood,
            natural_features.pond,
            natural_features.wood,
            built_features.ruin,
            natural_features.pinewood,
            built_features.sheepfold,
        ),
        cover=(
            natural_features.copse,
            natural_features.copse,
            natural_features.copse,
            natural_features.thicket,
            natural_features.scrub,
        ),
        rough=natural_features.copse,
        patches=("dry", "dry", "lush"),
        plants=("tuft", "grass-tuft", "flowers", "flowers", "clover"),
        stream=0.6,
        hamlet=0.65,
        roadside=(built_features.field, built_features.field, built_features.hedge),
        lane="track",
        names=(
            "Ashby Barley Cowslip Elder Harrow Hazel Linnet Marl Oxlip Sorrel Tansy Yarrow",
            "Vale Meadows Green Lea Common Chase",
        ),
    ),
    "moor": Land(
        landmarks=(
            natural_features.ridge,
            natural_features.bog,
            built_features.stone_circle,
            built_features.sheepfold,
            natural_features.pinewood,
            natural_features.mere,
        ),
        cover=(
            natural_features.scrub,
            natural_features.scrub,
            natural_features.outcrop,
            natural_features.outcrop,
            natural_features.pines,
        ),
        rough=natural_features.bog,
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
            natural_features.mere,
            natural_features.bog,
            built_features.shrine,
            natural_features.pond,
            natural_features.wood,
            natural_features.bog,
            built_features.ruin,
        ),
        cover=(
            natural_features.reed_bed,
            natural_features.reed_bed,
            natural_features.copse,
            natural_features.thicket,
            natural_features.bog,
        ),
        rough=natural_features.reed_bed,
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
            natural_features.ridge,
            natural_features.oasis,
            natural_features.dunes,
            built_features.ruin,
            natural_features.dunes,
            natural_features.chasm,
            built_features.stone_circle,
            natural_features.ridge,
        ),
        cover=(
            natural_features.outcrop,
            natural_features.outcrop,
            natural_features.scrub,
            natural_features.scrub,
            natural_features.palms,
        ),
        rough=natural_features.dune,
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
            natural_features.ridge,
            natural_features.pinewood,
            natural_features.drifts,
            natural_features.chasm,
            built_features.ruin,
            natural_features.pinewood,
            natural_features.pond,
            built_features.stone_circle,
        ),
        cover=(
            natural_features.pines,
            natural_features.pines,
            natural_features.pines,
            natural_features.outcrop,
            natural_features.scrub,
        ),
        rough=natural_features.pines,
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
