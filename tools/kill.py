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

from game.host import storage
from game.host.autosaving import Autosaver
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import Command
from game.model.setup import Setup

_LONGEST_DELAY = 0.004
"""Seconds from a decision to the kill: about as long as its save takes."""
_PATIENCE = 60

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
    whole = Match.new(resolve(Choices(seed=arguments.seed)), ["greedy"])
    whole.play_out()
    random, tally, games = Random(arguments.seed), Counter[str](), 0
    with TemporaryDirectory() as folder:
        for _ in range(arguments.times):
            os.environ["HUNTFIELD_HOME"] = str(Path(folder, str(games)))
            asked = _killed(whole, random.randint(1, 2), random.uniform(0, _LONGEST_DELAY))
            tally[_verdict(whole, asked)] += 1
            games += asked == len(whole.commands) - 1
        drafts = len(list(Path(folder).rglob("*.tmp")))
    print(f"{arguments.times} kills, {drafts} of them in the middle of writing a file")
    for verdict, times in sorted(tally.items()):
        print(f"{times:5}  {verdict}")
    return any(verdict.startswith("LOST") for verdict in tally)


def _killed(whole: Match, decisions: int, delay: float) -> int:
    """Returns how many commands had been given at the last decision that the player saw."""
    news, herald = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=_play, args=(whole.setup, whole.commands, herald))
    process.start()
    herald.close()
    try:
        asked = int(news.recv())
        last = min(asked + decisions, len(whole.commands) - 1)
        while asked < last:
            asked = news.recv()
        sleep(delay)
    finally:
        process.kill()
        process.join()
    with news, suppress(EOFError, OSError):
        while True:
            asked = news.recv()
    return asked


def _play(setup: Setup, commands: list[Command], herald: Connection) -> None:
    """Continues, or begins, and saves at each decision as the window does. It never finishes."""
    path = storage.unfinished()
    match = Match.load(path) if path else Match.new(setup, [None])
    autosaver = Autosaver(match, print)
    for given in range(len(match.commands), len(commands)):
        autosaver.save()
        herald.send(given)
        match.submit(commands[given])
    sleep(_PATIENCE)


def _verdict(whole: Match, asked: int) -> str:
    if not (path := storage.unfinished()):
        return "LOST: there was nothing to continue"
    match = Match.load(path)
    if match.events != whole.events[: len(match.events)]:
        return "LOST: Continue opened a different game"
    back = asked - len(match.commands)
    if back > 1:
        return f"LOST: Continue opened {back} decisions back"
    return f"Continue opened {'one decision back' if back == 1 else 'with nothing lost'}"


if __name__ == "__main__":
    sys.exit(main())
