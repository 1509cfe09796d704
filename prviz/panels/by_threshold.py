"""Precision and recall against the threshold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from prviz.core.frames import Frame
from prviz.core.scores import Array, Counts, Curve
from prviz.drawing.geometry import Box
from prviz.drawing.placing import anchors
from prviz.drawing.plot import Plot, heading
from prviz.options import Options
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.traces import Head, Trace, along_threshold


class ByThresholdSettings(Options):
    f1: bool = Field(default=False, description="Add F1.")
    flagged: bool = Field(default=False, description="Add the share of rows that are flagged.")


@dataclass(frozen=True)
class _Series:
    colour: str
    """The name of one of the theme's colours."""
    along: Callable[[Curve], Array]
    at: Callable[[Counts], float | None]


_SERIES = {
    "precision": _Series("precision", lambda curve: curve.precision, lambda counts: counts.precision),
    "recall": _Series("recall", lambda curve: curve.recall, lambda counts: counts.recall),
    "f1": _Series("ink", lambda curve: curve.f1, lambda counts: counts.f1),
    "share_flagged": _Series(
        "muted",
        lambda curve: (curve.tp + curve.fp) / (curve.tp[-1] + curve.fp[-1]),
        lambda counts: counts.flagged / counts.size,
    ),
}


class ByThresholdPanel(Panel):
    summary = "Precision and recall against the threshold. For several models, a small plot each."
    Settings = ByThresholdSettings

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        return [SizeHint(max(340, 60 + 130 * len(stage.models)), 175, 530, 200)]

    def draw(self, box: Box) -> None:
        stage, sheet, language = self.stage, self.sheet, self.language
        names = ["precision", "recall", *["f1"] * self.settings.f1, *["share_flagged"] * self.settings.flagged]
        self._series = {name: _SERIES[name] for name in names}
        body = heading(sheet, box, language.say("by_threshold"))
        self.plots: list[Plot] = []
        if len(stage.models) == 1:
            scale = stage.score_scale(language.say("threshold"))
            shares = stage.share_scale(4 if body.height > 260 else 2)
            self.plots.append(Plot(sheet, body, scale, shares, self.curve_gutter()))
        else:
            self._draw_small_plots(self._draw_key(box, body))
        self.cursors, self.traces, self.heads = [], [], []
        for index, plot in enumerate(self.plots):
            plot.draw_grid()
            with sheet.moving():
                self.cursors.append(
                    sheet.line([0, 0], [plot.area.top, plot.area.bottom], self.theme.ink, 1.5, crisp=True)
                )
            self.traces.append({name: self._draw_series(plot, index, name) for name in names})
            for name, trace in self.traces[0].items() if len(self.plots) == 1 else ():
                near = float(plot.x({"precision": 0.72, "recall": 0.25}.get(name, 0.5)))
                plot.label(language.say(name), *anchors(trace.xs, trace.ys, near), self._colour(name), bold=True)
            self.heads.append({name: Head(sheet, self._colour(name), 5) for name in names})

    def _colour(self, name: str) -> str:
        return str(getattr(self.theme, self._series[name].colour))

    def _draw_key(self, box: Box, body: Box) -> Box:
        """Small plots have no room for labels on the lines, so the heading names the colours."""
        sheet, say = self.sheet, self.language.say
        length = sum(sheet.width(say(name), bold=True) + 14 for name in self._series)
        beside = length + sheet.width(say("by_threshold"), 18, bold=True) <= box.width
        x = box.right - length + 14 if beside else box.left
        for name in self._series:
            sheet.text(x, box.top + (12 if beside else 34), say(name), 15, self._colour(name), bold=True)
            x += sheet.width(say(name), bold=True) + 14
        return body.inset(top=-6 if beside else 14)

    def _draw_small_plots(self, body: Box) -> None:
        stage, sheet = self.stage, self.sheet
        shares = stage.share_scale(2)
        gutter = sheet.width(shares.ticks)
        columns = body.inset(left=gutter).columns([1] * len(stage.models), gap=14)
        size = sheet.size_to_fit([model.name for model in stage.models], columns[0].width, 20, 15, True)
        for index, column in enumerate(columns):
            ticks = shares if index == 0 else replace(shares, ticks=[""] * len(shares.ticks))
            plot = Plot(sheet, column.inset(left=-gutter * (index == 0), top=22), stage.score_scale(""), ticks)
            sheet.paragraph(
                column.strip(body.top, 20), stage.models[index].name, size, self.theme.model(index), "center", True
            )
            self.plots.append(plot)

    def _draw_series(self, plot: Plot, index: int, name: str) -> Trace:
        model, colour = self.stage.models[index], self._colour(name)
        beyond = None if name == "precision" else 0
        xs, ys = along_threshold(plot, self.stage.axis, model, self._series[name].along(model.curve), beyond)
        if beyond is None:
            self.sheet.line([xs[-1], plot.area.right], [plot.area.top] * 2, self.theme.tint(colour, 0.6), 1.5, (2, 3))
        return Trace(plot, xs, ys, xs, colour, self.stage.travel)

    def update(self, frame: Frame) -> None:
        for index, (reading, plot) in enumerate(zip(frame.readings, self.plots, strict=True)):
            x = float(plot.x(self.stage.position(reading)))
            self.cursors[index].set_xdata([x, x])
            for name, series in self._series.items():
                value = series.at(reading.counts)
                y = float(plot.y(1 if value is None else value))
                self.traces[index][name].show(x + reading.cut.past, None if value is None else (x, y))
                self.heads[index][name].show(x, y, hollow=value is None)
