"""The individuals, one row each: score, prediction, reality and outcome."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR
from functools import cached_property
from typing import Any, NamedTuple

from prviz.core.axis import round_to
from prviz.core.dataset import DataState
from prviz.core.frames import Frame
from prviz.core.scores import CELLS, Scores, as_written
from prviz.core.thresholds import typed
from prviz.errors import PrvizError
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import line
from prviz.panels.base import Panel, SizeHint
from prviz.panels.context import PanelContext, cell_of, class_of, decision_of
from prviz.panels.parts.cards import PHONE, cell_colours
from prviz.panels.parts.plot import stroke
from prviz.scene.panels import MOST_TABLE_ROWS
from prviz.style.scale import LEADING, LINE, Gap, Radius, Size, Stroke
from prviz.text.language import HIDDEN

_WIDEST_COLUMN, _WIDEST_HEAD = 220, 150
_TALLEST_ROW = 3 * LINE
_MOST_HEAD_LINES = 3
_NO_SCORE = "–"


class _Individual(NamedTuple):
    name: str
    score: str
    positive: bool


class TablePanel(Panel):
    """Rows run from the first to be flagged, so the threshold is one bar between them."""

    @classmethod
    def check(cls, context: PanelContext, settings: Any) -> None:
        for state in context.states:
            model = context.dataset.at(state)[0]
            if state.prevalence is not None:
                cause = "a changed prevalence gives expected counts instead"
            elif not model.whole:
                cause = "fractional weights are not individuals"
            elif model.size > MOST_TABLE_ROWS:
                cause = f"this data has {model.size:,}"
            else:
                continue
            raise PrvizError(
                f"the table panel lists up to {MOST_TABLE_ROWS} individuals, and {cause}. Use the scores panel."
            )

    @cached_property
    def _individuals(self) -> dict[DataState, list[_Individual]]:
        finest = min(int(frame.points[0].threshold.shown.as_tuple().exponent) for frame in self.context.frames)
        return {state: self._listed(self.context.dataset.at(state)[0], finest) for state in self.context.states}

    def _listed(self, model: Scores, finest: int) -> list[_Individual]:
        axis, low = self.context.axis, model.lower_is_positive

        def text(score: float) -> str:
            """Rounded away from the flagged side, so that a row never seems to pass a threshold that it misses."""
            exact = typed(score).shown
            rounded = round_to(exact, min(finest, axis.exponent(score) - 1), ROUND_CEILING if low else ROUND_FLOOR)
            return self.language.score(exact if rounded == exact else rounded, axis)

        rows = [
            (as_written(score), name, group is model.positives)
            for group in model.groups
            for score, name in zip(
                group.individuals(), group.individual_names() or [""] * int(group.scored), strict=True
            )
        ]
        rows.sort(key=lambda row: row[0], reverse=not low)
        scored = [_Individual(name, text(score), positive) for score, name, positive in rows]
        unscored = [
            _Individual("", _NO_SCORE, group is model.positives)
            for group in model.groups
            for _ in range(int(group.unscored))
        ]
        return scored + unscored

    @cached_property
    def _count(self) -> int:
        return max(map(len, self._individuals.values()))

    def _outcome(self, cell: str, brief: bool) -> str:
        return self.language.word(f"{cell}_short" if brief else f"{cell}_name")

    def _texts(self, brief: bool) -> dict[str, set[str]]:
        """All that each column may hold, by the term that heads it."""
        everyone, word = [each for listed in self._individuals.values() for each in listed], self.language.word
        columns = {
            "name": {each.name for each in everyone},
            "score": {each.score for each in everyone},
            "prediction": {word("flagged"), word("not_flagged")},
            "reality": {word("positive"), word("negative")},
            "outcome": {self._outcome(cell, brief) for cell in CELLS},
        }
        return {term: texts for term, texts in columns.items() if any(texts)}

    def _widths(self, brief: bool, lines: int = 1, size: float = Size.SMALL) -> dict[str, float]:
        def width(term: str, texts: set[str]) -> float:
            head = min(_WIDEST_HEAD, self.type.narrowest([self.language.word(term)], _MOST_HEAD_LINES - 1, bold=True))
            body = self.type.narrowest(texts, 1 if term == "score" else lines, size, True)
            return max(head, min(body, _WIDEST_COLUMN / lines)) + (Gap.S if brief else Gap.M)

        return {term: width(term, texts) for term, texts in self._texts(brief).items()}

    def _head_height(self, widths: dict[str, float]) -> float:
        lines = max(
            self.type.depth([self.language.word(term)], width - Gap.XS, bold=True) for term, width in widths.items()
        )
        return LINE * min(lines, _MOST_HEAD_LINES) + Gap.S

    def size_hints(self) -> Sequence[SizeHint]:
        def least(brief: bool, lines: int) -> tuple[float, float]:
            widths = self._widths(brief, lines)
            return sum(widths.values()), self._head_height(widths) + self._count * (lines * LINE + Stroke.BOLD)

        full, narrow = least(False, 1), least(True, 1)
        if narrow[0] > PHONE:
            narrow = PHONE, least(True, 2)[1]
        wished = 1.1 * full[0], max(narrow[1], (max(self._count, 6) + 1) * 2 * LINE)
        return [SizeHint(*full, *wished), SizeHint(*narrow, *wished)]

    def lay_out(self, box: Box) -> None:
        shapes = [(False, 1, Size.BODY), (False, 1, Size.SMALL), (True, 1, Size.SMALL), (True, 2, Size.SMALL)]
        shapes = shapes[box.height < (self._count + 1) * (Size.BODY * LEADING + Gap.S) :]
        shape = next((each for each in shapes if sum(self._widths(*each).values()) <= box.width + 0.5), shapes[-1])
        (self._brief, _, self._size), widths = shape, self._widths(*shape)
        while sum(widths.values()) > box.width + 1:  # the widest gives way
            widths[max(widths, key=widths.__getitem__)] -= 1
        box = box.at_most(1.8 * sum(widths.values()), box.height)
        self._columns = dict(zip(widths, box.columns(list(widths.values())), strict=True))
        head = self._head_height({term: column.width for term, column in self._columns.items()})
        box = box.at_most(box.width, head + self._count * _TALLEST_ROW)
        self._rows = box.inset(top=head).rows([1] * self._count)
        self._score_width = self.type.width(self._texts(True)["score"], self._size)
        self._heads = [
            mark
            for term, column in self._columns.items()
            for mark in self.type.paragraph(
                f"{self.name}.{term}.head",
                column.strip(box.top, head - Gap.XS).padded(Gap.XS / 2, 0),
                self.language.word(term),
                Size.SMALL,
                "muted",
                "center",
                True,
            )
        ]

    def _row(self, index: int, individual: _Individual, frame: Frame, flagged: int, before: int) -> list[Mark]:
        name, row, word = f"{self.name}.{index}", self._rows[index], self.language.word
        places = {term: column.strip(row.top, row.height) for term, column in self._columns.items()}
        cell, hidden = cell_of(individual.positive, index < flagged), not frame.emphasis.hidden.isdisjoint(CELLS)
        fill, ink = ("faded", "muted") if hidden else cell_colours(cell, frame.emphasis)
        crossed = min(flagged, before) <= index < max(flagged, before)
        chip = places["outcome"].padded(0, min(Gap.S, max(Stroke.THIN, (row.height - LINE) / 4)))
        texts = {
            "name": (individual.name, "ink", True, "background"),
            "prediction": (
                word(decision_of(cell)),
                "ink" if index < flagged else "muted",
                index < flagged,
                "background",
            ),
            "reality": (word(class_of(cell)), class_of(cell), True, "background"),
            "outcome": (HIDDEN if hidden else self._outcome(cell, self._brief), ink, False, fill),
        }
        marks: list[Mark] = [
            stroke(f"{name}.rule", row.left, row.top, row.right, row.top, "grid"),
            Rect(f"{name}.chip", chip, fill, "ink" if crossed else None, Stroke.BOLD * crossed, Radius.CORNER),
            line(
                f"{name}.score",
                places["score"].x + self._score_width / 2,
                row.y,
                individual.score,
                self._size,
                align="right",
            ),
        ]
        for term, (text, colour, bold, ground) in texts.items():
            if text:
                place = places[term].padded(Gap.XS / 2, 0)
                marks += self.type.paragraph(f"{name}.{term}", place, text, self._size, colour, "center", bold, ground)
        return marks

    def marks(self, frame: Frame) -> list[Mark]:
        flagged, before = (int(at[0].counts.flagged) for at in (frame.points, frame.came_from or frame.points))
        marks: list[Mark] = [*self._heads]
        for index, individual in enumerate(self._individuals[frame.data]):
            marks += self._row(index, individual, frame, flagged, before)
        first = self._rows[0]
        level = first.top + flagged * first.height
        return [*marks, stroke(f"{self.name}.bar", first.left, level, first.right, level, "ink", Stroke.BOLD)]
