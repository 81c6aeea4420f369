"""Made photos of a 48" table, as a pinhole camera takes them from 30° off the vertical."""

from math import cos, radians, sin

import numpy as np
from PIL import ExifTags, Image, ImageDraw
from pillow_heif import register_heif_opener

SIZE, SIDE = (1600, 1200), 48
CORNERS = (0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)
MARKS = {(255, 0, 0): (3, 4), (0, 0, 255): (45, 43), (255, 255, 0): (40, 6), (255, 0, 255): (9, 30)}
"""The centre of the 1" disc of each colour, in inches."""
SECRETS = b"SecretPhone", b"SecretStreet", b"SecretRemark"

_TILT, _ROLL, _DISTANCE, _FOCAL = radians(30), radians(4), 70, 1400


def pixel_of(x, y):
    """Where a point of the table is in the photo."""
    across, down = x - SIDE / 2, y - SIDE / 2
    depth = _DISTANCE - down * sin(_TILT)
    u, v = _FOCAL * across / depth, _FOCAL * down * cos(_TILT) / depth
    u, v = u * cos(_ROLL) - v * sin(_ROLL), u * sin(_ROLL) + v * cos(_ROLL)
    return SIZE[0] / 2 + u, SIZE[1] / 2 - 80 + v


def made_photo():
    photo = Image.new("RGB", SIZE, (70, 60, 55))
    draw = ImageDraw.Draw(photo)

    def fill(points, colour):
        draw.polygon([tuple(round(n - 0.5) for n in pixel_of(*at)) for at in points], colour)

    fill(CORNERS, (90, 130, 70))
    fill(((20, 18), (28, 18), (28, 24), (20, 24)), (150, 150, 150))
    for colour, (x, y) in MARKS.items():
        fill([(x + cos(a) / 2, y + sin(a) / 2) for a in np.linspace(0, 2 * np.pi, 24)], colour)
    return photo


def save_as_a_phone_does(path):
    """Saves the photo on its side, with the tag that says so, a location and a camera's name."""
    register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, SECRETS[0].decode()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = SECRETS[1].decode()
    quick = {"enc_params": {"preset": "ultrafast"}, "compress_level": 1, "method": 0}
    sideways = made_photo().transpose(Image.Transpose.ROTATE_90)
    sideways.save(path, exif=exif.tobytes(), comment=SECRETS[2], xmp=SECRETS[2], **quick)
    return path
