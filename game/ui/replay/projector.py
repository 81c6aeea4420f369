"""Feeds a reel to a Playback: on and on, as far as a stop, or all at once."""

from collections.abc import Sequence

from game.render.playback import Playback
from game.ui.replay.reel import Reel

PACES = (0.5, 1, 2, 4, 8, 16)


class Projector:
    def __init__(self, reel: Reel) -> None:
        self.reel = reel
        self.playback = Playback(reel.tables[0])
        self.playing, self.pace = False, 1.0
        self._fed = 0

    @property
    def place(self) -> int:
        """That of the table on show."""
        return self._fed - self.playback.pending

    def update(self, seconds: float) -> None:
        self.playback.update(seconds * self.pace)
        self.playing = self.playing and self.playback.busy

    def toggle(self) -> None:
        """A pause lets the arrow in flight land. Playing from the end starts again."""
        if self.playing:
            self._fed -= self.playback.drop_queue()
        else:
            if self.place == self.reel.end:
                self.seek(0)
            self._feed(self.reel.end)
        self.playing = not self.playing

    def forward(self, stops: Sequence[int]) -> None:
        """Plays as far as the next stop. A step that is still playing is finished first."""
        if self.playing:
            self.toggle()
        self.playback.skip()
        self._feed(self.reel.after(stops, self._fed))

    def back(self, stops: Sequence[int]) -> None:
        self.playing = False
        self.seek(self.reel.before(stops, self.place))

    def seek(self, place: int) -> None:
        """Cuts to a place, with the last line’s dice in the tray. If playing, it plays on."""
        reel = self.reel
        self._fed = reel.before(reel.logged, place)
        self.playback.cut_to(reel.tables[self._fed], reel.log(self._fed))
        self._feed(place)
        self.playback.skip()
        if self.playing:
            self._feed(reel.end)

    def _feed(self, place: int) -> None:
        self.playback.enqueue(self.reel.events[self._fed : place])
        self._fed = place
