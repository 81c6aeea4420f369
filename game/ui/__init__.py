"""The render loop, the screens and input. It owns no rule.

`loop` runs the `app`, a stack of screens, in a `window`. Each `screen` draws on a `sheet` every
frame, and a control works because it was drawn. `play` is the game; `menus` is the rest.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Otherwise pygame tells the taskbar that the program is called "__main__.py".
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Huntfield")
