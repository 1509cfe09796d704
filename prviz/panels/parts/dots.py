"""One class's scores as dots in a lane: small ones, or a few large ones with names and signs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from prviz.core.dataset import DataState
from prviz.core.frames import Emphasis, Frame
from prviz.core.scores import Array, Group, Scores
from prviz.marks import Dots, Line, Mark, Points, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Typesetter, line
from prviz.panels.context import PanelContext, cell_of, is_lit
from prviz.scene.panels import MOST_DOTS
from prviz.style.scale import LINE, Gap, Radius, Stroke

_GOLDEN = (5**0.5 - 1) / 2
_PLASTIC = 0.7548776662466927
_SAMPLED_DOTS = 2000
_LEAST_RADIUS = 1.7
_LARGE_RADII = (14, 12, 10, 8, 7)


def fill_of(cell: str, emphasis: Emphasis) -> str:
    return cell if is_lit(cell, emphasis) else "muted/25"


def group_of(model: Scores, positive: bool) -> Group:
    return model.positives if positive else model.negatives


def signs(name: str, xs: Array, ys: Array, radius: float, positive: bool, colour: str) -> Line:
    """A + or a - in each dot, so that colour is not the only cue to its class."""
    arms = np.array([[-1, 0], [1, 0], [np.nan] * 2, [0, -1], [0, 1], [np.nan] * 2])[: 6 if positive else 3] * radius / 2
    return Line(
        name, Points((xs[:, None] + arms[:, 0]).ravel(), (ys[:, None] + arms[:, 1]).ravel()), colour, radius / 5.5
    )


def _left_of(values: Array, threshold: float, flags_low: bool) -> int:
    with np.errstate(over="ignore"):
        return int(np.searchsorted(values, np.asarray(threshold, dtype=values.dtype), "right" if flags_low else "left"))


@dataclass(frozen=True)
class DotScale:
    """How much one dot stands for. Re-weighting can only take dots away, so the heaviest class shows them all."""

    rows: float
    """Of the data as it was read."""
    heaviest: float

    @classmethod
    def of(cls, context: PanelContext) -> "DotScale":
        models = list(context.every_model())
        size = max(model.original.size for model in models)
        each = all(model.original.whole for model in models) and size <= MOST_DOTS
        return cls(1 if each else size / _SAMPLED_DOTS, max(group.factor for model in models for group in model.groups))

    @property
    def weight(self) -> float:
        return self.rows * self.heaviest


class SmallDots:
    def __init__(self, name: str, box: Box, context: PanelContext, index: int, positive: bool, scale: DotScale) -> None:
        self._name, self._box, self._context, self._index, self._positive, self._scale = (
            name,
            box,
            context,
            index,
            positive,
            scale,
        )
        count = max(1, context.models[index].size / scale.weight)
        self._radius = float(
            np.clip(0.42 * np.sqrt(box.width * box.height / count), _LEAST_RADIUS, min(Radius.CORNER, box.height / 4))
        )
        self._thins = any(state.prevalence is not None for state in context.states)
        self._dots = lru_cache(maxsize=2)(self._dots_at)

    def _dots_at(self, data: DataState) -> tuple[Array, Points]:
        """Height and turn to go depend on rank alone, so dots slide and thin out but never reshuffle."""
        model, box, scale = self._context.dataset.at(data)[self._index], self._box, self._scale
        group, factor = group_of(model.original, self._positive), group_of(model, self._positive).factor
        count = max(round(group.scored / scale.rows), group.scored > 0)
        values = (
            group.individuals()
            if scale.rows == 1 and model.original.whole
            else group.quantiles((np.arange(count) + 0.5) / max(count, 1))
        )
        ranks = np.arange(len(values))
        # Golden-ratio steps spread neighbours evenly; a little noise hides the lattice, which thinning would bare.
        noise = 1 if self._thins else 0.22
        heights = (0.5 + ranks * _GOLDEN + np.random.RandomState(0).random_sample(len(ranks)) * noise) % 1
        kept = np.sort(np.argsort((0.5 + ranks * _PLASTIC) % 1)[: max(1, round(len(ranks) * factor / scale.heaviest))])
        xs = box.left + self._context.axis.position(values[kept]) * box.width
        return values[kept], Points(xs, box.top + self._radius + heights[kept] * (box.height - 2 * self._radius))

    def marks(self, frame: Frame) -> list[Mark]:
        (values, points), low = self._dots(frame.data), frame.models[self._index].lower_is_positive
        split = _left_of(values, frame.points[self._index].threshold.value, low)
        sides = {low: (0, split), not low: (split, len(points))}
        cells = [cell_of(self._positive, flagged) for flagged in (False, True)]
        return [
            Dots(
                f"{self._name}.{cell}.dots",
                points,
                self._radius,
                fill_of(cell, frame.emphasis),
                None,
                0,
                *sides[flagged],
            )
            for flagged, cell in zip((False, True), cells, strict=True)
        ]


class LargeDots:
    """Both lanes of a model with few rows. Dots stack where they would touch."""

    def __init__(self, name: str, lanes: dict[bool, Box], context: PanelContext, typesetter: Typesetter) -> None:
        self._name, self._type, self._model = name, typesetter, context.models[0]
        self._box = box = lanes[True]
        groups = {positive: group_of(self._model, positive) for positive in lanes}
        self._values = {positive: group.individuals() for positive, group in groups.items()}
        xs = {
            positive: box.left + context.axis.position(values) * box.width for positive, values in self._values.items()
        }
        names = {positive: group.individual_names() or [] for positive, group in groups.items()}

        def fits(radius: float, named: bool) -> bool:
            capacity = box.height // (2 * radius + 2 + LINE * (named and any(names.values())))
            return all(max(self._levels(xs[each], names[each] * named, radius), default=0) < capacity for each in lanes)

        choices = [(radius, named) for named in (True, False) for radius in _LARGE_RADII[: 3 if named else None]]
        self._radius, named = next((choice for choice in choices if fits(*choice)), choices[-1])
        self.names_left_out = any(names.values()) and not named
        self.backdrop: list[Mark] = [
            Rect(f"{name}.lane", lane.padded(-Gap.M + 2, 0), "band", radius=Radius.CORNER) for lane in lanes.values()
        ]
        self._places: dict[bool, Points] = {}
        self._names: list[Mark] = []
        for positive, lane in lanes.items():
            shown = names[positive] * named
            levels, name_row = np.array(self._levels(xs[positive], shown, self._radius)), LINE * bool(shown)
            count = levels.max(initial=0) + 1
            pitch = min(
                2 * self._radius + Gap.S + name_row, (lane.height - 2 * self._radius - name_row) / max(1, count - 1)
            )
            ys = lane.y + name_row / 2 + ((count - 1) / 2 - levels) * pitch
            self._places[positive] = Points(xs[positive], ys)
            for x, y, text in zip(xs[positive].tolist(), ys.tolist(), shown, strict=False):
                plate = Box.around(
                    self._name_x(x, text),
                    y - self._radius - LINE * 0.65,
                    typesetter.width(text, bold=True) + Gap.XS,
                    LINE - Gap.XS,
                )
                self._names += [
                    Rect(f"{name}.name.plate", plate, "band"),
                    line(f"{name}.name", plate.x, plate.y, text, align="center", bold=True, ground="band"),
                ]

    def _name_x(self, x: float, name: str) -> float:
        half = self._type.width(name, bold=True) / 2
        return min(max(x, self._box.left - Gap.S + half), self._box.right + Gap.S - half)

    def _levels(self, xs: Array, names: Sequence[str], radius: float) -> list[int]:
        """For each dot, the lowest level with room."""
        levels: list[int] = []
        ends: list[float] = []
        for index, x in enumerate(xs.tolist()):
            centre, half = (
                (self._name_x(x, names[index]), self._type.width(names[index], bold=True) / 2 + Gap.XS)
                if names
                else (x, 0)
            )
            left, right = min(x - radius - 1, centre - half), max(x + radius + 1, centre + half)
            levels.append(next((level for level, end in enumerate(ends) if end <= left), len(ends)))
            ends[levels[-1] : levels[-1] + 1] = [right]
        return levels

    def marks(self, frame: Frame) -> list[Mark]:
        marks, low, radius = [*self._names], self._model.lower_is_positive, self._radius
        for positive, points in self._places.items():
            split, before = (
                _left_of(self._values[positive], at[0].threshold.value, low)
                for at in (frame.points, frame.came_from or frame.points)
            )
            marks.append(
                Dots(
                    f"{self._name}.crossed",
                    points,
                    radius + Stroke.BOLD,
                    None,
                    "ink",
                    Stroke.BOLD,
                    min(split, before),
                    max(split, before),
                )
            )
            for flagged, (start, stop) in ((low, (0, split)), (not low, (split, len(points)))):
                cell = cell_of(positive, flagged)
                dots = Dots(
                    f"{self._name}.{cell}.dots",
                    points,
                    radius,
                    fill_of(cell, frame.emphasis),
                    "background",
                    Stroke.HAIR,
                    start,
                    stop,
                )
                ink = "background" if dots.fill in ("tp", "fp") else "ink"
                marks += [dots, signs(f"{self._name}.{cell}.signs", *dots.shown, radius, positive, ink)] * (
                    start < stop
                )
        return marks
