"""What stands below the panels: the caption and the source."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from prviz.core.frames import Frame
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Typesetter, line, shape_of
from prviz.style.scale import LEADING, LINE, Gap, Size


class Footer:
    """Sized for the longest caption. A caption is centred as it usually reads, and starts there on every frame."""

    def __init__(
        self, page: Box, margin: float, frames: Sequence[Frame], source: str | None, typesetter: Typesetter
    ) -> None:
        self._type, self._width = typesetter, page.width - 2 * margin
        versions: dict[str, Counter[str]] = defaultdict(Counter)
        for frame in frames:
            if frame.caption:
                versions[frame.wording][shape_of(frame.caption)] += 1
        every = [shape for each in versions.values() for shape in each]
        one_line = int(typesetter.size_for_line(every, self._width, Size.LARGE))
        self._size = (
            one_line
            if one_line >= Size.BODY
            else Size.HEADING
            if typesetter.depth(every, self._width, Size.HEADING) <= 2
            else Size.BODY
        )
        self._starts = {}
        for wording, texts in versions.items():
            centred = page.x - typesetter.width(self._wrap(texts.most_common(1)[0][0]), self._size) / 2
            widest = typesetter.width((part for text in texts for part in self._wrap(text)), self._size)
            self._starts[wording] = (
                min(centred, page.right - margin - widest),
                typesetter.depth(texts, self._width, self._size),
            )

        depth = typesetter.depth(every, self._width, self._size)
        foot = LINE * typesetter.depth([source or ""], self._width)
        height = depth and depth * self._size * LEADING + Gap.M + Gap.XS
        self._band = page.strip(page.bottom - height - (foot and foot + Gap.S), height)
        self.top = self._band.top - (Gap.S if depth or foot else Gap.M)
        self._fixed: list[Mark] = [Rect("caption.band", self._band, "band")] * bool(depth)
        place = page.padded(margin, 0).strip(page.bottom - foot - (Gap.XS if depth else Gap.S), foot)
        self._fixed += typesetter.paragraph("source", place, source or "", Size.SMALL, "muted")

    def _wrap(self, text: str) -> list[str]:
        return self._type.wrap(text, self._width, self._size)

    def marks(self, frame: Frame) -> list[Mark]:
        if frame.wording not in self._starts:
            return self._fixed
        left, depth = self._starts[frame.wording]
        top = self._band.y - (depth - 1) / 2 * self._size * LEADING
        lines = enumerate(self._wrap(frame.caption))
        return self._fixed + [
            line("caption", left, top + at * self._size * LEADING, text, self._size, ground="band")
            for at, text in lines
            if text
        ]
