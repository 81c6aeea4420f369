"""The screens round a game. All but the `title` are a `dialog`, which floats over another."""
