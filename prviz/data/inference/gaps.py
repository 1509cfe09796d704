"""Rows that are not whole cases: totals, footnotes, and rows with no label or no score."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from prviz.core.scores import Array
from prviz.data.inference.evidence import relation
from prviz.data.inference.study import Doubt, Study
from prviz.data.labels import meaning
from prviz.data.reading import Reading
from prviz.data.rows import row_count
from prviz.data.tables.names import folded
from prviz.data.tables.numbers import rough_number
from prviz.errors import quoted

_TOTAL = re.compile(
    r"\W*((grand |sub-?|sous-|overall )?(totale?s?|totaux)( general)?|sum|somme|summe|suma|gesamt\w*"
    r"|mean|average|avg|moyenne|mittelwert|promedio|overall|all)\W*"
)
_ENDS = 3
_MOST_ODD_ROWS = 10


def row_is_no_case(study: Study, reading: Reading) -> Reading | Doubt:
    """A row of totals, or of units."""
    for row, cause in chain(_called_totals(study, reading), _odd_rows(study, reading)):
        fault = study.table.about(cause, study.table.place(row))
        if not reading.label.unlabelled[row]:
            return Doubt(f"{fault}, which would be counted as one more case. Remove the row.")
        if not reading.drop_missing:
            return Doubt(f"{fault}. Remove the row, or leave it out.", [replace(reading, drop_missing=True)])
    return reading


def _called_totals(study: Study, reading: Reading) -> Iterator[tuple[int, str]]:
    """It says so once: among the labels, or in the first column at an end of the table."""
    first, label = study.table.columns[0], reading.label.cells
    ends = [first.cell(row) for row in (0, *range(study.table.height)[-_ENDS:])]
    named = {meaning(each) for each in (*reading.positive, reading.negative)}
    for column, values in ((first, ends), (label, label.sample)):
        for text in map(str, values):
            if _says_total(text) and meaning(text) not in named:
                rows = np.flatnonzero(column.rows_of([meaning(text)]))
                if len(rows) == 1:
                    yield int(rows[0]), f"{quoted(text)} marks a row of totals"


def _odd_rows(study: Study, reading: Reading) -> Iterator[tuple[int, str]]:
    """A row that does not say what it is has no label, or one unlike any other, and then its numbers tell."""
    label, unlabelled = reading.label.cells, reading.label.unlabelled
    odd = unlabelled
    if label.variety > 2 and reading.negative is None:
        odd = odd | label.rows_with(list(np.bincount(label.codes) == 1))
    if not 0 < np.count_nonzero(odd) <= _MOST_ODD_ROWS:
        return
    measures = [each for each in study.profiles if each.measure and not each.row_names and each.cells is not label]
    for row in map(int, np.flatnonzero(odd)):
        cells = [cell for each in measures if meaning(cell := each.cells.cell(row)) is not None]
        filled = [each.numbers for each in measures if np.isfinite(each.numbers[row])]
        texts = (str(column.cell(row)) for column in study.table.columns)
        if unlabelled[row] and (word := next(filter(_says_total, texts), None)):
            yield row, f"{quoted(word)} marks a row of totals"
        elif cells and np.isnan([rough_number(cell) for cell in cells]).all():
            yield row, f"{quoted(cells[0])} stands where numbers do, so this is a row of units or a note"
        # Among a few probabilities, one may be the sum of the others by chance.
        elif filled and all(_is_the_sum(values, row, least=0 if unlabelled[row] else 1) for values in filled):
            yield row, "its score is the sum of the others, so it is a row of totals"


def _says_total(text: str) -> bool:
    return _TOTAL.fullmatch(folded(text)) is not None


def _is_the_sum(values: Array, row: int, least: float) -> bool:
    return len(values) > 3 and abs(values[row]) > least and bool(np.isclose(values[row], np.nansum(values) / 2, 1e-3))


def rows_without_a_label(study: Study, reading: Reading) -> Reading | Doubt:
    """They can only be left out, which is wrong if the author leaves negatives blank."""
    if reading.drop_missing:
        return reading
    for label in reading.labels:
        if not label.unlabelled.any():
            continue
        fault = "is missing"
        remedy = "Leaving such rows out is wrong if blank means negative: then write the negative class in them."
        if label.unlabelled.argmax() in label.footnotes:
            fault, remedy = "is a note, with nothing beside it", "Remove it, or leave it out."
        reason = f"{label.first_of('label', label.unlabelled, fault)} {remedy}"
        return Doubt(reason, [replace(reading, drop_missing=True)])
    return reading


def rows_without_a_score(study: Study, reading: Reading) -> Reading | Doubt:
    """If the model passed them over, the positive ones are misses, and leaving them out would flatter it."""
    if reading.keep_unscored or study.asked.drop_missing:
        return reading
    for curve in reading.curves:
        for column, empty in curve.gaps.items():
            if not empty.any() or not (unscored := empty & curve.sided_rows).any():
                continue
            if empty.all():
                return study.doubt(f"{column} is empty on every row. Fill it, or choose another.")
            positives = curve.positive_rows
            misses = np.count_nonzero(unscored & positives)
            if column is reading.confidence_in:
                fault = column.first_of("prediction", unscored, "is missing")
            else:
                fault = column.first_of("score", unscored, "is not a finite number")
            reason = (
                f"{fault} Of {row_count(unscored)} with no score, {misses:,} "
                f"{'is' if misses == 1 else 'are'} positive. If such a row is never flagged, as an item that was not "
                "retrieved, keep it: a positive one is a miss, and leaving it out overstates recall."
            )
            readings = [replace(reading, keep_unscored=True), replace(reading, drop_missing=True)]
            # Gaps that fall on both classes alike were left by chance, and not by the model.
            if (
                0 < misses < unscored.sum()
                and not study.small
                and not relation(unscored, positives, ~positives).is_clear
            ):
                readings.reverse()
            return Doubt(reason, readings)
    return reading
