"""Made-up rows under the headers that other tools export. Each is read rightly, or refused with a command that is."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score
from support import ROOT, commands_in

SIZE = 400
random = np.random.default_rng(5)
AGE, AMOUNT = random.integers(18, 80, SIZE), random.lognormal(4, 1, SIZE).round(2)
ONLINE, MEMBER, SHARE = random.integers(0, 2, SIZE), random.integers(0, 2, SIZE), random.random(SIZE).round(3)
MARGIN = (random.normal(-1.4, 1.5, SIZE) + ONLINE).round(3)
P = (1 / (1 + np.exp(-MARGIN))).round(6)
Q, Y, HARD = (1 - P).round(6), (random.random(SIZE) < P).astype(int), (P >= 0.5).astype(int)
SURE, IDS = np.maximum(P, Q), np.arange(SIZE) + 892
AP = average_precision_score(Y, P)


def named(values, positive="Yes", negative="No"):
    return np.where(values, positive, negative)


FEATURES = {"age": AGE, "amount": AMOUNT, "online": ONLINE, "gender": named(MEMBER, "Male", "Female"), "ratio": SHARE}
READ = {
    "PyCaret 3, raw scores": {
        **FEATURES,
        "Churn": named(Y),
        "prediction_label": named(HARD),
        "prediction_score_No": Q,
        "prediction_score_Yes": P,
    },
    "PyCaret 2, raw scores": {**FEATURES, "target": Y, "Label": HARD, "Score_0": Q, "Score_1": P},
    "Spark, a plain probability": {**FEATURES, "label": Y, "prediction": HARD * 1.0, "probability": P},
    "Spark, vector and p1": {"label": Y, "probability": [f"[{q},{p}]" for q, p in zip(Q, P, strict=True)], "p1": P},
    "ML.NET": {"Instance": IDS, "Label": Y == 1, "Score": MARGIN, "Probability": P, "Assigned": HARD == 1},
    "ML.NET, transformed": {
        **FEATURES,
        "Label": Y == 1,
        "PredictedLabel": HARD == 1,
        "Score": MARGIN,
        "Probability": P,
    },
    "KNIME": {
        "row ID": [f"Row{n}" for n in IDS],
        **FEATURES,
        "Churn": Y,
        "P (Churn=0)": Q,
        "P (Churn=1)": P,
        "Prediction (Churn)": HARD,
    },
    "SAS Enterprise Miner": {
        "BAD": Y,
        **FEATURES,
        "_WARN_": "",
        "F_BAD": Y,
        "I_BAD": HARD,
        "U_BAD": HARD,
        "P_BAD1": P,
        "P_BAD0": Q,
        "EM_EVENTPROBABILITY": P,
        "EM_PROBABILITY": SURE,
    },
    "SAS PROC LOGISTIC": {**FEATURES, "remiss": Y, "F_remiss": Y, "I_remiss": HARD, "P_0": Q, "P_1": P},
    "SAS output": {"age": AGE, "remiss": Y, "_LEVEL_": 1, "phat": P},
    "H2O": {"predict": (P > 0.31) * 1, "p0": Q, "p1": P, "CAPSULE": Y},
    "H2O, text": {
        "predict": named(P > 0.31, "YES", "NO"),
        "NO": Q,
        "YES": P,
        **FEATURES,
        "IsDepDelayed": named(Y, "YES", "NO"),
    },
    "tidymodels": {
        "id": "Fold01",
        ".pred_No": Q,
        ".pred_Yes": P,
        ".row": IDS,
        ".pred_class": named(HARD),
        "left": named(Y),
        ".config": "Model1",
        **FEATURES,
    },
    "caret": {
        "pred": named(HARD),
        "obs": named(Y),
        "No": Q,
        "Yes": P,
        "rowIndex": IDS,
        "mtry": 2,
        "Resample": named(ONLINE, "Fold1", "Fold2"),
    },
    "mlr3": {"row_ids": IDS, "truth": named(Y), "response": named(HARD), "prob.Yes": P, "prob.No": Q},
    "Azure ML": {**FEATURES, "Label": Y, "Scored Labels": HARD, "Scored Probabilities": P},
    "Azure AutoML": {
        "y": named(Y),
        "y_predicted": named(HARD),
        "No_predicted_proba": Q,
        "Yes_predicted_proba": P,
        **FEATURES,
    },
    "Vertex": {**FEATURES, "Deposit": Y, "Deposit_0_scores": Q, "Deposit_1_scores": P},
    "DataRobot": {
        **FEATURES,
        "is_bad": Y,
        "is_bad_1_PREDICTION": P,
        "is_bad_0_PREDICTION": Q,
        "is_bad_PREDICTION": HARD,
        "THRESHOLD": 0.5,
    },
    "RapidMiner": {
        **FEATURES,
        "Left": named(Y),
        "confidence(No)": Q,
        "confidence(Yes)": P,
        "prediction(Left)": named(HARD),
    },
    "Orange": {"y": Y, "Tree": HARD, "Tree (0)": Q, "Tree (1)": P, "Fold": ONLINE + 1},
    "Orange, a named target": {"survived": named(Y), "Tree": named(HARD), "Tree (No)": Q, "Tree (Yes)": P},
    "Kaggle, out of fold": {"TransactionID": IDS, "isFraud": Y, "oof": P},
    "predict_proba's columns": {"0": Q, "1": P, "y_true": Y},
    "names on the target": {**FEATURES, "churned": Y, "churn_score": P * 1000},
    "the truth beside a label": {"true_label": Y, "label": HARD, "score": P},
    "a feature called y": {"x": AMOUNT, "y": SHARE, "target": Y, "proba": P},
    "a feature called class": {
        "class": named(ONLINE, "Eco", "Business"),
        "happy": named(Y),
        ".pred_Yes": P,
        ".pred_No": Q,
    },
}
PLAIN = {
    "features beside": {**FEATURES, "label": Y, "score": P},
    "another model beside": {"label": Y, "score": P, "baseline_prob": SHARE, "credit_score": AGE * 10},
    "a flag that is a feature": {"churned": Y, "promo_flag": MEMBER, "probability": P},
    "high scores only": {"label": Y, "score": 0.5 + P / 2, "online": ONLINE, "member": MEMBER},
    "high scores, and their prediction": {"y_true": Y, "y_pred": HARD, "y_proba": 0.5 + P / 2},
    "high scores, all predicted positive": {"y_true": Y, "y_pred": 1, "y_proba": 0.5 + P / 2},
    "another model's prediction": {"y_true": Y, "y_pred": ONLINE, "y_proba": P},
    "a margin": {"left": Y, "prediction": HARD, "svm": MARGIN},
    "a decision function": {"y_true": Y, "decision_function": MARGIN},
    "a soft prediction": {"id": IDS, "target": Y, "prediction": P},
    "its complement beside": {"label": Y, "score": P, "p0": Q, "p1": P},
    "a feature named like the score": {"label": Y, "score": P, "actual_member": MEMBER},
}
REFUSED = {
    "the target beside a label": {"is_fraud": Y, "label": HARD, "fraud_probability": P, **FEATURES},
    "a flag on the score": {"left": Y, "flag": HARD, "probability": P},
    "a decision and its verdict": {"left": Y, "decision": HARD, "correct": Y == HARD, "error": Y != HARD, "xgb": P},
    "a verdict alone": {"left": Y, "is_correct": Y == HARD, "xgb": P},
    "PyCaret 3": {
        **FEATURES,
        "Purchase": named(Y, "MM", "CH"),
        "prediction_label": named(HARD, "MM", "CH"),
        "prediction_score": SURE,
    },
    "PyCaret 3, 0 and 1": {**FEATURES, "Class variable": Y, "prediction_label": HARD, "prediction_score": SURE},
    "PyCaret 3, conventional": {**FEATURES, "target": Y, "prediction_label": HARD, "prediction_score": SURE},
    "PyCaret 3, own threshold": {
        "target": Y,
        "prediction_label": (P >= 0.3) * 1,
        "prediction_score": np.where(P >= 0.3, P, Q),
    },
    "PyCaret 2": {**FEATURES, "left": Y, "Label": HARD, "Score": SURE},
    "PyCaret 2, conventional": {**FEATURES, "target": Y, "Label": HARD, "Score": SURE},
    "PyCaret 2, text": {**FEATURES, "Purchase": named(Y, "MM", "CH"), "Label": named(HARD, "MM", "CH"), "Score": SURE},
    "PyCaret 2, encoded": {**FEATURES, "Churn": named(Y), "Label": HARD, "Score": SURE},
    "PyCaret 1": {**FEATURES, "left": Y, "Label": HARD, "Score": P},
    "Weka": {
        "inst#": IDS,
        "actual": named(Y, "2:bad", "1:good"),
        "predicted": named(HARD, "2:bad", "1:good"),
        "error": named(Y != HARD, "+", ""),
        "prediction": SURE,
    },
    "Transformers": {
        "text": [f"it's review {n}" for n in IDS],
        "gold": named(Y, "POSITIVE", "NEGATIVE"),
        "label": named(HARD, "POSITIVE", "NEGATIVE"),
        "score": SURE,
    },
    "a label beside its confidence": {"label": HARD, "score": SURE, "human": Y},
    "SPSS Modeler": {**FEATURES, "left": Y, "$C-left": HARD, "$CC-left": SURE},
    "KNIME, confidence": {**FEATURES, "Churn": Y, "Prediction (Churn)": HARD, "Prediction (Churn) (Confidence)": SURE},
    "KNIME, text": {
        **FEATURES,
        "income": named(Y, ">50K", "<=50K"),
        "P (income=<=50K)": Q,
        "P (income=>50K)": P,
        "Prediction (income)": named(HARD, ">50K", "<=50K"),
    },
    "Azure ML, text": {
        **FEATURES,
        "income": named(Y, ">50K", "<=50K"),
        "Scored Labels": named(HARD, ">50K", "<=50K"),
        "Scored Probabilities": P,
    },
    "H2O, features": {**FEATURES, "CAPSULE": Y, "predict": HARD, "p0": Q, "p1": P},
    "caret, text": {"pred": named(HARD, "M", "R"), "obs": named(Y, "M", "R"), "M": P, "R": Q, "rowIndex": IDS},
    "Vertex, 1 and 2": {**FEATURES, "Deposit": Y + 1, "Deposit_1_scores": Q, "Deposit_2_scores": P},
    "Orange, two models": {"y": Y, "kNN (0)": 1 - SHARE, "kNN (1)": SHARE, "Tree (0)": Q, "Tree (1)": P},
    "a flag that is the truth": {"bad_flag": Y, "owns_home": MEMBER, "probability": P},
    "a match that is the truth": {"is_match": Y, "same_city": MEMBER, "score": P},
    "a feature called score": {"label": Y, "score": AGE * 10, "p_default": P},
    "a feature called class": {"class": AGE % 3 + 1, "survived": Y, "survival_probability": P, "online": ONLINE},
    "confidence in percent": {"actual": Y, "predicted": HARD, "confidence": (100 * SURE).round(4)},
    "the other class's score alone": {"label": Y, "p0": Q},
    "a feature called class, unlinked": {"class": AGE % 3 + 1, "alive": Y, "prediction": HARD, "probability": P},
    "many features of two values": {
        **{f"x{n}": np.roll(MEMBER, n) for n in range(30)},
        "left": Y,
        "prediction_label": HARD,
        "prediction_score": SURE,
    },
    "two models, numbered": {"label": Y, "model_0": P, "model_1": SHARE},
    "a prediction named on the target": {"confirmed": Y, "fraud": HARD, "fraud_probability": P},
    "awkward names and gaps": {"it's $HOME; really": [*Y, 1], "-other": [*MEMBER, 0], "score": [*P, None]},
}
UNDECIDABLE = {"Orange, two models", "awkward names and gaps"}
HOPELESS = {
    "Kaggle": ({"id": IDS, "target": P}, "scores but no true classes"),
    "Kaggle, named": ({"TransactionID": IDS, "isFraud": P}, "scores but no true classes"),
    "Kaggle, hard": ({"PassengerId": IDS, "Survived": HARD}, "no column plainly holds the scores"),
    "H2O alone": ({"predict": HARD, "p0": Q, "p1": P}, "scores but no true classes"),
    "PyCaret alone": ({"age": AGE, "prediction_label": HARD, "prediction_score": SURE}, "no true classes"),
    "a tree that is always sure": (
        {"ratio": SHARE, "y": Y, "prediction_label": HARD, "prediction_score": 1.0},
        "no column plainly holds the scores",
    ),
    "a feature but no score": (
        {"label": Y, "prediction": HARD, "amount": AMOUNT},
        "no column plainly holds the scores",
    ),
    "Spark": (
        {
            **FEATURES,
            "label": Y,
            "rawPrediction": [f"[{-m},{m}]" for m in MARGIN],
            "probability": [f"[{q},{p}]" for q, p in zip(Q, P, strict=True)],
            "prediction": HARD,
        },
        "vector_to_array",
    ),
    "Weka's distribution": (
        {
            "inst#": IDS,
            "actual": named(Y, "2:bad", "1:good"),
            "predicted": named(HARD, "2:bad", "1:good"),
            "error": named(Y != HARD, "+", ""),
            "distribution": np.char.add(named(1 - HARD, "*", ""), Q.astype(str)),
            "": np.char.add(named(HARD, "*", ""), P.astype(str)),
        },
        "has a star",
    ),
    "three classes' confidence": (
        {
            "species": named(Y, "cat", named(ONLINE, "dog", "fox")),
            "prediction_label": named(HARD, "cat", named(ONLINE, "dog", "fox")),
            "prediction_score": SURE - 0.1,
        },
        "export each class's probability",
    ),
}


def saved(columns):
    pd.DataFrame(columns).to_csv("my table.csv", index=False)
    return "my table.csv"


def precision_of(result):
    return json.loads(result.stdout)["models"][0]["average_precision"]


@pytest.mark.parametrize("columns", (READ | PLAIN).values(), ids=READ | PLAIN)
def test_it_is_read_with_no_flags_and_no_false_alarm(columns, cli):
    result = cli("metrics", saved(columns), "--json")
    assert precision_of(result) == pytest.approx(AP)
    assert [line for line in result.stderr.splitlines() if ": using " not in line] == []


@pytest.mark.parametrize("columns", REFUSED.values(), ids=REFUSED)
def test_it_is_refused_with_commands_that_work(columns, cli):
    commands = commands_in(cli("metrics", saved(columns), "--json", status=2))
    found = [precision_of(cli(*command)) for command in commands]
    assert len(commands) > 1
    assert pytest.approx(AP) in found


@pytest.mark.parametrize("name", sorted(REFUSED.keys() - UNDECIDABLE))
def test_the_first_command_is_the_right_one(name, cli):
    first, *_ = commands_in(cli("metrics", saved(REFUSED[name]), "--json", status=2))
    assert precision_of(cli(*first)) == pytest.approx(AP)


@pytest.mark.parametrize(("columns", "expected"), HOPELESS.values(), ids=HOPELESS)
def test_it_is_refused_with_its_cause(columns, expected, cli):
    assert expected in cli("metrics", saved(columns), status=2).stderr


def test_predictions_alone_are_refused(write, cli):
    write("libsvm.txt", "labels 1 -1\n" + "".join(f"{2 * h - 1} {p} {q}\n" for h, p, q in zip(HARD, P, Q, strict=True)))
    for path in ("libsvm.txt", saved({"fraud": HARD, "score": P})):
        assert "follows the score exactly" in cli("metrics", path, status=2).stderr
    assert "confidence" in cli("metrics", saved({"label": HARD, "score": SURE}), status=2).stderr


def test_a_feature_does_not_stand_in_for_the_truth(cli):
    columns = {"age": AGE, "member": MEMBER, "predict": HARD, "p0": Q, "p1": P}
    assert "may be a feature" in cli("metrics", saved(columns), status=2).stderr
    columns = {"churned": ["unsure", *Y[1:]], "member": MEMBER, "score": P}
    assert "--label churned" in cli("metrics", saved(columns), status=2).stderr


def test_a_perfect_model_is_no_mistake_when_its_label_is_called_the_truth(cli):
    assert precision_of(cli("metrics", saved({"y_true": HARD, "score": P, "member": MEMBER}), "--json")) == 1


def test_confidence_that_is_asked_for_as_the_score_is_refused(cli):
    result = cli("metrics", saved(REFUSED["PyCaret 3, conventional"]), "--score", "prediction_score", status=2)
    assert [command[-1] for command in commands_in(result)] == ["prediction_label", "none"]


@pytest.mark.parametrize(
    ("tool", "export", "truth", "more"),
    [
        ("PyCaret 3", "PyCaret 3, conventional", "", ""),
        ("PyCaret 2.2", "PyCaret 2, text", "Purchase", "--positive MM"),
        ("PyCaret 2.2", "PyCaret 2, encoded", "Churn", ""),
        ("PyCaret before", "PyCaret 1", "left", ""),
        ("Weka", "Weka", "", ""),
        ("Transformers", "Transformers", "gold", "--positive POSITIVE"),
    ],
)
def test_the_flags_in_the_docs_read_each_tool(tool, export, truth, more, cli):
    page = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    row = next(line for line in page.splitlines() if line.startswith(f"| {tool}"))
    flags = row.split("|")[3].split("`")[1].replace("TRUTH", truth)
    result = cli("metrics", saved(REFUSED[export]), *flags.split(), *more.split(), "--json")
    assert precision_of(result) == pytest.approx(AP)


def test_oranges_three_header_rows(write, metrics):
    rows = "".join(f"{y}\t{h}\t{q}\t{p}\n" for y, h, q, p in zip(Y, HARD, Q, P, strict=True))
    top = "y\tTree\tTree (0)\tTree (1)\n0 1\t0 1\tcontinuous\tcontinuous\nclass\tmeta\tmeta\tmeta\n"
    assert metrics(write("t.tab", top + rows))["average_precision"] == pytest.approx(AP)
