"""Whether a font can draw a character."""

import unicodedata

from matplotlib.font_manager import FontPath, get_font
from matplotlib.ft2font import LoadFlags


def draws(file: FontPath, letter: str) -> bool:
    """A colour font may have a glyph for the letter, and yet no outline."""
    font = get_font(file)
    if not (glyph := font.get_char_index(ord(letter))):
        return False
    if unicodedata.category(letter) != "So":
        return True
    font.load_glyph(glyph, LoadFlags.NO_SCALE)
    return len(font.get_path()[0]) > 0 or letter == "\u2800"  # the blank Braille pattern
