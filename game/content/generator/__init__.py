"""Generates tables from a seed. `docs/architecture.md` says how to keep them reproducible."""
