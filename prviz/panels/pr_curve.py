"""Precision against recall, as steps through every distinct score."""

from collections.abc import Sequence

import numpy as np

from prviz.core.frames import Frame, has_few_rows
from prviz.core.intervals import precision_interval
from prviz.core.metrics import METRICS
from prviz.core.scores import Array, Scores
from prviz.core.steps import staircase, visible_points
from prviz.marks import Area, Dots, Line, Mark, Points
from prviz.panels.parts.curve import CurvePanel
from prviz.panels.parts.labels import Label
from prviz.panels.parts.placing import LabelPlacer, along
from prviz.panels.parts.plot import stroke
from prviz.style.scale import Stroke

_F1_LEVELS = (0.2, 0.4, 0.6, 0.8)
_SHADE, _BAND = 0.08, 0.2
"""Opacities."""


class PrCurvePanel(CurvePanel):
    heading = "pr_curve"
    across, up = METRICS["recall"], METRICS["precision"]
    area_name, area_term = "average_precision", "ap"

    def _visible(self, model: Scores) -> tuple[Array, Array, Array]:
        xs, ys = self.plot.x(self.across.along(model.outline)), self.plot.y(self.up.along(model.outline))
        kept = visible_points(xs, ys)
        return xs[kept], ys[kept], kept

    def corners(self, model: Scores) -> tuple[Array, Array, Array]:
        xs, ys, kept = self._visible(model)
        return *staircase(xs, ys, self.plot.area.left), np.repeat(model.outline.flagged[kept], 2)

    def counts_at(self, model: Scores, xs: Array, ys: Array) -> tuple[Array, Array]:
        tp = xs * model.positives.total
        return tp, tp * (1 / ys - 1)

    def no_skill(self, models: Sequence[Scores]) -> list[tuple[Line, str]]:
        """Models with other prevalences, such as classes, each have their own."""
        area, language, context = self.plot.area, self.language, self.context
        # A prevalence that the scene sets is written as its badge writes it.
        shares = [
            language.percent(each.prevalence)
            if each is each.original
            else language.exact_percent(round(each.prevalence, 10))
            for each in models
        ]
        own = len(set(shares)) > 1
        lines = []
        for index, model in enumerate(models if own else models[:1]):
            y, colour = float(self.plot.y(model.prevalence)), context.model_colour(index) if own else "muted"
            name = language.say("labelled", name=language.word("no_skill"), value=shares[index])
            colour = "rule" if own and colour == "muted" else colour
            lines.append(
                (stroke(f"{self.name}.no_skill", area.left, y, area.right, y, colour, Stroke.HAIR, Stroke.DASHED), name)
            )
        return lines

    def backdrop(self, models: Sequence[Scores], traced: Frame | None) -> list[Mark]:
        name, area, settings = self.name, self.plot.area, self.settings
        marks: list[Mark] = [*self._iso_f1()]
        for index, model in enumerate(models):
            if not (settings.shade or settings.band or has_few_rows(model)):
                continue
            xs, ys, kept = self._visible(model)
            shown, colour = np.ones(len(kept), dtype=bool), self.context.model_colour(index)
            if traced:
                fewest, most = sorted(model.counts(end).flagged for end in traced.traced[index])
                shown = (model.outline.flagged[kept] >= fewest) & (model.outline.flagged[kept] <= most)
            if not shown.any():
                continue
            start = area.left if shown[0] else float(xs[shown][0])
            steps_x, steps_y = staircase(xs[shown], ys[shown], start)
            fainter = 1 / max(1, len(models) / 4)
            if settings.shade:
                under = Points([*steps_x, steps_x[-1], start], [*steps_y, area.bottom, area.bottom])
                marks.append(Area(f"{name}.shade", under, colour, _SHADE * fainter))
            if settings.band:
                interval = precision_interval(model, model.outline.thresholds[kept[shown]], settings.band)
                lows, highs = (np.repeat(self.plot.y(edge), 2) for edge in interval)
                around = Points(np.append(steps_x, steps_x[::-1]), np.append(lows, highs[::-1]))
                marks.append(Area(f"{name}.band", around, colour if len(models) > 1 else "precision", _BAND * fainter))
            if has_few_rows(model) and not self.context.crowded:
                # Without its points, a short curve's vertical drops look like glitches.
                marks.append(Dots(f"{name}.scores", Points(xs[shown], ys[shown]), Stroke.HEAVY, colour))
        return marks

    def _iso_f1(self) -> list[Line]:
        lines = []
        for level in _F1_LEVELS * self.settings.iso_f1:
            recall = np.geomspace(level / (2 - level), 1, 80)
            points = Points(self.plot.x(recall), self.plot.y(level * recall / (2 * recall - level)))
            lines.append(Line(f"{self.name}.f1.{level}", points, "rule", Stroke.HAIR, Stroke.DOTTED))
        return lines

    def further_labels(self, placer: LabelPlacer) -> list[Label]:
        language, labels = self.language, []
        if self.settings.band:
            for band in self.backdrop(self.context.models, None):
                if isinstance(band, Area) and band.name.endswith(".band"):
                    placer.add(band.name, band.points)
            text = language.say("band", level=language.exact_percent(self.settings.band))
            labels.append(
                Label(
                    f"{self.name}.band", text, "precision" if len(self.context.models) == 1 else "muted", swatch="area"
                )
            )
        for level, iso in zip(_F1_LEVELS, self._iso_f1(), strict=False):
            text = f"{language.word('f1')} {language.decimal(level, 1)}"
            labels.append(Label(iso.name, text, "muted", along(iso.points, self.plot.area.right), optional=True))
        return labels
