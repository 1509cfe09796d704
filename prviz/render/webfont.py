"""The letters that a picture uses, as fonts inside a style sheet."""

import base64
import hashlib
import io
from collections.abc import Iterable
from dataclasses import dataclass

from prviz.render.fonts import BOXES, Fonts
from prviz.render.subsets import subset


@dataclass(frozen=True)
class WebFonts:
    rules: str
    """An @font-face for each family. It holds none of the user's text."""
    families: dict[bool, list[str]]
    """For `font-family`, by whether the text is bold."""


def web_fonts(fonts: Fonts, texts: Iterable[tuple[str, bool]]) -> WebFonts:
    """Each text is given with whether it is bold."""
    texts, rules = sorted(set(texts)), []
    families: dict[bool, list[str]] = {False: [], True: []}
    for bold, names in families.items():
        for file, letters in fonts.letters_by_file(text for text in texts if text[1] == bold).items():
            if file == BOXES:  # the reader may have a font for these
                continue
            font, packed = subset(file, letters), io.BytesIO()
            font.flavor = "woff"
            font.save(packed)
            # Named for its content, as a page may hold several pictures.
            names.append(f"prviz-{hashlib.sha256(packed.getvalue()).hexdigest()[:10]}")
            source = f"url(data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()})"
            # Standing for every weight, it is never thickened by the browser.
            rules.append(f"@font-face{{font-family:{names[-1]};font-weight:1 1000;src:{source}}}")
    return WebFonts("\n".join(rules), families)
