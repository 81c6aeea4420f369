"""`huntfield replay`: a saved game's log, in words or as events."""

from argparse import Namespace
from collections.abc import Iterator

from game.cli import console
from game.host.latitude import Latitude
from game.host.save_files import read_save
from game.model.events import Scored
from game.records.encounter import encounter
from game.records.phrases import signed
from game.records.replay import moments
from game.records.saves import Save
from game.records.wording import Tone


def run(arguments: Namespace) -> int:
    save = read_save(arguments.save)
    if arguments.json:
        for event in save.events:
            console.say_json(event)
    else:
        for line in _log(save):
            console.say(line)
    return 0


def _log(save: Save) -> Iterator[str]:
    setup, over = save.setup, False
    yield f"{setup.scenario.name} on {setup.map.name}, seed {setup.seed}"
    for moment in moments(setup, save.events):
        if line := moment.line:
            yield from ("", line.text) if line.tone is Tone.HEADING else (f"  {line.text}",)
        if isinstance(moment.event, Scored):
            for item in moment.event.items:
                yield f"    {item.reason} ({item.count}): {signed(item.ru)}"
        over = moment.after.outcome is not None
    if not over:
        yield from ("", "The game was saved here, unfinished.")
    if Latitude.of(setup.scenario).guarded:
        yield from ("", "Encounter report")
        for phase in encounter(setup, save.events):
            yield from ("", phase.title, *(f"  {entry.text}" for entry in phase.entries))
