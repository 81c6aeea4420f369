"""`huntfield map`: checks, generates or exports a map."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from game.cli import console
from game.cli.output_files import check_file, write_proof_card
from game.content.generator.lands import LANDS
from game.content.generator.request import MapRequest, parse_request
from game.content.io.size_limits import MAX_TABLE_SIDE
from game.content.scaled_maps import scaled_name, split_scale
from game.content.tiled.writer import write_map
from game.host.scenes import open_map, scene_on
from game.host.setup.choice_validation import match_choice
from game.host.setup.map_report import MapReport, report_on
from game.host.setups import draw_seed
from game.model.errors import BadInputError
from game.records.text_format import count, inches, listed


def run(arguments: Namespace) -> int:
    request = _request(arguments)
    name = request.name if request else arguments.map
    map = open_map(name if arguments.scale is None else _at_scale(name, arguments.scale))
    report = report_on(map)
    for warning in report.warnings:
        console.warn(f"{arguments.map}: {warning}")
    if arguments.png:
        check_file(arguments.png, "--png")
    if arguments.out:
        if arguments.png and arguments.png.resolve() == arguments.out.resolve():
            raise BadInputError(arguments.out, "is given to both --out and --png")
        write_map(map, arguments.out)
    if arguments.png:
        write_proof_card(scene_on(map), arguments.png)
    if arguments.json:
        console.print_json(report)
    else:
        for line in _report_lines(report):
            console.print_line(line)
    return 0


def _at_scale(name: str, scale: float) -> str:
    if not (named := split_scale(name)):
        raise BadInputError("--scale", "is only for a Universal VTT or Tiled file")
    if not 0.01 <= scale <= MAX_TABLE_SIDE:
        raise BadInputError("--scale", f"must be from 0.01 to {MAX_TABLE_SIDE}, not {scale:g}")
    return scaled_name(named[0], scale)


def _request(arguments: Namespace) -> MapRequest | None:
    """The table to generate, if MAP asks for one. The flags override what its name says."""
    flags = {name: getattr(arguments, name) for name in ("seed", "land", "size")}
    flags |= {"deep_snow": arguments.deep_snow or None}
    given = {name: value for name, value in flags.items() if value is not None}
    if (request := parse_request(arguments.map)) is None:
        if given:
            flag = f"--{next(iter(given))}".replace("_", "-")
            raise BadInputError(flag, "is only for “huntfield map random”")
        return None
    if "land" in given:
        given["land"] = match_choice("land", given["land"], LANDS)
    seed = draw_seed() if request.seed is None else request.seed
    fields: dict[str, Any] = asdict(request) | {"seed": seed} | given
    return MapRequest(**fields)


def _report_lines(report: MapReport) -> Iterator[str]:
    width, height = (inches(side, 2) for side in report.size)
    yield f"{report.name}: {width} × {height}, with {count(len(report.terrain), 'terrain piece')}"
    if report.generated:
        yield f"Play on it with --map {report.generated}"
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
