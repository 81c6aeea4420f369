"""A map as a player keeps one: in their own folder, with a tileset and pictures beside it."""

import pygame

MAP = """<map orientation="orthogonal" width="48" height="48" tilewidth="10" tileheight="10">
<tileset firstgid="1" source="tiles.tsx"/>
<imagelayer name="photo"><image source="club.png" width="480" height="480"/></imagelayer>
<imagelayer name="sketch" visible="0"><image source="sketch.png"/></imagelayer>
<objectgroup name="scrub"><object id="1" name="Gorse" x="180" y="180" width="120" height="120"/>
</objectgroup>
<objectgroup name="decoration"><object id="2" gid="1" x="20" y="20" width="10" height="10"/>
</objectgroup></map>"""
TILESET = """<tileset name="tiles" tilewidth="10" tileheight="10" tilecount="1" columns="1">
<image source="tiles.png" width="10" height="10"/></tileset>"""


def user_map(folder):
    folder.mkdir(parents=True, exist_ok=True)
    pygame.image.save(pygame.Surface((480, 480)), folder / "club.png")
    for name in ("tiles.png", "sketch.png"):
        pygame.image.save(pygame.Surface((10, 10)), folder / name)
    (folder / "tiles.tsx").write_text(TILESET)
    (folder / "club.tmx").write_text(MAP)
    return folder / "club.tmx"
