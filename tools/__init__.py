"""Developer tools. They may import the game; the game never imports them."""
