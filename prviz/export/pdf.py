"""Stills as vectors, a page each, with text that can be selected."""

from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.font_manager import FontPath

from prviz.export.clip import Clip
from prviz.marks import Text
from prviz.render.artists import plain_figure
from prviz.render.label import TextArtist
from prviz.render.settings import default_style
from prviz.render.subsets import as_truetype, is_truetype, subset


def write(clip: Clip, path: Path) -> None:
    metadata = {
        "CreationDate": None,
        "Creator": "prviz",
        "Title": clip.title_of(clip.stills[0]),
        "Subject": clip.describe(clip.stills[:1]),
    }
    # Publishers' checks reject the default Type 3 fonts.
    with (
        default_style({"pdf.fonttype": 42}),
        TemporaryDirectory(prefix="prviz-", ignore_cleanup_errors=True) as folder,
        path.open("wb") as file,
        PdfPages(file, metadata=metadata) as pages,
    ):
        stand_ins = _truetype_stand_ins(clip, Path(folder))
        for frame in clip.stills:
            figure, picture = plain_figure(clip, frame)
            for label in picture.findobj(TextArtist):
                label.stand_ins = stand_ins
            pages.savefig(figure, dpi=2 * figure.dpi)


def _truetype_stand_ins(clip: Clip, folder: Path) -> dict[FontPath, FontPath]:
    """matplotlib declares every font to be TrueType, which makes the PDF invalid if one is not."""
    marks = (mark for frame in clip.stills for mark in clip.canvas.marks(frame))
    texts = [(mark.text, mark.bold) for mark in marks if isinstance(mark, Text)]
    stand_ins: dict[FontPath, FontPath] = {}
    for file, letters in clip.fonts.letters_by_file(texts).items():
        if not is_truetype(file):
            stand_ins[file] = FontPath(str(folder / f"{len(stand_ins)}.ttf"), 0)
            as_truetype(subset(file, letters)).save(stand_ins[file].path)
    return stand_ins


def seal(content: bytes, stamp: bytes) -> bytes:
    """A comment before the closing pointer to the cross-references, which moves no object."""
    pointer = content.rindex(b"startxref")
    return content[:pointer] + b"% " + stamp + b"\n" + content[pointer:]
