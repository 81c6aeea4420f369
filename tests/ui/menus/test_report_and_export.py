import pytest

from game.host.campaign import file_format, folder
from game.host.saves.files import read_save
from game.host.saves.named_saves import save_as
from game.ui import clipboard
from game.ui.menus.result import ResultScreen
from game.ui.menus.save_browser import SavesScreen
from tests.campaign.winter import Winter
from tests.host.sample_games import finished_hunt
from tests.ui.driver import AppDriver

pytestmark = pytest.mark.usefixtures("no_table")


@pytest.fixture
def shown(inject, tmp_path, monkeypatch):
    """The files that were shown in the file browser. File dialogs open in `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    paths = []
    inject({clipboard.show_file: lambda path: paths.append(path) or True})
    return paths


def write_report(player, format):
    for label in ("Report", format, "Save"):
        player.click(label)
    player.wait_until(lambda: player.can("Show file"))
    player.click("Show file")


def test_the_result_writes_a_web_page(shown):
    player = AppDriver(match := finished_hunt())
    player.app.push(ResultScreen(player.app, match))
    player.frame()

    write_report(player, "Web page")

    assert shown[0].name == "battle-report.html"
    assert "<h1>Wild Hunt on " in shown[0].read_text("utf-8")


def test_the_replay_writes_markdown(shown, match):
    player = AppDriver()
    player.app.navigator.replay(match.to_save())
    player.frame()

    write_report(player, "Markdown")

    assert "it was saved in Round 1" in shown[0].read_text("utf-8")


def test_the_chronicle_writes_the_campaign(shown):
    folder.campaigns_folder().mkdir(parents=True)
    stored = file_format.StoredCampaign(campaign=Winter().now)
    folder.new_campaign_path().write_bytes(file_format.encode(stored))
    player = AppDriver()
    player.click("Continue")
    player.click("Chronicle")

    write_report(player, "Web page")

    assert "<h1>The Long Winter of " in shown[0].read_text("utf-8")


def test_a_save_is_exported_and_shown(shown, match, tmp_path):
    path, player = save_as(match, "Friday"), AppDriver()
    player.app.push(SavesScreen(player.app))
    player.wait_until(lambda: player.can("Export"))

    for label in ("Show file", "Export", "Save"):
        player.click(label)

    assert shown == [path]
    assert read_save(tmp_path / path.name) == read_save(path)
