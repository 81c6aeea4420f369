"""The bars, panels and banners round the table."""
