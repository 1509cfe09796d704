"""Marks as SVG elements. Whatever recurs, from frame to frame or within one, is kept once."""

import base64
import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

import numpy as np
import PIL.Image
from matplotlib.path import Path

from prviz.core.scores import Array
from prviz.marks import Area, Dots, Image, Line, Mark, Points, Rect, Text
from prviz.marks.geometry import Box
from prviz.render.fonts import one_line
from prviz.render.png import as_png
from prviz.render.shapes import polyline
from prviz.style.theme import Theme

GRID = 5
"""Paths keep to a grid with this many lines to a design pixel."""
_MOST_STRAY = 0.2
"""How far, in design pixels, a simplified line may lie from the real one."""
_MOST_CIRCLES = 64
_IMAGE_DENSITY = 3
_ANCHORS = {"left": None, "center": "middle", "right": "end"}
_BOX = ("x", "y", "width", "height")
_NOT_INHERITED = ("r", "rx", "vector-effect", "opacity", "textLength", "lengthAdjust")
_CLOUD = ("xs", "ys", "start", "stop")
_HAIRLINE: dict[str, str | float] = {
    "stroke_width": 1,
    "vector_effect": "non-scaling-stroke",
    "shape_rendering": "crispEdges",
}
"""One sharp pixel wide, whatever the picture's size."""

Value = str | float


class ElementStyle(NamedTuple):
    """What many elements share."""

    tag: str
    attributes: tuple[tuple[str, Value], ...]
    keys: tuple[str, ...]
    """What an element's values are: attributes, its "text", or the `_CLOUD` of dots that makes its path."""


Element = tuple[Value, ...]
"""The index of its style, then its values."""


class Drawing:
    """Tables of styles, elements and dots' coordinates. Each maps an entry to its index."""

    is_for_a_screen = True
    """If not, it is for print and for editors too, and uses nothing that only browsers draw well."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self.styles: dict[ElementStyle, int] = {}
        self.elements: dict[Element, int] = {}
        self.series: dict[bytes, int] = {}
        """On the grid. Each x is the step from the one before, as dots come in order of score."""
        self.texts: set[tuple[str, bool]] = set()
        """Each with whether it is bold."""
        self._previous: dict[Mark, list[int]] = {}

    def add(self, marks: Iterable[Mark]) -> list[int]:
        """The indices of the elements that show a frame's marks, in order."""
        current, shown = {}, []
        for mark in marks:
            if (indices := self._previous.get(mark)) is None:
                indices = self.indices_of(mark)
            current[mark] = indices
            shown += indices
        self._previous = current
        return shown

    def indices_of(self, mark: Mark) -> list[int]:
        return [self.elements.setdefault(each, len(self.elements)) for each in self._elements(mark)]

    def paint_of(self, mark: Mark) -> int:
        """The index of a path that is painted as this mark is, and has no points yet."""
        style = self._style(mark, "path", (), data_radius=mark.radius if isinstance(mark, Dots) else None)
        return self.elements.setdefault((style,), len(self.elements))

    def series_of(self, points: Points) -> list[list[int | None]]:
        """The xs and the ys on the grid, with `None` where the pen is lifted."""
        return [
            [None if math.isnan(at) else round(at * GRID) for at in side.tolist()] for side in (points.xs, points.ys)
        ]

    def markup(self, indices: Iterable[int]) -> str:
        """The content of an svg element."""
        styles, elements, series = list(self.styles), list(self.elements), self.numbers()

        def written(style: ElementStyle, values: Sequence[Value]) -> str:
            own = dict(zip(style.keys, values, strict=True))
            if style.keys == _CLOUD:
                xs, ys, start, stop = map(int, values)
                places = np.column_stack([np.cumsum(series[xs]), series[ys]])[start:stop]
                own = {"d": "".join(f"m{x:g} {y:g}h0" for x, y in _steps(places))}
            text = escape(str(own.pop("text", "")))
            attributes = _attributes(
                each for each in (*style.attributes, *own.items()) if each[0] in own or each[0] in _NOT_INHERITED
            )
            return f"<text{attributes}>{text}</text>" if text else f"<{style.tag}{attributes}/>"

        parts = []
        for index, group in groupby((elements[index] for index in indices), key=lambda element: int(element[0])):
            shared = _attributes(each for each in styles[index].attributes if each[0] not in _NOT_INHERITED)
            parts.append(f"<g{shared}>{''.join(written(styles[index], each[1:]) for each in group)}</g>")
        return "".join(parts)

    def numbers(self) -> list[list[int]]:
        return [np.frombuffer(each, np.int32).tolist() for each in self.series]

    def _style(self, mark: Mark, tag: str, keys: tuple[str, ...], **attributes: Value | None) -> int:
        """`attributes` add to the mark's own paint, or replace it."""
        opacity = mark.opacity if mark.opacity < 1 else None
        given = {"data_name": mark.name, "opacity": opacity, **self._paint(mark), **attributes}
        named = tuple(
            (key.replace("_", "-"), value if isinstance(value, str) else short(value, 2))
            for key, value in given.items()
            if value is not None
        )
        return self.styles.setdefault(ElementStyle(tag, named, keys), len(self.styles))

    def _paint(self, mark: Mark) -> dict[str, Value | None]:
        colour = self._theme.colour
        match mark:
            case Text():
                return {"fill": self._theme.text_colour(mark.colour, mark.ground)}
            case Rect() | Dots():
                edge: dict[str, Value] = {"stroke": colour(mark.edge), "stroke_width": mark.width} if mark.edge else {}
                return {"fill": colour(mark.fill) if mark.fill else "none", **edge}
            case Line():
                dashes = " ".join(f"{length:g}" for length in mark.dashes) or None
                return {
                    "fill": "none",
                    "stroke": colour(mark.colour),
                    "stroke_width": mark.width,
                    "stroke_dasharray": dashes,
                }
            case Area():
                return {"fill": colour(mark.colour)}
        return {}

    def _elements(self, mark: Mark) -> Iterator[Element]:
        match mark:
            case Text():
                yield from self._text(mark)
            case Rect() if mark.box.width > 0 and mark.box.height > 0:
                radius = min(mark.radius, mark.box.width / 2, mark.box.height / 2) or None
                yield self._style(mark, "rect", _BOX, rx=radius), *sides(mark.box)
            case Line() | Area() if outline := _outline(mark.points):
                is_hairline = isinstance(mark, Line) and mark.crisp and mark.width <= 1 and not mark.dashes
                attributes = _HAIRLINE if is_hairline and self.is_for_a_screen else {}
                yield self._style(mark, "path", ("d",), **attributes), outline
            case Dots():
                yield from self._dots(mark)
            case Image():
                link = "href" if self.is_for_a_screen else "xlink:href"  # as SVG 1.1 has it
                yield self._style(mark, "image", (*_BOX, link)), *sides(mark.box), _data_url(mark)

    def _text(self, mark: Text, **attributes: Value) -> Iterator[Element]:
        self.texts.add((text := one_line(mark.text), mark.bold))
        style = self._style(
            mark, "text", ("x", "y", "text"), font_size=mark.size, text_anchor=_ANCHORS[mark.align],
            font_weight=600 if mark.bold else None, transform="rotate(-90)" if mark.upright else None, **attributes,
        )  # fmt: skip
        x, y = (-mark.y, mark.x) if mark.upright else (mark.x, mark.y)
        yield style, short(x), short(y), text

    def _dots(self, mark: Dots) -> Iterator[Element]:
        if mark.edge or len(mark.points) <= _MOST_CIRCLES:
            style = self._style(mark, "circle", ("cx", "cy"), r=mark.radius)
            yield from ((style, short(x), short(y)) for x, y in zip(*mark.shown, strict=True))
        elif not self.is_for_a_screen:
            # One shape, since colours drift where a viewer paints thousands over each other.
            radius = short(mark.radius, 2)
            ring = f"a{radius} {radius} 0 0 0 {2 * radius} 0 {radius} {radius} 0 0 0 {-2 * radius} 0"
            outline = "".join(f"M{x - radius:.1f} {y:.1f}{ring}" for x, y in zip(*mark.shown, strict=True))
            yield self._style(mark, "path", ("d",)), outline
        elif shown := range(len(mark.points))[mark.start : mark.stop]:
            # A stroke of no length with round ends is a disc.
            style = self._style(
                mark, "path", _CLOUD, fill="none", stroke=self._paint(mark)["fill"], stroke_width=2 * mark.radius,
                stroke_linecap="round",
            )  # fmt: skip
            xs, ys = np.diff(_on_grid(mark.points.xs), prepend=np.int32(0)), _on_grid(mark.points.ys)
            yield (
                style,
                *(self.series.setdefault(each.tobytes(), len(self.series)) for each in (xs, ys)),
                shown.start,
                shown.stop,
            )


