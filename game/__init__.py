"""Huntfield: a tabletop battlefield simulator. `docs/architecture.md` maps the packages."""

__version__ = "0.2.0"
