from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score, confusion_matrix, precision_recall_curve, roc_auc_score
from support import LABELS, SCORES, frames_of, random_data

import prviz
from prviz.core.intervals import precision_interval
from prviz.core.metrics import METRICS
from prviz.core.scores import Scores
from prviz.core.specs import Bound, ThresholdSpec, parse_spec
from prviz.core.steps import visible_points

pytestmark = pytest.mark.filterwarnings("ignore:prviz")


def numbers(labels, scores, at=(), **options):
    return prviz.animate(labels, scores, **options).metrics(at=at)["models"][0]


def weights_for(seed, size):
    random = np.random.default_rng(seed)
    whole = random.integers(0, 5, size)
    whole[:2] = 1
    return [None, whole, random.random(size)][seed % 3]


@pytest.mark.parametrize("seed", range(18))
def test_numbers_match_scikit_learn(seed):
    labels, scores = random_data(seed, distinct=[3, 12, 1000][seed // 6])
    weights = weights_for(seed, len(labels))
    thresholds = [0, 0.25, float(scores[5]), 1]
    found = numbers(labels, scores, thresholds, sample_weight=weights)
    assert found["average_precision"] == pytest.approx(average_precision_score(labels, scores, sample_weight=weights))
    assert found["roc_auc"] == pytest.approx(roc_auc_score(labels, scores, sample_weight=weights))
    for threshold, at in zip(thresholds, found["at"], strict=True):
        expected = confusion_matrix(labels, scores >= threshold, sample_weight=weights).ravel()
        assert [at["tn"], at["fp"], at["fn"], at["tp"]] == pytest.approx(expected)

    curve = Scores("", labels == 1, scores, weights).curve
    precision, recall, distinct = precision_recall_curve(labels, scores, sample_weight=weights)
    np.testing.assert_array_equal(curve.thresholds[::-1], distinct)
    np.testing.assert_allclose(METRICS["precision"].along(curve)[::-1], precision[:-1])
    np.testing.assert_allclose(METRICS["recall"].along(curve)[::-1], recall[:-1])


@pytest.mark.parametrize(
    ("labels", "scores", "weights", "expected"),
    [
        ([1, 0, 0, 0], [0.5] * 4, None, 0.25),
        ([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2], None, 5 / 6),
        ([0, 1, 1], [0.9, 0.6, 0.3], None, 7 / 12),
        ([1, 0, 1, 0], [4e-9, 3e-9, 2e-9, 1e-9], None, 5 / 6),
        ([1, 0, 0], [50, 45, 40], None, 1),
        ([0, 1, 0, 1], [0.9, 0.8, 0.5, 0.3], [0, 2, 1, 1], 11 / 12),
        ([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3], None, 0.75),
    ],
)
def test_average_precision_on_known_traps(labels, scores, weights, expected):
    assert numbers(labels, scores, sample_weight=weights)["average_precision"] == pytest.approx(expected)


def test_the_toy_example_has_the_tutorials_values():
    at = numbers(LABELS, SCORES, ["20%", "90%", "100%"])["at"]
    assert [(each["precision"], each["recall"]) for each in at] == [(0.6, 1), (1, 1 / 3), (None, 0)]


def test_a_score_equal_to_the_threshold_is_flagged_at_its_own_precision():
    assert numbers([1, 0], [0.5, 0.2], [0.5])["at"][0]["tp"] == 1
    found = numbers([1, 0], np.array([0.7, 0.2], dtype=np.float32), [0.7, "best_f1"])["at"]
    assert [(each["threshold"], each["tp"]) for each in found] == [(0.7, 1), (0.7, 1)]


def test_one_class_keeps_four_cells_and_has_no_auc():
    found = numbers([1, 1], [0.7, 0.9], [0.5])
    assert found["roc_auc"] is None
    assert [found["at"][0][cell] for cell in ("tp", "fp", "fn", "tn")] == [2, 0, 0, 0]


def test_no_positives_is_refused():
    with pytest.raises(prviz.PrvizError, match="recall has no meaning"):
        prviz.animate([0, 0], [0.2, 0.7])


def test_a_weightless_row_adds_no_threshold():
    model = Scores("", np.array([0, 1, 0, 1]) == 1, np.array([0.9, 0.8, 0.5, 0.3]), np.array([0.0, 2, 1, 1]))
    assert model.curve.thresholds.tolist() == [0.8, 0.5, 0.3]


def test_best_f1_keeps_ties_together():
    at = numbers([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2], ["best_f1"])["at"][0]
    assert (at["threshold"], at["f1"]) == (0.6, 0.8)


def brute_force(rule, labels, scores, weights):
    """In exact fractions, over every score that has any weight."""
    rows = [(label, score, Fraction(str(weight))) for label, score, weight in zip(labels, scores, weights, strict=True)]
    total = sum(weight for label, _, weight in rows if label)
    options = []
    for threshold in {score for _, score, weight in rows if weight}:
        tp = sum(weight for label, score, weight in rows if label and score >= threshold)
        flagged = sum(weight for _, score, weight in rows if score >= threshold)
        precision, recall = tp / flagged, tp / total
        allowed, merit = {
            "recall >= 0.8": (recall >= Fraction(4, 5), (precision, recall)),
            "precision >= 60%": (precision >= Fraction(3, 5), (recall, precision)),
            "flagged <= 9": (flagged <= 9, flagged),
            "best_f1": (True, 2 * tp / (flagged + total)),
            "min_cost": (True, -(Fraction(1, 10) * (flagged - tp) + Fraction(3, 10) * (total - tp))),
        }[rule]
        options += [(merit, threshold)] * allowed
    if rule == "min_cost":
        options.append((-Fraction(3, 10) * total, np.nextafter(max(s for _, s, weight in rows if weight), 9)))
    return max(options)[1] if options else None


def test_rules_match_brute_force():
    for seed in range(60):
        labels, scores = random_data(seed, size=14, distinct=8)
        weights = np.random.default_rng(seed).integers(0, 4, 14) / [1, 1, 10][seed % 3] if seed % 3 else np.ones(14)
        weights[:2] = 1
        animation = prviz.animate(labels, scores, sample_weight=weights, costs={"fp": 0.1, "fn": 0.3}, at=0.5)
        for rule in ("recall >= 0.8", "precision >= 60%", "flagged <= 9", "best_f1", "min_cost"):
            if (expected := brute_force(rule, labels, scores, weights)) is None:
                with pytest.raises(prviz.PrvizError, match=r"best precision|fewest"):
                    animation.metrics(at=rule)
            else:
                assert animation.metrics(at=rule)["models"][0]["at"][0]["threshold"] == expected, (seed, rule)


def test_an_unreachable_floor_names_the_best_that_can_be_reached():
    with pytest.raises(prviz.PrvizError, match=r"best precision is 66\.66%, at threshold 0\.3"):
        prviz.animate([0, 1, 1], [0.9, 0.6, 0.3], at="precision >= 0.9")


def test_min_cost_may_flag_nobody():
    animation = prviz.animate([0, 1], [1.0, 0.2], costs={"fp": 100, "fn": 1}, at="min_cost")
    at = animation.metrics()["models"][0]["at"][0]
    assert (at["tp"], at["fp"], at["cost"]) == (0, 0, 1)
    assert animation.metrics(at=at["threshold"])["models"][0]["at"][0] == at
    assert frames_of(animation)[0].points[0].threshold.past


@pytest.mark.parametrize(
    ("written", "spec"),
    [
        (0.3, ThresholdSpec("threshold", 0.3)),
        ("35.1%", ThresholdSpec("threshold", 0.351)),
        ("35,1\u202f%", ThresholdSpec("threshold", 0.351)),
        ("−2,5", ThresholdSpec("threshold", -2.5)),
        ("Recall≥80 %", ThresholdSpec("rule", bound=Bound("recall", ">=", 0.8))),
        ("flagged <= 1,000", ThresholdSpec("rule", bound=Bound("flagged", "<=", 1000))),
        ("> 100%", ThresholdSpec(">", 1)),
    ],
)
def test_points_as_people_type_them(written, spec):
    assert parse_spec(written) == spec


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("recal >= 0.8", "Did you mean 'recall'"),
        ("recall >= 80", "80%"),
        ("recall <= 0.8", "takes >="),
        ("1,234", "ambiguous"),
        ("nan", "not a point"),
        ("1e999", "too large"),
        (True, "not a point"),
    ],
)
def test_bad_points_are_explained(written, hint):
    with pytest.raises(prviz.PrvizError, match=hint):
        parse_spec(written)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_band_is_scipys_wilson_interval(weighted):
    labels, scores = random_data(3, size=60)
    model = Scores("", labels == 1, scores, np.arange(1.0, 61) if weighted else None)
    curve = model.curve
    for tp, fp, *found in zip(curve.tp, curve.fp, *band_of(model, 0.9), strict=True):
        assert found == pytest.approx(list(binomtest(int(tp), int(tp + fp)).proportion_ci(0.9, "wilson")))


def test_the_band_keeps_the_uncertainty_of_the_rows_that_were_seen():
    labels, scores = random_data(3, size=60)
    plain = Scores("", labels == 1, scores)
    scaled = plain.with_prevalence(plain.prevalence, times=1000)
    np.testing.assert_allclose(band_of(scaled, 0.95), band_of(plain, 0.95), atol=1e-12)


def test_thinning_keeps_every_slices_extremes():
    random = np.random.default_rng(0)
    x, y = np.sort(random.random(50_000)), random.random(50_000)
    kept = visible_points(5 * x, y)  # ten half pixels
    assert len(kept) <= 40
    for tenth in range(10):
        inside = (x * 10).astype(int) == tenth
        assert {y[inside].min(), y[inside].max()} <= set(y[kept])


def band_of(model, level):
    return precision_interval(model, model.curve.tp / model.curve.flagged, model.curve.flagged, level)
