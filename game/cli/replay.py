"""`huntfield replay`: a saved game's log, in words or as events."""

from argparse import Namespace

from game.cli import console
from game.host.save_files import read_save
from game.model.events import GameEnded
from game.records.replay import log
from game.records.saves import Save
from game.records.wording import Tone


def run(arguments: Namespace) -> int:
    save = read_save(arguments.save)
    if arguments.json:
        for event in save.events:
            console.say_json(event)
    else:
        _tell(save)
    return 0


def _tell(save: Save) -> None:
    setup = save.setup
    console.say(f"{setup.scenario.name} on {setup.map.name}, seed {setup.seed}")
    for line in log(setup, save.events):
        if line.tone is Tone.HEADING:
            console.say()
            console.say(line.text)
        else:
            console.say(f"  {line.text}")
    if not any(isinstance(event, GameEnded) for event in save.events):
        console.say()
        console.say("The game was saved here, unfinished.")
