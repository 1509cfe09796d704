"""What stands above the panels: the title, the subtitle, the logo, and badges for what moves."""

from collections.abc import Callable, Sequence
from functools import partial

from prviz.core.frames import Frame
from prviz.marks import Bitmap, Image, Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Typesetter, shapes
from prviz.panels.base import Panel
from prviz.panels.context import PanelContext
from prviz.scene.model import Scene
from prviz.style.scale import LEADING, LINE, PILL, Gap, Size
from prviz.text.class_names import counting_notes

_LOGO = 170, 52
_MOST_BESIDE_TITLE = 0.45
"""The share of the width that the badges and the logo may take before the badges get a row of their own."""
_MOST_LINES = 5


class Header:
    def __init__(
        self,
        room: Box,
        scene: Scene,
        context: PanelContext,
        panels: Sequence[Panel],
        typesetter: Typesetter,
        logo: Bitmap | None,
    ) -> None:
        self._scene, self._context, self._type = scene, context, typesetter
        self._legends = [] if scene.subtitle == "" else [panel.legend() for panel in panels]
        self._fixed: list[Mark] = []
        beside, bottom = room, room.top
        if logo:
            height, width = logo.pixels.shape[:2]
            scale = min(min(_LOGO[0], room.width / 4) / width, _LOGO[1] / height)
            box = Box(room.right - width * scale, room.top, room.right, room.top + height * scale)
            self._fixed.append(Image("logo", box, logo))
            beside, bottom = room.inset(right=box.width + Gap.M), box.bottom
        badges = self._badge_texts(panels)
        widths = [
            min(
                typesetter.width(map(says, context.frames), Size.BODY, True) + Gap.L,
                room.width * (0.9 if len(badges) == 1 else 0.48),
            )
            for says in badges.values()
        ]
        length = sum(widths) + Gap.S * len(widths)
        own_row = length + room.width - beside.width > _MOST_BESIDE_TITLE * room.width
        text = beside.inset(right=length + Gap.S) if badges and not own_row else beside

        y, title = room.top, context.describer.default_title() if scene.title is None else scene.title
        if title:
            # One line a little smaller reads better than two.
            size = max(Size.LARGE + 2, int(typesetter.size_for_line([title], text.width, Size.TITLE, bold=True)))
            height = min(_MOST_LINES, typesetter.depth([title], text.width, size, True)) * size * LEADING
            self._fixed += typesetter.paragraph("title", text.strip(y, height), title, size, bold=True)
            y += height
        under = beside if badges and y >= room.top + PILL + Gap.XS else text
        subtitles = shapes(map(self._subtitle, context.samples))
        self._size = Size.BODY if typesetter.width(subtitles, Size.BODY) <= under.width else Size.SMALL
        self._subtitle_box = under.strip(
            y, min(_MOST_LINES, typesetter.depth(subtitles, under.width, self._size)) * self._size * LEADING
        )
        y = max(self._subtitle_box.bottom, bottom)
        missed = [
            context.describer.missed_bound(frame) for frame in context.frames if not all(at.met for at in frame.points)
        ]
        self._missed_box = room.strip(y, min(_MOST_LINES, typesetter.depth(missed, room.width, bold=True)) * LINE)
        y = self._missed_box.bottom

        self._badges: list[tuple[str, Callable[[Frame], str], Box]] = []
        left, top = (room.left, y + Gap.XS) if own_row else (beside.right - length + Gap.S, room.top + Gap.XS)
        for (name, says), width in zip(badges.items(), widths, strict=True):
            if left + width > room.right + 1:
                left, top = room.left, top + PILL + Gap.S
            self._badges.append((name, says, Box(left, top, left + width, top + PILL + Gap.XS)))
            left, y = left + width + Gap.S, max(y, top + PILL + Gap.XS)
        self.bottom = y + Gap.M - 2 if y > room.top else y

    def _badge_texts(self, panels: Sequence[Panel]) -> dict[str, Callable[[Frame], str]]:
        names = [name for name in ("model", "separation", "prevalence") if self._scene.moves(name)]
        if any(panel.needs_threshold for panel in panels) and not any(panel.shows_threshold for panel in panels):
            names.append("threshold")
        return {name: partial(self._context.describer.labelled, name) for name in names}

    def _subtitle(self, frame: Frame) -> str:
        scene, language = self._scene, self._context.language
        parts = [
            self._context.describer.population(frame) if scene.subtitle is None else scene.subtitle,
            *self._legends,
        ]
        if scene.subtitle != "":
            parts[1:1] = counting_notes(frame.models, language)
        # Without these two, the figure would mislead, so they stay whatever the subtitle is.
        parts += [language.say("expected")] * (frame.data.prevalence is not None)
        has_a_rule = any(spec.kind == "rule" for spec in scene.points().values())
        if has_a_rule and any(model.chosen_on for model in frame.models):
            parts.append(self._context.describer.chosen_on_validation())
        return " · ".join(filter(None, dict.fromkeys(parts)))

    def marks(self, frame: Frame) -> list[Mark]:
        paragraph = self._type.paragraph
        marks = [*self._fixed, *paragraph("subtitle", self._subtitle_box, self._subtitle(frame), self._size, "muted")]
        marks += paragraph(
            "missed", self._missed_box, self._context.describer.missed_bound(frame), Size.SMALL, "positive", bold=True
        )
        for name, says, box in self._badges:
            fill = "ink" if name == "threshold" or len(self._badges) == 1 else "grid"
            marks.append(Rect(f"badge.{name}.plate", box, fill, radius=box.height / 2))
            marks += paragraph(
                f"badge.{name}", box.padded(Gap.M - 1, 0), says(frame), Size.BODY, "auto", "center", True, fill
            )
        return marks
