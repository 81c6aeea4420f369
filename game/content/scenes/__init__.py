"""The scene format: JSON files, share codes and PNG chunks."""
