"""The battle report's facts, sentences and file formats. `ui/report` adds the pictures."""
