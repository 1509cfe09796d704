"""Rows that are not whole cases: totals, footnotes, and rows with no label or no score."""

import re
from dataclasses import replace

import numpy as np

from prviz.data.inference.study import Doubt, Study
from prviz.data.labels import meaning
from prviz.data.reading import Reading
from prviz.data.rows import Rows
from prviz.data.tables.names import folded
from prviz.errors import quoted

_TOTAL = re.compile(
    r"\W*((grand |sub-?|sous-|overall )?(totale?s?|totaux)( general)?|sum|somme|summe|suma|gesamt\w*"
    r"|mean|average|avg|moyenne|mittelwert|promedio|overall|all)\W*"
)
_ENDS = 3


def row_of_totals(study: Study, reading: Reading) -> Reading | Doubt:
    """It says so, once, at an end of the table, in the first column or among the labels."""
    table = study.table
    rows = sorted({0, *range(table.height)[-_ENDS:]})
    named = {meaning(each) for each in (*reading.positive, reading.negative)}
    for index in dict.fromkeys((0, *reading.labels)):
        column = table.columns[index]
        if not isinstance(column.head[0], str) and column.head[0] is not None:
            continue
        for row in rows:
            text = str(column.cell(row))
            if not _TOTAL.fullmatch(folded(text)) or meaning(text) in named:
                continue
            is_alone = np.count_nonzero(column.rows_of([meaning(text)])) == 1
            if is_alone and not table.unlabelled(reading.labels[0])[row]:
                return _totals(study, row, f"{quoted(text)} marks a row of totals")
    return reading


def last_score_is_the_sum(study: Study, reading: Reading) -> Reading | Doubt:
    """A row of totals need not say so, but then its label is a sum too, unlike any other."""
    rows, curve = Rows(study.table, reading), reading.curves[0]
    label = study.table.columns[curve.label]
    last = meaning(label.cell(study.table.height - 1))
    if study.table.height < 4 or last is None or len(label.distinct) < 3 or np.count_nonzero(label.rows_of([last])) > 1:
        return reading
    values = rows.numbers(curve.score)
    if values[-1] and np.isclose(values[-1], np.nansum(values[:-1]), rtol=1e-4):
        return _totals(study, study.table.height - 1, "its score is the sum of the others, so it is a row of totals")
    return reading


def _totals(study: Study, row: int, cause: str) -> Doubt:
    place = ", ".join(filter(None, [study.table.name, study.table.place(row)]))
    return Doubt(f"{place}: {cause}, which would be counted as one more case. Remove the row.")


def rows_without_a_label(study: Study, reading: Reading) -> Reading | Doubt:
    """They can only be left out, which is wrong if the author leaves negatives blank."""
    if reading.drop_missing:
        return reading
    for index in reading.labels:
        cells, unlabelled = study.table.cells(index, "label"), study.table.unlabelled(index)
        if not unlabelled.any():
            continue
        if unlabelled.argmax() in study.table.footnotes(index):
            reason = f"{cells.first_of(unlabelled, 'is a note, with nothing beside it')} Remove it, or leave it out."
        else:
            remedy = "Leaving such rows out is wrong if blank means negative: then write the negative class in them."
            reason = f"{cells.first_of(unlabelled, 'is missing')} {remedy}"
        return Doubt(reason, [replace(reading, drop_missing=True)])
    return reading


def rows_without_a_score(study: Study, reading: Reading) -> Reading | Doubt:
    """If the model passed them over, the positive ones are misses, and leaving them out would flatter it."""
    if reading.keep_unscored or study.asked.drop_missing:
        return reading
    rows = Rows(study.table, reading)
    for curve in reading.curves:
        for index, empty in rows.gaps(curve).items():
            if not empty.any() or not (unscored := empty & ~rows.ignored(curve)).any():
                continue
            count = int(np.count_nonzero(unscored))
            misses = int(
                np.count_nonzero(unscored & study.table.columns[curve.label].rows_of(rows.sides(curve).positives))
            )
            if index == reading.confidence_in:
                fault = study.table.cells(index, "prediction").first_of(unscored, "is missing")
            else:
                fault = study.table.cells(index, "score").first_of(unscored, "is not a finite number")
            reason = (
                f"{fault} Of {count:,} {'row' if count == 1 else 'rows'} with no score, {misses:,} "
                f"{'is' if misses == 1 else 'are'} positive. If such a row is never flagged, as an item that was not "
                "retrieved, keep it: a positive one is a miss, and leaving it out overstates recall."
            )
            return Doubt(reason, [replace(reading, keep_unscored=True), replace(reading, drop_missing=True)])
    return reading
