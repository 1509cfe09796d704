import io
import json
import sqlite3

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from support import LABELS, ROOT, SCORES, TOY_AP, TOY_CSV, random_data

from prviz.data import checks
from prviz.data.tables import delimited

SHARED = ROOT.parent / "shared" / "data"


@pytest.fixture(params=["small", "large"])
def either_reader(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(delimited, "SMALL", 0)


def table(header, row, end="\n"):
    """The toy data, with each row written by `row(number, label, score)`."""
    rows = [row(number, label, score) for number, (label, score) in enumerate(zip(LABELS, SCORES, strict=True), 1)]
    return end.join([header] * bool(header) + rows) + end


def comma(score):
    return str(score).replace(".", ",")


def spelled(positive, negative):
    return table("label;score", lambda n, y, s: f"{positive if y else negative};{s}")


FRENCH = table("Réel;Probabilité", lambda n, y, s: f"{'VRAI' if y else 'FAUX'};{comma(s)}", "\r\n")
SAVED_AS = {
    "clean": TOY_CSV,
    "no final line end": TOY_CSV.rstrip(),
    "bare CR": TOY_CSV.replace("\n", "\r"),
    "doubled CR": TOY_CSV.replace("\n", "\r\r\n"),
    "tabs": TOY_CSV.replace(",", "\t"),
    "semicolons with points": TOY_CSV.replace(",", ";"),
    "French Excel": FRENCH.encode("cp1252"),
    "French Excel, UTF-8": FRENCH.encode("utf-8-sig"),
    "Unicode text": FRENCH.replace(";", "\t").encode("utf-16"),
    "sep line": "sep=;\n" + FRENCH,
    "quoted decimal commas": table("label,score", lambda n, y, s: f'{y},"{comma(s)}"'),
    "percentages": table("label,score", lambda n, y, s: f"{y},{s:.0%}"),
    "French percentages": table("label;score", lambda n, y, s: f"{y};{comma(f'{s * 100:.1f}')}\u00a0%"),
    "e-notation": table("label,score", lambda n, y, s: f"{y:e},{s:.3E}"),
    "titles and empty rows": "Churn model,\nExported,2024\n,\n\n"
    + TOY_CSV.replace("\n1,0.58", "\n\n,\n1,0.58")
    + ",\n\n",
    "title over unconventional names": "Report,\n\n" + TOY_CSV.replace("label,score", "churned,xgb"),
    "comments": '# model "v2", test set\n' + TOY_CSV,
    "header case and spaces": table(" Y_True , Y Score ", lambda n, y, s: f" {y} , {s} "),
    "trailing separators": table("label,score", lambda n, y, s: f"{y},{s},"),
    "pandas index": table(",label,score", lambda n, y, s: f"{n - 1},{y}.0,{s}"),
    "pandas index, other names": table(",churned,xgb", lambda n, y, s: f"{n * 7},{y},{s}"),
    "R write.csv": table('"","truth","prob"', lambda n, y, s: f'"{n}",{str(y == 1).upper()},{s}'),
    "R write.table": table('"truth" "prob"', lambda n, y, s: f'"{n}" "{"yes" if y else "no"}" {s}'),
    "Power BI": table("Churn[Actual],Sum of Score", lambda n, y, s: f"{y},{s}"),
    "no header": table("", lambda n, y, s: f"{y},{s}"),
    "no header, spaces": table("", lambda n, y, s: f"  {s:<6}  {2 * y - 1:+}"),
    "no header, French": table("", lambda n, y, s: f"{y};{comma(s)}"),
    "no header, spaces and decimal commas": table("", lambda n, y, s: f"{y} {comma(s)}"),
    "no header, text labels": table("", lambda n, y, s: f"{'Oui' if y else 'Non'},{s}"),
    "hard predictions beside": table(
        "y_pred,correct,churned,xgb", lambda n, y, s: f"{int(s > 0.5)},{y == (s > 0.5)},{y},{s}"
    ),
    "soft y_pred": table("y_true,y_pred", lambda n, y, s: f"{y},{s}"),
    "line ends in a cell": table("note,label,score", lambda n, y, s: f'"a, ""b""\nc",{y},{s}'),
    "mixed spellings": table(
        "label,score", lambda n, y, s: f"{('YES', 'Yes ')[n % 2] if y else ('no', 'No')[n % 2]},{s}"
    ),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_as_people_save_it_gives_the_clean_result(content, write, metrics, either_reader):
    found = metrics(write("t.csv", content), "--at", 0.24)
    assert (found["size"], found["positives"]) == (10, 3)
    assert found["average_precision"] == pytest.approx(TOY_AP)
    assert (found["at"][0]["tp"], found["at"][0]["fp"]) == (3, 2)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("label,score\n1,.9\n0,.4\n1,NaN\n", "line 4, column 'score': the score 'NaN' is not a finite number"),
        (
            "label,score\n1,oops\n\n0,.4\n1,inf\n0,.1\n",
            "line 2, column 'score': the score 'oops' is not a finite number (1 more row",
        ),
        ("label,score\n1,.9\n\n,.4\nNA,.3\n", "line 4, column 'label': the label (empty) is missing (1 more row"),
        ("label,score\n1,.9\n0\n0,.2,7\n1,.1\n0,.3\n", "line 3: '0' has 1 of the table's 2 columns (1 more row"),
        ("label,score,note\n1,.9\n0,.2,a\n1,.1,b\n", "line 2: '1,.9' has 2 of the table's 3 columns"),
        ("label,score\n1,0,9\n0,0,2\n1,0,4\n", "decimal commas"),
        ('label,score\n1,.9\n0,".4\n1,.3\n', "line 3"),
        ("1,oops\n0,.4\n1,.3\n0,.2\n", "line 1, column 2: the score 'oops'"),
        ("1\n0,.4\n1,.3\n0,.2\n", "line 1: '1' has 1 of"),
        ("0,1\n1,.4\n0,.3\n", "column numbers or data"),
        ('label,score\n1,"1,234"\n0,"2,500"\n', "'1,234' is ambiguous"),
        ("label,score\n1,35%\n0,40\n", "no % sign"),
        ("label,score\nfraud,.9\nok,.6\n", "the labels are 'fraud', 'ok', and none is plainly the positive one"),
        ("label,score\n1,.9\n2,.6\n", "--positive"),
        ("label,score\n0,.9\n0,.6\n", "recall has no meaning"),
        ("label,a,b\n1,.9,.2\n0,.6,.1\n", "any of 'a', 'b'. Choose with --score"),
        ("label,y_pred\n1,1\n0,1\n0,0\n", "a hard prediction is not one"),
        ("predicted,score\n1,.9\n0,.1\n", "Choose with --label"),
        ("a,b,score\n1,1,.9\n0,0,.1\n", "any of 'a', 'b'. Choose with --label"),
        ("label,score\n1,.9\n1,\n0,.2\n,.1\n", "line 5, column 'label': the label (empty) is missing"),
        ("label,score\n", "no rows"),
        ("", "empty"),
        (b"\x1f\x8b\x08\0\0\0", "not a table"),
        (b"label,score\n1,0.9\n0,0.2\0\n", "line 3 holds a NUL byte"),
        (b"PK\x03\x04broken", "not a workbook"),
        (b"PAR1broken", "not a whole Parquet file"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(content, expected, write, cli, either_reader):
    message = cli("metrics", write("t.csv", content), status=2).stderr
    assert expected in message
    assert "t.csv" in message


def test_inferred_columns_are_named(write, cli):
    assert (
        "using column 'label' as the label and column 'score' as the score"
        in cli("metrics", write("t.csv", TOY_CSV)).stderr
    )


def test_columns_by_number_and_mistyped(write, cli, metrics):
    path = write("t.csv", table("", lambda n, y, s: f"{1 - s:.2f},{y},{s}"))
    assert metrics(path, "--label", 2, "--score", 3)["average_precision"] == pytest.approx(TOY_AP)
    assert "Did you mean 'score'" in cli("metrics", write("u.csv", TOY_CSV), "--score", "scor", status=2).stderr


@pytest.mark.parametrize(
    ("content", "positive"),
    [
        (spelled("1.0", "2.0"), "1"),
        (spelled("Yes", "Maybe"), "Yes"),
        (spelled("GON+", "GON-"), "GON+"),
        (spelled("+", "-"), "'+'"),
        (spelled("Some", "None"), "Some"),
        (spelled("True", "False"), "true"),
        (table("label,score", lambda n, y, s: f"{'cat' if y else ('dog', 'bird')[n % 2]},{s}"), "cat"),
    ],
)
def test_the_positive_class(content, positive, write, metrics):
    write("t.csv", content)
    scene = write("s.yaml", f"data: {{file: t.csv, positive: {positive}}}")
    assert metrics(scene)["average_precision"] == pytest.approx(TOY_AP)


def test_a_score_for_the_other_class_is_used_as_given_when_named(write, cli):
    result = cli("metrics", write("t.csv", TOY_CSV), "--positive", 0, "--score", "score", "--json")
    assert json.loads(result.stdout)["models"][0]["roc_auc"] == pytest.approx(1 / 7)


def test_a_label_that_may_be_a_prediction_is_refused_until_named(write, cli):
    write("t.csv", "label,score,churned\n1,.9,1\n1,.7,0\n0,.4,1\n0,.1,0\n")
    assert "--label churned" in cli("metrics", "t.csv", status=2).stderr
    assert "churned" not in cli("metrics", "t.csv", "--label", "label").stderr


def test_a_group_by_with_a_count_gives_the_full_datas_numbers(write, metrics):
    labels, scores = random_data(1, size=5000)
    rows = list(zip(labels.tolist(), scores.tolist(), strict=True))
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE predictions (label, score)")
    database.executemany("INSERT INTO predictions VALUES (?, ?)", rows)
    grouped = database.execute("SELECT label, score, COUNT(*) AS n FROM predictions GROUP BY label, score").fetchall()
    database.close()
    write("full.csv", "label,score\n" + "".join(f"{y},{s}\n" for y, s in rows))
    write("grouped.csv", "label,score,n\n" + "".join(f"{y},{s},{n}\n" for y, s, n in grouped))
    points = ["--at", 0.5, "--at", "best_f1", "--at", "flagged <= 900"]
    assert metrics("grouped.csv", "--weight", "n", *points) == metrics("full.csv", *points)


@pytest.mark.parametrize(
    "content", ['label,score,w\n1,0.9,"1,247"\n0,0.1,3\n', "label;score;w\n1;0,9;1\u202f247\n0;0,1;3\n"]
)
def test_weights_with_thousands_separators(content, write, metrics):
    assert metrics(write("t.csv", content), "--weight", "w")["size"] == 1250


def test_a_negative_weight_is_refused(write, cli):
    message = cli("metrics", write("t.csv", "label,score,w\n1,.9,1\n0,.1,-3\n"), "--weight", "w", status=2).stderr
    assert "line 3, column 'w': the weight '-3' is negative" in message


def test_a_name_with_brackets_is_not_a_glob(write, metrics):
    write("r1.csv", "label,score\n1,.5\n")
    assert metrics(write("r[1].csv", TOY_CSV))["size"] == 10


def test_parquet_keeps_float32(metrics, cli):
    columns = {"tags": [[1], [2]], "label": pl.Series(["yes", "no"], dtype=pl.Categorical)}
    pl.DataFrame(columns | {"score": pl.Series([0.7, 0.2], dtype=pl.Float32)}).write_parquet("t.parquet")
    assert metrics("t.parquet", "--at", 0.7)["at"][0]["tp"] == 1
    pl.DataFrame({"label": [True, None], "score": [0.7, 0.2]}).write_parquet("t.parquet")
    assert "row 2, column 'label'" in cli("metrics", "t.parquet", status=2).stderr


def test_a_workbook_with_titles_sheets_and_every_digit(cli, metrics):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Prédictions")
    for row in ([], ["Churn model"], [], [None, "Label", "Score"]):
        sheet.append(row)
    for label, score in zip(LABELS, SCORES, strict=True):
        sheet.append([None, bool(label), score * 1e-11])
    sheet.append(["Applied filters:\nyear is 2024"])
    book.save("t.xlsx")
    assert "several sheets: 'Sheet', 'Prédictions'" in cli("metrics", "t.xlsx", status=2).stderr
    assert metrics("t.xlsx", "--sheet", "predictions")["average_precision"] == pytest.approx(TOY_AP)
    sheet["C7"] = "#DIV/0!"
    book.save("t.xlsx")
    assert "row 7, column 'Score'" in cli("metrics", "t.xlsx", "--sheet", 2, status=2).stderr


@pytest.mark.parametrize("save", ["to_csv", "to_excel", "to_string"])
def test_pandas_own_files(save, metrics):
    labels, scores = random_data(2, distinct=1000)
    name = "t.xlsx" if save == "to_excel" else "t.txt"
    getattr(pd.DataFrame({"y_true": labels, "y_pred": (scores > 0.5) * 1, "y_proba": scores}), save)(name)
    assert metrics(name, "--at", 0.5)["at"][0]["tp"] == np.sum((scores >= 0.5) & (labels == 1))


def test_the_row_limit(write, cli, monkeypatch):
    monkeypatch.setattr(checks, "MAX_ROWS", 5)
    pl.read_csv(io.StringIO(TOY_CSV)).write_parquet("t.parquet")
    for path in (write("t.csv", TOY_CSV), "t.parquet"):
        assert "more than 5 rows" in cli("metrics", path, status=2).stderr


@pytest.mark.skipif(not SHARED.is_dir(), reason="the public prediction files are not beside the project")
@pytest.mark.parametrize(
    ("name", "label", "score", "positive", "expected"),
    [
        ("two_class_example.csv", "truth", "Class1", "Class1", (500, 0.946557, 0.939314)),
        ("segment_logistic.csv", "Class", ".pred_good", "good", (1010, 0.744369, 0.872989)),
        ("roc-example-2.csv", "class", "prob", "buyer", (100, 0.850963, 0.840177)),
    ],
)
def test_public_prediction_files(name, label, score, positive, expected, metrics):
    found = metrics(SHARED / name, "--label", label, "--score", score, "--positive", positive)
    assert (found["size"], found["average_precision"], found["roc_auc"]) == pytest.approx(expected, abs=1e-6)
