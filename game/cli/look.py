"""`huntfield look`: the answers to a scene's questions."""

from argparse import Namespace

from game.cli import console
from game.cli.output_files import write_proof_card
from game.host.scenes import open_scene
from game.records.range_and_sight_text import describe_finding, subject
from game.rules.queries.scene_answers import answer
from game.rules.verdicts import finding, illegal_positions


def run(arguments: Namespace) -> int:
    scene = open_scene(arguments.scene)
    table = scene.table
    for warning in scene.warnings:
        console.warn(f"{arguments.scene}: {warning}")
    if arguments.png:
        write_proof_card(scene, arguments.png)
    if arguments.json:
        console.print_json({"answers": [answer(table, each) for each in scene.questions]})
        return 0
    if not scene.questions:
        console.print_line("This scene asks nothing. Put its questions in a list called “ask”.")
    unprinted = [flaw for _, flaw in illegal_positions(table)]
    for question in scene.questions:
        found = finding(table, question)
        wording = describe_finding(found)
        console.print_line(f"{subject(found)}. {wording.headline}")
        for note in wording.notes:
            console.print_line(f"  {note}")
        unprinted = [flaw for flaw in unprinted if flaw not in wording.notes]
    for flaw in unprinted:
        console.print_line(flaw)
    return 0
