"""Right-to-left text inside our phrases, which would otherwise pull the numbers around it out of order."""

import unicodedata

OPEN, CLOSE = "\u2068", "\u2069"


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def isolated(text: str) -> str:
    return f"{OPEN}{text}{CLOSE}" if has_right_to_left(text) and OPEN not in text else text
