"""A slide deck: each figure fills its slide, and each clip starts by itself."""

import io
import zipfile
from pathlib import Path
from statistics import mode

from pptx.util import Emu, Inches, Length

from prviz.export.clip import Clip, Size
from prviz.export.pptx.slides import Slides
from prviz.export.pptx.template import blank_deck

_LONG_SIDE, _LEAST_SIDE = Emu(12_192_000), Inches(1)
_LONGEST_PROPERTY = 255


def write(*clips: Clip, path: Path) -> None:
    commonest = mode(_filling(clip.size) for clip in clips for _ in clip.stops or clip.stills)
    deck = blank_deck(*commonest)
    for clip in clips:
        Slides(deck, clip, _fitted(clip.size, commonest)).add()
    deck.core_properties.title = deck.slides[0].shapes.title.text[:_LONGEST_PROPERTY]
    deck.save(saved := io.BytesIO())
    # python-pptx dates each entry, so two runs would differ.
    with zipfile.ZipFile(saved) as dated, zipfile.ZipFile(path, "w") as undated:
        for name in dated.namelist():
            packing = zipfile.ZIP_STORED if name.endswith(".mp4") else zipfile.ZIP_DEFLATED
            undated.writestr(zipfile.ZipInfo(name), dated.read(name), packing)


def seal(content: bytes, stamp: bytes) -> bytes:
    """As the archive's comment. Its length is the last two bytes of an archive that has none."""
    return content[:-2] + len(stamp).to_bytes(2, "little") + stamp


def _filling(size: Size) -> Size:
    """The size of a slide that this figure fills."""
    width, height = (max(_LEAST_SIDE, round(side * _LONG_SIDE / max(size))) for side in size)
    return width, height


def _fitted(size: Size, room: Size) -> tuple[Length, Length, Length, Length]:
    """Left, top, width and height."""
    scale = min(room[0] / size[0], room[1] / size[1])
    width, height = round(size[0] * scale), round(size[1] * scale)
    return Emu((room[0] - width) // 2), Emu((room[1] - height) // 2), Emu(width), Emu(height)
