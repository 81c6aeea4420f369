"""Moving among heights (E2-E4, E8): elevation along a path, and the pathfinder that climbs."""
