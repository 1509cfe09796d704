"""A still, as vectors. Letters are outlines, or text with its font inside, so it looks the same anywhere."""

import io
import re
from pathlib import Path

from prviz.export.clip import Clip
from prviz.export.seals import closing_comment
from prviz.render.artists import Picture, plain_figure
from prviz.render.fonts import Fonts, one_line
from prviz.render.settings import default_style

_TEXT_RULE = (
    "text{white-space:pre;unicode-bidi:plaintext;font-variant-numeric:tabular-nums;text-rendering:geometricPrecision}"
)


def write(clip: Clip, path: Path) -> None:
    figure, picture = plain_figure(clip, clip.stills[0])
    rules = _embed_fonts(picture, clip.fonts) if clip.svg_text else ""
    title, description = one_line(clip.title_of(clip.stills[0])), one_line(clip.describe(clip.stills[:1]))
    metadata = {"Date": None, "Creator": "prviz", "Title": title, "Description": description}
    drawing = io.BytesIO()
    with default_style({"svg.hashsalt": "prviz", "svg.fonttype": "none" if clip.svg_text else "path"}):
        figure.savefig(drawing, format="svg", metadata=metadata, dpi=2 * figure.dpi)
    markup = drawing.getvalue().decode().replace("</style>", f"{rules}</style>", 1)
    path.write_bytes((_with_text_lengths(markup, picture, clip.fonts) if clip.svg_text else markup).encode())


def _with_text_lengths(markup: str, picture: Picture, fonts: Fonts) -> str:
    """A viewer that ignores the embedded fonts then fits its own into the same room."""
    labels = (label for label in picture.labels if label.get_text())

    def opening(_: re.Match[str]) -> str:
        label = next(labels)
        length = fonts.width(label.get_text(), label.bold) * float(label.get_fontsize())
        return f'<text textLength="{length:.2f}" lengthAdjust="spacingAndGlyphs" '

    return re.sub("<text ", opening, markup)


def _embed_fonts(picture: Picture, fonts: Fonts) -> str:
    """Returns the style rules. The real families stay named, for editors that ignore embedded fonts."""
    from prviz.render.webfont import web_fonts  # fontTools is slow to import

    embedded = web_fonts(fonts, ((label.get_text(), label.bold) for label in picture.labels))
    for label in picture.labels:
        label.set_fontfamily([*embedded.families[label.bold], *label.get_fontfamily()])
    return f"\n{embedded.rules}\n{_TEXT_RULE}"


seal = closing_comment(b"<!-- %s -->")
