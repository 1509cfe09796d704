import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from support import LABELS, SCORES, TOY_AP, TOY_CSV, TOY_DATA, frames_of, run_python

import prviz
from prviz import PrvizError

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
COLUMNS = {
    "left": ["yes" if label else "no" for label in LABELS],
    "xgb": SCORES,
    "svm": [score**2 - label / 9 for label, score in zip(LABELS, SCORES, strict=True)],
    "fold": [2, 2, 1, 1, 2, 1, 2, 1, 2, 1],
    "n": [1, 2, 3, 4, 5, 1, 2, 3, 4, 5],
}


def precisions(animation):
    return {model["name"]: model["average_precision"] for model in animation.metrics()["models"]}


@pytest.mark.parametrize(
    "make", [pd.DataFrame, lambda columns: pd.DataFrame(columns).convert_dtypes(), pl.DataFrame, pl.LazyFrame]
)
def test_columns_of_a_frame(make):
    found = precisions(prviz.animate("left", ["xgb", "svm"], sample_weight="n", data=make(COLUMNS), by="fold"))
    expected = {
        f"{name} · {fold}": average_precision_score(rows.left == "yes", rows[name], sample_weight=rows.n)
        for name in ("xgb", "svm")
        for fold, rows in pd.DataFrame(COLUMNS).groupby("fold", sort=False)
    }
    assert list(found) == list(expected)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_names_and_arrays_mix(make):
    frame = make(COLUMNS)
    animation = prviz.animate("left", {"Boosted": "xgb", "svm": np.array(SCORES)}, data=frame)
    assert precisions(animation) == pytest.approx({"Boosted": TOY_AP, "svm": TOY_AP})
    assert precisions(prviz.animate(LABELS, "xgb", data=frame)) == pytest.approx({"xgb": TOY_AP})
    with pytest.raises(PrvizError, match=r"y_score: data has no column 'xbg'\. Did you mean 'xgb'"):
        prviz.animate("left", "xbg", data=frame)


@pytest.mark.parametrize(
    "make", [pd.DataFrame, lambda columns: pd.DataFrame(columns).convert_dtypes(), pl.DataFrame, dict]
)
def test_missing_rows(make):
    rows = make({"y": [*LABELS, None, 1], "p": [*SCORES, 0.5, None]})
    arguments, keywords = ((rows["y"], rows["p"]), {}) if make is dict else (("y", "p"), {"data": rows})
    with pytest.raises(PrvizError, match=r"(?s)row 11 \(index 10\).*drop_missing"):
        prviz.animate(*arguments, **keywords)
    with pytest.warns(UserWarning, match="2 rows left out of 12"):
        assert [*precisions(prviz.animate(*arguments, **keywords, drop_missing=True)).values()] == pytest.approx(
            [TOY_AP]
        )


@pytest.mark.parametrize("labels", [LABELS, COLUMNS["left"]])
def test_a_gap_in_a_pyarrow_dictionary_is_no_class(labels):
    table = pa.table({"y": pa.array([*labels, None]).dictionary_encode(), "p": [*SCORES, 0.5]})
    with pytest.raises(PrvizError, match=r"row 11 .* is missing"):
        prviz.animate("y", "p", data=table)


def test_groups_of_dates_and_categories():
    months = pd.to_datetime([f"2024-0{fold}-01" for fold in COLUMNS["fold"]])
    frame = pd.DataFrame(COLUMNS).assign(month=months, kind=pd.Categorical(COLUMNS["fold"]))
    assert list(precisions(prviz.animate("left", "xgb", data=frame, by="month"))) == ["2024-01-01", "2024-02-01"]
    assert list(precisions(prviz.animate("left", "xgb", data=frame, by="kind"))) == ["2", "1"]


def test_options_on_arrays():
    low = prviz.animate(LABELS, -np.array(SCORES), lower_is_positive=True)
    assert precisions(low) == pytest.approx({"score": TOY_AP})
    assert list(precisions(prviz.animate(LABELS, SCORES, by=COLUMNS["fold"]))) == ["2", "1"]
    sure = prviz.animate([1, 0], np.float32([0.93, 0.6]), confidence_in=[0, 1])
    assert sure.metrics(0.07)["models"][0]["at"][0]["tp"] == 1


