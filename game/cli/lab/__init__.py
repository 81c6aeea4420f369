"""The reports of `simulate`: in `words`, as a `spreadsheet` and as a `picture`."""
