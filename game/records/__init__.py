"""Records of a game and their text: saves, replays, the log, the glossary and the rulebook.

Nothing here consults a rule, so a record stays true after a rule is corrected.
"""
