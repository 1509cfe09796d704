"""Measuring and wrapping text, and setting it as marks."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypedDict, Unpack

from prviz.core.bidi import CLOSE, OPEN
from prviz.marks import BEFORE_ANCHOR, Align, Text
from prviz.marks.geometry import XY, Box
from prviz.style.look import Ink
from prviz.style.scale import LEADING, Size
from prviz.text.numbers import shape_of

_BREAK = re.compile(r"(?<!«) (?![:;?!%»·])")  # French spaces its punctuation, but never starts a line with it
_NUMBER = re.compile(r"[−+<>≈]?\d(?:[.,\u00a0\u202f]?\d){0,20}(?:\s?%)?")
_CAP_CENTRE = 0.33
_ASCENT, _DESCENT = 0.74, 0.22
_JOINER = "\u200d"


class Measure(Protocol):
    def __call__(self, text: str, bold: bool = False) -> float:
        """The width of one line, in ems. Every digit is as wide as every other."""

    def __hash__(self) -> int: ...


def shapes(texts: Iterable[str]) -> list[str]:
    """One text of each shape."""
    return list({shape_of(text): text for text in texts}.values())


def bounds(mark: Text, measure: Measure) -> Box:
    width = measure(mark.text, mark.bold) * mark.size
    back = width * BEFORE_ANCHOR[mark.align]
    above, below = mark.size * _ASCENT, mark.size * _DESCENT
    if mark.upright:
        return Box(mark.x - above, mark.y + back - width, mark.x + below, mark.y + back)
    return Box(mark.x - back, mark.y - above, mark.x - back + width, mark.y + below)


class _Changes(TypedDict, total=False):
    size: float
    bold: bool
    colour: str
    align: Align
    ground: str


class Style(NamedTuple):
    measure: Measure
    size: float = Size.SMALL
    bold: bool = False
    colour: str = "ink"
    align: Align = "left"
    ground: str = "background"

    def but(self, **changes: Unpack[_Changes]) -> "Style":
        return self._replace(**changes)

    def at_most(self, size: float) -> "Style":
        return self._replace(size=min(self.size, size))

    @property
    def leading(self) -> float:
        return self.size * LEADING

    @property
    def ink(self) -> Ink:
        return Ink(self.colour, self.ground)

    def width(self, texts: Iterable[str]) -> float:
        """Of the widest."""
        lines = (line for text in texts for line in text.split("\n"))
        return self.size * max((self.measure(shape_of(line), self.bold) for line in lines), default=0)

    def narrowest(self, texts: Sequence[str], lines: int) -> float:
        """The least width in which each text wraps to that many lines, without splitting a word."""
        widest = self.width(texts)
        width = max(widest / lines, self.width(word for text in texts for word in _words_in(text)))
        while width < widest and self.depth(texts, width) > lines:
            width += self.size / 2
        return min(width, widest)

    def wrap(self, text: str, width: float) -> tuple[str, ...]:
        return _wrapped(text, (width + 0.02) / self.size, self.measure, self.bold)

    def depth(self, texts: Iterable[str], width: float) -> int:
        """The most lines that any of the texts wraps to."""
        return max((len(self.wrap(text, width)) for text in texts if text), default=0)

    def lines(self, text: str, width: float, most: int) -> Sequence[str]:
        """At most so many. The cut is made in the middle of the last, as long names often differ only at the end."""
        lines = self.wrap(text, width)
        if len(lines) <= most:
            return lines
        rest = _clusters(" ".join(lines[most - 1 :]))
        value = rest[-1] if _NUMBER.fullmatch(rest[-1]) else ""
        for kept in range(min(len(rest) - 1, int(4 * width / self.size)), 0, -1):
            start, end = "".join(rest[: kept - kept // 3]), "".join(rest[len(rest) - kept // 3 :])
            if self.width([cut := f"{start.rstrip()}…{end.lstrip() or value}"]) <= width:
                return [*lines[: most - 1], cut]
        return [*lines[: most - 1], value or "…"]

    def line(self, name: str, at: XY, text: str, which: str = "") -> Text:
        """One line, with its capitals centred on the height of `at`."""
        x, y = at
        return Text(
            name,
            x,
            y + self.size * _CAP_CENTRE,
            text.replace("\n", " "),
            size=self.size,
            colour=self.colour,
            align=self.align,
            bold=self.bold,
            ground=self.ground,
            which=which,
        )

    def paragraph(self, name: str, box: Box, lines: Sequence[str]) -> list[Text]:
        """In the middle of `box`'s height."""
        x = {"left": box.left, "center": box.x, "right": box.right}[self.align]
        top = box.y - (len(lines) - 1) * self.leading / 2
        return [
            self.line(name, (x, top + index * self.leading), text, which=str(index))
            for index, text in enumerate(lines)
            if text
        ]


@lru_cache(maxsize=2048)
def _wrapped(text: str, ems: float, measure: Measure, bold: bool) -> tuple[str, ...]:
    """A word that is too long, or a script without spaces, is split. A number never is."""

    def fits(part: str) -> bool:
        return measure(shape_of(part), bold) <= ems

    if "\n" not in text and (fits(text) or not any(letter.isalpha() for letter in text)):
        return (text,)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        current = ""
        for word in filter(None, _BREAK.split(paragraph)):
            joint = " " if current else ""
            for piece in [word] if fits(word) else _clusters(word):
                if current and not fits(current + joint + piece):
                    lines.append(current)
                    current = piece
                else:
                    current += joint + piece
                joint = ""
        lines.append(current)
    for index in range(len(lines) - 1):
        if lines[index].count(OPEN) > lines[index].count(CLOSE):  # each line is put in order by itself
            lines[index] += CLOSE
            lines[index + 1] = OPEN + lines[index + 1]
    return tuple(lines)


def _words_in(text: str) -> list[str]:
    """What is not split if there is any choice. Scripts without spaces may be split anywhere."""
    words = _BREAK.split(text)
    return [piece for word in words for piece in ([word] if len(word) < 30 else _clusters(word))]


def _clusters(text: str) -> list[str]:
    """Each letter with its accents and vowel signs, and with whatever is joined to it. A number is one piece."""
    clusters: list[str] = []
    for letter in re.findall(f"{_NUMBER.pattern}|.", text, re.DOTALL):
        is_attached = unicodedata.category(letter[0]) in ("Mn", "Mc", "Me", "Cf", "Sk") or letter in "\u0e33\u0eb3"
        follows_a_link = bool(clusters) and (
            clusters[-1][-1] == _JOINER or unicodedata.combining(clusters[-1][-1]) == 9
        )
        if clusters and (is_attached or follows_a_link):
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters
