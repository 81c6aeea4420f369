"""The import graph of `game`, with imports in functions and under TYPE_CHECKING included."""

from graphlib import CycleError, TopologicalSorter

import grimp


def import_circle(graph):
    """Returns the modules of one circle, or an empty list."""
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_no_modules_import_each_other_in_a_circle():
    assert import_circle(grimp.build_graph("game", cache_dir=None)) == []


def test_a_circle_through_a_late_import_and_a_typing_import_is_found(tmp_path, monkeypatch):
    (package := tmp_path / "circular").mkdir()
    (package / "__init__.py").touch()
    (package / "a.py").write_text("def late():\n    import circular.b\n")
    (package / "b.py").write_text("if TYPE_CHECKING:\n    import circular.a\n")
    monkeypatch.syspath_prepend(tmp_path)
    found = import_circle(grimp.build_graph("circular", cache_dir=None))
    assert set(found) == {"circular.a", "circular.b"}
