"""Writes small Tiled maps for tests: 24 tiles a side, 10 pixels to the tile."""

import pygame

from game.content.maps import load_map
from game.geometry import Ground

WALL = ("blocking", "impassable")
FLIP_H, FLIP_V, FLIP_D = 1 << 31, 1 << 30, 1 << 29
GRASS, WALL_TILE, WOOD_TILE, CORNER_TILE = 1, 2, 3, 4

SHEET = """
<tileset firstgid="1" name="sheet" tilewidth="10" tileheight="10" tilecount="4" columns="4">
 <image source="sheet.png" width="40" height="10"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="wood"/>
 <tile id="3" type="wall">
  <objectgroup><object id="1" x="0" y="0" width="6" height="2"/></objectgroup>
 </tile>
</tileset>"""


def attributes(**values):
    return " ".join(f'{key.rstrip("_")}="{value}"' for key, value in values.items())


def element(tag, *children, **values):
    return f"<{tag} {attributes(**values)}>{''.join(children)}</{tag}>"


def properties(**values):
    return element("properties", *(element("property", name=k, value=v) for k, v in values.items()))


def map_object(*children, **values):
    """An object: a 2” square at (2, 2) unless told otherwise."""
    square = {"id": 1, "x": 20, "y": 20, "width": 20, "height": 20}
    return element("object", *children, **square | values)


def objects(*children, name="things", **values):
    return element("objectgroup", *children, name=name, **values)


def tiles(cells, *children, name="tiles", side=24, **values):
    """A tile layer from gids by column and row."""
    gids = (str(cells.get((x, y), 0)) for y in range(side) for x in range(side))
    data = element("data", ",".join(gids), encoding="csv")
    return element("layer", *children, data, name=name, width=side, height=side, **values)


def kinds_at(loaded, x, y):
    return tuple(sorted(Ground(loaded.terrain).kinds_at((x, y))))


class MapBuilder:
    def __init__(self, folder):
        self.folder = folder
        self.image("sheet.png", 40, 10)

    def image(self, name, width, height):
        pygame.image.save(pygame.Surface((width, height)), self.folder / name)
        return str((self.folder / name).resolve())

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def save(self, *children, **values):
        usual = {"width": 24, "height": 24, "tilewidth": 10, "tileheight": 10}
        return self.write("test-field.tmx", element("map", *children, **usual | values))

    def load(self, *children, **values):
        return load_map(self.save(*children, **values))
