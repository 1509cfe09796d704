"""Confidence intervals, against scipy, brute force and published examples."""

import json

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import binomtest, norm
from support import TOY_CSV, random_data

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
    assert model["intervals"]["roc_auc"] == pytest.approx([wins.mean() - z * error, wins.mean() + z * error])

    area = model["average_precision"]
    margin = z / np.sqrt(labels.sum() * area * (1 - area))
    assert model["intervals"]["average_precision"] == pytest.approx(expit(logit(area) + np.array([-margin, margin])))


def test_hanley_and_mcneils_ratings_give_the_delong_interval_of_statas_roctab_manual():
    counts = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    model = model_of([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, at=4, sample_weight=counts)
    assert model["intervals"]["roc_auc"] == pytest.approx([0.83295, 0.95339], abs=1e-5)


@pytest.mark.parametrize(("hits", "trials", "ends"), [(81, 263, [0.2553, 0.3662]), (0, 20, [0, 0.1611])])
def test_newcombes_examples_of_wilsons_interval(hits, trials, ends):
    model = model_of([1, 1, 0], [0.9, 0.2, 0.1], sample_weight=[hits, trials - hits, 5])
    assert model["at"][0]["intervals"]["recall"] == pytest.approx(ends, abs=5e-5)


def test_what_has_no_interval_is_null():
    model = model_of([1, 1, 0, 0], [0.9, 0.8, 0.2, 0.1], at=1)
    assert model["intervals"] == {"average_precision": None, "roc_auc": None}
    assert model["at"][0]["intervals"]["precision"] is None


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"sample_weight": [0.5, 1, 1]}, "fractional weights"), ({"sweep": {"over": "prevalence"}}, "expected")],
)
def test_counts_that_were_not_observed_are_refused(keys, cause):
    with pytest.raises(prviz.PrvizError, match=f"intervals.*{cause}"):
        prviz.animate([1, 0, 1], [0.9, 0.5, 0.4], intervals=0.95, **keys)


def test_the_flag_takes_a_level_or_none(cli, write):
    def recall(*arguments):
        return json.loads(cli("metrics", *arguments, "--at", "0.5", "--json").stdout)["models"][0]["at"][0]["intervals"]

    table = write("t.csv", TOY_CSV)
    assert recall("--intervals", table) == recall(table, "--intervals", "95%") != recall(table, "--intervals", "0.8")
    assert "0.6667 [0.2077, 0.9385]" in cli("metrics", table, "--at", "0.5", "--intervals").stdout
