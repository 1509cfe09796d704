"""Total cost against the threshold."""

from collections.abc import Sequence

import numpy as np

from prviz.core.axis import round_ticks
from prviz.core.frames import Frame, OperatingPoint
from prviz.core.rules import Prices
from prviz.core.specs import ThresholdSpec
from prviz.core.thresholds import cut_for
from prviz.drawing.geometry import Box
from prviz.drawing.plot import Plot, Scale, heading
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.traces import Head, Trace, along_threshold


class CostPanel(Panel):
    summary = "Total cost against the threshold, with its minimum. Needs `costs`."
    needs = ("data", "costs")

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        extra = 25 * (len(stage.models) - 1)
        return [SizeHint(380, 185 + extra, 530, 215 + extra)]

    @property
    def _prices(self) -> Prices:
        assert self.stage.prices is not None
        return self.stage.prices

    def _money(self, amount: float) -> str:
        return self.language.money(amount, self._prices.currency)

    def draw(self, box: Box) -> None:
        stage, sheet, theme, language, prices = self.stage, self.sheet, self.theme, self.language, self._prices
        costs = [prices.along(model) for model in stage.models]
        of_nobody = [prices.fn * model.positives.total for model in stage.models]
        ticks = round_ticks(0.0, float(max(*of_nobody, *(cost.max() for cost in costs))) or 1.0, 5)
        self._top = float(ticks[-1])
        note = language.say("prices", fp=self._money(prices.fp), fn=self._money(prices.fn))
        self.plot = plot = Plot(
            sheet,
            heading(sheet, box, language.say("cost"), note),
            stage.score_scale(language.say("threshold")),
            Scale([self._money(float(tick)) for tick in ticks]),
            gutter=self.curve_gutter(),
        )
        plot.draw_grid()
        with sheet.moving():
            self._cursors = [sheet.line([], [], theme.model(index), 1.5, (2, 3), True) for index in range(len(costs))]
        self.traces = []
        for index, model in enumerate(stage.models):
            xs, ys = along_threshold(plot, stage.axis, model, costs[index] / self._top, of_nobody[index] / self._top)
            self.traces.append(Trace(plot, xs, ys, xs, theme.model(index), stage.travel))
        for index in range(len(costs)):
            self._mark_minimum(index)
        self.heads = [Head(sheet, theme.model(index)) for index in range(len(costs))]

    def _mark_minimum(self, index: int) -> None:
        stage, model, colour = self.stage, self.stage.models[index], self.theme.model(index)
        cut = cut_for(ThresholdSpec("min_cost"), model, stage.axis, self._prices)
        best = OperatingPoint(cut, model.counts(cut.value))
        x, y = self._place(best)
        with self.sheet.moving():
            self.sheet.circle(x, y, 5, self.theme.rule, colour, 1.5)
        self.plot.keep_mark_clear(x, y)
        self.plot.keep_clear([x, x], [y, self.plot.area.bottom])
        text = self.language.say(
            "minimum" if len(stage.models) == 1 else "minimum_short",
            model=model.name,
            cost=self._money(self._prices.total(best.counts)),
            threshold=stage.threshold(best),
        )
        self.plot.label(text, np.array([x]), np.array([y]), colour, bold=True, leader=True)

    def _place(self, reading: OperatingPoint) -> tuple[float, float]:
        share = self._prices.total(reading.counts) / self._top
        return float(self.plot.x(self.stage.position(reading))), float(self.plot.y(share))

    def update(self, frame: Frame) -> None:
        for reading, cursor, trace, head in zip(frame.readings, self._cursors, self.traces, self.heads, strict=True):
            x, y = self._place(reading)
            cursor.set_data([x, x], [self.plot.area.bottom, y])
            trace.show(x + reading.cut.past, (x, y))
            head.show(x, y)
