"""The TOML schemas of Models, equipment, attacks and effects."""
