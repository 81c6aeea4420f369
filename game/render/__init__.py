"""Drawing and sound: everything that turns the game's state and events into pixels and audio."""