def _attributes(pairs: Iterable[tuple[str, Value]]) -> str:
    return "".join(f' {key}="{escape(str(value))}"' for key, value in pairs)


def short(number: float, places: int = 1) -> float:
    rounded = round(float(number), places)
    return int(rounded) if rounded % 1 == 0 else rounded


def sides(box: Box) -> tuple[float, ...]:
    """x, y, width and height. A thin box is never lost."""
    return short(box.left), short(box.top), short(max(box.width, 0.5)), short(max(box.height, 0.5))


def _on_grid(lengths: Array) -> Array:
    return np.asarray(np.round(lengths * GRID), dtype=np.int32)


def _steps(places: Array) -> list[list[float]]:
    """From each place on the grid to the next, in design pixels."""
    steps: list[list[float]] = (np.diff(places, axis=0, prepend=0) / GRID).tolist()
    return steps


def _outline(points: Points) -> str:
    """Path data in relative steps, which repeat and so compress."""
    if len(points) < 2:
        return ""
    path = polyline(points, _MOST_STRAY).cleaned(remove_nans=True, simplify=True)
    steps = _steps(_on_grid(np.asarray(path.vertices)[:-1]))
    return "".join(
        f"m{x:g} {y:g}" if code == Path.MOVETO else _line_by(x, y)
        for code, (x, y) in zip(np.asarray(path.codes).tolist(), steps, strict=False)
        if x or y or code == Path.MOVETO
    )


def _line_by(x: float, y: float) -> str:
    if x and y:
        return f"l{x:g} {y:g}"
    return f"h{x:g}" if x else f"v{y:g}"


def _data_url(mark: Image) -> str:
    image = PIL.Image.fromarray(mark.bitmap.pixels)
    image.thumbnail((mark.box.width * _IMAGE_DENSITY, mark.box.height * _IMAGE_DENSITY), PIL.Image.Resampling.LANCZOS)
    return f"data:image/png;base64,{base64.b64encode(as_png(np.asarray(image))).decode()}"
