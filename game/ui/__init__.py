"""The user interface: the main loop, the screens and input. It owns no rule.

`window` runs the `app`, a stack of screens, and `navigation` opens the main ones. Each `screen`
draws on a `UiContext` every frame, and a control works because it was drawn.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Otherwise pygame tells the taskbar that the program is called "__main__.py".
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Huntfield")
