"""Tables that can be read in more than one way: each is refused, with a working command for each reading.

Values are scikit-learn's. In a table written on one line, " / " stands between the rows.
"""

import json
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from support import FOUR_AP, commands_in

import prviz
from prviz.data.inference import RULES, label

FOUR = "label,score / 1,.9 / 0,.6 / 1,.4 / 0,.1"
CHURN = "churn,label,score / 0,1,.9 / 1,1,.8 / 1,0,.4 / 0,0,.3 / 0,0,.1 / 1,0,.2 / 0,1,.7 / 0,0,.15"
P_VALUES = "label,p_value / 1,.001 / 1,.02 / 0,.03 / 1,.2 / 0,.5 / 0,.9"
CONFIDENT = "Churn,prediction_label,prediction_score / 1,1,.9 / 0,1,.6 / 1,0,.55 / 0,0,.95 / 1,1,.8 / 0,0,.85"
LABELS = "true_cat,true_dog,prob_cat,prob_dog / 1,0,.9,.2 / 0,1,.6,.7 / 1,1,.4,.8 / 0,0,.1,.3"
PETS = "pet,p_cat,p_dog / cat,.8,.2 / dog,.3,.7 / cat,.4,.6 / dog,.45,.55"
random = np.random.default_rng(3)
SCORE, COIN, AGE = random.random(400).round(3), random.integers(0, 2, 400), random.integers(18, 80, 400)
TRUTH, HARD = (random.random(400) < SCORE).astype(int), (SCORE > 0.5).astype(int)


@pytest.fixture
def table(write):
    def table(rows):
        text = rows.replace(" / ", "\n") + "\n" if isinstance(rows, str) else pd.DataFrame(rows).to_csv(index=False)
        return write("t.csv", text)

    return table


def precisions(result):
    return [model["average_precision"] for model in json.loads(result.stdout)["models"]]


