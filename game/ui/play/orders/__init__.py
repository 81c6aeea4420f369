"""Planning a Model's orders, and the buttons that give them."""
