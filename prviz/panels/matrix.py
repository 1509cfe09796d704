"""The confusion matrix with the arithmetic of both metrics; for several models, a row of counts each."""

from collections.abc import Sequence

from prviz.core.frames import Emphasis, Frame
from prviz.drawing.fitting import LEADING
from prviz.drawing.geometry import Box
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.panels.parts.cells import CountCell
from prviz.panels.parts.comparison import Comparison
from prviz.panels.parts.quadrants import cells_of, class_column, class_names, decision_names, draw_headers
from prviz.panels.parts.readout import METRICS, Readout
from prviz.style.theme import OUTCOMES


class MatrixPanel(Panel):
    summary = "The confusion matrix, with the arithmetic of precision and recall. For several models, a row each."

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        extra = 10 * max(0, max(map(len, stage.count_texts)) - 6)
        if (models := len(stage.models)) > 1:
            return [SizeHint(560 + 4 * extra, 46 + 30 * models, 640 + 4 * extra, 46 + 42 * models)]
        return [
            SizeHint(560 + 3 * extra, 202, 620 + 3 * extra, 228),
            SizeHint(414 + 2 * extra, 310, 480 + 2 * extra, 400),
        ]

    def draw(self, box: Box) -> None:
        self.comparison = Comparison(self.sheet, box, self.stage) if len(self.stage.models) > 1 else None
        self.cells: list[CountCell] = []
        self.readouts: list[Readout] = []
        if not self.comparison:
            gutter = class_column(self.sheet, self.stage, box)
            grid, places = self._arrange(box, gutter)
            self._draw_cells(grid, gutter)
            self.readouts = [Readout(self.sheet, *each, self.stage) for each in zip(places, METRICS, strict=True)]

    def _arrange(self, box: Box, gutter: float) -> tuple[Box, list[Box]]:
        """Room for the grid, and for the readouts beside or under it."""
        width, height = max(Readout.WIDTH, 122 + self.sheet.width(self.stage.count_texts)), Readout.HEIGHT
        if self.is_wide(box):
            box = box.at_most(box.width, max(260, box.width * 0.5))
            beside = box.inset(left=box.width - width, top=min(28, box.height - 2 * height - 4))
            return box.inset(right=width + 10), beside.rows([1, 1], gap=4)
        box = box.at_most(box.width, box.width * 0.8 + height)
        under = box.inset(gutter if box.width - gutter >= 2 * width + 4 else 0, box.height - height)
        return box.inset(bottom=height + 10), under.columns([1, 1], gap=4)

    def _draw_cells(self, box: Box, gutter: float) -> None:
        sheet, stage = self.sheet, self.stage
        below, above = decision_names(stage)
        columns = [f"←\u00a0{below}", f"{above}\u00a0→"] if stage.has_bar else [below, above]
        cells = cells_of(draw_headers(sheet, box, gutter, class_names(stage), columns))
        width, height = cells["tp"].width - 10, cells["tp"].height
        # If one name needs two lines, all take two.
        for joint in (" · ", "\n"):
            names = {outcome: self.language.say(outcome) + joint + stage.words[outcome] for outcome in OUTCOMES}
            if sheet.width(names.values()) <= width - 10 * (joint != "\n"):
                break
        else:
            names = {outcome: name.replace("\n", "\u00a0· ", 1) for outcome, name in names.items()}
        count_size = sheet.size_for_line(stage.count_texts, width - 14, min(44, max(24, height * 0.32)), bold=True)
        name_size = sheet.size_to_fit(names.values(), width, height - count_size - 12, 15)
        name_height = name_size * LEADING * max(len(sheet.wrap(name, width, name_size)) for name in names.values())
        self.cells = [
            CountCell(sheet, cells[key], stage, key, count_size, names[key], name_size, name_height) for key in OUTCOMES
        ]

    def emphasise(self, emphasis: Emphasis) -> None:
        if self.comparison:
            self.comparison.emphasise(emphasis.spotlight)
        for cell in self.cells:
            cell.emphasise(emphasis.spotlight)
        for readout in self.readouts:
            readout.emphasise(emphasis.spotlight)

    def update(self, frame: Frame) -> None:
        if self.comparison:
            self.comparison.update(frame)
        for cell in self.cells:
            cell.update(frame.readings[0], frame.came_from[0] if frame.came_from else None)
        for readout in self.readouts:
            readout.update(frame.readings[0])
