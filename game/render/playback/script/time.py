"""Beats of the clock."""

from game.model.events import RoundBegan
from game.model.table import Table
from game.render.playback.cues import Banner
from game.render.playback.script.beat import Beat, beat_of
from game.render.theme import GOLD


@beat_of.register
def _round_began(event: RoundBegan, table: Table) -> Beat:
    to_come = table.scenario.rounds - event.round
    detail = f"{to_come} more to come" if to_come else "The last before nightfall"
    banner = Banner(f"Round {event.round}", detail, GOLD, seconds=1.4, slot="banner")
    return Beat(hold=0.7, cues=(banner,))
