"""Measuring, wrapping and fitting text, and setting it as marks."""

import re
from collections.abc import Iterable
from functools import lru_cache

from prviz.marks import Align, Text
from prviz.marks.geometry import Box
from prviz.marks.page import Measure
from prviz.style.scale import LEADING, Size

_BREAK = re.compile(r"(?<!«) (?![:;?!%»·])")  # French spaces its punctuation, but never starts a line with it
_ZEROS = str.maketrans("123456789", "0" * 9)
_CAP_CENTRE = 0.33
_ASCENT, _DESCENT = 0.74, 0.22
_MOST_REMEMBERED = 128
"""Paragraphs. Most are the same on the next frame."""


def shape_of(text: str) -> str:
    """Digits share one width, so a thousand frames need only a few texts measured."""
    return text.translate(_ZEROS)


def shapes(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(shape_of, texts)))


def bounds(mark: Text, measure: Measure) -> Box:
    width = measure(mark.text, mark.bold) * mark.size
    back = width * {"left": 0, "center": 0.5, "right": 1}[mark.align]
    above, below = mark.size * _ASCENT, mark.size * _DESCENT
    if mark.upright:
        return Box(mark.x - above, mark.y + back - width, mark.x + below, mark.y + back)
    return Box(mark.x - back, mark.y - above, mark.x - back + width, mark.y + below)


def line(
    name: str, x: float, y: float, text: str, size: float = Size.SMALL, colour: str = "ink", align: Align = "left",
    bold: bool = False, ground: str = "background", upright: bool = False,
) -> Text:  # fmt: skip
    """One line, with its capitals centred on `y`, or on `x` if it reads upwards."""
    x, y = (x + size * _CAP_CENTRE, y) if upright else (x, y + size * _CAP_CENTRE)
    return Text(name, x, y, text.replace("\n", " "), size, colour, align, bold, ground, upright)


class Typesetter:
    """Text wraps, then shrinks as far as the smallest size, and only then is shortened."""

    def __init__(self, measure: Measure) -> None:
        self.measure = measure
        self.shortened: dict[str, None] = {}
        """For a notice. Nothing that is drawn depends on it."""
        self._paragraph = lru_cache(_MOST_REMEMBERED)(self._set)

    def start_again(self) -> None:
        self.shortened.clear()
        self._paragraph.cache_clear()

    def width(self, texts: str | Iterable[str], size: float = Size.SMALL, bold: bool = False) -> float:
        """Of a text, or of the widest of several."""
        parts = (part for text in shapes([texts] if isinstance(texts, str) else texts) for part in text.split("\n"))
        return size * max((self.measure(part, bold) for part in parts), default=0)

    def narrowest(self, texts: Iterable[str], lines: int, size: float = Size.SMALL, bold: bool = False) -> float:
        """The least width in which each text wraps to that many lines without splitting a word."""
        texts = list(texts)
        widest = self.width(texts, size, bold)
        width = max(widest / lines, self.width((word for text in texts for word in _BREAK.split(text)), size, bold)) + 1
        while width < widest and self.depth(texts, width, size, bold) > lines:
            width += size / 2
        return min(width, widest)

    def wrap(self, text: str, width: float, size: float = Size.SMALL, bold: bool = False) -> list[str]:
        """A word that is too long, or a script without spaces, is split."""

        def fits(part: str) -> bool:
            return self.measure(part, bold) * size <= width + 1e-6

        if "\n" not in text and fits(text):
            return [text]
        lines: list[str] = []
        for paragraph in text.split("\n"):
            current = ""
            for word in filter(None, _BREAK.split(paragraph)):
                for index, piece in enumerate([word] if fits(word) else word):
                    longer = current + " " * (bool(current) and not index) + piece
                    if current and not fits(longer):
                        lines.append(current)
                        longer = piece
                    current = longer
            lines.append(current)
        return lines

    def depth(self, texts: Iterable[str], width: float, size: float = Size.SMALL, bold: bool = False) -> int:
        """The most lines that any of the texts wraps to."""
        return max((len(self.wrap(text, width, size, bold)) for text in shapes(texts) if text), default=0)

    def size_for_line(self, texts: Iterable[str], width: float, size: float, bold: bool = False) -> float:
        """The largest size, up to `size`, that keeps each text on one line. For numbers, which cannot wrap."""
        return max(1, min(size, width / max(self.width(texts, 1, bold), 0.01)))

    def size_to_fit(self, texts: Iterable[str], width: float, height: float, size: float, bold: bool = False) -> float:
        texts = shapes(texts)
        longest_word = self.width((word for text in texts for word in _BREAK.split(text)), 1, bold)
        while size > Size.SMALL and (
            longest_word * size > width or self.depth(texts, width, size, bold) > _lines_in(height, size)
        ):
            size = max(size - 1, Size.SMALL)
        return size

    def lines(self, text: str, width: float, most: int, size: float = Size.SMALL, bold: bool = False) -> list[str]:
        """At most so many. The cut is made in the middle of the last, as long names often differ only at the end."""
        lines = self.wrap(text, width, size, bold)
        if len(lines) <= most:
            return lines
        self.shortened[text] = None
        rest = " ".join(lines[most - 1 :])
        cuts = (
            f"{rest[: kept - kept // 3].rstrip()}…{rest[len(rest) - kept // 3 :].lstrip()}"
            for kept in range(min(len(rest) - 1, int(4 * width / size)), 0, -1)
        )
        return [*lines[: most - 1], next((cut for cut in cuts if self.measure(cut, bold) * size <= width), "…")]

    def paragraph(
        self, name: str, box: Box, text: str, size: float = Size.SMALL, colour: str = "ink", align: Align = "left",
        bold: bool = False, ground: str = "background",
    ) -> list[Text]:  # fmt: skip
        """In the middle of `box`'s height."""
        return [*self._paragraph(name, box, text, size, colour, align, bold, ground)]

    def _set(
        self, name: str, box: Box, text: str, size: float, colour: str, align: Align, bold: bool, ground: str
    ) -> list[Text]:
        size = self.size_to_fit([text], box.width, box.height, size, bold)
        lines = self.lines(text, box.width, _lines_in(box.height, size), size, bold)
        x = {"left": box.left, "center": box.x, "right": box.right}[align]
        top = box.y - (len(lines) - 1) * size * LEADING / 2
        return [
            line(name, x, top + index * size * LEADING, each, size, colour, align, bold, ground)
            for index, each in enumerate(lines)
            if each
        ]


def _lines_in(height: float, size: float) -> int:
    return max(1, int((height - size) / (size * LEADING) + 1e-6) + 1)
