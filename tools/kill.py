"""Kills a process again and again as it plays and saves, and checks what Continue then opens.

python -m tools.kill --times 200
"""

import os
import sys
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import sleep

from game.host.match import Match
from game.host.saves import autosaves
from game.host.saves.autosaves import Autosaver
from game.host.setups import Choices, resolve
from game.model.commands import Command
from game.model.setup import Setup

_LONGEST_DELAY = 0.004
"""Seconds from a decision to the kill: about as long as its save takes."""
_IDLE_SECONDS = 60

# A fork has the game imported already, which makes a kill ten times as cheap.
if sys.platform == "linux":
    _PROCESSES = get_context("fork")
else:
    _PROCESSES = get_context("spawn")


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    reference = Match.new(resolve(Choices(seed=arguments.seed)), ["greedy"])
    reference.play_out()
    random, tally, games = Random(arguments.seed), Counter[str](), 0
    with TemporaryDirectory() as folder:
        for _ in range(arguments.times):
            os.environ["HUNTFIELD_HOME"] = str(Path(folder, str(games)))
            asked = _play_and_kill(
                reference, random.randint(1, 2), random.uniform(0, _LONGEST_DELAY)
            )
            tally[_verdict(reference, asked)] += 1
            games += asked == len(reference.commands) - 1
        temp_files = len(list(Path(folder).rglob("*.tmp")))
    print(f"{arguments.times} kills, {temp_files} of them in the middle of writing a file")
    for verdict, times in sorted(tally.items()):
        print(f"{times:5}  {verdict}")
    return any(verdict.startswith("LOST") for verdict in tally)


def _play_and_kill(reference: Match, decisions: int, delay: float) -> int:
    """Returns how many commands had been given at the last decision that the player saw."""
    receiver, sender = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=_play, args=(reference.setup, reference.commands, sender))
    process.start()
    sender.close()
    try:
        asked = int(receiver.recv())
        last = min(asked + decisions, len(reference.commands) - 1)
        while asked < last:
            asked = receiver.recv()
        sleep(delay)
    finally:
        process.kill()
        process.join()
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
    sleep(_IDLE_SECONDS)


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


if __name__ == "__main__":
    sys.exit(main())
