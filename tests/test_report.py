import json
import re

import pytest
from support import LABELS, SCORES, TOY_DATA, alt_of, frames_of, still_marks, texts_in

import prviz
from prviz.core.metrics import METRICS

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
VALIDATION = {"label": [1, 1, 0, 1, 0], "score": [0.9, 0.55, 0.4, 0.3, 0.1], "amount": [50, 40, 5, 2, 9]}
TEST = {"label": LABELS, "score": SCORES, "amount": [70, 1, 20, 1, 300, 1, 1, 1, 1, 1]}


@pytest.fixture
def held_out(write):
    for name, table in (("validation", VALIDATION), ("test", TEST)):
        rows = [table, *zip(*table.values(), strict=True)]
        write(f"{name}.csv", "".join(",".join(map(str, row)) + "\n" for row in rows))
    return lambda text: write("s.yaml", "data: {file: test.csv, score: score, choose_on: validation.csv}\n" + text)


def columns(table):
    """The printed table, as a mapping for each row."""
    header, *rows = (re.split(r"  +", line) for line in table.splitlines() if "  " in line)
    return [dict(zip(map(str.lower, header), row, strict=True)) for row in rows]


def test_the_table_prints_the_scenes_metrics_as_the_json_has_them(cli, metrics, write):
    scene = write("s.yaml", TOY_DATA + f"metrics: [{', '.join(METRICS)}]\nstory: [{{to: 0.3}}, {{to: 1}}]")
    for row, at in zip(columns(cli("metrics", scene).stdout), metrics(scene)["at"], strict=True):
        for name in METRICS:
            assert row[name] == ("undefined" if at[name] is None else f"{at[name]:.4f}")


def test_the_table_adds_the_metrics_that_a_rule_names(cli, write):
    [row] = columns(cli("metrics", write("s.yaml", TOY_DATA), "--at", "best_mcc where specificity >= 80%").stdout)
    assert list(row)[6:] == ["precision", "recall", "specificity", "f1", "mcc"]


def test_a_tiny_precision_is_not_printed_as_0(cli, write):
    [row] = columns(cli("metrics", write("s.yaml", TOY_DATA + "story: [{to: 0, prevalence: 0.001%}]")).stdout)
    assert (row["point"], row["precision"]) == ("0, prevalence 0.001%", "1.0e-05")


def test_a_floor_met_on_validation_and_missed_on_test_is_shown_everywhere(cli, metrics, held_out):
    scene = held_out("at: precision >= 90%")
    [at] = metrics(scene)["at"]
    assert (at["threshold"], at["tp"], at["fp"], at["met"]) == (0.55, 2, 1, False)
    assert at["chosen_on"].items() >= {"name": "validation.csv", "tp": 2, "fp": 0, "precision": 1, "met": True}.items()
    assert "precision >= 0.9 is met on validation.csv, but missed here" in cli("metrics", scene).stdout
    animation = prviz.load(scene)
    for text in (" ".join(texts_in(still_marks(animation))), alt_of(animation)):
        assert "Threshold chosen on validation data" in text
        assert "90% is met on validation data, but missed here (66.7%)" in text


def test_a_bound_that_only_the_test_data_meets_is_not_called_out_of_reach(held_out, write):
    write("validation.csv", "label,score\n1,0.9\n0,0.9\n0,0.1\n")
    animation = prviz.load(held_out("sweep: {over: prevalence, steps: 1, at: precision >= 90%}"))
    at = animation.metrics()["models"][0]["at"][0]
    assert (at["met"], at["chosen_on"]["met"]) == (True, False)
    assert "out of reach" not in alt_of(animation)


def test_a_typed_threshold_is_chosen_nowhere(metrics, held_out):
    scene = held_out("at: 0.5")
    assert "chosen_on" not in metrics(scene)["at"][0]
    assert "chosen" not in alt_of(prviz.load(scene))


def test_a_rule_that_validation_cannot_meet_names_that_table(cli, held_out):
    message = cli("metrics", held_out("at: best_f1 where accuracy >= 85%"), status=2).stderr
    assert "line 2" in message
    assert "on validation.csv gives accuracy >= 0.85. The best accuracy is 80%" in message


def test_each_table_is_priced_by_its_own_rows(cli, metrics, held_out):
    scene = held_out("costs: {fp: 8, tp: 8, fn: amount}\nat: min_cost where flagged <= 4")
    found = metrics(scene)
    [at] = found["at"]
    assert (at["threshold"], at["chosen_on"]["cost"], at["cost"], at["met"]) == (0.55, 18, 324, True)
    assert found["cost_of_flagging_nobody"] == 390
    assert "flagging nobody would cost 390.00" in cli("metrics", scene).stdout


def test_the_threshold_shown_flags_the_same_rows_of_both_tables(held_out):
    animation = prviz.load(held_out("at: recall >= 100%"))
    shown = frames_of(animation)[0].points[0].threshold.value
    assert [sum(score >= shown for score in table["score"]) for table in (VALIDATION, TEST)] == [4, 4]


def test_validation_is_reweighted_with_the_test_data(metrics, held_out):
    [at] = metrics(held_out("story: [{to: best_f1, prevalence: 1%}]"))["at"]
    assert at["threshold"] == 0.55
    assert at["chosen_on"]["tp"] + at["chosen_on"]["fn"] == pytest.approx(0.05)


def test_a_sweep_of_data_reports_its_two_ends(metrics, write):
    at = metrics(write("s.yaml", TOY_DATA + "sweep: {over: prevalence, from: 50%, to: 10%, at: 0.3}"))["at"]
    assert [(each["prevalence"], each["recall"]) for each in at] == [(0.5, 2 / 3), (0.1, 2 / 3)]
    assert [each["precision"] for each in at] == pytest.approx([0.7, 7 / 34])


def test_at_counts_on_the_data_as_it_was_read(metrics, write):
    [at] = metrics(write("s.yaml", TOY_DATA + "story: [{to: 0.5, prevalence: 1%}]"), "--at", 0.3)["at"]
    assert json.dumps([at["tp"], at["fp"]]) == "[2, 2]"


def test_the_tables_columns_hold_what_their_headers_say(cli, write, metrics):
    table = write("t.csv", "label,score\n" + "1,.9\n" + "0,.8\n" * 2 + "1,.2\n" * 3 + "0,.1\n" * 4)
    *_, headers, row = cli("metrics", table, "--at", "0.5").stdout.splitlines()
    printed = dict(zip(headers.lower().split(), row.split(), strict=True))
    [entry] = metrics(table, "--at", "0.5")["at"]
    for name in ("threshold", "tp", "fp", "fn", "tn", "precision", "recall", "f1"):
        assert float(printed[name]) == pytest.approx(entry[name], abs=5e-5)
