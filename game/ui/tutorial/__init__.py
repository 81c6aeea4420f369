"""The First Hunt tutorial. It has no script: its lessons follow from the table and the events."""
