import pytest

from game.host.user_data.settings import Settings, load_settings, save_settings
from game.ui.menus.settings import ROWS
from tests.ui.driver import AppDriver


def test_every_setting_has_a_row_that_explains_it():
    player = AppDriver()
    player.click("Settings")

    forgettable = {"always_first", "always_fire"}  # These have a button.
    settable = set(Settings.__struct_fields__) - {"version", "window"} - forgettable

    assert {row.field for row in ROWS} == settable
    assert all(player.sees(row.description) for row in ROWS)


def test_a_change_applies_at_once_and_is_remembered():
    player = AppDriver(size=(1920, 1080))
    player.click("Settings")
    narrow = player.region("Back").rect.width

    player.click("Interface size: 125%")
    player.click("Animation speed: 2×")
    player.click("Grid")
    player.click("Follow the action")

    assert player.region("Back").rect.width == pytest.approx(narrow * 1.25, abs=1)
    assert load_settings(pytest.fail) == Settings(ui_scale=1.25, speed=2, grid=True, follow=False)


def test_a_folder_that_cannot_be_written_is_a_toast(home):
    home.write_text("not a folder")
    player = AppDriver()
    player.click("Settings")

    player.click("Grid")

    assert player.app.settings.grid
    assert player.sees("could not be saved")


def test_a_file_from_notepad_reads_like_any_other(home):
    home.mkdir()
    (home / "settings.json").write_text('{\r\n "speed": 2\r\n}\r\n', encoding="utf-16")

    assert load_settings(pytest.fail) == Settings(speed=2)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", "empty"),
        ('{"grid": tru}', "line 1"),
        ('{"speed": 0}', "speed"),
        ('{"ui_scale": "big"}', "ui_scale"),
        ('{"gird": true}', "gird"),
        ('{"version": "one"}', "version"),
        ("[]", "object"),
    ],
)
def test_a_damaged_file_is_named_and_never_written_over(home, text, place):
    home.mkdir()
    (home / "settings-damaged-1.json").write_text("an earlier one")
    (home / "settings.json").write_text(text)
    warnings = []

    assert load_settings(warnings.append) == Settings()
    assert save_settings(Settings(grid=True)) is None

    assert "settings.json" in warnings[0]
    assert place in warnings[0].partition("settings.json")[2]
    assert (home / "settings-damaged-1.json").read_text() == "an earlier one"
    assert (home / "settings-damaged-2.json").read_text() == text
    assert load_settings(pytest.fail).grid
