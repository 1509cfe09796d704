"""The same four rows, in the forms in which people save them."""

import decimal
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import FOUR_AP, FOUR_ROWS

from prviz import PrvizError
from prviz.data.tables import delimited, json_rows, read_table
from prviz.decoding import decoded

FRAME = pd.DataFrame(FOUR_ROWS)
RECORDS = FRAME.to_dict("records")
NAMED = {"churned": FOUR_ROWS["label"], "model_a": FOUR_ROWS["score"]}
MONTHS = pd.to_datetime(["2024-01-03", "2024-01-03", "2024-05-08", "2024-05-08"])


def names_in(result):
    return [model["name"] for model in json.loads(result.stdout)["models"]]


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def four_rows_workbook():
    return workbook([list(FRAME), *FRAME.to_numpy().tolist()])


JSON = {
    **{orient: FRAME.to_json(orient=orient) for orient in ("records", "index", "split", "table", "values")},
    "indented": json.dumps(RECORDS, indent=2),
    "columns": json.dumps(FOUR_ROWS),
    "columns among other things": json.dumps({"model": "x", "classes": ["a", "b"], **FOUR_ROWS}, indent=1),
    "pandas' default": FRAME.to_json(),
    "wrapped": json.dumps({"run": {"seed": 1}, "results": RECORDS}),
    "by id": json.dumps({f"doc{n}": row for n, row in enumerate(RECORDS)}),
}


@pytest.mark.parametrize("text", JSON.values(), ids=JSON)
def test_json(text, write, metrics):
    assert metrics(write("t.json", text))["average_precision"] == pytest.approx(FOUR_AP)


def test_a_field_inside_an_object_is_a_column(write, metrics):
    rows = [{"label": row["label"], "judge": {"score": row["score"], "why": "..."}} for row in RECORDS]
    for text in (json.dumps(rows), "\n".join(map(json.dumps, rows))):
        assert metrics(write("t.json", text), "--score", "judge.score")["average_precision"] == pytest.approx(FOUR_AP)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"train": RECORDS, "test": RECORDS}), "several tables: 'train', 'test'"),
        (json.dumps({"label": [1, 0, 1], "score": [0.9, 0.1]}), "'label' has 3 values, 'score' has 2"),
        ('[{"label": 1,\n "score": }]', "line 2: this is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["several", "lengths", "broken", "deep"],
)
def test_json_that_is_not_one_table(text, cause, write, cli):
    assert cause in cli("metrics", write("t.json", text), status=2).stderr


def test_npz(metrics, cli):
    labels, scores = FRAME.label.to_numpy(), FRAME.score.to_numpy()
    np.savez("a.npz", y_true=labels, y_score=scores, seed=1, classes=["no", "yes"])
    np.savez_compressed("b.npz", labels, scores[:, None])
    np.savez("c.npz", y_true=labels, proba=np.column_stack([1 - scores, scores]))
    for path in ("a.npz", "b.npz", "c.npz"):
        assert metrics(path)["average_precision"] == pytest.approx(FOUR_AP)
    np.save("d.npy", scores)
    assert "labels and scores must be in one file" in cli("metrics", "d.npy", status=2).stderr
    Path("e.npz").write_bytes(Path("a.npz").read_bytes()[:400])
    assert "not a whole npz file" in cli("metrics", "e.npz", status=2).stderr


def test_an_npz_is_never_unpickled(cli):
    class Trap:
        def __reduce__(self):
            return open, ("sprung", "w")

    np.savez("t.npz", y_true=np.array([Trap()] * 4), y_score=FRAME.score)
    assert "'y_true' holds Python objects" in cli("metrics", "t.npz", status=2).stderr
    assert not Path("sprung").exists()


@pytest.mark.parametrize("delimiter", " ,\t")
def test_savetxt(delimiter, metrics):
    np.savetxt("t.txt", FRAME, header=delimiter.join(FRAME), delimiter=delimiter)
    for flags in ([], ["--label", "label"]):
        assert metrics("t.txt", *flags)["average_precision"] == pytest.approx(FOUR_AP)