def test_several_classes():
    pets, scores = ["cat", "dog", "fox", "dog"], {"dog": [0.1, 0.5, 0.6, 0.7], "cat": [0.8, 0.2, 0.1, 0.1]}
    frame = pd.DataFrame(scores)
    for animation in (
        prviz.animate(pets, scores, ["cat", "dog"]),
        prviz.animate(pets, frame, np.array(["cat", "dog"])),
        prviz.animate("pet", ["cat", "dog"], ["cat", "dog"], data=frame.assign(pet=pets)),
    ):
        assert precisions(animation) == pytest.approx({"cat": 1, "dog": 5 / 6})
    with pytest.raises(PrvizError, match="under its name"):
        prviz.animate(pets, frame.to_numpy(), ["dog", "cat"])


def test_validation_from_a_frame_or_a_path():
    frame = pd.DataFrame(COLUMNS)
    frame[:6].to_csv("v.csv")
    for table, name in ((frame[:6], "validation"), ("v.csv", "v.csv")):
        for animation in (
            prviz.animate("left", {"Boosted": "xgb"}, data=frame, choose_on=table),
            prviz.load("v.csv", score="xgb", label="left", choose_on=table),
        ):
            chosen_on = animation._prepared.models[0].chosen_on
            assert (chosen_on.name, chosen_on.size) == (name, 6)


@pytest.mark.parametrize(
    ("arguments", "keywords", "expected"),
    [
        (("left", "xgb"), {}, "pass the data frame too"),
        ((LABELS, SCORES), {"choose_on": "v.csv"}, "pass the data frame too"),
        (("left", "xgb"), {"data": "t.csv"}, "use prviz.load"),
        (("left", "xgb"), {"data": [1]}, "should be a pandas or polars data frame"),
        (("left",), {"data": pl.DataFrame(COLUMNS)}, "y_score='xgb'"),
    ],
)
def test_arguments_that_do_not_fit(arguments, keywords, expected):
    with pytest.raises(PrvizError, match=expected):
        prviz.animate(*arguments, **keywords)


def test_load_takes_data_keys_and_scene_keys(write):
    pd.DataFrame(COLUMNS).to_csv("t.csv")
    with pytest.raises(PrvizError, match="label='left', score='xgb'"):
        prviz.load("t.csv")
    animation = prviz.load("t.csv", label="left", score="xgb", at=np.float32(0.24), title="Mine")
    assert animation.metrics()["models"][0]["at"][0]["tp"] == 3
    with pytest.raises(PrvizError, match="Did you mean 'label'"):
        prviz.load("t.csv", lable="left")
    with pytest.raises(PrvizError, match=r"score: t\.csv has no column 'p'"):
        prviz.load("t.csv", score="p")


def test_an_override_replaces_the_scenes_own(write):
    write("t.csv", TOY_CSV)
    story = write("s.yaml", TOY_DATA + "title: Old\nstory: [{to: 0.2}, {to: 0.6}]\noutput: {stops: true}")
    assert len(frames_of(prviz.load(story, at=0.3))) == 1
    assert not prviz.load(story, sweep={"steps": 4})._prepared.scene.story
    assert prviz.load(story, title=None)._prepared.scene.title is None
    with pytest.raises(PrvizError, match=r"^s\.yaml: title: expected text"):
        prviz.load(story, title=["a"])


def test_prices_in_an_array():
    def load(prices):
        return prviz.animate(LABELS, SCORES, costs={"fp": 1, "fn": prices})._prepared.models[0]

    assert load(range(10)).positives.priced("costs.fn", 0.5) == (0 + 2, 4)
    with pytest.raises(PrvizError, match=r"row 2 \(index 1\), costs.fn: the price .* is not a finite number"):
        load([1, None] * 5)


