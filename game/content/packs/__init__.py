"""Building Packs: drafts, edits, Renown costs, limits and Pack files."""
