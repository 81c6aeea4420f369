"""The in-game rulebook: its document model, its Markdown parser and its text search."""
