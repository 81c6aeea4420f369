import pytest
from msgspec.structs import replace

from game.model.model_state import Model
from game.model.profiles import Profile
from game.model.terms import Condition, Role, Stat
from tests.marks import rule


def tiers(full):
    """The tier at each number of Wounds lost, from 0 up."""
    profile = Profile(id="x", name="X", role=Role.COMPANION, stats={Stat.WND: full})
    model = Model.fresh("x", "X", "red", profile)
    return [replace(model, lost=lost).tier for lost in range(full + 1)]


@rule("W1")
@pytest.mark.parametrize(
    ("full", "light", "serious", "critical"), [(10, 2, 3, 4), (12, 3, 4, 4), (20, 5, 6, 8)]
)
def test_a_tier_follows_the_share_of_wounds_lost(full, light, serious, critical):
    wounded = ["light"] * light + ["serious"] * serious + ["critical"] * critical

    assert tiers(full) == ["unhurt", *wounded, "dead"]


@rule("H1")
def test_characters_are_the_crew_models_that_are_neither_beasts_nor_pack_animals():
    profiles = (Profile(id="x", name="X", role=role, stats={}) for role in Role)
    models = [Model.fresh("x", "X", "red", profile) for profile in profiles]

    characters = {model.role for model in models if model.is_character}
    assert characters == {"cazador", "companion", "escort"}


@rule("N1", "N5", "N6", "N9")
def test_each_condition_is_shown_with_its_number():
    shown = [f"{condition.number} {condition.label}" for condition in Condition]

    assert shown[::4] == ["1 Bleeding", "5 Hidden", "9 Terrified"]
    assert shown[5] == "6 Knocked Down"
