"""The individuals, one row each: score, prediction, reality and outcome."""

from collections.abc import Sequence
from dataclasses import dataclass

from prviz.core.axis import round_to
from prviz.core.frames import Emphasis, Frame
from prviz.core.scores import as_written
from prviz.core.thresholds import typed_cut
from prviz.drawing.geometry import Box
from prviz.errors import PrvizError
from prviz.panels.base import Panel, PanelContext, SizeHint
from prviz.style.theme import OUTCOMES, outcome_of

MOST_ROWS = 30
_HEADER = 30


@dataclass(frozen=True)
class _Individual:
    score: float
    positive: bool
    name: str


class TablePanel(Panel):
    summary = f"One row for each individual, up to {MOST_ROWS}: score, prediction, reality and outcome."
    compares_models = False

    @classmethod
    def rooms(cls, stage: PanelContext) -> Sequence[SizeHint]:
        rows = stage.models[0].size
        return [SizeHint(560, _HEADER + 21 * rows, 660, _HEADER + 44 * max(rows, 6))]

    @classmethod
    def check(cls, stage: PanelContext) -> None:
        model = stage.models[0]
        if not model.whole or model.size > MOST_ROWS:
            cause = f"this data has {model.size:,}" if model.whole else "fractional weights are not individuals"
            raise PrvizError(f"the table panel lists up to {MOST_ROWS} individuals, and {cause}. Use the scores panel.")

    def draw(self, box: Box) -> None:
        sheet, theme, words, say = self.sheet, self.theme, self.stage.words, self.language.say
        self._people = people = self._individuals()
        self._spotlight: str | None = None
        box = box.at_most(900, _HEADER + 52 * len(people))
        columns = [
            (say("name"), [person.name for person in people]),
            (words["score"], [self._score(person.score) for person in people]),
            (say("prediction"), [words["flagged"], words["not_flagged"]]),
            (say("reality"), [words["positive" if person.positive else "negative"] for person in people]),
            (say("outcome"), [say(f"{outcome}_name") for outcome in OUTCOMES]),
        ][0 if people[0].name else 1 :]
        # A long name for the score wraps over its short values rather than taking the others' room.
        wishes = [max(min(sheet.width(head, bold=True), 110), sheet.width(texts, 16)) + 22 for head, texts in columns]
        places = box.columns(wishes)
        depth = 19 * min(
            3,
            max(len(sheet.wrap(head, at.width - 16, bold=True)) for (head, _), at in zip(columns, places, strict=True)),
        )
        self._rows = box.inset(top=depth + 8).rows([1] * len(people))
        height = self._rows[0].height
        size = min(
            sheet.size_for_line(texts, place.width - 20, min(18, max(15, height * 0.45)))
            for (_, texts), place in zip(columns, places, strict=True)
        )
        for row in self._rows:
            sheet.line([row.left, row.right], [row.top] * 2, theme.grid, 1, crisp=True)
        for (head, texts), place in zip(columns, places, strict=True):
            sheet.paragraph(place.strip(box.top, depth).padded(8, 0), head, 15, theme.muted, "center", bold=True)
            for text, row in zip(texts, self._rows, strict=True) if place not in (places[-1], places[-3]) else ():
                sheet.text(place.x, row.y, text, size, align="center")
        chips = [Box.around(places[-1].x, row.y, places[-1].width - 6, min(height - 3, 34)) for row in self._rows]
        with sheet.moving():
            self.predictions = [sheet.text(places[-3].x, row.y, "", size, align="center") for row in self._rows]
            self._chips = [sheet.rect(chip, radius=5, width=3) for chip in chips]
            self.outcomes = [sheet.text(chip.x, chip.y, "", size, align="center") for chip in chips]
            self._bar = sheet.line([box.left, box.right], [0, 0], theme.ink, 2, crisp=True)

    def _individuals(self) -> list[_Individual]:
        model = self.stage.models[0]
        people = [
            _Individual(as_written(score), group is model.positives, name)
            for group in model.groups
            for score, name in zip(
                group.individuals(), group.individual_names() or [""] * int(group.total), strict=True
            )
        ]
        return sorted(people, key=lambda person: -person.score)

    def _score(self, score: float) -> str:
        """Rounded down, so that a row never seems to pass a threshold that it misses."""
        axis, exact = self.stage.axis, typed_cut(score).shown
        finest = min(int(reading.cut.shown.as_tuple().exponent) for reading in self.stage.readings())
        rounded = round_to(exact, min(finest, axis.exponent(score) - 1), "ROUND_FLOOR")
        return self.language.score(exact if rounded == exact else rounded, axis)

    def emphasise(self, emphasis: Emphasis) -> None:
        self._spotlight = emphasis.spotlight

    def update(self, frame: Frame) -> None:
        theme, words = self.theme, self.stage.words
        flagged = int(frame.readings[0].counts.flagged)
        before = frame.came_from[0].counts.flagged if frame.came_from else flagged
        self._bar.set_ydata([self._rows[flagged - 1].bottom if flagged else self._rows[0].top] * 2)
        for index, person in enumerate(self._people):
            outcome = outcome_of(person.positive, index < flagged)
            fill = theme.fill(outcome, self._spotlight)
            self.predictions[index].set_text(words["flagged" if index < flagged else "not_flagged"])
            self._chips[index].set_facecolor(fill)
            self._chips[index].set_edgecolor(
                theme.ink if min(flagged, before) <= index < max(flagged, before) else "none"
            )
            self.outcomes[index].set_text(self.language.say(f"{outcome}_name"))
            self.outcomes[index].set_color(theme.text_on(fill))
