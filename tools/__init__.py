"""Scripts for those who work on the game. They may import it; it never imports them."""
