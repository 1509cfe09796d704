import numpy as np
import pytest

from prviz import PrvizError
from prviz.data import load_models
from prviz.scene.loading import Request, load_scene


@pytest.fixture
def generate(write):
    def generate(keys):
        scene = load_scene(Request(write("s.yaml", f"data: {{generate: overlap, {keys}}}"))).scene
        return load_models(scene.data, print, (), 1)[0]

    return generate


def test_a_seed_gives_the_released_scores(generate):
    logits = np.random.RandomState(3).standard_normal(50)[:15] + 0.75
    assert generate("size: 50, seed: 3").positives.values.tolist() == sorted(1 / (1 + np.exp(-logits)))


@pytest.mark.parametrize("keys", ["name: a", "calibrated: true", "units: {mean: 90, sd: 12, decimals: 1}"])
def test_another_separation_scores_the_same_rows(keys, generate):
    moved, direct = generate(keys).with_separation(0.5).with_separation(3), generate(f"{keys}, separation: 3")
    assert moved.name == direct.name
    for one, other in zip(moved.groups, direct.groups, strict=True):
        assert np.array_equal(one.values, other.values)


def test_calibrated_scores_are_probabilities(generate):
    model = generate("size: 200000, prevalence: 2%, separation: 2, calibrated: true")
    scores = np.concatenate([group.values for group in model.groups])
    for low, high in ((0, 0.05), (0.05, 0.3), (0.3, 1)):
        expected = scores[(low <= scores) & (scores < high)].sum()
        assert model.counts(low).tp - model.counts(high).tp == pytest.approx(expected, rel=0.08)


def test_scores_in_units(generate):
    model = generate("size: 20000, separation: 2, units: {mean: 90, sd: 12, decimals: 0}")
    negatives, positives = model.negatives.values, model.positives.values
    assert (negatives.mean(), negatives.std(), positives.mean()) == pytest.approx((90, 12, 114), abs=0.5)
    assert not np.any(negatives % 1)


def test_units_and_probabilities_exclude_each_other(generate):
    with pytest.raises(PrvizError, match="cannot be used with calibrated"):
        generate("calibrated: true, units: {mean: 0, sd: 1}")
