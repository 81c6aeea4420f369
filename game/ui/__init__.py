"""The render loop, the screens and input. It owns no rule."""
