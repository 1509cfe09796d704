"""Several models from one table, their validation data and their prices."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score
from support import QUICK

from prviz import PrvizError
from prviz.batch.jobs import file_states
from prviz.data import load_models
from prviz.scene.loading import Request, load_scene


def folds(seed=0, size=300):
    random = np.random.default_rng(seed)
    label = random.integers(0, 2, size)
    columns = {"fold": np.resize(["3", "NA", "01"], size), "left": label, "amount": random.integers(1, 99, size) / 4}
    return pd.DataFrame(columns | {name: random.normal(label, 1).round(2) for name in ("xgb", "svm")})


@pytest.fixture
def load(write):
    def load(data, prices=(), most=60):
        load.notices = []
        loaded = load_scene(Request(write("s.yaml", f"data: {data}")))
        with loaded.document.locating():
            return load_models(loaded.scene.data, load.notices.append, prices, most)

    folds().to_csv("t.csv", index=False)
    return load


def test_one_model_for_each_group_in_order_of_appearance(load):
    models = load("{file: t.csv, score: xgb, by: fold}")
    assert [model.name for model in models] == ["3", "NA", "01"]
    for model, (_, rows) in zip(models, folds().groupby("fold", sort=False), strict=True):
        assert model.average_precision == pytest.approx(average_precision_score(rows.left, rows.xgb))
    assert [model.name for model in load("{file: t.csv, score: [xgb, svm], by: fold}")][2:4] == ["xgb · 01", "svm · 3"]
    assert load("{file: t.csv, score: xgb, by: fold, name: New}")[0].name == "New · 3"


def test_a_thousand_groups_share_their_notices(load):
    pd.DataFrame({"g": np.arange(80_000) // 80, "y": [1, 0] * 40_000, "p": [1, 0] * 40_000}).to_csv("t.csv")
    models = load("{file: t.csv, by: g, label: y, score: p}", most=1000)
    assert [model.name for model in models] == list(map(str, range(1000)))
    assert len(load.notices) == 1
    assert "and 994 more" in load.notices[0]
    with pytest.raises(PrvizError, match=r"by: this makes 1,001 models, and the limit is 60.*over: models"):
        load("[{file: t.csv, by: g, label: y, score: p}, {generate: uniform}]")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (",1,.2\n", "line 4, column 'g': the group .empty. is missing"),
    ],
)
def test_a_faulty_group(rows, expected, load, write):
    write("t.csv", "g,y,p\na,1,.4\na,0,.5\n" + rows)
    with pytest.raises(PrvizError, match=expected):
        load("{file: t.csv, by: g}")


def test_dropped_rows_belong_to_no_group(load, write):
    write("t.csv", "g,y,p\nb,1,\nc,,.3\n,1,NA\na,1,.4\nb,1,.3\na,0,.5\n")
    assert [(model.name, model.size) for model in load("{file: t.csv, by: g, drop_missing: true}")] == [
        ("a", 2),
        ("b", 1),
    ]


@pytest.mark.parametrize("scores", [[], ["--score", "p_dog", "--score", "p_cat"]])
def test_each_class_against_the_rest(scores, cli):
    random = np.random.default_rng(1)
    shares = random.dirichlet([1, 1, 1], 200)
    pets = np.array([random.choice(["cat", "dog", "fox"], p=row) for row in shares])
    pd.DataFrame(shares, columns=["p_cat", "p_dog", "p_fox"]).assign(pet=pets, indoor=[0, 1] * 100).to_csv("t.csv")
    result = cli("metrics", "t.csv", "--positive", "dog", "--positive", "CAT", *scores, "--json")
    found = {model["name"]: model["average_precision"] for model in json.loads(result.stdout)["models"]}
    expected = {pet: average_precision_score(pets == pet, shares[:, at]) for pet, at in (("dog", 1), ("cat", 0))}
    assert list(found) == ["dog", "cat"]
    assert found == pytest.approx(expected)
    if scores:
        result = cli("metrics", "t.csv", "--positive", "cat", "--positive", "dog", *scores, status=2)
        assert "their names call for 'p_cat', 'p_dog'" in result.stderr
    assert (
        "no label is 'cow'"
        in cli("metrics", "t.csv", "--positive", "cat", "--positive", "cow", *scores, status=2).stderr
    )


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("positive: [0, 1], score: xgb", "one column for each of the 2 positive classes"),
        ("positive: [0, 1]", "no columns plainly hold the scores of '0', '1'"),
        ("positive: [1, true]", "lists a class twice"),
        ("by: left, label: left", "asked for twice"),
        ("", r"\{label: left, score: xgb\}"),
    ],
)
def test_keys_that_do_not_fit(keys, expected, load):
    with pytest.raises(PrvizError, match=expected):
        load(f"{{file: t.csv, {keys}}}")


def test_validation_has_the_same_columns_options_and_groups(load):
    validation = folds(1).iloc[::-1, ::-1]
    Path("data").mkdir()
    pd.concat([validation, validation[validation.left == 0].assign(fold="extra")]).to_csv("data/v.csv", index=False)
    keys = "score: 4, by: fold, lower_is_positive: true, choose_on: data/v.csv"
    for model in load(f"{{file: t.csv, {keys}}}", ["amount"]):
        rows = validation[validation.fold == model.name]
        assert model.chosen_on.name == "v.csv"
        assert model.chosen_on.average_precision == pytest.approx(average_precision_score(rows.left, -rows.xgb))
        assert model.chosen_on.positives.priced("amount", 0.5)[0] == rows.query("left == 1 and xgb <= 0.5").amount.sum()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda rows: rows.drop(columns="xgb"), "v.csv has no column 'xgb', which is used in t.csv"),
        (lambda rows: rows[rows.fold != "01"], "v.csv has no row of the group '01'"),
        (lambda rows: rows.assign(left=0), "v.csv, column 'left': no row is positive"),
    ],
)
def test_validation_that_differs(change, expected, load):
    change(folds(1)).to_csv("v.csv", index=False)
    with pytest.raises(PrvizError, match=f"data.choose_on: {expected}"):
        load("{file: t.csv, score: xgb, by: fold, choose_on: v.csv}")


def test_validation_and_parts_count_for_check_and_watch(write, cli):
    scene = write("scenes/s.yaml", "data: {file: t.csv, label: left, score: xgb}\n" + QUICK)
    folds().to_csv("scenes/t.csv"), folds(1).to_csv("v.csv")
    cli("render", scene, "--choose-on", "v.csv")
    cli("render", scene, "--choose-on", "v.csv", "--check")
    folds(2).to_csv("v.csv")
    cli("render", scene, "--choose-on", "v.csv", "--check", status=1)
    part, files = write("parts/k=1/0.parquet", ""), []
    load_scene(Request(scene, {"choose-on": Path("parts")}), files)
    assert {part, part.parent} <= set(file_states(files))


def test_a_price_is_never_the_score(load):
    folds().drop(columns=["svm", "fold"]).to_csv("t.csv", index=False)
    [model] = load("{file: t.csv}", ["amount"])
    assert model.name == "xgb"
    assert model.positives.priced("amount", 0.5)[1] == folds().query("left == 1 and xgb < 0.5").amount.sum()


@pytest.mark.parametrize("cell", ["", "dear", "inf"])
def test_a_faulty_price_names_its_row(cell, load, write):
    write("t.csv", f"label,score,amount\n1,.9,3\n0,.2,{cell}\n")
    with pytest.raises(PrvizError, match=r"line 3, column 'amount': the price .* is not a finite number"):
        load("{file: t.csv, drop_missing: true}", ["amount"])


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("{generate: uniform}", "generated rows have none"),
        ("{labels: [1], scores: [1]}", "inline rows have none"),
        ("{file: t.csv}", "no column 'amont', which costs names. Did you mean 'amount'"),
    ],
)
def test_a_price_column_that_is_absent(data, expected, load):
    with pytest.raises(PrvizError, match=expected):
        load(data, ["amont"])
