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


def test_pictures_shrink_until_the_page_fits(monkeypatch):
    monkeypatch.setattr(document, "MAX_HTML_BYTES", 40_000)
    noise = document.to_jpeg(Image.frombytes("L", (200, 200), Random(1).randbytes(40_000)))
    blocks = [HeadingBlock(1, "Title"), *[document.PictureBlock("Map", noise)] * 5]

    (page,) = document.report_files(blocks, Path("out.html")).values()

    assert len(page) <= 40_000 < 5 * len(noise)
    assert page.count(b"<img") == 5
