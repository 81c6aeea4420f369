import pytest

from tests.docs.pages import DOCS, PAGES, README, anchors, links


def reached(page):
    return {(page.parent / link.partition("#")[0]).resolve() for link in links(page)}


def broken(page):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors(target.resolve()))

    return [link for link in links(page) if not leads_somewhere(link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_every_link_and_anchor_resolves(page):
    assert broken(page) == []


def test_a_dead_link_is_found_in_a_table_a_picture_or_an_anchor(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Range & `Sight` (T4)\n\n[live](#range--sight-t4) [dead](page.md#range)\n\n"
        '<img src="gone.png">\n\n| A |\n|---|\n| [dead](gone.md) |\n'
    )

    assert broken(page) == ["page.md#range", "gone.png", "gone.md"]


def test_the_readme_leads_to_every_page():
    assert set(DOCS.glob("*.md")) - reached(README) == set()


def test_every_picture_is_shown_somewhere():
    shown = {file for page in PAGES for file in reached(page)}

    assert set((DOCS / "pictures").rglob("*.*")) - shown == set()
