"""Kills a single game as it autosaves."""

import os
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from time import sleep

from game.host.match import Match
from game.host.saves import autosaves
from game.host.saves.autosaves import Autosaver
from game.host.setups import Choices, resolve
from game.model.commands import Command
from game.model.setup import Setup
from tools.kill.process import IDLE_SECONDS, killed_after

_LONGEST_DELAY = 0.004
"""Seconds from a decision to the kill: about as long as its save takes."""


def verdicts(times: int, seed: int, folder: Path) -> Iterator[str]:
    reference = Match.new(resolve(Choices(seed=seed)), ["greedy"])
    reference.play_out()
    random, games = Random(seed), 0
    for _ in range(times):
        os.environ["HUNTFIELD_HOME"] = str(folder / str(games))
        asked = _play_and_kill(reference, random.randint(1, 2), random.uniform(0, _LONGEST_DELAY))
        yield _verdict(reference, asked)
        games += asked == len(reference.commands) - 1


def _play_and_kill(reference: Match, decisions: int, delay: float) -> int:
    """Returns how many commands had been given at the last decision that the player saw."""
    with killed_after(_play, reference.setup, reference.commands) as receiver:
        asked = int(receiver.recv())
        last = min(asked + decisions, len(reference.commands) - 1)
        while asked < last:
            asked = receiver.recv()
        sleep(delay)
    with receiver, suppress(EOFError, OSError):
        while True:
            asked = receiver.recv()
    return asked


def _play(setup: Setup, commands: list[Command], sender: Connection) -> None:
    """Continues or begins a game, saving at each decision as the window does. Never finishes."""
    path = autosaves.latest_unfinished()
    match = Match.load(path) if path else Match.new(setup, [None])
    autosaver = Autosaver(match, print)
    for given in range(len(match.commands), len(commands)):
        autosaver.save()
        sender.send(given)
        match.submit(commands[given])
    sleep(IDLE_SECONDS)


def _verdict(reference: Match, asked: int) -> str:
    if not (path := autosaves.latest_unfinished()):
        return "LOST: there was nothing to continue"
    match = Match.load(path)
    if match.events != reference.events[: len(match.events)]:
        return "LOST: Continue opened a different game"
    back = asked - len(match.commands)
    if back > 1:
        return f"LOST: Continue opened {back} decisions back"
    return f"Continue opened {'one decision back' if back == 1 else 'with nothing lost'}"