DOUBTS = {
    "choose_label": (CHURN, "", {"--label churn": 0.5, "--label label": 1}),
    "choose_label, beside another tool's verdict": (
        "human_label,true_checker,score / 1,1,.9 / 0,0,.6 / 1,0,.4 / 0,1,.1",
        "",
        {"--label human_label": FOUR_AP, "--label true_checker": 0.75},
    ),
    "choose_label, when it may be the prediction": ({"label": HARD, "score": SCORE}, "", {"--label label": 1}),
    "choose_label, when it may be a feature": (
        {"id": range(400), "age": AGE, "is_member": COIN, "score": SCORE},
        "",
        {"--label is_member": None},
    ),
    "choose_label, beside a decision that was overridden": (
        {"left": TRUTH, "label": [*1 - HARD[:3], *HARD[3:]], "score": SCORE},
        "",
        {"--label left": None, "--label label": None},
    ),
    "choose_label, when a target is the prediction": ({"target": HARD, "prob": SCORE}, "", {"--label target": 1}),
    "score_may_be_a_feature, however telling": (
        {"y_true": TRUTH, "y_pred": HARD, "amount": AGE + 30.5 * TRUTH},
        "",
        {"--score amount": None},
    ),
    "column_may_be_a_weight, by its name": (
        {"label": TRUTH, "score": SCORE, "age": AGE, "survey_weight": 10 - 9 * TRUTH},
        "",
        {"--weight survey_weight": None},
    ),
    "cases_may_repeat": (
        {"model": ["a"] * 400 + ["b"] * 400, "y_true": [*TRUTH, *TRUTH], "y_score": [*SCORE, *SCORE[::-1]]},
        "",
        {"--by model": None, "--score y_score": None},
    ),
    "choose_score, when classes and columns are numbered differently": (
        "y,p_0,p_1,p_2 / 1,.8,.1,.1 / 2,.1,.7,.2 / 3,.2,.2,.6 / 2,.3,.4,.3",
        "--positive 2",
        {},
    ),
    "choose_score": ("label,a,b / 1,.9,.1 / 0,.6,.2 / 1,.4,.8 / 0,.1,.05", "", {"--score a": FOUR_AP}),
    "score_may_be_a_feature": ({"label": TRUTH, "prediction": HARD, "age": AGE + 0.5}, "", {"--score age": None}),
    "score_runs_backwards": (P_VALUES, "", {"--lower-is-positive": 11 / 12}),
    "score_runs_backwards, in four rows": ("label,score / 0,.9 / 0,.6 / 1,.4 / 1,.1", "", {"--lower-is-positive": 1}),
    "score_may_mean_missing": (FOUR + " / 0,999", "", {"--score score": 0.5}),
    "score_may_be_confidence": (
        CONFIDENT,
        "--score prediction_score",
        {"--confidence-in prediction_label": 11 / 12, "--confidence-in none": 0.5},
    ),
    "confidence_is_too_low": (
        "bought,Label,Score / 1,1,.9 / 0,1,.6 / 1,0,.4 / 0,0,.1",
        "--label bought --confidence-in Label",
        {"--confidence-in none": FOUR_AP},
    ),
    "column_may_be_a_weight": (
        "label,score,n / 1,.9,4000000 / 0,.9,1000000 / 1,.2,1000000 / 0,.2,94000000",
        "",
        {"--weight n": 0.65, "--weight none": 0.5},
    ),
    "rows_without_a_score": (FOUR + " / 1,", "", {"--keep-unscored": 5 / 9, "--drop-missing": FOUR_AP}),
    "rows_without_a_label": (FOUR + " / ,.5", "", {"--drop-missing": FOUR_AP}),
    "choose_positive, beside a label that means ignore": (
        FOUR + " / -1,.95 / -1,.8",
        "",
        {"--positive 1 --negative 0": FOUR_AP, "--positive 1": 0.45},
    ),
    "choose_positive, among grades": (
        "relevance,score / 2,3.1 / 0,1.2 / 1,-.4 / 0,-6 / 3,4",
        "",
        {"--positive >= 1": 11 / 12},
    ),
    "choose_positive, beside a draw": (
        "home_prob,home_outcome / .9,1 / .6,0 / .5,.5 / .4,1 / .1,0",
        "",
        {"--positive 1 --negative 0": FOUR_AP},
    ),
    "scores_in_another_order": (
        PETS,
        "--positive cat --positive dog --score p_dog --score p_cat",
        {"--score p_cat --score p_dog": FOUR_AP},
    ),
}
DEAD_ENDS = {
    "row_is_no_case": (
        "label,score / fraud,.9 / ok,.6 / fraud,.5 / ok,.1 / Total,2.1",
        "--positive fraud",
        "line 6: 'Total' marks a row of totals",
    ),
    "row_is_no_case, under ids": (
        "id,label,score / a,1,.9 / b,0,.6 / c,1,.5 / d,0,.1 / Total,1,2.1",
        "",
        "line 6: 'Total' marks a row of totals",
    ),
    "row_is_no_case, but a sum": (FOUR + " / 2,2.0", "--positive 1", "line 6: its score is the sum"),
    "rows_without_a_score, all of them": ("label,score / 1, / 0,", "", "column 'score' is empty on every row"),
    "scores_are_numbers": (FOUR + " / 1,oops", "", "line 6, column 'score'"),
    "class_is_spelled_two_ways": ("label,score / yes,.9 / Y,.8 / no,.7", "--positive yes", "Spell each class one way"),
    "one low confidence": (
        {"y_true": TRUTH, "y_pred": HARD, "confidence": [0.45, *np.maximum(SCORE, 1 - SCORE)[1:]]},
        "",
        "goes down to 0.45",
    ),
    "a flag given twice": ("label,score,a,b / 1,.9,1,2 / 0,.1,2,1", "--weight a --weight b", "--weight"),
    "predictions in another spelling": (
        "truth,label,score / 1,good,.9 / 0,good,.6 / 1,bad,.6 / 0,bad,.9",
        "--label truth --confidence-in label",
        "Spell each class alike in both",
    ),
}


