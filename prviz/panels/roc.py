"""Recall against the false positive rate."""

from collections.abc import Sequence

import numpy as np

from prviz.core.frames import Frame
from prviz.core.scores import Scores
from prviz.core.steps import visible_points
from prviz.drawing.geometry import Box
from prviz.drawing.placing import anchors
from prviz.drawing.plot import Plot, heading
from prviz.errors import PrvizError
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.traces import Head, Trace


class RocPanel(Panel):
    summary = "The ROC curve and its AUC. Tied scores give a slanted segment, as the AUC counts them."

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        return [SizeHint(320, 250 + 10 * len(stage.models), 500, 350)]

    @classmethod
    def check(cls, stage: PanelContext) -> None:
        if any(model.roc_auc is None for model in stage.models):
            raise PrvizError("the data has no negative row, so it has no ROC curve. Remove the roc panel.")

    def draw(self, box: Box) -> None:
        stage, sheet, theme, language = self.stage, self.sheet, self.theme, self.language
        areas = [language.area(model.roc_auc or 0) for model in stage.models]
        note = language.say("auc", value=areas[0]) if len(areas) == 1 else language.say("auc_meaning")
        self.plot = plot = Plot(
            sheet,
            heading(sheet, box, language.say("roc"), note),
            stage.share_scale(5, language.say("false_positive_rate")),
            stage.share_scale(4, language.say("recall"), theme.recall),
        )
        plot.draw_grid()
        diagonal = plot.x(np.array([0, 1])), plot.y(np.array([0, 1]))
        sheet.line(*diagonal, theme.muted, 1.2, (6, 4))
        plot.keep_clear(*diagonal)
        self.traces = [self._draw_curve(model, theme.model(index)) for index, model in enumerate(stage.models)]
        for index, trace in enumerate(self.traces if len(areas) > 1 else ()):
            name = language.say("auc_short", model=stage.models[index].name, value=areas[index])
            plot.label(name, *anchors(trace.xs, trace.ys, plot.area.x), theme.model(index), bold=True)
        plot.label(language.say("no_skill"), *anchors(*diagonal, plot.area.x), theme.muted)
        self.heads = [Head(sheet, theme.model(index)) for index in range(len(areas))]

    def _draw_curve(self, model: Scores, colour: str) -> Trace:
        curve, plot = model.curve, self.plot
        kept = visible_points(curve.fp, curve.tp, np.linspace(0, model.negatives.total, plot.columns()))[::-1]
        tp, fp = np.append(curve.tp[kept], 0), np.append(curve.fp[kept], 0)
        xs, ys = plot.x(fp / model.negatives.total), plot.y(tp / model.positives.total)
        return Trace(plot, xs, ys, -(tp + fp), colour, self.stage.travel)

    def update(self, frame: Frame) -> None:
        for reading, trace, head in zip(frame.readings, self.traces, self.heads, strict=True):
            counts = reading.counts
            place = float(self.plot.x(counts.fp / (counts.fp + counts.tn))), float(self.plot.y(counts.recall))
            trace.show(-counts.flagged, place)
            head.show(*place)