def test_a_windows_header_that_starts_like_a_bitmap():
    assert decoded("BMI,catégorie\n21,é\n".encode("cp1252")) == "BMI,catégorie\n21,é\n"


@pytest.mark.parametrize("item", ['12" tv', 'tv 12"'])
def test_a_quote_inside_a_cell_of_a_large_file(item, write, metrics):
    rows = "".join(f"{row['label']},{row['score']},{item}\n" for row in RECORDS)
    found = metrics(write("t.csv", "label,score,item\n" + rows * 30_000))
    assert (found["size"], found["average_precision"]) == (120_000, pytest.approx(FOUR_AP))


def test_a_quote_that_is_never_closed_swallows_no_rows(write, cli):
    text = 'label,score,note\n1,.9,a\n0,.6,"b\n1,.4,c\n0,.1,d\n'
    assert "line 3" in cli("metrics", write("t.csv", text), status=2).stderr


def test_groups_that_look_like_numbers(write, cli):
    rows = "1,1,.9\n1,0,.4\n" * 100_000 + "01,1,.9\n01,0,.4\n"
    flags = "--by", "g", "--label", "label", "--json"
    assert names_in(cli("metrics", write("t.csv", "g,label,score\n" + rows), *flags)) == ["1", "01"]
    groups = ["1.1", "1.10", "01"]
    workbook([["g", "label", "score"], *([g, y, 0.2 + y / 2] for g in groups for y in (1, 0))]).save("t.xlsx")
    assert names_in(cli("metrics", "t.xlsx", *flags)) == groups


@pytest.mark.parametrize("seed", range(60))
def test_small_and_large_files_give_the_same_table(seed, write, monkeypatch):
    chance = random.Random(seed)
    separator = chance.choice(",;\t")
    odd = ["", " ", "01", "+1", "1.10", "NA", " x ", '12" tv', 'tv 12"', 'a "b" c', '"a""b"', '"a\nb"', '"a" b', '""']
    odd = chance.sample([*odd, f'"a{separator}b"', '"open', "é", f"x{separator}y"], 2)
    lines = [
        separator.join([chance.choice("01"), f"{chance.random():.3f}", chance.choice(["0", "1"] * 5 + odd)])
        for _ in range(30)
    ]
    lines.insert(chance.randrange(30), chance.choice(["", separator * 2, " ", lines[0]]))
    path = write("t.csv", "\n".join([separator.join(["label", "score", "note"]), *lines]) + chance.choice(["", "\n"]))

    def read():
        try:
            table = read_table(path, None, print)
        except PrvizError as error:
            return str(error)
        columns = [column.as_written() for column in table.columns]
        return [[(column.cell(row) or "").strip() for row in range(table.height)] for column in columns]

    small = read()
    monkeypatch.setattr(delimited, "SMALL", 0)
    assert read() == small


ODD_FIELDS = ["1.10", "-0", "1e-7", '" é\\u00e9 \\"a\\":1,"', '"null"', '""', "null", "true", "1" * 30]
ODD_FIELDS += ["NaN", "01", "[1,2]", '{"a": 1}', '1, "x": 2', '1, "late": 2', '"open', "1}", '"a\tb"']


@pytest.mark.parametrize("row", [0, 5])
@pytest.mark.parametrize("odd", ODD_FIELDS)
def test_small_and_large_json_lines_give_the_same_table(odd, row, write, monkeypatch):
    lines = [f'{{"label": {n % 2}, "judge": {{"score": 0.{n}0}}, "x": {odd if n == row else n}}}' for n in range(9)]
    path = write("t.jsonl", "\n".join([*lines[:3], "", *lines[3:]]))

    def read():
        try:
            table = read_table(path, None, print)
        except PrvizError as error:
            return str(error)
        return table.headers, [[table.place(n), *(each.cell(n) for each in table.columns)] for n in range(table.height)]

    small = read()
    monkeypatch.setattr(json_rows, "SMALL", 0)
    assert read() == small


