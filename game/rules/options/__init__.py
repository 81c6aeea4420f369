"""The optional rules. Each is one module, and no core procedure names any of them."""

from game.rules.options import (  # noqa: F401 - importing an option registers it
    grievous_wounds,
    heavy_loads,
    moving_fire,
    outnumbered,
    passing_charge,
    play_on,
    snap_shot,
    tells,
    wary_herds,
)
