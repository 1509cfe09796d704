"""Every row at its score, in a lane for each true class, with the threshold as a bar."""

from collections.abc import Sequence

from prviz.core.frames import Emphasis, Frame, OperatingPoint
from prviz.drawing.geometry import Box
from prviz.drawing.plot import draw_x_scale, overhang
from prviz.drawing.widgets import Pill
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.lanes import Histogram, Lane, NamedDots, lane_for
from prviz.panels.parts.quadrants import class_column


class ScoresPanel(Panel):
    summary = (
        "Each row at its score, in a lane for its true class. A histogram past 10,000 rows, or if dots would pile up."
    )
    shows_threshold = True

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        models = len(stage.models)
        if models > 1:
            return [SizeHint(440, 48 + 72 * models, 620, 48 + 96 * models)]
        few = lane_for(stage.models, stage.axis) is NamedDots
        return [SizeHint(420, 280 if few else 200, 620, 300)]

    @classmethod
    def legend(cls, stage: PanelContext) -> str:
        language, words = stage.language, stage.words
        if lane_for(stage.models, stage.axis) is Histogram:
            return language.say("histogram")
        has_singular = words["item"] != language.words["item"] or words["items"] == language.words["items"]
        return language.say("dots", item=words["item"]) if has_singular else language.say("dots_unnamed")

    def draw(self, box: Box) -> None:
        stage, sheet = self.stage, self.sheet
        scale = stage.score_scale(stage.words["score"])
        names = [model.name for model in stage.models] if len(stage.models) > 1 else []
        gutter = max(class_column(sheet, stage, box), min(sheet.width(names, 16, bold=True) + 20, box.width * 0.28))
        self.area = area = box.inset(gutter, 0, overhang(sheet, scale.ticks[-1]), scale.depth)
        draw_x_scale(sheet, area, scale)
        self.lanes: list[list[Lane]] = []
        self.bars, self._pills = [], []
        for index, strip in enumerate(area.rows([1] * len(stage.models), gap=6)):
            colour = self.theme.model(index) if names else self.theme.ink
            if names:
                place = Box(box.left, strip.top, area.left - 14, strip.top + Pill.HEIGHT + 4)
                sheet.paragraph(place, names[index], 16, colour, "right", bold=True)
            self.lanes.append(
                self._draw_lanes(strip.inset(top=Pill.HEIGHT + (4 if names else 10), bottom=4), box, index)
            )
            with sheet.moving():
                self.bars.append(sheet.line([0, 0], [strip.top + Pill.HEIGHT - 1, strip.bottom], colour, 2, crisp=True))
            texts = map(self._label, stage.readings(index))
            self._pills.append(Pill(sheet, texts, strip.top + Pill.HEIGHT / 2, area.width, colour))
            for lane in self.lanes[-1]:
                lane.draw_over_bar()
            self._note_magnification([lane for lane in self.lanes[-1] if isinstance(lane, Histogram)])

    def _note_magnification(self, lanes: Sequence[Histogram]) -> None:
        """A rare class fills its lane too, and would otherwise look as large as the other."""
        for lane in lanes:
            factor = max(other.tallest for other in lanes) / lane.tallest
            if 2 <= factor < 1e9:
                rounded = self.language.decimal(float(f"{factor:.2g}"), 0 if factor >= 10 else 1)
                lane.annotate(self.language.say("magnified", factor=rounded))

    def _draw_lanes(self, area: Box, box: Box, index: int) -> list[Lane]:
        stage = self.stage
        kind = lane_for(stage.models, stage.axis)
        lanes = []
        for positive, lane in zip((True, False), area.rows([1, 1], gap=min(12, area.height / 12)), strict=True):
            name = stage.words["positive" if positive else "negative"]
            self.sheet.paragraph(Box(box.left, lane.top, area.left - 18, lane.bottom), name, 16, align="right")
            if kind is NamedDots:
                self.sheet.rect(lane.padded(-13, 0), self.theme.band, radius=8)
            elif kind is Histogram and positive:
                self.sheet.line([lane.left, lane.right], [lane.bottom] * 2, self.theme.grid, 1, crisp=True)
            lanes.append(kind(self.sheet, lane, stage.axis, stage.models[index], positive))
        return lanes

    def _label(self, reading: OperatingPoint) -> str:
        return self.language.say("threshold_at", threshold=self.stage.threshold(reading))

    def emphasise(self, emphasis: Emphasis) -> None:
        for lanes in self.lanes:
            for lane in lanes:
                lane.emphasise(emphasis.spotlight)

    def update(self, frame: Frame) -> None:
        area = self.area
        for index, reading in enumerate(frame.readings):
            x = area.left + self.stage.position(reading) * area.width
            self.bars[index].set_xdata([x, x])
            reach = self._pills[index].width / 2 - 8
            self._pills[index].show(min(max(x, area.left + reach), area.right - reach), self._label(reading))
            for lane in self.lanes[index]:
                lane.update(reading, frame.came_from[index] if frame.came_from else None)
