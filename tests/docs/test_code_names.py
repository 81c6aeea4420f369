"""The paths and Python names that the pages put in backticks exist."""

import re
from functools import cache
from pkgutil import resolve_name

import pytest

from tests.docs.pages import DOCS, PAGES, code_spans
from tools.start import CHECKOUT

FOLDERS = ("game", "tools", "tests", "assets", "docs", "maps")
DEVELOPER_PAGES = [
    DOCS / f"{name}.md"
    for name in ("architecture", "bots", "foresight", "geometry", "rules-in-code", "tools")
]


@cache
def project_paths():
    """Every file and the folders that hold one, each as "/game/ui/app.py" or "/game/ui"."""
    paths = (path for folder in FOLDERS for path in (CHECKOUT / folder).rglob("*.*"))
    files = (path.relative_to(CHECKOUT) for path in paths if path.suffix != ".pyc")
    return {f"/{each.as_posix()}" for file in files for each in (file, *file.parents)}


@cache
def identifiers():
    sources = (CHECKOUT / path[1:] for path in project_paths() if path.endswith(".py"))
    return {word for file in sources for word in re.findall(r"\w+", file.read_text("utf-8"))}


def missing_paths(page):
    """Paths that are not the end of any path in the project. One in `tests` must be whole.

    A path is a Python file, or starts with a folder of the project or a package of `game`.
    On a developer's page, anything with a slash is one.
    """
    roots = {*FOLDERS, *(path.name for path in (CHECKOUT / "game").iterdir())} - {"content", "maps"}

    def is_path(span):
        if not re.fullmatch(r"[\w-]+([./][\w-]+)*/?", span):
            return False
        in_folder = "/" in span and (page in DEVELOPER_PAGES or span.split("/")[0] in roots)
        return in_folder or span.endswith(".py")

    def exists(span):
        ending = f"/{span.rstrip('/')}"
        found = (path for path in project_paths() if path.endswith(ending))
        return any(path == ending or not path.startswith("/tests/") for path in found)

    return [span for span in code_spans(page) if is_path(span) and not exists(span)]


def missing_names(page):
    """Dotted names that do not import, and class or function names that no source file has."""

    def exists(span):
        if re.fullmatch(r"(game|tools)(\.\w+)+", span) and not span.endswith(".json"):
            try:
                return resolve_name(span) is not None
            except (ImportError, AttributeError):
                return False
        is_name = page in DEVELOPER_PAGES and re.fullmatch(r"\w+(\.\w+)*", span)
        return not is_name or set(span.split(".")) <= identifiers() or span.endswith(".py")

    return [span for span in code_spans(page) if not exists(span)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_every_path_and_name_exists(page):
    assert missing_paths(page) + missing_names(page) == []


def test_a_stale_path_or_name_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "`host/match.py` `ui/play/` `saves/named/` `game.host.match.Match` "
        "`rules/gone.py` `atch.py` `ui/gone` `game.host.match.Gone`"
    )

    assert missing_paths(page) == ["rules/gone.py", "atch.py", "ui/gone"]
    assert missing_names(page) == ["game.host.match.Gone"]
