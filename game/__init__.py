"""Huntfield: a tabletop battlefield simulator. `docs/architecture.md` maps the packages."""
