"""Measures JSON and TOML before they are parsed, since a parser spends first and asks later."""

import re

import numpy as np

from game.content.limits import (
    MAX_NESTING,
    MAX_TOML_CHARACTERS,
    MAX_TOML_LINES,
    MAX_VALUES,
    TOO_DEEP,
    check_count,
)
from game.model.errors import BadInputError

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_TOML_TEXT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"*|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'*|'[^'\n]*+'?|#[^\n]*",
    re.DOTALL,
)
_DOTTED_TOO_DEEP = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_NESTING}}}")


def check_json_size(
    text: str, source: object, depth: int = MAX_NESTING, values: int = MAX_VALUES
) -> None:
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    quotes = marks == ord('"')
    marks = marks[~(np.logical_xor.accumulate(quotes) | quotes)]
    _check_brackets(marks[: 2 * values].tobytes(), depth, source)
    commas = int(np.count_nonzero(marks == ord(",")))
    check_count(commas + (len(marks) - commas) // 2, values, "values", source)


def check_toml_size(text: str, source: object) -> None:
    check_count(text.count("\n"), MAX_TOML_LINES, "lines", source)
    said = sum(len(line) for line in text.split("\n") if "#" not in line[:1])
    check_count(said, MAX_TOML_CHARACTERS, "characters outside lines of comment", source)
    structure = _TOML_TEXT.sub("", text)
    _check_brackets(structure.encode(errors="replace"), MAX_NESTING, source)
    if _DOTTED_TOO_DEEP.search(structure):
        raise BadInputError(source, TOO_DEEP)


def _check_brackets(structure: bytes, depth: int, source: object) -> None:
    steps = np.zeros(256, np.int8)
    steps[list(b"[{")], steps[list(b"]}")] = 1, -1
    if steps[np.frombuffer(structure, np.uint8)].cumsum(dtype=np.int32).max(initial=0) > depth:
        raise BadInputError(source, TOO_DEEP)
