"""`huntfield map`: checks a Tiled map."""

from argparse import Namespace
from collections.abc import Iterator

from game.cli import console
from game.cli.output_files import write_proof_card
from game.content.maps import load_map
from game.host.scenes import scene_on
from game.host.setup.map_report import MapReport, report_on
from game.records.text_format import count, inches, listed


def run(arguments: Namespace) -> int:
    map = load_map(arguments.map)
    report = report_on(map)
    for warning in report.warnings:
        console.warn(f"{arguments.map}: {warning}")
    if arguments.png:
        write_proof_card(scene_on(map), arguments.png)
    if arguments.json:
        console.print_json(report)
    else:
        for line in _report_lines(report):
            console.print_line(line)
    return 0


def _report_lines(report: MapReport) -> Iterator[str]:
    width, height = (inches(side, 2) for side in report.size)
    yield f"{report.name}: {width} × {height}, with {count(len(report.terrain), 'terrain piece')}"
    for kinds, number in report.tally:
        yield f"{number:5}  {listed(kind.title() for kind in kinds) or 'No effect'}"
    for layer in report.layers:
        yield f"Layer “{layer.name}” gives {listed(kind.title() for kind in layer.kinds)} terrain."
    yield f"{count(report.exits, 'Exit')} marked." if report.exits else "Every edge is an Exit."
    yield f"{count(len(report.warnings), 'warning')}." if report.warnings else "No warnings."
    for each in report.scenarios:
        yield f"Suits {each.name}." if each.suits else f"Does not suit {each.name}: {each.reason}."
    for warning in dict.fromkeys(text for each in report.scenarios for text in each.warnings):
        names = (each.name for each in report.scenarios if warning in each.warnings)
        yield f"For {listed(names)}: {warning}"
