"""Coloured cells that hold live counts."""

from typing import TYPE_CHECKING

from prviz.core.frames import OperatingPoint
from prviz.drawing.geometry import Box
from prviz.panels.base import PanelContext
from prviz.style.colours import legible
from prviz.style.theme import is_faded

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet


class CountCell:
    def __init__(
        self, sheet: "Sheet", box: Box, stage: PanelContext, outcome: str, count_size: float, name: str = "",
        name_size: float = 15, name_height: float = 0,
    ) -> None:  # fmt: skip
        self._theme, self._language, self.outcome = sheet.theme, stage.language, outcome
        self.plate = sheet.rect(box, sheet.theme.fill(outcome), radius=4)
        top = box.y - (count_size + name_height + 4 * bool(name)) / 2
        place = box.padded(5, 0).strip(top + count_size + 4, name_height)
        self._names = sheet.paragraph(place, name, name_size, align="center") if name else []
        with sheet.moving():
            self.count = sheet.text(box.x, top + count_size / 2, "", count_size, align="center", bold=True)
            self.highlight = sheet.rect(box.padded(0.5), edge=sheet.theme.ink, width=3, radius=4)

    def emphasise(self, spotlight: str | None) -> None:
        theme = self._theme
        fill = theme.fill(self.outcome, spotlight)
        self.plate.set_facecolor(fill)
        for label in (self.count, *self._names):
            label.set_color(legible(theme.rule, fill) if is_faded(self.outcome, spotlight) else theme.text_on(fill))

    def update(self, reading: OperatingPoint, came_from: OperatingPoint | None) -> None:
        count = getattr(reading.counts, self.outcome)
        self.count.set_text(self._language.count(count))
        self.highlight.set_visible(came_from is not None and getattr(came_from.counts, self.outcome) != count)
