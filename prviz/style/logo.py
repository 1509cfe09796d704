"""Reading a logo."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from prviz.core.scores import Array
from prviz.errors import PrvizError

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES, MOST_PIXELS = 10_000_000, 16_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
"""Pillow would hand other kinds, such as EPS, to outside programs."""
_REMEDY = "Save it as a PNG a few hundred pixels wide."


def read_logo(path: Path) -> Array:
    """RGBA bytes, by row."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if not path.is_file():
        raise PrvizError(f"{path}: no such file. In a scene, a path starts from the scene's folder.")
    if path.stat().st_size > MOST_BYTES:
        raise PrvizError(f"{path} is larger than {MOST_BYTES // 10**6} MB, which is the limit for a logo. {_REMEDY}")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            width, height = image.size
            if width * height > MOST_PIXELS:
                raise PrvizError(f"{path} has {width:,}x{height:,} pixels, and the limit is {MOST_PIXELS:,}. {_REMEDY}")
            return _as_rgba(ImageOps.exif_transpose(image))
    except UnidentifiedImageError:
        raise PrvizError(f"{path} is not a PNG, JPEG, GIF or WebP picture. {_REMEDY}") from None
    except PrvizError:
        raise
    except Exception as error:  # each decoder has its own ways to fail
        raise PrvizError(f"{path} cannot be read as a picture ({error}). {_REMEDY}") from None


def _as_rgba(image: "Image") -> Array:
    if not image.mode.startswith("I"):
        return np.asarray(image.convert("RGBA"))
    # Pillow would clip 16-bit greys at 255, and so turn nearly all of them white.
    deep = np.asarray(image)
    grey = deep >> 8
    opacity = np.where(deep == image.info.get("transparency"), 0, 255)
    return np.dstack([grey, grey, grey, opacity]).astype(np.uint8)
