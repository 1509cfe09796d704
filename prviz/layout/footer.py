"""What stands below the panels: the caption and the source."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.node import NOTHING, Node, Span
from prviz.boxes.text import Words
from prviz.boxes.wrappers import Paint, Plate, Unassuming, padded
from prviz.core.frames import Frame
from prviz.layout.room import Room
from prviz.marks import Mark
from prviz.marks.geometry import Box
from prviz.marks.page import Part
from prviz.marks.typesetting import Style
from prviz.style.scale import Gap, Size
from prviz.text.numbers import shape_of
from prviz.views.view import View


def source_line(source: str | None, style: Style, margin: float) -> Node:
    if not source:
        return NOTHING
    return Unassuming(padded(Words("source", source, style.but(colour="muted"), lines=8), margin, Gap.XS))


def caption_band(frames: Sequence[Frame], style: Style, room: Room) -> Node | None:
    """It has room for every page's captions, in large type if each then takes one line."""
    versions: dict[str, Counter[str]] = defaultdict(Counter)
    for frame in frames:
        if frame.caption:
            versions[frame.wording][shape_of(frame.caption)] += 1
    if not versions:
        return None

    def form(size: float, lines: int) -> _Caption:
        return _Caption(versions, style.but(size=max(size, room.least_caption), ground="band"), lines)

    forms = [form(Size.LARGE, 1), form(Size.BODY, 40)]
    words = padded(FirstThatFits(forms), room.margin, Gap.S - 2 if room.is_low else Gap.S + 2)
    return Unassuming(Plate(words, "caption.band", lambda view: Paint("band" if view.caption[0] else None), radius=0))


@dataclass(frozen=True)
class _Caption(Node):
    """A caption is centred as it usually reads, and starts there on every frame, so that its words do not shift."""

    versions: Mapping[str, Counter[str]]
    """By wording, how often each of its shapes is shown."""
    style: Style
    lines: int

    @property
    def _texts(self) -> list[str]:
        return [text for texts in self.versions.values() for text in texts]

    def width(self) -> Span:
        return Span(self.style.narrowest(self._texts, self.lines), self.style.width(self._texts))

    def height(self, width: float) -> Span:
        return Span.exactly(self.style.depth(self._texts, width) * self.style.leading)

    def place(self, box: Box) -> Iterator[Part]:
        style, places = self.style, {}
        for wording, texts in self.versions.items():
            [(usual, _)] = texts.most_common(1)
            widest = style.width(line for text in texts for line in style.wrap(text, box.width))
            left = min(box.x - style.width(style.wrap(usual, box.width)) / 2, box.right - widest)
            places[wording] = left, box.y - style.depth(texts, box.width) * style.leading / 2

        def painter(view: View) -> Sequence[Mark]:
            text, wording = view.caption
            if not text:
                return []
            lines, (left, top) = style.wrap(text, box.width), places[wording]
            return style.paragraph("caption", Box(left, top, box.right, top + len(lines) * style.leading), lines)

        yield painter
