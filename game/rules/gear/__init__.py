"""Special Gear and Rituals, and the Areas and marks that they and Foes leave."""
