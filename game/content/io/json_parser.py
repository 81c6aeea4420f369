"""Parses JSON strictly and within the size limits, with errors that give the line and column."""

import json
import re
from collections import Counter
from functools import partial
from math import isfinite
from pathlib import Path

from game.content.io.files import read_text
from game.content.io.size_limits import MAX_NESTING, check_json_size
from game.model.errors import BadInputError

_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[-+.\w]+')
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_json(path: Path) -> object:
    return parse_json(read_text(path), path)


def parse_json(text: str, source: object, depth: int = MAX_NESTING) -> object:
    """Parses JSON, refusing non-finite numbers, repeated keys and nesting past `depth`."""
    if not text.strip():
        raise BadInputError(source, "is empty")
    check_json_size(text, source, depth)
    finite = partial(_parse_finite, text, source)
    unrepeated = partial(_reject_duplicate_keys, source)
    try:
        value: object = json.loads(
            text, parse_float=finite, parse_constant=finite, object_pairs_hook=unrepeated
        )
        if _ESCAPED_SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause = f"is not valid JSON ({error.msg.removesuffix(' at')})"
        raise BadInputError(source, cause, _line_and_column(text, error.pos)) from None
    except UnicodeEncodeError:
        raise BadInputError(source, "has a \\u escape that is only half a character") from None
    except ValueError:
        raise BadInputError(source, "has a number with too many digits") from None
    return value


def _parse_finite(text: str, source: object, token: str) -> float:
    number = float(token)
    if not isfinite(number):
        raise BadInputError(source, f"{token[:20]} is not a finite number", _find(token, text))
    return number


def _reject_duplicate_keys(source: object, pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise BadInputError(source, f"the key {json.dumps(key)} is given twice in one object")
    return fields


def _find(token: str, text: str) -> str:
    starts = (found.start() for found in _JSON_TOKEN.finditer(text) if found[0].startswith(token))
    return _line_and_column(text, next(starts, 0))


def _line_and_column(text: str, position: int) -> str:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return f"line {line}, column {column}"
