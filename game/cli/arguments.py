"""The commands and their flags. Nothing heavy is imported, so that `--help` is instant."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn

from game.model.errors import BadInputError


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        cause = message.removeprefix("argument ").replace("expected one argument", "needs a value")
        if missing := re.fullmatch("the following arguments are required: (.*)", cause):
            cause = f"{missing[1]} is missing"
        raise BadInputError("", f"{cause}; see “{self.prog} --help”")


def parse(argv: Sequence[str]) -> Namespace:
    """Parses the arguments. Raises BadInputError for a mistake, and SystemExit after the help."""
    parser = _Parser(
        prog="huntfield",
        description="A tabletop battlefield simulator. With no command, it opens the title screen.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, summary, add_flags in (
        ("play", "go straight to a game", _add_play),
        ("campaign", "play the Long Winter, or have a bot play whole campaigns", _add_campaign),
        ("sandbox", "open Range & Sight", _add_sandbox),
        ("look", "answer a scene's questions about range, sight and odds", _add_look),
        ("map", "check, generate or export a map, and say which scenarios it suits", _add_map),
        ("simulate", "play computer crews with no window, and report", _add_simulate),
        ("replay", "watch a saved game, print its log or write its battle report", _add_replay),
    ):
        sentence = f"{summary[0].upper()}{summary[1:]}."
        add_flags(commands.add_parser(name, help=summary, description=sentence, allow_abbrev=False))

    if argv and not argv[0].startswith("-") and argv[0] not in commands.choices:
        nearest = get_close_matches(argv[0].lower(), commands.choices, n=1)
        hint = f"; the nearest is “{nearest[0]}”" if nearest else ""
        parser.error(f"{argv[0]}: there is no such command{hint}")
    arguments, extras = parser.parse_known_args(argv)
    if extras:
        fault = "there is no such flag" if extras[0].startswith("-") else "one argument too many"
        commands.choices.get(arguments.command, parser).error(f"{extras[0]}: {fault}")
    return arguments


def _add_play(parser: ArgumentParser) -> None:
    about = "a scenario's name or file (default: wild-hunt), or a saved game"
    parser.add_argument("scenario", nargs="?", metavar="SCENARIO|SAVE", help=about)
    _add_setup(parser, "with none, you play the first crew and greedy plays the rest")


def _add_campaign(parser: ArgumentParser) -> None:
    about = "a campaign to open (default: the screen that starts one)"
    parser.add_argument("file", nargs="?", metavar="FILE", help=about)
    add = parser.add_argument_group("for a bot, with no window").add_argument
    add("--bot", metavar="NAME", help="planner, greedy or random")
    add("--games", type=_positive, metavar="N", help="campaigns to play (default: 1)")
    add("--seed", type=_whole, metavar="N", help="the first campaign's; each next is one more")
    add("--difficulty", metavar="NAME", help="mild, hard (the default) or bitter")
    add("--jobs", type=_positive, metavar="N", help="processes to use (default: one for each core)")
    add("--json", action="store_true", help="print the report as JSON")


def _add_sandbox(parser: ArgumentParser) -> None:
    about = "a scene, a proof card, a code or a map (default: your last scene)"
    parser.add_argument("scene", nargs="?", metavar="SCENE|MAP", help=about)


def _add_look(parser: ArgumentParser) -> None:
    about = "a scene's JSON file, a proof card, a code, or an example such as round-a-corner"
    parser.add_argument("scene", metavar="SCENE", help=about)
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")
    parser.add_argument("--png", type=Path, metavar="OUT", help="write the proof card")


def _add_map(parser: ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help="a map's file or name, random or a scene")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--png", type=Path, metavar="OUT", help="write a picture of the map")
    parser.add_argument("--out", type=Path, metavar="FILE.tmx", help="write it as a Tiled map")
    about = "inches to a Universal VTT square, or times a Tiled file’s size (default: 1)"
    parser.add_argument("--scale", type=float, metavar="N", help=about)
    add = parser.add_argument_group("for random").add_argument
    add("--seed", type=_whole, metavar="N", help="the same seed gives the same table")
    add("--land", metavar="NAME", help="meadow, moor, fen, sand or snow (default: by the seed)")
    add("--size", type=_size, metavar="WxH", help="inches, from 24 to 72 (default: 48x48)")
    add("--deep-snow", action="store_true", help="cover the land with snow and drifts")


def _add_simulate(parser: ArgumentParser) -> None:
    about = "a scenario's name, such as wild-hunt, or its file"
    parser.add_argument("scenario", metavar="SCENARIO", help=about)
    add = parser.add_argument
    add("--games", type=_positive, default=1, metavar="N", help="games to play (default: 1)")
    add("--jobs", type=_positive, metavar="N", help="processes to use (default: one for each core)")
    add("--save-dir", type=Path, metavar="DIR", help="write each game's save in this folder")
    add("--json", action="store_true", help="print the report as JSON")
    add("--csv", type=Path, metavar="OUT", help="write a row for each crew in each game")
    add("--png", type=Path, metavar="OUT", help="draw the spread of RU and a heat map of kills")
    _add_setup(parser, "default: greedy")


def _add_replay(parser: ArgumentParser) -> None:
    parser.add_argument(
        "save", type=Path, metavar="SAVE", help="a saved game, or for --report a campaign"
    )
    parser.add_argument("--png", type=Path, metavar="OUT", help="draw the final table")
    about = "write a battle report of a game or a campaign, as .html or .md"
    parser.add_argument("--report", type=Path, metavar="OUT", help=about)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--text", action="store_true", help="print the log in words")
    add("--json", action="store_true", help="print each event as a line of JSON")


def _add_setup(parser: ArgumentParser, bot_default: str) -> None:
    about = (
        "Repeat --bot, --stance and --pack for each crew; the last one fills the rest. "
        "The scenarios include first-hunt, wild-hunt, herd-hunt, adversary and guardian."
    )
    add = parser.add_argument_group("set-up", about).add_argument
    add("--seed", type=_whole, metavar="N", help="the same seed gives the same dice")
    add("--map", metavar="NAME|PATH", help="a shipped map, a map's file, or random")
    add("--crews", type=_positive, metavar="N", help="crews, or co-operating players (default: 1)")
    bots = "planner (looks ahead; strongest, slowest), greedy (takes what pays best now) or random"
    add("--bot", action="append", metavar="NAME", help=f"{bots}; {bot_default}")
    add("--stance", action="append", metavar="NAME", help="neutral, defensive or offensive")
    add("--pack", action="append", metavar="FILE", help="the Models that a crew brings")
    add("--difficulty", metavar="NAME", help="in wild-hunt: gentle, wild (the default) or savage")
    add("--adversary", metavar="ID", help="who comes hunting, such as wandering-son, or none")
    add("--objective", metavar="ID", help="in adversary: an Objective, such as well, or random")
    add("--tactic", metavar="NAME", help="measured, ambitious (the default) or blaze-of-glory")
    add("--option", action="append", metavar="ID", help="an optional rule, such as snap-shot")


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"“{text[:40]}” is not a whole number") from None


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch("([0-9]{1,9})[x×]([0-9]{1,9})", text.lower())):
        raise ArgumentTypeError(f"“{text[:40]}” is not a size in whole inches, such as 48x36")
    return int(sides[1]), int(sides[2])


def _positive(text: str) -> int:
    if (number := _whole(text)) < 1:
        raise ArgumentTypeError(f"must be 1 or more, not {number}")
    return number
