"""What a story adds to the precision-recall curve: the region that a rule excludes, and marks at named stops."""

from typing import TYPE_CHECKING

import numpy as np

from prviz.core.frames import Emphasis, Mark
from prviz.core.rules import budget
from prviz.core.specs import ThresholdSpec
from prviz.drawing.placing import anchors
from prviz.drawing.plot import Plot
from prviz.panels.base import PanelContext

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_Outline = tuple[list[float], list[float]]


class Annotations:
    """Everything is made once, and shown when an emphasis asks for it."""

    def __init__(self, plot: Plot, stage: PanelContext) -> None:
        self._plot, self._stage = plot, stage
        emphases = list(dict.fromkeys(frame.emphasis for frame in stage.frames))
        self.rules: dict[ThresholdSpec, list[Artist]] = {}
        self.marks: dict[Mark, list[Artist]] = {mark: [] for emphasis in emphases for mark in emphasis.marks}
        sheet = plot.sheet
        for rule in dict.fromkeys(emphasis.rule for emphasis in emphases):
            if rule and (region := self._excluded(rule)):
                # Grey and hatched: in the metric's own colour, the region would read as the allowed one.
                shade = sheet.polygon(plot.x(np.array(region[0])), plot.y(np.array(region[1])), sheet.theme.band)
                shade.set(hatch="//", edgecolor=sheet.theme.tint(sheet.theme.muted, 0.2))
                self.rules[rule] = [shade]

    def _excluded(self, rule: ThresholdSpec) -> _Outline | None:
        """The corners of the region, in shares. The first two are its boundary."""
        if rule.kind == "recall":
            return [rule.value, rule.value, 0, 0], [0, 1, 1, 0]
        if rule.kind == "precision":
            return [0, 1, 1, 0], [rule.value, rule.value, 0, 0]
        slopes = {model.positives.total / max(budget(rule, model), 1e-12) for model in self._stage.models}
        if rule.kind == "flagged" and len(slopes) == 1:
            # flagged = recall * positives / precision, so a budget is a line through the origin.
            slope = slopes.pop()
            return [0, min(1, 1 / slope), 1, 1], [0, min(1, slope), min(1, slope), 0]
        return None

    def _colour(self, rule: ThresholdSpec) -> str:
        theme = self._plot.sheet.theme
        return theme.muted if rule.kind == "flagged" else theme.metric(rule.kind)

    def draw_labels(self) -> None:
        """After the curves, so that labels can avoid them."""
        plot, sheet = self._plot, self._plot.sheet
        boundaries = {}
        for rule, artists in self.rules.items():
            recalls, precisions = self._excluded(rule) or ([], [])
            boundaries[rule] = plot.x(np.array(recalls[:2])), plot.y(np.array(precisions[:2]))
            artists.append(sheet.line(*boundaries[rule], self._colour(rule), 2))
            plot.keep_clear(*boundaries[rule], weight=0.3)
        places = {}
        for mark, artists in self.marks.items():
            xs = plot.x(np.array([reading.counts.recall for reading in mark.readings]))
            ys = plot.y(np.array([reading.counts.shown_precision for reading in mark.readings]))
            places[mark] = xs[:1], ys[:1]
            with sheet.moving():
                for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
                    artists.append(sheet.circle(x, y, 5, sheet.theme.rule, sheet.theme.ink, 1.5))
                    plot.keep_mark_clear(x, y)
        for mark, artists in self.marks.items():
            artists += plot.label(mark.label, *places[mark], sheet.theme.ink, bold=True, leader=True)
        for rule, artists in self.rules.items():
            artists += plot.label(
                self._describe(rule), *anchors(*boundaries[rule], plot.area.right), self._colour(rule)
            )

    def _describe(self, rule: ThresholdSpec) -> str:
        """Names the line, not a region, so that it is true on whichever side has room for it."""
        language = self._stage.language
        if rule.kind != "flagged":
            return language.say(f"{rule.kind}_floor", value=language.exact_percent(rule.value))
        count = int(rule.value) if rule.value.is_integer() else rule.value
        limit = language.exact_percent(rule.value) if rule.share else language.count(count)
        return language.say("flagged_limit", value=limit)

    def emphasise(self, emphasis: Emphasis) -> None:
        for rule, artists in self.rules.items():
            for artist in artists:
                artist.set_visible(rule == emphasis.rule)
        for mark, artists in self.marks.items():
            for artist in artists:
                artist.set_visible(mark in emphasis.marks)
