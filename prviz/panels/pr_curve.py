"""Precision against recall, as steps through every distinct score."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from prviz.core.frames import Emphasis, Frame, has_few_rows
from prviz.core.intervals import precision_interval
from prviz.core.scores import Array, Scores
from prviz.core.steps import staircase, visible_points
from prviz.drawing.geometry import Box
from prviz.drawing.placing import anchors
from prviz.drawing.plot import Plot, heading
from prviz.options import AS_SHARE, Options
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.annotations import Annotations
from prviz.panels.parts.traces import Head, Trace

_F1_LEVELS = (0.2, 0.4, 0.6, 0.8)


class PrCurveSettings(Options):
    band: Annotated[float, Field(ge=0.5, le=0.9999), AS_SHARE] | None = Field(
        default=None, description="Draw a pointwise Wilson interval on precision, at this confidence: `0.95`."
    )
    iso_f1: bool = Field(default=False, description="Draw lines of equal F1.")
    shade: bool = Field(default=False, description="Shade the area that average precision measures.")


class PrCurvePanel(Panel):
    summary = "The precision-recall curve, its average precision and the no-skill line."
    Settings = PrCurveSettings

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        return [SizeHint(340, 250 + 10 * len(stage.models), 530, 350)]

    def draw(self, box: Box) -> None:
        stage, sheet, theme, language = self.stage, self.sheet, self.theme, self.language
        models, alone = stage.models, len(stage.models) == 1
        areas = [language.area(model.average_precision) for model in models]
        note = language.say("average_precision", value=areas[0]) if alone else language.say("ap_meaning")
        self.plot = plot = Plot(
            sheet,
            heading(sheet, box, language.say("pr_curve"), note),
            stage.share_scale(5, language.say("recall"), theme.recall),
            stage.share_scale(4, language.say("precision"), theme.precision),
        )
        colours = [theme.model(index) for index in range(len(models))]
        kept = [visible_points(m.curve.recall, m.curve.precision, np.linspace(0, 1, plot.columns())) for m in models]
        self.annotations = Annotations(plot, stage)
        self.bands = [self._draw_fills(*each) for each in zip(models, kept, colours, strict=True)]
        plot.draw_grid()
        iso_lines = self._draw_iso_f1() if self.settings.iso_f1 else {}
        baseline = self._draw_baseline()
        with sheet.moving():
            self._guides = [sheet.line([], [], c, 1.5, (2, 3), True) for c in (theme.precision, theme.recall) if alone]
        self.traces = [self._draw_curve(*each) for each in zip(models, kept, colours, strict=True)]
        sheet.circle(plot.area.left, plot.area.top, 4.5, theme.background, theme.muted, 1.5)

        # The baseline's label goes first: unlike a model's, it has no colour to tie it to its line.
        if baseline:
            name = language.say("no_skill_at", value=language.percent(models[0].prevalence))
            plot.label(name, *anchors(*baseline, plot.area.left if alone else plot.area.right), theme.muted)
        for trace, model, area, colour in zip(self.traces, models, areas, colours, strict=True):
            if not alone:
                name = language.say("ap_short", model=model.name, value=area)
                plot.label(name, *anchors(trace.xs, trace.ys, plot.area.x), colour, bold=True)
        self.annotations.draw_labels()
        if band := self.bands[0]:
            name = language.say("band", level=language.exact_percent(self.settings.band))
            xs = plot.x(np.linspace(0.05, 0.9, 18))
            plot.label(name, xs, np.interp(xs, band[0], band[2]), theme.precision if alone else theme.muted)
        for level, (xs, ys) in iso_lines.items():
            plot.label(
                f"{language.say('f1')} {language.decimal(level, 1)}", *anchors(xs, ys, plot.area.right), theme.muted
            )
        self.heads = [Head(sheet, colour) for colour in colours]

    def _steps(self, model: Scores, kept: Array, precision: Array) -> tuple[Array, Array]:
        xs, ys = staircase(model.curve.recall[kept], precision, 0)
        return self.plot.x(xs), self.plot.y(ys)

    def _draw_fills(self, model: Scores, kept: Array, colour: str) -> tuple[Array, Array, Array] | None:
        """Returns the band's corners: x, lower y and upper y."""
        area = self.plot.area
        if self.settings.shade:
            xs, ys = self._steps(model, kept, model.curve.precision[kept])
            self.sheet.polygon([*xs, area.right, area.left], [*ys, area.bottom, area.bottom], colour).set_alpha(0.08)
        if self.settings.band is None:
            return None
        low, high = precision_interval(model, model.curve.thresholds[kept], self.settings.band)
        (xs, lows), (_, highs) = self._steps(model, kept, low), self._steps(model, kept, high)
        shade = self.theme.precision if len(self.stage.models) == 1 else colour
        self.sheet.polygon(np.append(xs, xs[::-1]), np.append(lows, highs[::-1]), shade).set_alpha(0.22)
        for edge in (lows, highs):
            self.plot.keep_clear(xs, edge, weight=0.3)
        return xs, lows, highs

    def _draw_iso_f1(self) -> dict[float, tuple[Array, Array]]:
        lines = {}
        for level in _F1_LEVELS:
            recall = np.geomspace(level / (2 - level), 1, 80)
            lines[level] = self.plot.x(recall), self.plot.y(level * recall / (2 * recall - level))
            self.sheet.line(*lines[level], self.theme.rule, 1, (2, 2))
        return lines

    def _draw_baseline(self) -> tuple[Array, Array] | None:
        """Models on different data have no common baseline."""
        prevalences = [model.prevalence for model in self.stage.models]
        if len({self.language.percent(prevalence) for prevalence in prevalences}) > 1:
            return None
        xs, ys = self.plot.x(np.array([0, 1])), self.plot.y(np.array([prevalences[0]] * 2))
        self.sheet.line(xs, ys, self.theme.muted, 1.2, (6, 4), crisp=True)
        self.plot.keep_clear(xs, ys)
        return xs, ys

    def _draw_curve(self, model: Scores, kept: Array, colour: str) -> Trace:
        xs, ys = self._steps(model, kept, model.curve.precision[kept])
        order = -np.repeat(model.curve.tp[kept] + model.curve.fp[kept], 2)
        trace = Trace(self.plot, xs[::-1], ys[::-1], order[::-1], colour, self.stage.travel)
        if has_few_rows(model):
            # Without its points, a short curve's vertical drops look like glitches.
            with self.sheet.moving():
                self.sheet.dots(self.plot.x(model.curve.recall), self.plot.y(model.curve.precision), 3.5, colour)
        return trace

    def emphasise(self, emphasis: Emphasis) -> None:
        self.annotations.emphasise(emphasis)

    def update(self, frame: Frame) -> None:
        plot = self.plot
        for reading, trace, head in zip(frame.readings, self.traces, self.heads, strict=True):
            counts = reading.counts
            x, y = float(plot.x(counts.recall)), float(plot.y(counts.shown_precision))
            # No threshold joins the conventional point to the curve, so no line does.
            trace.show(-counts.flagged, (x, y) if counts.flagged else None)
            head.show(x, y, hollow=not counts.flagged)
        if self._guides:
            self._guides[0].set_data([plot.area.left, x], [y, y])
            self._guides[1].set_data([x, x], [plot.area.bottom, y])
