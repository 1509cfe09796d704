"""Each metric against scikit-learn, and in each place that can name it."""

from functools import partial

import numpy as np
import pytest
from sklearn import metrics as sk
from support import LABELS, SCORES, alt_of, named, page_of, random_data, still_marks, text_of

import prviz
from prviz.core.metrics import METRICS
from prviz.core.scores import CELLS, Scores

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
REFERENCE = {
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "specificity": partial(sk.recall_score, pos_label=0),
    "npv": partial(sk.precision_score, pos_label=0),
    "fpr": lambda *rows, **weights: 1 - sk.recall_score(*rows, pos_label=0, **weights),
    "accuracy": sk.accuracy_score,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "f1": sk.f1_score,
    "f2": partial(sk.fbeta_score, beta=2),
    "mcc": sk.matthews_corrcoef,
}


@pytest.mark.parametrize("low", [False, True], ids=["high", "low"])
@pytest.mark.parametrize("weighing", ["none", "whole", "fractional", "prevalence"])
def test_every_metric_is_scikit_learns(weighing, low):
    random = np.random.default_rng(seed := len(weighing) + low)
    labels, scores = random_data(seed)
    weights = None if weighing == "none" else random.integers(0, 5, 200) if weighing == "whole" else random.random(200)
    sign, thresholds = -1 if low else 1, [0.25, 0.6]
    story = [{"to": at, "seconds": 0, "prevalence": 0.03 if weighing == "prevalence" else None} for at in thresholds]
    [found] = prviz.animate(labels, scores, None, weights, lower_is_positive=low, story=story).metrics()["models"]
    if weighing == "prevalence":
        weights = weights * np.where(labels, 0.03 / (weights @ labels), 0.97 / (weights @ (1 - labels)))
    for threshold, at in zip(thresholds, found["at"], strict=True):
        flagged = (sign * scores >= sign * threshold).astype(int)
        expected = {name: REFERENCE[name](labels, flagged, sample_weight=weights) for name in METRICS}
        assert {name: at[name] for name in METRICS} == pytest.approx(expected, abs=1e-12)
    areas = found | found["at"][0]
    for name, area in (("average_precision", sk.average_precision_score), ("roc_auc", sk.roc_auc_score)):
        assert areas[name] == pytest.approx(area(labels, sign * scores, sample_weight=weights), abs=1e-12)


@pytest.mark.parametrize("low", [False, True])
def test_a_curve_holds_the_value_at_each_of_its_thresholds(low):
    labels, scores = random_data(1)
    model = Scores("", labels == 1, scores, np.random.default_rng(1).random(200), lower_is_positive=low)
    for metric in METRICS.values():
        one_by_one = np.array([metric.of(model.counts(at)) for at in model.curve.thresholds], dtype=float)
        np.testing.assert_allclose(metric.along(model.curve), one_by_one, atol=1e-12)


def test_mcc_survives_counts_whose_product_overflows():
    model = Scores("", np.array([1, 0, 1, 0]) == 1, np.array([1.0, 1, 0, 0]), np.array([3e12, 1e12, 1e12, 3e12]))
    assert METRICS["mcc"].of(model.counts(1)) == METRICS["mcc"].along(model.curve)[0] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("labels", "at", "undefined"),
    [
        ([1, 0, 1], 1, {"precision", "mcc"}),
        ([1, 0, 1], 0, {"npv", "mcc"}),
        ([1, 1, 1], 0.5, {"specificity", "fpr", "balanced_accuracy", "mcc"}),
    ],
)
def test_an_undefined_metric_says_so_and_is_never_0(labels, at, undefined):
    names = sorted(undefined)
    caption = "; ".join(f"{{{name}}}; {{{name}:.1%}}" for name in names if name != "precision")
    animation = prviz.animate(labels, [0.9, 0.6, 0.3], at=at, metrics=names, panels=["matrix"], caption=caption)
    [point] = animation.metrics()["models"][0]["at"]
    assert {name for name, value in point.items() if value is None} == undefined
    marks = still_marks(animation)
    assert set(text_of(marks, "caption").split("; ")) == {"undefined"}
    for name in names:
        assert text_of(marks, f"matrix.{name}.value") == ("100%*" if name == "precision" else "undefined")
    assert alt_of(animation).count("undefined") == len(undefined - {"precision"})


@pytest.mark.parametrize(
    ("name", "term", "value", "lit"),
    [
        ("precision", "precision", "50%", "tp fp"),
        ("recall", "recall", "67%", "tp fn"),
        ("specificity", "specificity", "71%", "fp tn"),
        ("npv", "NPV", "83%", "fn tn"),
        ("fpr", "false positive rate", "29%", "fp tn"),
        ("accuracy", "accuracy", "70%", "tp fp fn tn"),
        ("balanced_accuracy", "balanced accuracy", "69%", "tp fp fn tn"),
        ("f1", "F1", "0.57", "tp fp fn"),
        ("f2", "F2", "0.63", "tp fp fn"),
        ("mcc", "MCC", "0.36", "tp fp fn tn"),
    ],
)
def test_a_metric_works_in_the_matrix_a_caption_a_spotlight_and_the_alt_text(name, term, value, lit):
    story = [{"to": 0.3}, {"seconds": 0, "spotlight": name, "caption": f"{{{name}}}"}]
    animation = prviz.animate(LABELS, SCORES, metrics=[name], panels=["matrix"], story=story)
    page, frames = page_of(animation)
    plain, spotlit = map(page.marks, frames)
    assert text_of(spotlit, f"matrix.{name}.value") == text_of(spotlit, "caption") == value
    assert f"Threshold 30%: {term} {value};" in alt_of(animation)

    def fill(marks, cell):
        return named(marks, f"matrix.{cell}.cell")[0].fill

    assert [cell for cell in CELLS if fill(plain, cell) == fill(spotlit, cell)] == lit.split()


@pytest.mark.parametrize(
    ("keys", "hint"),
    [
        ({"metrics": ["Sensitivity"]}, "called 'recall'"),
        ({"metrics": ["ppv"]}, "called 'precision'"),
        ({"caption": "{tpr}"}, "called 'recall'"),
        ({"story": [{"to": 0.5, "hide": "auc"}]}, "called 'roc_auc'"),
        ({"words": {"sensitivity": "Sens."}}, "{recall: sensitivity}"),
        ({"at": "best_f1 where ppv >= 0.5"}, "called 'precision'"),
        ({"at": "sensitivity >= 95%"}, "mean 'recall'"),
        ({"at": "best_sensitivity where specificity >= 95%"}, "mean 'best_recall'"),
        ({"at": "youden"}, "mean 'best_balanced_accuracy'"),
        ({"at": "max_f1"}, "mean 'best_f1'"),
    ],
)
def test_another_fields_name_leads_to_ours(keys, hint):
    with pytest.raises(prviz.PrvizError, match=hint) as refusal:
        prviz.animate(LABELS, SCORES, **keys)
    assert "empty" not in str(refusal.value)
