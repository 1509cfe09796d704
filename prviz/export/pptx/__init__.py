"""A slide deck: each figure fills its slide, and each clip starts by itself."""

import io
import zipfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pptx.dml.color import RGBColor
from pptx.presentation import Presentation
from pptx.shapes.base import BaseShape
from pptx.util import Emu, Inches, Length, Pt

from prviz.export.clip import Clip, Size
from prviz.export.pptx.slides import Slide, slides_of
from prviz.export.pptx.template import TITLE_ONLY, blank_deck
from prviz.export.pptx.timing import start_by_itself
from prviz.style.colours import channels

_LONG_SIDE, _LEAST_SIDE = Emu(12_192_000), Inches(1)
_TITLE_SIZE = Pt(20)


def write(*clips: Clip, path: Path) -> None:
    slides = [slide for clip in clips for slide in slides_of(clip)]
    [(commonest, _)] = Counter(_filling(slide.size) for slide in slides).most_common(1)
    deck = blank_deck(*commonest, title=slides[0].title)
    for slide in slides:
        _add(deck, slide, _fitted(slide.size, commonest))
    deck.save(saved := io.BytesIO())
    # python-pptx dates each entry, so two runs would differ.
    with zipfile.ZipFile(saved) as dated, zipfile.ZipFile(path, "w") as undated:
        for name in dated.namelist():
            undated.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)


def seal(content: bytes, stamp: bytes) -> bytes:
    """As the archive's comment. Its length is the last two bytes of an archive that has none."""
    return content[:-2] + len(stamp).to_bytes(2, "little") + stamp


def _filling(size: Size) -> Size:
    """The size of a slide that this figure fills."""
    width, height = (max(_LEAST_SIDE, round(side * _LONG_SIDE / max(size))) for side in size)
    return width, height


def _fitted(size: Size, room: Size) -> list[Length]:
    """Left, top, width and height."""
    scale = min(room[0] / size[0], room[1] / size[1])
    width, height = round(size[0] * scale), round(size[1] * scale)
    return [Emu((room[0] - width) // 2), Emu((room[1] - height) // 2), Emu(width), Emu(height)]


def _add(deck: Presentation, slide: Slide, box: Sequence[Length]) -> None:
    left, top, width, height = box
    page = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY])
    page.background.fill.solid()
    page.background.fill.fore_color.rgb = RGBColor(*channels(slide.background))
    page.notes_slide.notes_text_frame.text = slide.notes

    # The figure draws its own title, and covers this one.
    title = page.shapes.title
    title.left, title.top, title.width, title.height = box
    title.text = slide.title
    title.text_frame.paragraphs[0].font.size = _TITLE_SIZE

    still = None
    if video := slide.video:
        movie = page.shapes.add_movie(
            io.BytesIO(video.content),
            *(left, top, width, height),
            poster_frame_image=io.BytesIO(video.poster),
            mime_type="video/mp4",
        )
        _describe(movie, "Animation", slide.alt)
    if slide.still:
        still = page.shapes.add_picture(io.BytesIO(slide.still), left, top, width, height)
        _describe(still, "Figure", slide.alt)
    if video:
        start_by_itself(page, movie, video.milliseconds, then_show=still)


def _describe(shape: BaseShape, name: str, alt: str) -> None:
    shape.name = name
    [properties] = shape.element.xpath("./p:nvPicPr/p:cNvPr")
    properties.set("descr", alt)
