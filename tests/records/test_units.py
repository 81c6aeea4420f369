import pytest

from game.model.user_text import register_user_text
from game.records.units import Unit, in_display_unit, set_display_unit, unconverted


@pytest.fixture(autouse=True)
def centimetres():
    set_display_unit(Unit.CENTIMETRES)
    yield
    set_display_unit(Unit.INCHES)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Sol moves 4”, then 3.1”.", "Sol moves 10.16 cm, then 7.9 cm."),
        ("Bow 3–8”", "Bow 7.62–20.32 cm"),
        ("48 × 36”", "121.92 × 91.44 cm"),
        ("within 0.001”", "within 0.003 cm"),
        ("past 100,000”", "past 254000 cm"),
        ("“Wolf 2” is 1” away", "“Wolf 2” is 2.54 cm away"),
    ],
)
def test_lengths_in_text_are_converted_and_quotations_are_not(written, shown):
    assert in_display_unit(written) == shown
    with unconverted():
        assert in_display_unit(written) == written


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Old 6” gun moves 6”.", "Old 6” gun moves 15.24 cm."),
        ("Old 6” g… is 6” away", "Old 6” g… is 15.24 cm away"),
        ("77” moves 9”", "77” moves 22.86 cm"),
        ("177”, or 1–77”", "449.58 cm, or 2.54–195.58 cm"),
    ],
)
def test_a_users_text_is_kept_among_the_games_lengths(written, shown):
    register_user_text("Old  6” gun")
    register_user_text("77”")
    assert in_display_unit(written) == shown
