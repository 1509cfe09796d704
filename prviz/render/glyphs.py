"""Whether a font can draw a character."""

import unicodedata
from functools import cache

from matplotlib.font_manager import FontPath, get_font
from matplotlib.ft2font import LoadFlags


@cache
def draws(file: FontPath, letter: str) -> bool:
    """A colour font may have a glyph for the letter, and yet no outline."""
    try:
        font = get_font(file)
        glyph = font.get_char_index(ord(letter))
        if not glyph or unicodedata.category(letter) != "So":
            return bool(glyph)
        font.load_glyph(glyph, LoadFlags.NO_SCALE)
    except (OSError, RuntimeError):  # it is broken
        return False
    return len(font.get_path()[0]) > 0 or letter == "\u2800"  # the blank Braille pattern
