"""The README, the docs and the rulebook, as a repository's page would read them."""

import re
from functools import cache

from markdown_it import MarkdownIt

from tools.start import CHECKOUT

README, DOCS = CHECKOUT / "README.md", CHECKOUT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md")), *sorted(CHECKOUT.glob("assets/rulebook/*.md"))]

_COMMAND = re.compile(r"(\w+=\S+ )*(\S*/)?(huntfield|python3?|pip)( |$)|\.ci/run")


@cache
def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def fences(page, *languages):
    return [
        each.content for each in tokens(page) if each.type == "fence" and each.info in languages
    ]


def commands(page):
    """Every line of a shell's block, and any code in the text that begins like a command."""
    lines = [line for block in fences(page, "sh", "bash", "") for line in block.splitlines()]
    lines += [block.splitlines()[0].removeprefix("$ ") for block in fences(page, "console")]
    lines += filter(_COMMAND.match, code_spans(page))
    return [command for line in lines if (command := line.partition("#")[0].strip())]


def links(page):
    """Where its links and pictures lead, but for other sites."""
    found = []
    for token in tokens(page):
        if token.type in ("link_open", "image"):
            found.append(token.attrs.get("href") or token.attrs["src"])
        elif token.type in ("html_block", "html_inline"):
            found += re.findall('(?:src|href)="(.*?)"', token.content)
    return [target for target in found if "://" not in target]


def anchors(page):
    every = tokens(page)
    titles = (every[at + 1].content for at, each in enumerate(every) if each.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def code_spans(page):
    """The text of each piece of inline code."""
    return [each.content for each in tokens(page) if each.type == "code_inline"]
