import re
from html import unescape
from pathlib import Path
from random import Random

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from game.host.report import document
from game.host.report.document import HeadingBlock, ListBlock, ParagraphBlock, TableBlock

NAMES = (
    '<b>Sol</b> & "Bram" &amp;',
    "![a](b.png) [c](d) *e* _f_ `g` ~~h~~ \\",
    "# Otters | Owls #",
    "1. First",
    "12) Twelfth",
    "3.",
    "- Dash",
    "---",
    "> {{ 7 * 7 }}",
)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("file", ["out.html", "out.md"])
def test_a_name_stays_text(name, file):
    blocks = [HeadingBlock(1, name), ParagraphBlock(name), ListBlock([name])]
    blocks.append(TableBlock([name], [[name]]))

    (page,) = (each.decode() for each in document.report_files(blocks, Path(file)).values())

    if file.endswith(".md"):
        page = MarkdownIt().enable(["table", "strikethrough"]).render(page)
    cells = re.findall(r"<(h1|p|li|th|td)>([^<]*)</\1>", page)
    assert [unescape(text) for _, text in cells] == [name] * 5


def test_a_sentence_that_ends_in_a_number_is_not_escaped():
    (page,) = document.report_files([ParagraphBlock("It was Round 1.")], Path("out.md")).values()

    assert page.split() == b"It was Round 1.".split()


def test_pictures_shrink_until_the_page_fits(monkeypatch):
    monkeypatch.setattr(document, "MAX_HTML_BYTES", 40_000)
    noise = document.to_jpeg(Image.frombytes("L", (200, 200), Random(1).randbytes(40_000)))
    blocks = [HeadingBlock(1, "Title"), *[document.PictureBlock("Map", noise)] * 5]

    (page,) = document.report_files(blocks, Path("out.html")).values()

    assert len(page) <= 40_000 < 5 * len(noise)
    assert page.count(b"<img") == 5


def write(path, *jpegs):
    """Writes a report of these pictures, and returns the contents of the folder's JPEG files."""
    blocks = [document.PictureBlock("Map", each) for each in jpegs]
    document.write_report(blocks, path, lambda data, file: file.write_bytes(data))
    return sorted(each.read_bytes() for each in path.parent.glob("*.jpg"))


def test_a_markdown_report_written_again_deletes_its_earlier_pictures(tmp_path):
    write(tmp_path / "out.md", b"kept", b"old")

    assert write(tmp_path / "out.md", b"kept", b"new") == [b"kept", b"new"]


def test_a_picture_that_is_not_the_reports_own_is_never_deleted(tmp_path):
    path = tmp_path / "my game.md"
    write(tmp_path / "my-game.md", b"same stem", b"shared")
    write(path, b"edited", b"shared")
    next(each for each in tmp_path.glob("*.jpg") if each.read_bytes() == b"edited").write_text("x")
    write(tmp_path / "gone.md", b"borrowed")
    path.write_text(path.read_text() + (tmp_path / "gone.md").read_text())
    (tmp_path / "gone.md").unlink()

    assert write(path) == [b"borrowed", b"same stem", b"shared", b"x"]


def test_a_report_that_cannot_be_written_leaves_the_earlier_one_whole(tmp_path):
    def full_disk(data, file):
        raise OSError("full")

    write(tmp_path / "out.md", b"old")

    with pytest.raises(OSError, match="full"):
        document.write_report([], tmp_path / "out.md", full_disk)

    assert [each.read_bytes() for each in tmp_path.glob("*.jpg")] == [b"old"]
