"""The rules engine: the task stack, dice, hooks and turn order."""
