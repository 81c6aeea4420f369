"""`huntfield look`: the answers to a scene's questions."""

from argparse import Namespace

from game.cli import console
from game.cli.cards import write_card
from game.host.scenes import open_scene
from game.records.verdict_wording import subject, word
from game.rules.answers import answer
from game.rules.verdicts import finding, flaws


def run(arguments: Namespace) -> int:
    scene = open_scene(arguments.scene)
    table = scene.table
    for warning in scene.warnings:
        console.warn(f"{arguments.scene}: {warning}")
    if arguments.png:
        write_card(scene, arguments.png)
    if arguments.json:
        console.say_json({"answers": [answer(table, each) for each in scene.questions]})
        return 0
    if not scene.questions:
        console.say("This scene asks nothing. Put its questions in a list called “ask”.")
    unsaid = [flaw for _, flaw in flaws(table)]
    for question in scene.questions:
        found = finding(table, question)
        wording = word(found)
        console.say(f"{subject(found)}. {wording.headline}")
        for note in wording.notes:
            console.say(f"  {note}")
        unsaid = [flaw for flaw in unsaid if flaw not in wording.notes]
    for flaw in unsaid:
        console.say(flaw)
    return 0
