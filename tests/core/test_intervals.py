"""Confidence intervals, against scipy, brute force and published examples."""

import json
import runpy

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import binomtest, norm
from support import ROOT, TOY_CSV, random_data

import prviz


def model_of(*data, at=0.5, level=0.95, **keys):
    return prviz.animate(*data, at=at, intervals=level, **keys).metrics()["models"][0]


@pytest.mark.parametrize("seed", range(4))
def test_each_interval_follows_its_definition(seed):
    labels, scores = random_data(seed)
    model, z = model_of(labels, scores, level=0.9), norm.ppf(0.95)
    (at,), tp, fp, fn, tn = model["at"], *(model["at"][0][cell] for cell in ("tp", "fp", "fn", "tn"))
    shares = {"precision": (tp, fp), "recall": (tp, fn), "specificity": (tn, fp), "npv": (tn, fn), "fpr": (fp, tn)}
    shares["accuracy"] = tp + tn, fp + fn
    assert at["intervals"].keys() == shares.keys()
    for name, (hits, others) in shares.items():
        assert at["intervals"][name] == pytest.approx(binomtest(hits, hits + others).proportion_ci(0.9, "wilson"))

    wins = (np.sign(scores[labels == 1][:, None] - scores[labels == 0]) + 1) / 2
    error = np.sqrt(sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1)))
    auc, (m, n) = wins.mean(), wins.shape

    def newcombe(true):
        variance = true * (1 - true) * (1 + ((m + n) / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))) / (m * n)
        return abs(true - auc) - z * np.sqrt(variance)

    outer = min(auc - z * error, brentq(newcombe, 0, auc)), max(auc + z * error, brentq(newcombe, auc, 1))
    assert model["intervals"]["roc_auc"] == pytest.approx(outer)

    area = model["average_precision"]
    for end in model["intervals"]["average_precision"]:
        assert abs(end - area) == pytest.approx(z * np.sqrt(end * (1 - end) / m))


def test_hanley_and_mcneils_ratings_reach_the_delong_end_of_statas_roctab_manual():
    counts = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    model = model_of([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, at=4, sample_weight=counts, weights_are_counts=True)
    low, high = model["intervals"]["roc_auc"]
    assert low < 0.83295
    assert high == pytest.approx(0.95339, abs=1e-5)


def test_a_nearly_perfect_model_has_a_narrow_interval():
    scores = np.arange(1000.0)
    scores[[949, 950]] = 950, 949
    low, high = model_of(np.arange(1000) >= 950, scores, at=900)["intervals"]["average_precision"]
    assert (low, high) == pytest.approx((0.93, 1), abs=0.005)


@pytest.mark.parametrize("index", range(5))
def test_the_areas_intervals_cover(index):
    benchmark = runpy.run_path(str(ROOT / "benchmarks/coverage.py"))
    assert min(benchmark["coverage_of_areas"](benchmark["SETTINGS"][index], 300).values()) >= 0.91


@pytest.mark.parametrize(("hits", "trials", "ends"), [(81, 263, [0.2553, 0.3662]), (0, 20, [0, 0.1611])])
def test_newcombes_examples_of_wilsons_interval(hits, trials, ends):
    model = model_of([1, 1, 0], [0.9, 0.2, 0.1], sample_weight=[hits, trials - hits, 5], weights_are_counts=True)
    assert model["at"][0]["intervals"]["recall"] == pytest.approx(ends, abs=5e-5)


def test_an_area_of_one_has_an_interval_and_what_is_undefined_has_none():
    model = model_of([1, 1, 0, 0], [0.9, 0.8, 0.2, 0.1], at=1)
    for low, high in model["intervals"].values():
        assert 0.1 < low < 0.5
        assert high == 1
    assert model["at"][0]["intervals"]["precision"] is None


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"sample_weight": [0.5, 1, 1]}, "weights_are_counts"), ({"sweep": {"over": "prevalence"}}, "expected")],
)
def test_counts_that_were_not_observed_are_refused(keys, cause):
    with pytest.raises(prviz.PrvizError, match=f"intervals.*{cause}"):
        prviz.animate([1, 0, 1], [0.9, 0.5, 0.4], intervals=0.95, **keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"intervals": 0.95},
        {"panels": [{"pr_curve": {"band": 0.95}}]},
        {"story": [{"to": 0.5}, {"panels": [{"pr_curve": {"band": 0.95}}]}]},
    ],
)
def test_whole_weights_give_no_interval_until_they_are_said_to_be_counts(keys):
    data = {"y_true": [1, 0, 1, 0], "y_score": [0.9, 0.5, 0.4, 0.1], "sample_weight": [1, 100, 1, 100]}
    with pytest.raises(prviz.PrvizError, match="weights_are_counts"):
        prviz.animate(**data, **keys)
    assert prviz.animate(**data, **keys, weights_are_counts=True).metrics()["models"][0]["size"] == 202


def test_a_textbooks_counts_need_no_such_word(write, metrics):
    scene = write("s.yaml", "data: {counts: {tp: 81, fn: 182, fp: 5, tn: 9}}\nintervals: 0.95")
    assert metrics(scene)["at"][0]["intervals"]["recall"] == pytest.approx([0.2553, 0.3662], abs=5e-5)


def test_the_flag_takes_a_level_or_none(cli, write):
    def recall(*arguments):
        return json.loads(cli("metrics", *arguments, "--at", "0.5", "--json").stdout)["models"][0]["at"][0]["intervals"]

    table = write("t.csv", TOY_CSV)
    assert recall("--intervals", table) == recall(table, "--intervals", "95%") != recall(table, "--intervals", "0.8")
    assert "0.6667 [0.2077, 0.9385]" in cli("metrics", table, "--at", "0.5", "--intervals").stdout
