"""The individuals, one row each: score, prediction, reality and outcome."""

from collections.abc import Callable, Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR
from functools import lru_cache, partial
from typing import NamedTuple

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import Cell, Grid, Lines, Tracks
from prviz.boxes.node import Node, Span
from prviz.boxes.wrappers import AtLeast, Limited, Paint, Plate, padded
from prviz.core.axis import round_to
from prviz.core.outcomes import cell_of, class_of, decision_of
from prviz.core.scores import CELLS, Scores, as_written
from prviz.core.thresholds import typed
from prviz.errors import PrvizError
from prviz.marks import Mark, segment
from prviz.marks.page import Handle, Part, Way
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext, Stage, View
from prviz.panels.kind import PanelKind, PanelSettings, Shape
from prviz.style.look import Ink
from prviz.style.scale import LINE, Gap, Size, Stroke
from prviz.text.values import HIDDEN

MOST_ROWS = 30
_WIDEST_COLUMN = 200
_NO_SCORE = "–"


class _Individual(NamedTuple):
    name: str
    score: str
    positive: bool


class _Entry(NamedTuple):
    text: str
    ink: Ink = Ink("ink")


class _Listing:
    """Rows run from the first to be flagged, so the threshold is one bar between them."""

    def __init__(self, context: PanelContext) -> None:
        self._context = context
        self._listed = lru_cache(maxsize=16)(self._list)
        self.count = max(len(self._listed(model)) for model in context.extremes.every_model())
        self._terms = ["score", "reality"]
        if context.extremes.has_threshold:
            self._terms = ["score", "prediction", "reality", "outcome"]
        if any(each.name for model in context.extremes.every_model() for each in self._listed(model)):
            self._terms.insert(0, "name")

    def _list(self, model: Scores) -> list[_Individual]:
        context, flags_low = self._context, model.lower_is_positive

        def text(score: float) -> str:
            """Rounded away from the flagged side, so that a row never seems to pass a threshold that it misses."""
            exact, place = typed(score).shown, min(context.extremes.finest_threshold, context.axis.exponent(score) - 1)
            rounded = round_to(exact, place, ROUND_CEILING if flags_low else ROUND_FLOOR)
            return context.language.score(exact if rounded == exact else rounded, context.axis)

        scored, unscored = [], []
        for group in model.groups:
            positive = group is model.positives
            names = group.individual_names() or [""] * int(group.scored)
            scored += [
                (as_written(score), name, positive) for score, name in zip(group.individuals(), names, strict=True)
            ]
            unscored += [_Individual("", _NO_SCORE, positive)] * int(group.unscored)
        scored.sort(key=lambda row: row[0], reverse=not flags_low)
        return [_Individual(name, text(score), positive) for score, name, positive in scored] + unscored

    def _flagged(self, view: View, earlier: bool = False) -> int:
        """The rows are in sight, so where the bar stands among them is never hidden."""
        return int(view.models[0].counts(view.cut(earlier=earlier)).flagged) if view.indices else 0

    def _entry(self, row: int, term: str, is_brief: bool, view: View) -> _Entry:
        listed, word = self._listed(view.models[0]), self._context.language.word
        if row >= len(listed):
            return _Entry("")
        individual = listed[row]
        if term in ("name", "score"):
            return _Entry(getattr(individual, term))
        cell = cell_of(individual.positive, row < self._flagged(view))
        if term == "prediction":
            return _Entry(word(decision_of(cell)), Ink("ink" if decision_of(cell) == "flagged" else "muted"))
        if term == "reality":
            return _Entry(word(class_of(cell)), Ink(class_of(cell)))
        if view.hides(CELLS):
            return _Entry(HIDDEN, Ink("muted", "faded"))
        return _Entry(word(f"{cell}_short" if is_brief else f"{cell}_name"), view.cell_ink(cell))

    def _cell(self, row: int, term: str, style: Style, is_brief: bool) -> Node:
        entry: Callable[[View], _Entry] = partial(self._entry, row, term, is_brief)
        word = self._context.language.word
        room = {
            "prediction": [word("flagged"), word("not_flagged")],
            "outcome": [word(f"{cell}_short" if is_brief else f"{cell}_name") for cell in CELLS],
        }
        words = self._context.text(
            f"{row}.{term}",
            lambda view: entry(view).text,
            style.but(bold=term in ("name", "prediction", "reality")),
            lines=2 if is_brief else 1,
            widest=_WIDEST_COLUMN,
            ink=lambda view: entry(view).ink,
            room=room.get(term, ()),
        )
        if term != "outcome":
            return padded(words, Gap.XS if is_brief else Gap.S)

        def paint(view: View) -> Paint:
            ends = self._flagged(view), self._flagged(view, earlier=True)
            return Paint(entry(view).ink.ground, "ink" if min(ends) <= row < max(ends) else None)

        chip = Plate(padded(words, Gap.S), f"{self._context.name}.{row}.chip", paint)
        return AtLeast(padded(chip, 0, Stroke.THIN if style.size == Size.SMALL else Gap.XS), down=Span(0, 1.8 * LINE))

    def grid(self, size: float, is_brief: bool) -> Node:
        context = self._context
        head = context.quiet.but(align="center", bold=True)
        cells = []
        for at, term in enumerate(self._terms):
            title = context.text(f"{term}.head", context.language.word(term), head, lines=3, widest=_WIDEST_COLUMN)
            cells.append(Cell(padded(title, Gap.XS, Gap.XS), 0, at))
            style = context.style.but(size=size, align="center")
            cells += [Cell(self._cell(row, term, style, is_brief), row + 1, at) for row in range(self.count)]
        down = Tracks([0] + [1] * self.count, even=range(1, self.count + 1))
        return Grid(cells, Tracks([1] * len(self._terms)), down, self._over)

    def _over(self, lines: Lines) -> Iterator[Part]:
        name, body = self._context.name, lines.box(1, 0, self.count, len(self._terms))
        for row, (top, _) in enumerate(lines.rows[1:]):
            yield segment(f"{name}.{row}.rule", (body.left, top), (body.right, top), "grid")

        def levels(view: View) -> list[float]:
            return [body.top + body.height * self._flagged(view) / self.count for _ in view.indices]

        def bar(view: View) -> list[Mark]:
            return [
                segment(f"{name}.bar", (body.left, y), (body.right, y), "ink", width=Stroke.BOLD) for y in levels(view)
            ]

        yield bar
        yield Handle(
            name, Way.DOWN, body.padded(-Gap.M, -Gap.S), lambda view: [(body.left + Gap.XS, y) for y in levels(view)]
        )


def table(context: PanelContext, settings: PanelSettings) -> Node:
    rows = _Listing(context)
    roomier = rows.grid(Size.SMALL if context.is_brief else Size.BODY, is_brief=False)
    grids = FirstThatFits([rows.grid(Size.SMALL, context.is_brief)], [roomier])
    return Limited(grids, widest=2.5, tallest=0.1 * (rows.count + 1))


def _check(stage: Stage, metrics: tuple[str, ...]) -> None:
    for state in stage.states:
        model = stage.dataset.at(state)[0]
        if state.prevalence is not None:
            cause = "a changed prevalence gives expected counts instead"
        elif not model.whole:
            cause = "fractional weights are not individuals"
        elif model.size > MOST_ROWS:
            cause = f"this data has {model.size:,}"
        else:
            continue
        raise PrvizError(f"the table panel lists up to {MOST_ROWS} individuals, and {cause}. Use the scores panel.")


PANEL = PanelKind(
    f"One row for each individual, up to {MOST_ROWS}: score, prediction, reality and outcome.",
    table,
    shape=Shape.SHEET,
    needs=("data", "scores"),
    shows=CELLS,
    check=_check,
)
