"""A player’s own table in Range & Sight: its photo, and saving it as a map or playing on it."""
