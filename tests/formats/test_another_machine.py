import shutil
from pathlib import Path

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.ui.menus.save_browser import SavesScreen
from tests.host.sample_games import play_on
from tests.ui.driver import AppDriver

SAMPLES = Path(__file__).parent / "samples"
MAP = """<map orientation="orthogonal" width="48" height="48" tilewidth="10" tileheight="10">
<objectgroup name="scrub"><object id="1" name="Gorse" x="180" y="180" width="120" height="120"/>
</objectgroup></map>"""


def test_a_save_needs_none_of_its_map_pack_or_content(home, tmp_path):
    (home / "content").mkdir(parents=True)
    shutil.copy(SAMPLES / "content-1.toml", home / "content" / "bog-hunt.toml")
    (home / "moor.tmx").write_text(MAP)
    choices = Choices(scenario="bog-hunt", map=str(home / "moor.tmx"), seed=1)
    match = play_on(Match.new(resolve(choices), ["greedy"]), 8)
    match.write(tmp_path / "sent.json")
    shutil.rmtree(home)
    (home / "saves" / "named").mkdir(parents=True)
    shutil.copy(tmp_path / "sent.json", home / "saves" / "named")

    player = AppDriver()
    player.app.push(SavesScreen(player.app))
    player.wait(0.5)
    assert player.sees("Bog Hunt")
    player.click("Watch")
    assert player.sees("Marta")
    player.click("Leave")
    player.click("Open")

    opened = player.screen.match
    assert [piece.name for piece in opened.table.terrain.pieces] == ["Gorse"]
    opened.play_out()
    match.play_out()
    assert opened.events == match.events