@pytest.mark.parametrize(("rows", "flags", "readings"), DOUBTS.values(), ids=DOUBTS)
def test_each_reading_is_offered_in_order_and_gives_its_number(rows, flags, readings, table, cli):
    commands = commands_in(cli("metrics", table(rows), "--json", *flags.split(), status=2))
    found = [precisions(cli(*command))[0] for command in commands]
    assert len(commands) >= len(readings)
    for command, precision, (words, expected) in zip(commands, found, readings.items(), strict=False):
        assert words in " ".join(command)
        assert expected is None or precision == pytest.approx(expected)


@pytest.mark.parametrize(("rows", "flags", "cause"), DEAD_ENDS.values(), ids=DEAD_ENDS)
def test_a_table_with_no_right_reading_names_its_fault(rows, flags, cause, table, cli):
    assert cause in cli("metrics", table(rows), *flags.split(), status=2).stderr


SURE = {
    "lacks_the_positive_class": ("a,b,score / x,p,.9 / y,p,.6 / x,q,.4 / y,q,.1", "--positive x", FOUR_AP),
    "is_outranked_by_the_truth": ("y_true,label,score / 1,1,.9 / 0,1,.6 / 1,0,.4 / 0,0,.1", "", FOUR_AP),
    "lacks_the_scored_classes": (
        "pet,town,p_cat,p_dog / cat,a,.9,.1 / dog,a,.6,.4 / cat,b,.4,.6 / dog,b,.1,.9",
        "--positive cat",
        FOUR_AP,
    ),
    "has_too_many_classes": ("left,shop,score / 1,a,.9 / 0,b,.6 / 1,c,.4 / 0,a,.1", "", FOUR_AP),
    "marks_mistakes": ("label,y_pred,correct,score / 1,1,1,.9 / 0,1,0,.6 / 1,0,0,.4 / 0,0,1,.1", "", FOUR_AP),
    "is_a_bystander": ({"label": TRUTH, "member": COIN, "score": SCORE}, "", None),
    "repeats_the_other": ({"left": TRUTH, "gone": TRUTH == 1, "score": SCORE}, "", None),
    "an ordinary table": ("outcome,xgb / 1,.9 / 0,.6 / 1,.4 / 0,.1", "", FOUR_AP),
    "with its predictions": ("id,y_true,y_pred,y_proba / 1,1,1,.9 / 2,0,1,.6 / 3,1,0,.4 / 4,0,0,.1", "", FOUR_AP),
    "small and poor": ("label,score / 0,.9 / 1,.6 / 0,.4 / 1,.1", "", 0.5),
    "a named score is drawn as given": (P_VALUES, "--score p_value", 0.411111),
    "a logit for each class": ("label,logit_0,logit_1 / 1,-1,2 / 0,4,3 / 1,0,1 / 0,2,-1", "", 1),
    "logits under plain names": ("label,output_0,output_1 / 1,-1,2.5 / 0,4,3.5 / 1,0,1.5 / 0,2,-1.5", "", 1),
    "yes and no beside 1 and 0": ("y,p_no,p_yes / 1,.1,.9 / 0,.4,.6 / 1,.6,.4 / 0,.9,.1", "", FOUR_AP),
    "pandas' own header": (",0,1 / 0,1,.9 / 1,0,.6 / 2,1,.4 / 3,0,.1", "", FOUR_AP),
    "an unrelated text": ("label,risk_score,grade / 1,9,(A1) / 0,6,(B2) / 1,4,(A1) / 0,1,(C3)", "", FOUR_AP),
    "minus infinity": ("label,score / 1,-.1 / 0,-.5 / 1,-.9 / 0,-1.7976931348623157e308", "", FOUR_AP),
    **{
        f"predictions spelled {yes}": (
            f"truth,label,score / 1,{yes},.9 / 0,{yes},.6 / 1,{no},.6 / 0,{no},.9",
            "--label truth --confidence-in label",
            FOUR_AP,
        )
        for yes, no in (("POSITIVE", "NEGATIVE"), ("LABEL_1", "LABEL_0"))
    },
}


