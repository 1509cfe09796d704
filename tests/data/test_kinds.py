"""Kinds of table that are easy to misread, each under several names and sizes, and each in any order of its rows."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score
from support import FOUR_AP, commands_in

import prviz
from prviz.data.tables import delimited
from prviz.timeline import axis_of

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
CASES = Path(__file__).with_name("cases")
SIZE = 300
random = np.random.default_rng(11)
P = random.beta(2, 3, SIZE).round(3)
Y, COIN = (random.random(SIZE) < P).astype(int), random.integers(0, 2, SIZE)
OTHER, NOISE = np.clip(P + random.normal(0, 0.15, SIZE), 0.01, 0.99).round(3), random.random(SIZE).round(3)
AGE, IDS, AP = random.integers(18, 80, SIZE), np.arange(SIZE) + 100, average_precision_score(Y, P)
SHARES = random.dirichlet([1, 1, 1], SIZE)
PET = np.array([random.choice(3, p=row) for row in SHARES])


def case(name):
    return pd.read_csv(CASES / f"{name}.csv", dtype=str, keep_default_na=False)


def typed(rows):
    return pd.read_csv(io.StringIO(rows.replace(" / ", "\n")), dtype=str, keep_default_na=False)


def columns(**named):
    return pd.DataFrame(named)


def stacked(setting, values, score="p", **same):
    """The same cases once for each value. The first has the good scores."""
    parts = (columns(**same, **{setting: each, score: NOISE if at else P}) for at, each in enumerate(values))
    return pd.concat(parts, ignore_index=True)


def grouped(*keys, count="n"):
    cases = columns(label=Y, score=P.round(1), region=np.where(COIN, "N", "S"), month=AGE % 3 + 1, amount=AGE * 1.5)
    sums = {count: ("amount", "size"), "avg_amount": ("amount", "mean")}
    return cases.groupby([*keys, "label", "score"]).agg(**sums).reset_index()


def coded(values, *codes, rows=9):
    return np.concatenate([np.resize(codes, rows), values[rows:]])


def words(values, yes, no):
    return np.where(values, yes, no)


GROUPED_AP = average_precision_score(Y, P.round(1))
BY_SCORE = stacked("variant", "AB", patient=IDS, label=Y).sort_values(["variant", "p"])
REFUSED = {
    # The same cases, once for each setting
    "caret's grid": (case("caret_grid"), "--by mtry", [0.8600, 0.5025]),
    "sorted by score": (BY_SCORE, "--by variant", [AP]),
    "a model that lacks some cases": (BY_SCORE[:-40], "--by variant", [AP]),
    "four rows": (typed("who,k,label,score / 7,a,1,.9 / 8,a,0,.2 / 7,b,1,.4 / 8,b,0,.6"), "--by k", [1, 0.5]),
    "four rows and no id": (typed("model,label,score / a,1,.9 / a,0,.2 / b,0,.6 / b,1,.4"), "--by model", [1, 0.5]),
    "four rows, no name telling": (typed("c,k,sick,p / x,a,1,.9 / y,a,0,.2 / x,b,1,.7 / y,b,0,.3"), "--by k", [1, 1]),
    "a fractional setting": (
        stacked("C", [0.01, 0.1, 1], "proba", file=[f"{n}.png" for n in IDS], y=Y),
        "--by C",
        [AP],
    ),
    "a setting that is called an id": (stacked("trial_id", [4, 5], id=IDS, sick=Y), "--by trial_id", [AP]),
    "tidymodels' grid": (
        stacked(".config", ["M1", "M2", "M3"], ".pred_1", **{".row": IDS, "id": IDS % 5, "truth": Y}).assign(
            penalty=np.repeat([1, 1, 2], SIZE)
        ),
        "--by .config",
        [AP],
    ),
    # Evidence from the whole table
    "a score that is blank at the top": (case("score_blank_at_top"), "--score clf_logistic --drop-missing", [0.5717]),
    "a label that is constant at the top": (
        columns(sick=[0] * 2500 + [*Y], member=np.resize(COIN, 2800), p=[*np.linspace(0, 0.001, 2500), *P]),
        "--label sick",
        [AP],
    ),
    # A count beside another measure
    "a count and a mean": (
        typed("label,score,n,avg_amount / 1,.9,400,10.5 / 0,.9,100,3.2 / 1,.2,100,7.7 / 0,.2,9400,1.1"),
        "--weight n",
        [0.65],
    ),
    "a count beside scores that all differ": (
        typed("y,p,count,age / 1,.9,400,31.5 / 0,.8,100,40.2 / 1,.3,100,28.0 / 0,.2,9400,50.1"),
        "--weight count",
        [29 / 30],
    ),
    "a count under any name": (grouped(count="customers"), "--weight customers", [GROUPED_AP]),
    "a count by region": (grouped("region"), "--weight n", [GROUPED_AP]),
    "a count by month and region": (grouped("month", "region", count="cases"), "--weight cases", [GROUPED_AP]),
    # Backwards
    "six rows": (typed("label,score / 1,.1 / 1,.2 / 1,.3 / 0,.7 / 0,.8 / 0,.9"), "--lower-is-positive", [1]),
    "eight rows, one astray": (
        typed("sick,p / 1,.1 / 1,.2 / 1,.3 / 0,.4 / 1,.5 / 0,.7 / 0,.8 / 0,.9"),
        "--lower-is-positive",
        [0.95],
    ),
    # A prediction is not the truth
    **{
        f"{name} cut from the score, in {size} rows": (
            columns(relapse=Y, **{name: (P >= 0.4) * 1}, probability=P)[:size],
            "--label relapse",
            [average_precision_score(Y[:size], P[:size])],
        )
        for name, size in (("target", 90), ("target", 30), ("Target", SIZE), ("y", 90), ("target_class", 90))
    },
    "another model's prediction": (case("two_models_y_prefix"), "--label died", [0.5497]),
    "another model's class": (columns(rf_class=(OTHER > 0.5) * 1, rf=OTHER, score=P, left=Y), "--label left", [AP]),
    "two margins": (
        columns(a=(P > 0.5) * 1, a_score=P * 9 - 4, b=(OTHER > 0.5) * 1, b_score=OTHER * 9 - 4, gone=Y),
        "--label gone",
        [AP],
    ),
    "a few confidences": (typed("label,score / POSITIVE,.9 / NEGATIVE,.99 / POSITIVE,.8 / NEGATIVE,.7"), "--label", []),
    # Which score
    "a constant beside a model": (columns(label=Y, score=0.5, xgb=P), "--score xgb", [AP]),
    "numbered scores that do not add up": (columns(label=Y, p0=NOISE, p1=P), "--score p1", [AP]),
    # Headers
    "R's cbind": (CASES / "r_cbind_header.csv", "--label 4 --score svm_pred", [0.9379]),
    # Rows that are no cases
    "totals with no label": (typed("id,label,p / a,1,.9 / b,0,.6 / c,1,.4 / d,0,.1 / Total,,2"), "--drop", [FOUR_AP]),
}
READ = {
    "a weak score that is named after its label": (case("weak_named_target"), 0.5861),
    "and a feature that it follows": (
        columns(male=Y, target_relapse=COIN, relapse_risk=P),
        average_precision_score(COIN, P),
    ),
    "positive and negative": (columns(sentiment=words(Y, "Positive", "Negative"), score=P), AP),
    "pos and neg": (typed("label,score / pos,.9 / neg,.6 / pos,.4 / neg,.1"), FOUR_AP),
    **{f"a score of {each}": (columns(label=Y, score=each, age=AGE), Y.mean()) for each in (0, 0.5, 1)},
    "a constant score in four rows": (typed("label,score / 1,1 / 0,1 / 0,1 / 0,1"), 0.25),
    "a constant beside the score": (columns(label=Y, score=0.5, p_default=P), AP),
    "a constant beside a probability": (columns(label=Y, score=1, probability=P), AP),
    "plain folds": (columns(id=IDS, fold=IDS % 5, label=Y, score=P), AP),
    "stratified folds": (typed("fold,label,score / 1,1,.9 / 1,0,.6 / 2,1,.4 / 2,0,.1"), FOUR_AP),
    "folds that each count their rows": (columns(row=IDS // 3, fold=IDS % 3, label=Y, score=P), AP),
    "several images of a patient": (
        columns(patient=IDS.repeat(2), left=np.resize(np.roll(COIN, 1), 600), label=Y.repeat(2), score=P.repeat(2)),
        AP,
    ),
    "a count that is a feature": (columns(label=Y, score=P.round(1), count=AGE, ratio=NOISE * 9), GROUPED_AP),
    "a high score that is no code": (columns(label=[*Y, 1], score=[*P * 50, 419]), None),
    "one name in R's header": ('"","prob",""\n"a",.9,1\n"b",.6,0\n"c",.4,1\n"d",.1,0\n', FOUR_AP),
    "R's header with no row names": ('"","svm"\n1,.9\n0,.6\n1,.4\n0,.1\n', FOUR_AP),
    "two classes that do not add up": (columns(label=words(Y, "yes", "no"), p_yes=P, p_no=NOISE), AP),
}


def saved(table):
    if isinstance(table, Path):
        return table
    Path("t.csv").write_text(table if isinstance(table, str) else table.to_csv(index=False), encoding="utf-8")
    return "t.csv"


def precisions(result):
    return [model["average_precision"] for model in json.loads(result.stdout)["models"]]


@pytest.mark.parametrize(("table", "flags", "expected"), REFUSED.values(), ids=REFUSED)
def test_the_first_command_is_right_and_all_work(table, flags, expected, cli):
    first, *others = commands_in(cli("metrics", saved(table), "--json", status=2))
    assert flags in " ".join(first)
    assert precisions(cli(*first))[: len(expected)] == pytest.approx(expected, abs=5e-5)
    for command in others:
        cli(*command)


@pytest.mark.parametrize(("table", "expected"), READ.values(), ids=READ)
def test_an_ordinary_table_needs_no_flags(table, expected, metrics):
    expected = expected or average_precision_score(table.label, table.score)
    assert metrics(saved(table))["average_precision"] == pytest.approx(expected, abs=5e-5)


FRAMES = {name: table for name, (table, *_) in (REFUSED | READ).items() if isinstance(table, pd.DataFrame)}
FRAMES |= {"classes": case("class_named_score"), "codes": columns(label=Y, risk=coded(P, -999))}
del FRAMES["totals with no label"]  # its message depends on where the row stands


@pytest.mark.parametrize("table", FRAMES.values(), ids=FRAMES)
def test_the_order_of_the_rows_never_changes_the_reading(table, monkeypatch):
    def reading(rows):
        try:
            models = prviz.load(saved(rows)).metrics()["models"]
        except prviz.PrvizError as error:
            return re.sub(r"line [\d,]+", "line", str(error))
        return [(model["name"], round(model["average_precision"], 9)) for model in models]

    expected = reading(table)
    for rows in (table[::-1], table.sample(frac=1, random_state=1), table.sort_values(list(table)[-1])):
        assert reading(rows) == expected
    monkeypatch.setattr(delimited, "SMALL", 0)
    assert reading(table.sample(frac=1, random_state=2)) == expected


def test_a_grid_of_two_settings_says_that_one_column_cannot_part_it(cli):
    table = pd.concat(stacked("depth", [2, 4], row=IDS, label=Y).assign(eta=eta) for eta in (0.1, 0.3))
    assert "each combination of 'depth', 'eta'" in cli("metrics", saved(table), status=2).stderr


@pytest.mark.parametrize("flags", [[], ["--score", "p_flat"]])
def test_a_score_is_offered_with_its_own_class_alone(flags, cli):
    commands = commands_in(cli("metrics", CASES / "class_named_score.csv", *flags, status=2))
    pairs = [(each[each.index("--score") + 1], each[each.index("--positive") + 1]) for each in commands]
    assert pairs[0] == ("p_flat", "flat")
    assert all(positive.endswith(score[2:]) for score, positive in pairs)


CODED = {
    "999": coded(P, 999),
    "-999": coded(P, -999),
    "-1": coded(P, -1, rows=60),
    "9999": coded(P * 100, 9999),
    "-99": coded(P * 8 - 4, -99, 999),
}


@pytest.mark.parametrize(("code", "scores"), CODED.items(), ids=CODED)
def test_a_code_for_missing_is_named_or_else_stands_at_the_axis_end(code, scores, cli):
    result = cli("metrics", saved(columns(label=Y, risk=scores)), "--json", status=2)
    assert re.search(rf"line 2, column 'risk': the score '{code}.0' .*\(\d+ more rows", result.stderr)
    assert precisions(cli(*commands_in(result)[0])) == pytest.approx([average_precision_score(Y, scores)])
    prepared = prviz.load("t.csv", score="risk")._prepared
    axis = axis_of(prepared.scene, prepared.framer.dataset)
    assert np.ptp(axis.position(scores[60:])) > 0.7
    assert axis.position(scores[:1])[0] == (float(code) > 0)


def test_a_code_does_not_hide_one_model_behind_another(cli):
    result = cli("metrics", saved(columns(label=Y, new_prob=coded(P, 999), old_prob=OTHER)), status=2)
    assert "any of 'new_prob', 'old_prob'" in result.stderr


@pytest.mark.parametrize("scores", ["2,.3,-.4,-2", ".9,.3,-.4,-2"])
def test_a_percentage_on_logits(scores, cli):
    path = saved(columns(label=[1, 1, 0, 0], logit=scores.split(",")))
    commands = commands_in(cli("metrics", path, "--at", "50%", "--json", status=2))
    points = [json.loads(cli(*command).stdout)["models"][0]["at"][0] for command in commands]
    assert [(point["threshold"], point["tp"]) for point in points] == [(0, 2), (0.5, 1)]
    assert commands_in(cli("render", path, "--at", "0%", status=2))


def test_a_percentage_is_for_the_models_whose_scores_are_shares():
    animation = prviz.animate(Y, {"p": P, "logit": P * 8 - 4})
    assert animation.metrics({"p": "50%", "logit": 0})["models"][0]["at"][0]["threshold"] == 0.5
    with pytest.raises(prviz.PrvizError, match="not shares"):
        animation.metrics("50%")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("label,score / 1,.9 / 0,.6 / 1,.4 / 0,.1 / ,2.0", "line 6: its score is the sum"),
        ("id,label,p / a,1,.9 / b,0,.6 / c,1,.4 / d,0,.1 / Average,,.5", "line 6: 'Average' marks a row of totals"),
        ("label,score / 1,.9 / 0,.6 / Subtotal,1.5 / 1,.4 / 0,.1 / 1,.3 / 0,.2", "line 4: 'Subtotal' marks"),
        ("label,p,who / 1,.9,a / 0,.6,b / 1,.4,c / 0,.1,d / ,.5,Total", "line 6: 'Total' marks a row of totals"),
        ("label,score / ,% / 1,90 / 0,60 / 1,40 / 0,10", "line 2: '%' stands where numbers do"),
        ("sick,crp,age / ,mg/L,years / 1,90,31 / 0,60,45 / 1,40,72 / 0,10,20", "line 2: 'mg/L' stands where"),
        ("label,score / (0/1),(prob) / 1,.9 / 0,.6 / 1,.4 / 0,.1", "line 2: '(prob)' stands where numbers do"),
    ],
)
def test_a_row_that_is_no_case_is_named_for_what_it_is(rows, cause, cli):
    message = cli("metrics", saved(typed(rows)), status=2).stderr
    assert cause in message
    assert "blank means negative" not in message


@pytest.mark.parametrize("headers", [["0", "1", "2"], ["p0", "p1", "p2"]])
def test_each_class_may_be_scored_by_itself(headers, cli):
    scores = (SHARES**0.5).round(3)
    first, *_ = commands_in(
        cli("metrics", saved(pd.DataFrame(scores, columns=headers).assign(y=PET)), "--json", status=2)
    )
    assert precisions(cli(*first)) == pytest.approx(
        [average_precision_score(at == PET, scores[:, at]) for at in range(3)]
    )


def test_two_columns_that_do_not_add_up_are_refused_for_that():
    with pytest.raises(prviz.PrvizError, match="rows do not add up to 1"):
        prviz.animate(Y, np.column_stack([NOISE, P]))


def test_a_named_score_that_runs_backwards_gets_one_notice_everywhere(cli):
    notice = "'score' runs backwards, with a ROC AUC of 0.2"
    assert notice in cli("metrics", saved(columns(label=Y, score=1 - P)), "--score", "score").stderr
    assert "backwards" not in cli("metrics", "t.csv", "--lower-is-positive").stderr
    with pytest.warns(UserWarning, match=f"{notice}.*lower_is_positive"):
        prviz.animate(Y, 1 - P)


@pytest.mark.parametrize(
    "scene",
    [
        "title:~Mine\ndata:~{labels:~[1,~0], scores~: [0.9, 0.1]}\n",
        "data:~\n~~labels: [1, 0]\n~~scores:\n~~-~0.9\n~~-~0.1\ntitle~:~Mine\n",
        "data: {labels: [1, 0], scores: [0.9, 0.1]}\ntitle:\n  en:~Mine\n",
    ],
)
def test_a_no_break_space_around_a_key_is_a_space(scene, write):
    assert prviz.load(write("s.yaml", scene.replace("~", "\u00a0")))._prepared.scene.title == "Mine"


@pytest.mark.parametrize("form", ["{}", "'{}'", ">\n  {}", "{{en: '{}'}}"])
def test_a_no_break_space_in_a_text_stays(form, write):
    text = "rappel\u00a0:\u00a0oui, et\u00a0:\u00a0non"
    scene = write("s.yaml", f"title: {form.format(text)}\ndata: {{generate: uniform}}")
    assert prviz.load(scene)._prepared.scene.title == text
