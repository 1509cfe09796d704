"""A still, as vectors. Letters are outlines, or text with its font inside, so it looks the same anywhere."""

from html import escape
from pathlib import Path

from prviz.export.clip import Clip
from prviz.export.seals import closing_comment
from prviz.render.fonts import one_line
from prviz.render.lettering import OutlinedDrawing, TextDrawing

seal = closing_comment(b"<!-- %s -->")
_POINTS_PER_INCH, _PIXELS_PER_INCH = 72, 96
# Browsers and screen readers take the title and desc, and editors the metadata.
_FILE = """\
<?xml version="1.0" encoding="utf-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1" role="img"
 width="{width:.9g}pt" height="{height:.9g}pt" viewBox="0 0 {canvas.width:g} {canvas.height:g}"
 stroke-linejoin="round" xml:space="preserve">
<title>{title}</title>
<desc>{description}</desc>
<metadata>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:cc="http://creativecommons.org/ns#"
 xmlns:dc="http://purl.org/dc/elements/1.1/">
<cc:Work><dc:title>{title}</dc:title><dc:description>{description}</dc:description></cc:Work>
</rdf:RDF>
</metadata>
<defs>{definitions}</defs>
<rect width="{canvas.width:g}" height="{canvas.height:g}" fill="{background}"/>
{content}
</svg>
"""


def write(clip: Clip, path: Path) -> None:
    still, canvas = clip.stills[0], clip.canvas
    marks = canvas.marks(still)
    drawing = TextDrawing(clip.theme, clip.fonts, marks) if clip.svg_text else OutlinedDrawing(clip.theme, clip.fonts)
    content = drawing.markup(drawing.add(marks))
    width, height = clip.inches or (canvas.width / _PIXELS_PER_INCH, canvas.height / _PIXELS_PER_INCH)
    file = _FILE.format(
        width=width * _POINTS_PER_INCH,
        height=height * _POINTS_PER_INCH,
        canvas=canvas,
        title=escape(one_line(clip.title_of(still)), quote=False),
        description=escape(one_line(clip.describe([still])), quote=False),
        definitions=drawing.definitions(),
        background=clip.theme.background,
        content=content,
    )
    path.write_bytes(file.encode())