@pytest.mark.parametrize(("rows", "flags", "expected"), SURE.values(), ids=SURE)
def test_a_table_with_one_reading_is_read(rows, flags, expected, table, metrics):
    if expected is None:
        expected = metrics(table({"y_true": TRUTH, "y_score": SCORE}))["average_precision"]
    assert metrics(table(rows), *flags.split())["average_precision"] == pytest.approx(expected, abs=1e-6)


def test_every_rule_has_a_case():
    cases = {name.split(",")[0] for name in (*DOUBTS, *DEAD_ENDS, *SURE)}
    assert {rule.__name__ for rule in (*RULES, *label.RULED_OUT_BY)} <= cases


def test_a_doubt_stops_a_new_scene_a_scene_and_python_alike(table, write, cli):
    table(CHURN)
    assert "--label churn" in cli("new", "s.yaml", "--from", "t.csv", status=2).stderr
    assert "{label: churn" in cli("render", write("s.yaml", "data: {file: t.csv}"), status=2).stderr
    with pytest.raises(prviz.PrvizError, match="label='churn'"):
        prviz.load("t.csv")


def test_several_labels_pair_with_their_scores(table, cli):
    flags = ["--label", "true_cat", "--label", "true_dog", "--score", "prob_cat", "--score", "prob_dog"]
    models = json.loads(cli("metrics", table(LABELS), *flags, "--json").stdout)["models"]
    assert {model["name"]: model["average_precision"] for model in models} == pytest.approx({"cat": FOUR_AP, "dog": 1})


def test_a_numbered_class_is_offered_with_its_own_column(table, cli):
    rows = "truth,0,1,2,3 / 0,.6,.2,.1,.1 / 1,.2,.5,.2,.1 / 2,.1,.3,.5,.1 / 1,.4,.25,.15,.2 / 0,.35,.4,.15,.1"
    commands = commands_in(cli("metrics", table(rows), status=2))
    assert len(commands) == 4
    for command in commands:
        values = {flag: [value for word, value in pairwise(command) if word == flag] for flag in command}
        assert values["--score"] == values["--positive"]


def test_a_telling_name_is_used_among_many(table, metrics):
    others = {f"x{n}": np.roll([1, 1, 0, 0], n) for n in range(9)}
    path = table({**others, "expert_label": [1, 0, 1, 0], "score": [0.9, 0.6, 0.4, 0.1]})
    assert metrics(path)["average_precision"] == pytest.approx(FOUR_AP)


def test_a_footnote_is_named_and_is_no_class(table, cli):
    message = cli("metrics", table(FOUR + " / *see note,"), status=2).stderr
    assert "line 6" in message
    assert "--positive" not in message


def test_gaps_are_explained(table, cli):
    assert "Of 2 rows with no score, 1 is positive" in cli("metrics", table(FOUR + " / 1, / 0,"), status=2).stderr
    assert "wrong if blank means negative" in cli("metrics", table(FOUR + " / ,.5"), status=2).stderr


@pytest.mark.parametrize(("scores", "typed", "other"), [("90,60,50,10", "55%", "55"), (".9,.6,.5,.1", "55", "55%")])
@pytest.mark.parametrize(
    "key",
    [
        "at: {}",
        "story: [{{to: {}}}]",
        "sweep: {{to: {}}}",
        "sweep: {{over: prevalence, at: {}}}",
        "axis: {{to: {}}}",
        'at: "> {}"',
    ],
)
def test_a_threshold_in_another_unit(scores, typed, other, key, write, cli):
    data = f"data: {{labels: [1, 0, 1, 0], scores: [{scores}]}}\n"
    for command in ("render", "metrics"):
        assert f"Write {other} " in cli(command, write("s.yaml", data + key.format(typed)), status=2).stderr
    assert f"Write {other} " in cli("metrics", write("s.yaml", data), "--at", typed, status=2).stderr
    with pytest.raises(prviz.PrvizError, match=f"Write {other} "):
        prviz.load("s.yaml").figure(at=typed)