def test_what_people_type_first():
    features, pets = np.arange(30.0).reshape(-1, 1) % 11, np.array(["cat", "dog", "fox"]).repeat(10)
    model = LogisticRegression().fit(features, pets)
    shares = model.predict_proba(features)
    expected = [average_precision_score(pets == pet, shares[:, at]) for at, pet in enumerate(model.classes_)]
    found = precisions(prviz.animate(pets, shares, pos_label=model.classes_))
    assert found == pytest.approx(dict(zip(model.classes_, expected, strict=True)))
    one_hot = pets[:, None] == model.classes_
    assert list(precisions(prviz.animate(one_hot, shares)).values()) == pytest.approx(expected)
    assert precisions(prviz.animate("left", "xgb", data=pa.table(COLUMNS))) == pytest.approx({"xgb": TOY_AP})
    with pytest.raises(PrvizError, match="predict_proba"):
        prviz.animate(model, features, pets)


@pytest.mark.parametrize("argument", ["y_score", "sample_weight", "by", "beside a frame", "price"])
def test_a_series_in_another_order_is_refused(argument):
    frame = pd.DataFrame({"y": [1, 0, 1, 0], "p": [0.9, 0.2, 0.8, 0.1]})
    shuffled = frame.p.sort_values()
    keywords = {
        "beside a frame": {"y_true": "y", "y_score": shuffled, "data": frame},
        "price": {"costs": {"fp": 1, "fn": shuffled}},
    }.get(argument, {argument: shuffled})
    with pytest.raises(PrvizError, match=r"different orders.*reindex.*to_numpy"):
        prviz.animate(**{"y_true": frame.y, "y_score": frame.p} | keywords)


@pytest.fixture(params=["animate", "load"])
def with_keys(request, write):
    if request.param == "load":
        return lambda **keys: prviz.load(write("t.csv", TOY_CSV), **keys)
    return lambda **keys: prviz.animate(LABELS, SCORES, **keys)


def test_intervals_may_be_true_or_false(with_keys):
    assert with_keys(intervals=True).metrics() == with_keys(intervals=0.95).metrics() != with_keys().metrics()
    assert with_keys(intervals=False).metrics() == with_keys().metrics()


@pytest.mark.parametrize(
    ("key", "value", "spelling"),
    [
        ("threshold", 0.3, "at=0.3"),
        ("size", "800x600", "output={'size': '800x600'}"),
        ("explain", True, "story='explain'"),
    ],
)
def test_a_flags_name_is_given_its_spelling(key, value, spelling, with_keys):
    with pytest.raises(PrvizError) as refusal:
        with_keys(**{key: value})
    assert f"Write {spelling}." in str(refusal.value)


def test_arrays_inline_rows_and_a_file_give_the_same_numbers(write):
    rows = {"label": COLUMNS["left"], "score": SCORES, "n": COLUMNS["n"]}
    pd.DataFrame(rows).to_csv("t.csv")
    inline = write("s.yaml", f"data: {{labels: {rows['label']}, scores: {SCORES}, weights: {rows['n']}}}")
    expected = prviz.load("t.csv", weight="n").metrics(0.3)
    assert prviz.load(inline).metrics(0.3) == expected
    assert prviz.animate(rows["label"], SCORES, sample_weight=rows["n"]).metrics(0.3) == expected


@pytest.mark.parametrize(
    ("scores", "keys", "expected"),
    [
        ({"a": SCORES, "b": [*SCORES[1:], "x"]}, {}, r"^row 10 \(index 9\), y_score\['b'\]: the score 'x'"),
        (SCORES, {"pos_label": 7}, "^pos_label: y_true: no label is '7'"),
        (SCORES, {"costs": {"fp": 1, "fn": "amount"}}, "arrays have no column 'amount', which costs names"),
        (0.5, {}, "y_score should hold one value for each row"),
        (["xbg"], {"data": pl.DataFrame(COLUMNS)}, "Did you mean 'xgb'"),
    ],
)
def test_errors_speak_of_the_callers_arguments(scores, keys, expected):
    with pytest.raises(PrvizError, match=expected):
        prviz.animate(LABELS, scores, **keys)


def test_arrays_need_no_polars():
    code = "import prviz, sys; prviz.animate([1, 0] * 9999, range(19998), by=[0, 0, 1] * 6666); print(*sys.modules)"
    modules = run_python("-c", code).stdout.split()
    assert "prviz.data.rows" in modules
    assert "polars" not in modules
