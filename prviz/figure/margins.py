"""What frames the panels: the title and subtitle above, the caption below."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from prviz.core.frames import Frame
from prviz.drawing.fitting import LEADING, any_digit_as_zero, distinct_shapes
from prviz.drawing.geometry import Box
from prviz.drawing.widgets import Pill
from prviz.panels.base import PanelContext
from prviz.scene.model import Scene

if TYPE_CHECKING:
    from prviz.drawing.sheet import Sheet

MARGIN = 36


class Header:
    def __init__(self, sheet: "Sheet", page: Box, scene: Scene, stage: PanelContext) -> None:
        self._stage, self._pill = stage, None
        room = page.padded(MARGIN, 18)
        pill_bottom = 0.0
        if not stage.has_bar and any(entry.kind.needs_threshold for entry in scene.panels.entries):
            self._pill = Pill(sheet, map(self._threshold, stage.frames), room.top + 18, room.width / 2, sheet.theme.ink)
            self._pill_x, pill_bottom = room.right - self._pill.width / 2, room.top + 36
            room = room.inset(right=self._pill.width + 16)
        y = room.top
        if title := stage.language.say("title") if scene.title is None else scene.title:
            # One line a little smaller reads better than two.
            size = max(23, min(28, int(room.width / sheet.width(title, 1, bold=True))))
            y += self._write(sheet, room.strip(y, page.height * 0.17), title, size, sheet.theme.ink, True) + 4
        if subtitle := _subtitle(scene, stage):
            y += self._write(sheet, room.strip(y, page.height * 0.12), subtitle, 16, sheet.theme.muted, False)
        self.bottom = max(y, pill_bottom) + 14

    @staticmethod
    def _write(sheet: "Sheet", room: Box, text: str, size: float, colour: str, bold: bool) -> float:
        size = sheet.size_to_fit([text], room.width, room.height, size, bold)
        height = len(sheet.wrap(text, room.width, size, bold)) * size * LEADING
        sheet.paragraph(room.strip(room.top, height), text, size, colour, bold=bold)
        return height

    def _threshold(self, frame: Frame) -> str:
        values = [self._stage.threshold(reading) for reading in frame.readings]
        return self._stage.language.say(
            "threshold_at", threshold=" · ".join(values if len(set(values)) > 1 else values[:1])
        )

    def update(self, frame: Frame) -> None:
        if self._pill:
            self._pill.show(self._pill_x, self._threshold(frame))


def _subtitle(scene: Scene, stage: PanelContext) -> str:
    language, own = stage.language, scene.subtitle
    if own is None and len({(model.size, model.positives.total) for model in stage.models}) == 1:
        model = stage.models[0]
        own = language.say(
            "subtitle" if model.whole else "subtitle_weighted",
            size=language.count(model.size),
            items=stage.words["item" if model.size == 1 else "items"],
            prevalence=language.percent(model.prevalence),
        )
    legends = [] if own == "" else [entry.kind.legend(stage) for entry in scene.panels.entries]
    return " · ".join(filter(None, dict.fromkeys([own, *legends])))


class CaptionBand:
    """Sized for the longest caption. A caption is centred as it usually reads, and starts there on every frame."""

    def __init__(self, sheet: "Sheet", page: Box, stage: PanelContext) -> None:
        self._sheet, self._width = sheet, page.width - 2 * MARGIN
        versions = defaultdict(list)
        for frame in stage.frames:
            versions[frame.wording].append(frame.caption)
        shapes = {wording: distinct_shapes(texts) for wording, texts in versions.items() if wording}
        self.top, self.lines = page.bottom - 6, []
        if not shapes:
            return
        every = [shape for each in shapes.values() for shape in each]
        one_line = int(self._width / max(sheet.width(every, 1), 1))
        size = min(20, one_line) if one_line >= 18 else 19
        self._size = sheet.size_to_fit(every, self._width, page.height * 0.18, size)
        wrapped = {wording: [self._wrap(shape) for shape in each] for wording, each in shapes.items()}
        count = max(len(lines) for each in wrapped.values() for lines in each)
        self._left = {}
        for wording, each in wrapped.items():
            usual = Counter(any_digit_as_zero(text) for text in versions[wording]).most_common(1)[0][0]
            centred = page.x - sheet.width(self._wrap(usual), self._size) / 2
            self._left[wording] = min(
                centred, page.right - MARGIN - max(sheet.width(lines, self._size) for lines in each)
            )
        self._depth = {wording: max(map(len, each)) for wording, each in wrapped.items()}
        self._band = page.inset(top=page.height - 28 - count * self._size * LEADING)
        self.top = self._band.top
        sheet.rect(self._band.inset(-2, 0, -2, -2), sheet.theme.band)
        with sheet.moving():
            self.lines = [sheet.text(0, 0, "", self._size, ground=sheet.theme.band) for _ in range(count)]

    def _wrap(self, text: str) -> list[str]:
        return self._sheet.wrap(text, self._width, self._size)

    def update(self, frame: Frame) -> None:
        texts = self._wrap(frame.caption) if frame.wording else []
        for index, label in enumerate(self.lines):
            label.set_text(texts[index] if index < len(texts) else "")
            if texts:
                offset = (index - (self._depth[frame.wording] - 1) / 2) * LEADING + 0.34
                label.set_position((self._left[frame.wording], self._band.y + offset * self._size))
