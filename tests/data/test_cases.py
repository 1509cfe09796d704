"""The smallest table of each kind that other tools export. Values are scikit-learn's."""

import json

import pytest

CONFIDENT = "1,1,.9\n0,0,.95\n1,0,.6\n0,1,.7\n0,0,.85\n1,1,.65\n0,0,.8\n0,0,.55\n"
PVALUES = "label,pvalue\n1,.001\n1,.01\n0,.02\n1,.05\n0,.3\n0,.8\n"


@pytest.mark.parametrize(
    ("content", "named", "flags", "expected"),
    [
        ("bought,prediction_label,prediction_score\n" + CONFIDENT, [], "--confidence-in prediction_label", 0.755556),
        ("bought,Label,Score\n" + CONFIDENT, ["'bought'"], "--label bought --confidence-in Label", 0.755556),
        (
            "default_flag,owns_home,probability\n1,0,.8\n0,1,.6\n1,1,.4\n0,0,.1\n",
            ["'default_flag'", "'owns_home'"],
            "--label default_flag",
            0.833333,
        ),
        ("label,score\n1,.8\n0,?\n0,.6\n1,.4\n0,.1\n", ["line 3"], "--drop-missing", 0.833333),
    ],
)
def test_a_refusal_names_the_flags_that_give_the_right_number(content, named, flags, expected, write, cli, metrics):
    message = cli("metrics", write("t.csv", content), status=2).stderr
    assert all(part in message for part in [*named, *flags.replace(" --", "\n--").splitlines()])
    assert metrics("t.csv", *flags.split())["average_precision"] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "content",
    [
        "label,p0,p1\n1,.2,.8\n0,.4,.6\n1,.6,.4\n0,.9,.1\n",
        "id,is_fraud,fraud_probability,amount,online\n1,1,.8,20.5,1\n2,0,.6,31,1\n3,1,.4,9,0\n4,0,.1,77,0\n",
    ],
)
def test_no_flags_are_needed(content, write, metrics):
    assert metrics(write("t.csv", content))["average_precision"] == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("label,score\n1,*0.96\n0,0.2\n", "line 2, column 'score': the score '*0.96' has a star"),
        ('label,score\n1,"[0.2,0.8]"\n0,"[0.7,0.3]"\n', "Export the positive class's probability"),
        ("id,target\n1,.8\n2,.1\n", "scores but no true classes"),
    ],
)
def test_no_flag_can_help(content, expected, write, cli):
    assert expected in cli("metrics", write("t.csv", content), status=2).stderr


def test_a_small_example_may_be_perfect(write, cli):
    result = cli("metrics", write("t.csv", "label,score\n1,.9\n0,.2\n1,.7\n0,.4\n"), "--json")
    assert json.loads(result.stdout)["models"][0]["average_precision"] == 1


def test_low_is_positive(write, cli, metrics):
    assert "--lower-is-positive" in cli("metrics", write("t.csv", PVALUES), status=2).stderr
    inline = "data: {labels: [1, 1, 0, 1, 0, 0], scores: [.001, .01, .02, .05, .3, .8], lower_is_positive: true}"
    for arguments in (["t.csv", "--lower-is-positive"], [write("s.yaml", inline)]):
        found = metrics(*arguments, "--at", 0.02)
        assert found["average_precision"] == pytest.approx(11 / 12)
        assert (found["at"][0]["tp"], found["at"][0]["fp"]) == (2, 1)


def test_confidence_in_the_other_class_is_an_exact_score(write, metrics):
    write("t.csv", "label,predicted,score\n" + "".join(f"1,0,{n / 100}\n" for n in range(50, 101)) + "0,1,.9\n")
    points = [word for n in range(51) for word in ("--at", n / 100)]
    assert [each["tp"] for each in metrics("t.csv", "--confidence-in", "predicted", *points)["at"]] == [
        *range(51, 0, -1)
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("yes,maybe,.9\nno,no,.8\n", "the predictions are 'maybe', 'no', and the labels are 'no', 'yes'"),
        ("yes,yes,90\nno,no,.8\n", "the score '90' is not a confidence"),
        ("yes,yes,.9\nno,,.8\n", "line 3, column 'predicted': the prediction (empty) is missing"),
        ("yes,yes,.9\nno,no,.8\nmaybe,no,.5\n", "only when there are two classes"),
    ],
)
def test_confidence_that_gives_no_score(rows, expected, write, cli):
    write("t.csv", "label,predicted,score\n" + rows)
    assert expected in cli("metrics", "t.csv", "--confidence-in", "predicted", "--positive", "yes", status=2).stderr


def test_only_missing_values_are_dropped(write, cli):
    rows = "label,score,w\n1,.8,1\n0,?,x\n0,.6,1\n1,.4,1\n0,.1,1\n"
    assert "1 row left out" in cli("metrics", write("t.csv", rows), "--drop-missing", "--weight", "w").stderr
    assert "3 rows left out of 7" in cli("metrics", write("t.csv", rows + "NA,x,1\n1,NaN,1\n"), "--drop-missing").stderr
    for cell in ("oops", "inf"):
        write("t.csv", rows + f"1,{cell},1\n")
        assert (
            f"line 7, column 'score': the score '{cell}'" in cli("metrics", "t.csv", "--drop-missing", status=2).stderr
        )
    assert (
        "no row has both" in cli("metrics", write("t.csv", "label,score\n1,\n,.2\n"), "--drop-missing", status=2).stderr
    )
