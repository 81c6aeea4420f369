"""What is kept of a game and how it is told: saves, replays, the log and the glossary.

Nothing here consults a rule, so a record stays true after a rule is corrected.
"""
