"""The menu screens round a game. All but `title` are modal dialogs over another screen."""
