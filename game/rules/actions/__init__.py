"""What a Model can do in its Turn. Each order has one procedure."""
