"""A report as a list of blocks, and its files in HTML or Markdown, from `assets/report`."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct
from PIL import Image

from game.content.io.files import delete_file
from game.model.asset_paths import ASSETS
from game.model.errors import BadInputError

MAX_HTML_BYTES = 2_900_000
_SMALLEST_PICTURE = 32
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&|#~$@]|^[-+=]|:(?=\S)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_PICTURE_LINK = re.compile(r"\]\(([A-Za-z0-9-]+-[0-9]+-[0-9a-f]{8}\.jpg)\)")


class HeadingBlock(Struct, frozen=True):
    """A heading. A report begins with its title, at level 1."""

    level: int
    text: str


class ParagraphBlock(Struct, frozen=True):
    """A paragraph. A note is set smaller."""

    text: str
    note: bool = False


class ListBlock(Struct, frozen=True):
    """A list with bullets."""

    entries: Sequence[str]


class TableBlock(Struct, frozen=True):
    """A table under a row of headings."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


class PictureBlock(Struct, frozen=True):
    """A picture, with the words that stand for it."""

    description: str
    jpeg: bytes


ReportBlock = HeadingBlock | ParagraphBlock | ListBlock | TableBlock | PictureBlock


def check_report_name(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm", ".md"):
        raise BadInputError(path, "a report’s name must end in .html or .md")


def write_report(
    blocks: Sequence[ReportBlock], path: Path, write: Callable[[bytes, Path], None]
) -> None:
    """Writes a report's files by `write`, and deletes the pictures of the one that it replaces."""
    files, earlier = report_files(blocks, path), _own_pictures(path)
    for file, data in files.items():
        write(data, file)
    for picture in earlier - files.keys():
        with suppress(OSError):
            delete_file(picture)


def _own_pictures(path: Path) -> set[Path]:
    """The unedited pictures that were written for the Markdown report at `path`.

    One that other Markdown in the folder shows, such as a copy of the report, is left out.
    """
    if path.suffix.lower() != ".md":
        return set()
    try:
        names = {name for name in _linked_pictures(path) if name.startswith(f"{_stem(path)}-")}
        for other in path.parent.iterdir() if names else ():
            if other.suffix.lower() == ".md" and not (other.is_file() and other.samefile(path)):
                names -= _linked_pictures(other)
        pictures = (each for each in map(path.with_name, names) if each.is_file())
        return {each for each in pictures if each.stem.endswith(_digest(each.read_bytes()))}
    except OSError:
        return set()


def _linked_pictures(path: Path) -> set[str]:
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    return set(_PICTURE_LINK.findall(text))


def _stem(path: Path) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", path.stem)[:40].strip("-") or "report"


def _digest(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:8]


def report_files(blocks: Sequence[ReportBlock], path: Path) -> dict[Path, bytes]:
    """The files of a report, in the format that its name asks for. Its own file is last.

    A picture's name has a digest of its contents, so it replaces no other picture.
    """
    check_report_name(path)
    pictures = {n: each.jpeg for n, each in enumerate(blocks) if isinstance(each, PictureBlock)}
    if path.suffix.lower() != ".md":
        return {path: _html(blocks, pictures)}
    names = {
        n: f"{_stem(path)}-{number:02}-{_digest(jpeg)}.jpg"
        for number, (n, jpeg) in enumerate(pictures.items(), 1)
    }
    files = {path.with_name(names[n]): jpeg for n, jpeg in pictures.items()}
    return files | {path: _render("report.md.jinja", blocks, names)}


def to_jpeg(picture: Image.Image, quality: int = 80) -> bytes:
    picture.save(file := BytesIO(), "JPEG", quality=quality, optimize=True)
    return file.getvalue()


def _html(blocks: Sequence[ReportBlock], pictures: dict[int, bytes]) -> bytes:
    """One page, whose pictures share the room that its text leaves."""
    text = _render("report.html.jinja", blocks, dict.fromkeys(pictures, ""))
    room = (MAX_HTML_BYTES - len(text)) * 3 // 4 - 3 * len(pictures)  # Base64 adds a third.
    if sum(map(len, pictures.values())) > room:
        pictures = {n: _shrunk(jpeg, room // len(pictures)) for n, jpeg in pictures.items()}
    sources = {n: b64encode(jpeg).decode() for n, jpeg in pictures.items()}
    return _render("report.html.jinja", blocks, sources)


def _shrunk(jpeg: bytes, most_bytes: int) -> bytes:
    picture = Image.open(BytesIO(jpeg))
    side = float(max(picture.size))
    while len(jpeg) > most_bytes and side >= _SMALLEST_PICTURE:
        picture.thumbnail((side, side))
        jpeg, side = to_jpeg(picture, 60), side * 0.8
    return jpeg


def _markdown_text(value: object) -> str:
    """A value on one line, with all that Markdown could take for syntax escaped."""
    line = " ".join(str(value).split())
    line = _MARKDOWN_SYNTAX.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), line)
    return _LIST_NUMBER.sub(r"\1\\\2", line)


def _render(template: str, blocks: Sequence[ReportBlock], pictures: dict[int, str]) -> bytes:
    """Fills a template. Every value that it prints is escaped for its format."""
    is_html = ".html" in template
    environment = Environment(
        loader=FileSystemLoader(ASSETS / "report"),
        autoescape=is_html,
        finalize=None if is_html else _markdown_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    kinds = [(type(block).__name__, block) for block in blocks]
    page = environment.get_template(template).render(blocks=kinds, pictures=pictures)
    return page.encode(errors="replace")
