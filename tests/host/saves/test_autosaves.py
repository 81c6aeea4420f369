import threading

import msgspec
import pytest

from game.host.match import Match
from game.host.saves import autosaves
from game.host.saves.autosaves import Autosaver
from game.model.events import Event
from game.records import save_format
from tests.host.sample_games import finished_hunt, new_hunt, play_on


def test_it_writes_what_a_whole_save_would_even_after_going_back():
    match = new_hunt(None)
    autosaver = Autosaver(match, pytest.fail)
    for command in finished_hunt().commands[:20]:
        match.submit(command)
    autosaver.save()

    match.history.rewind(match.history.turns()[0])
    autosaver.flush()

    assert match.path.read_bytes() == save_format.encode(match.to_save())


def test_each_event_is_encoded_once_and_not_on_the_callers_thread(monkeypatch):
    match, encode, threads = new_hunt(), msgspec.json.encode, []

    def watched(value):
        if isinstance(value, Event):
            threads.append(threading.current_thread())
        return encode(value)

    monkeypatch.setattr("msgspec.json.encode", watched)
    autosaver = Autosaver(match, pytest.fail)
    for _ in range(10):
        play_on(match)
        autosaver.flush()

    assert len(threads) == len(match.events)
    assert threading.current_thread() not in threads


def test_play_goes_on_while_the_disk_is_busy(monkeypatch):
    match, free = new_hunt(), threading.Event()
    monkeypatch.setattr("os.fsync", lambda descriptor: free.wait(60))
    autosaver, saved = Autosaver(match, pytest.fail), match.game

    autosaver.save()
    play_on(match, 3)
    autosaver.poll()
    assert autosaves.latest_unfinished() is None

    free.set()
    autosaver.wait()
    assert Match.load(autosaves.latest_unfinished()).game == saved


def test_a_warning_is_given_once(home):
    home.write_text("a file is in the way")
    warnings = []
    autosaver = Autosaver(new_hunt(), warnings.append)

    autosaver.flush()
    autosaver.flush()

    assert ["could not be saved" in each for each in warnings] == [True]
