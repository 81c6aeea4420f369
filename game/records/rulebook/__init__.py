"""The rulebook as values: `book` has its parts, `reading` parses it, and `search` looks in it."""
