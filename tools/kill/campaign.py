"""Kills a campaign around the hand-over: a hunt's last command, its count, and the next SetOut."""

import os
import shutil
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from time import perf_counter, sleep

from game.campaign.manager import SensibleManager
from game.campaign.start import USUAL_PACK
from game.campaign.state import Campaign
from game.host.campaign.listing import list_campaigns
from game.host.campaign.session import CampaignSession
from game.host.saves.autosaves import Autosaver, autosave
from game.host.setup import content_library
from game.model.commands import Command
from game.model.errors import BadInputError
from game.model.events import Event
from tools.kill.process import IDLE_SECONDS, killed_after


def verdicts(times: int, seed: int, folder: Path) -> Iterator[str]:
    """Each kill starts from one command before the first hunt's end, at a random moment.

    The campaign is then played on to the second hunt, and must equal one that was never killed.
    """
    start, random = folder / "start", Random(seed)
    os.environ["HUNTFIELD_HOME"] = str(start)
    last, events = _play_to_last_command(seed)
    _copy_home(start, folder / "reference")
    with killed_after(_hand_over, last) as receiver, receiver:
        receiver.recv()
        began = perf_counter()
        receiver.recv()
        seconds = perf_counter() - began
    expected = next(_sessions()).campaign
    for number in range(times):
        _copy_home(start, folder / str(number))
        with killed_after(_hand_over, last) as receiver:
            receiver.recv()
            sleep(random.uniform(0, seconds))
        receiver.close()
        try:
            yield _verdict(last, events, expected)
        except BadInputError as error:
            yield f"LOST: {error.cause}"


def _copy_home(start: Path, home: Path) -> None:
    os.environ["HUNTFIELD_HOME"] = str(shutil.copytree(start, home))


def _sessions() -> Iterator[CampaignSession]:
    for entry in list_campaigns():
        if entry.error or not entry.session:
            raise entry.error or BadInputError(entry.path, "it cannot be opened")
        yield entry.session


def _set_out(session: CampaignSession) -> None:
    while not session.campaign.hunt:
        session.submit(SensibleManager()(session.campaign))


def _play_to_last_command(seed: int) -> tuple[Command, list[Event]]:
    """Saves a campaign whose hunt lacks one command. Returns that, and the whole hunt's events."""
    session = CampaignSession.new([content_library.library().drafts[USUAL_PACK]], seed)
    _set_out(session)
    match = session.hunt()
    match.hand_over(next(iter(match.table.crews)), "greedy")
    match.play_out()
    *commands, last = match.commands
    unfinished = session.hunt()
    unfinished.hand_over(next(iter(match.table.crews)), "greedy")
    for command in commands:
        unfinished.submit(command)
    autosave(unfinished)
    return last, match.events


def _hand_over(last: Command, sender: Connection) -> None:
    """Ends the hunt, saving as the window does, counts it, and sets out on the next."""
    (session,) = _sessions()
    match = session.hunt()
    autosaver = Autosaver(match, print)
    sender.send("began")
    match.submit(last)
    autosaver.save()
    session.finish_hunt(match)
    autosaver.flush()
    _set_out(session)
    sender.send("ended")
    sleep(IDLE_SECONDS)


def _verdict(last: Command, events: list[Event], expected: Campaign) -> str:
    sessions = list(_sessions())
    if len(sessions) != 1:
        return f"LOST: there were {len(sessions)} campaigns"
    session = sessions[0]
    found = "in the next hunt" if session.campaign.hunt else "in the village, with the hunt counted"
    if not session.campaign.chronicle:
        match = session.hunt()
        found = "one decision back" if match.decision else "at the hunt’s result, not yet counted"
        if session.warning:
            return "LOST: the hunt’s save was damaged"
        if match.decision:
            match.submit(last)
        session.finish_hunt(match)
    _set_out(session)
    if session.campaign != expected:
        return "LOST: the campaign differs from one that was never killed"
    if list(session.replay(session.campaign.chronicle[0]).events) != events:
        return "LOST: the chronicle’s replay is of another game"
    return f"Continue opened {found}"
