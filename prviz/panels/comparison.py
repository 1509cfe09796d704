"""The `matrix` panel for several models: a row each, or for a crowd a compact table with a summary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from statistics import median

from prviz.core.frames import Frame
from prviz.core.metrics import Metric
from prviz.core.scores import CELLS
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import line
from prviz.panels.base import Panel, SizeHint
from prviz.panels.context import is_lit
from prviz.panels.parts.plot import stroke
from prviz.style.scale import LINE, Gap, Size
from prviz.text.language import HIDDEN

_WIDEST_NAME, _NARROW = 220, 420
_LEAST_ROW, _ROW = 26, 40
_FEWEST_LISTED, _USUALLY_LISTED = 5, 12
_SUMMARIES: dict[str, Callable[[list[float]], float]] = {"highest": max, "median": median, "lowest": min}


@dataclass(frozen=True)
class _Column:
    name: str
    header: str
    colour: str
    value: Callable[[Frame, int], float | None]
    written: Callable[[float], str]
    width: float


class ComparisonPanel(Panel):
    @cached_property
    def _names(self) -> list[str]:
        return [self.context.model_name(model) for model in self.context.models]

    @cached_property
    def _columns(self) -> list[_Column]:
        context, language = self.context, self.language

        def column(
            name: str,
            term: str,
            colour: str,
            value: Callable[[Frame, int], float | None],
            written: Callable[[float], str],
            texts: Sequence[str],
        ) -> _Column:
            header = language.word(term)
            width = max(
                self.type.width(texts, bold=True), min(self.type.narrowest([header], 2, bold=True), _WIDEST_NAME / 2)
            )
            return _Column(name, header, colour, value, written, width + (Gap.S + Gap.XS if context.crowded else Gap.M))

        def count(cell: str, frame: Frame, index: int) -> float:
            return float(getattr(frame.points[index].counts, cell))

        def rate(metric: Metric, frame: Frame, index: int) -> float | None:
            return metric.of(frame.points[index].counts)

        def rounded(value: float) -> str:
            return language.count(round(value) if all(model.whole for model in context.models) else value)

        columns = [
            column(cell, f"{cell}_short", "ink", partial(count, cell), rounded, context.count_shapes) for cell in CELLS
        ]
        for metric in context.metrics:
            texts = [language.metric_value(metric, at.counts) for at in context.points]
            columns.append(
                column(
                    metric.name,
                    metric.name,
                    metric.colour,
                    partial(rate, metric),
                    partial(language.rate, metric),
                    texts,
                )
            )
        if context.crowded:
            columns.insert(
                0,
                column(
                    "average_precision",
                    "ap",
                    "ink",
                    lambda frame, at: frame.models[at].average_precision,
                    language.area,
                    ["0.000"],
                ),
            )
        return columns

    @property
    def _name_width(self) -> float:
        summaries = [*map(self.language.word, _SUMMARIES), self.language.say("more", count=len(self._names))]
        return min(self.type.width(self._names + summaries * self.context.crowded, bold=True), _WIDEST_NAME) + Gap.S + 1

    def _header_height(self) -> float:
        return (
            LINE * max(min(3, self.type.depth([each.header], each.width - Gap.S, bold=True)) for each in self._columns)
            + Gap.XS
        )

    def size_hints(self) -> Sequence[SizeHint]:
        count, numbers, rest = len(self._names), sum(each.width for each in self._columns), self._header_height() + LINE
        width = numbers + self._name_width
        if self.context.crowded:
            least, wished = (
                rest + LINE * (min(count, rows) + len(_SUMMARIES)) + Gap.S for rows in (_FEWEST_LISTED, _USUALLY_LISTED)
            )
            narrow = max(_NARROW, width - sum(each.width for each in self._columns if each.name in CELLS))
            return [
                SizeHint(width, least, width + Gap.L, wished),
                SizeHint(narrow, least + LINE, narrow, 1.5 * wished, 0.5),
            ]
        row = max(_LEAST_ROW, LINE * min(3, self.type.depth(self._names, self._name_width - Gap.S, bold=True)) + Gap.XS)
        stacked = LINE * min(2, self.type.depth(self._names, max(numbers, _NARROW), bold=True)) + _LEAST_ROW + Gap.XS
        return [
            SizeHint(width, rest + count * row, width + 2 * Gap.L, rest + count * max(row, _ROW)),
            SizeHint(
                max(numbers, _NARROW), rest + count * stacked, numbers + Gap.L, rest + count * (stacked + Gap.M), 0.2
            ),
        ]

    def lay_out(self, box: Box) -> None:
        context, hints, columns = self.context, self.size_hints(), self._columns
        roomy = box.width >= hints[0].least_width - 0.5 and hints[0].fit(box) >= min(1, hints[1].fit(box)) - 0.01
        if context.crowded and not roomy:
            columns = [each for each in columns if each.name not in CELLS]
        beside = roomy or context.crowded
        tallest = (
            self._header_height() + LINE + (len(self._names) + len(_SUMMARIES)) * _LEAST_ROW + Gap.S
            if context.crowded
            else 1.5 * hints[not roomy].height
        )
        box = box.at_most(1.6 * hints[0].least_width, tallest)
        self._places = list(
            zip(
                columns,
                box.inset(left=self._name_width * beside).columns([each.width for each in columns]),
                strict=True,
            )
        )
        self._fixed: list[Mark] = []
        for column, place in self._places:
            header = place.strip(box.top, self._header_height() - Gap.XS).padded(Gap.XS - 0.01, 0)
            self._fixed += self.type.paragraph(
                f"{self.name}.{column.name}.header",
                header,
                column.header,
                Size.SMALL,
                column.colour,
                "right" if self._is_plain(column) else "center",
                True,
            )
        body = box.inset(top=self._header_height(), bottom=LINE)
        self._note = line(
            f"{self.name}.convention",
            box.right,
            box.bottom - LINE / 2 + 2,
            self.language.say("convention_note"),
            colour="muted",
            align="right",
        )
        self._rows: list[tuple[int | str, Box]] = []
        for entry, row in (
            self._crowd(body) if context.crowded else enumerate(body.rows([1] * len(self._names), Gap.XS))
        ):
            lines = LINE * min(2, self.type.depth(self._names, row.width, bold=True))
            place = row.span(row.left, self._name_width - Gap.S) if beside else row.strip(row.top, lines)
            if isinstance(entry, int):
                text, colour = self._names[entry], context.model_colour(entry)
            else:
                left_out = len(self._names) - (len(self._crowd(body)) - len(_SUMMARIES) - 1)
                text, colour = (
                    (self.language.word(entry), "ink")
                    if entry
                    else (self.language.say("more", count=left_out), "muted")
                )
            bold = colour != "muted"
            self._fixed += self.type.paragraph(
                f"{self.name}.{entry}.name",
                place,
                text,
                Size.SMALL,
                colour,
                "right" if beside and not context.crowded else "left",
                bold,
            )
            if entry == "highest":
                self._fixed.append(
                    stroke(f"{self.name}.rule", row.left, row.top - Gap.XS, row.right, row.top - Gap.XS, "rule")
                )
            self._rows += [(entry, row if beside else row.inset(top=lines))] * (entry != "")

    def _crowd(self, body: Box) -> list[tuple[int | str, Box]]:
        """Every model if there is room; or else the best and the worst by average precision. Then the summaries."""
        count, room = len(self._names), max(3, int((body.height - Gap.S) / LINE + 0.01) - len(_SUMMARIES))
        ranked = sorted(range(count), key=lambda index: -self.context.models[index].average_precision)
        listed: list[int | str] = (
            [*range(count)] if count <= room else [*ranked[: room // 2], "", *ranked[count - (room - 1) // 2 :]]
        )
        rows = body.inset(bottom=Gap.S).rows([1] * (len(listed) + len(_SUMMARIES)))
        return [
            (entry, row.moved(0, Gap.S * (entry in _SUMMARIES)))
            for entry, row in zip([*listed, *_SUMMARIES], rows, strict=True)
        ]

    def _is_plain(self, column: _Column) -> bool:
        return self.context.crowded or column.name not in CELLS

    def _text(self, column: _Column, entry: int | str, frame: Frame) -> str:
        metric = next((each for each in self.context.metrics if each.name == column.name), None)
        if column.name in frame.emphasis.hidden:
            return HIDDEN
        if isinstance(entry, int) and metric:
            return self.context.metric_text(metric, frame.points[entry], frame.emphasis)
        if isinstance(entry, int) and column.name in CELLS:
            return self.context.count_text(column.name, frame.points[entry], frame.emphasis)
        indices = [entry] if isinstance(entry, int) else range(len(frame.points))
        values = [value for index in indices if (value := column.value(frame, index)) is not None]
        return column.written(_SUMMARIES.get(str(entry), max)(values)) if values else "–"

    def marks(self, frame: Frame) -> list[Mark]:
        marks, conventional = [*self._fixed], False
        for entry, row in self._rows:
            for column, place in self._places:
                name, text = f"{self.name}.{entry}.{column.name}", self._text(column, entry, frame)
                lit, conventional = is_lit(column.name, frame.emphasis), conventional or text.endswith("*")
                if self._is_plain(column):
                    bold = not self.context.crowded or entry == "median"
                    marks.append(
                        line(
                            f"{name}.value",
                            place.right - Gap.XS,
                            row.y,
                            text,
                            Size.SMALL,
                            column.colour if lit else "muted",
                            "right",
                            bold,
                        )
                    )
                else:
                    cell, fill = place.strip(row.top, row.height).padded(Gap.XS / 2, 0), column.name if lit else "faded"
                    marks.append(Rect(f"{name}.cell", cell, fill, radius=Gap.XS))
                    marks.append(
                        line(
                            f"{name}.count",
                            cell.x,
                            cell.y,
                            text,
                            Size.SMALL,
                            "auto" if lit else "muted",
                            "center",
                            True,
                            fill,
                        )
                    )
        return marks + [self._note] * conventional