def test_regular_json_lines_are_not_read_one_by_one(write, metrics, monkeypatch):
    monkeypatch.setattr(json_rows, "_table", None)
    rows = "".join(json.dumps(row | {"note": 'a "b"'}) + "\n" for row in RECORDS)
    assert metrics(write("t.jsonl", rows * 10_000))["average_precision"] == pytest.approx(FOUR_AP)


RARE = {
    "period": pa.table(pd.DataFrame({"x": MONTHS.to_period("M")}))["x"],
    "interval": pa.table(pd.DataFrame({"x": pd.interval_range(0, 4)}))["x"],
    "json": pa.array(['{"a": 1}'] * 4, pa.json_()),
    "decimal": pa.array([decimal.Decimal("1.5")] * 4, pa.decimal256(76, 38)),
}


@pytest.mark.parametrize("column", RARE.values(), ids=RARE)
def test_parquets_rarer_types_stand_beside_the_data(column, metrics):
    pq.write_table(pa.table({**NAMED, "x": column}), "t.parquet")
    assert metrics("t.parquet")["average_precision"] == pytest.approx(FOUR_AP)


@pytest.mark.parametrize(
    "groups",
    [*(MONTHS.to_period(unit) for unit in "MQDW"), np.float32([0.1, 0.1, 0.2, 0.2]), [b"a", b"a", b"b", b"b"]],
)
def test_parquets_groups_keep_their_names(groups, cli):
    pd.DataFrame({"churned": [b"yes", b"no"] * 2, "score": FRAME.score, "x": groups}).to_parquet("t.parquet")
    expected = [each.decode() if isinstance(each, bytes) else str(each) for each in groups[::2]]
    assert names_in(cli("metrics", "t.parquet", "--by", "x", "--json")) == expected


def test_a_column_that_cannot_be_read_is_named(cli):
    pq.write_table(pa.table({**NAMED, "x": RARE["decimal"]}), "t.parquet")
    assert "column 'x' cannot be read" in cli("metrics", "t.parquet", "--score", "x", status=2).stderr


def test_two_tables_in_one_folder(cli, metrics):
    for folder, names in {"two": ["train", "test"], "one": ["3fa85f64-0", "c2b1e7aa-0"]}.items():
        Path(folder).mkdir()
        for name in names:
            FRAME.to_parquet(f"{folder}/{name}.parquet")
    assert "'test.parquet', 'train.parquet'" in cli("metrics", "two", status=2).stderr
    assert metrics("one")["size"] == 8


def test_a_wide_workbook(metrics):
    rows = [[*row, *(n + at / 7 for n in range(999))] for at, row in enumerate(FRAME.to_numpy().tolist())]
    workbook([[*FRAME, *(f"f{n}" for n in range(999))], *rows]).save("t.xlsx")
    assert metrics("t.xlsx")["average_precision"] == pytest.approx(FOUR_AP)


@pytest.mark.parametrize("cell", ["XFD1048576", "XFD9", "Z1048576"])
def test_a_stray_cell_is_refused_before_room_is_made_for_it(cell, cli):
    book = four_rows_workbook()
    book.active[cell] = "x"
    book.save("t.xlsx")
    assert f"reaches to {cell}" in cli("metrics", "t.xlsx", status=2).stderr


def test_a_far_cell_that_is_only_formatted_is_no_stray(metrics):
    book = four_rows_workbook()
    book.active["XFD1048576"].number_format = "0.0"
    book.save("t.xlsx")
    assert b"XFD1048576" in zipfile.ZipFile("t.xlsx").read("xl/worksheets/sheet1.xml")
    assert metrics("t.xlsx")["size"] == 4


def test_a_hidden_sheet_is_no_candidate(metrics):
    book = four_rows_workbook()
    hidden = book.create_sheet("Lists", 0)
    hidden["XFD1048576"], hidden.sheet_state = "x", "hidden"
    book.active = 1
    book.save("t.xlsx")
    assert metrics("t.xlsx")["average_precision"] == pytest.approx(FOUR_AP)
