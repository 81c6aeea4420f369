import re
from pathlib import Path
from pkgutil import resolve_name

from tests.host.sample_games import new_hunt

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
SURFACE = PAGE.partition("## The public surface")[2]


def test_the_names_that_the_manual_calls_public_exist():
    rows = [line.split("|")[1:3] for line in SURFACE.splitlines() if line.startswith("| `")]
    assert len(rows) >= 4

    for names, meaning in rows:
        first, *siblings = re.findall("`(.+?)`", names)
        for name in siblings:
            assert resolve_name(f"{first.rpartition('.')[0]}.{name}")
        owner = new_hunt() if first.endswith(".Match") else resolve_name(first)
        assert [name for name in re.findall("`(.+?)`", meaning) if not hasattr(owner, name)] == []
