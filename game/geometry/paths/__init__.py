"""Pathfinding: the cheapest legal routes and the area that a base can reach (T3, T6)."""
