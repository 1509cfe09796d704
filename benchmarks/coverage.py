"""How often 95% intervals hold the true value, on two normal classes: python coverage.py [RUNS]"""

import sys
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.integrate import quad
from scipy.stats import norm

from prviz.core.differences import area_difference, share_difference
from prviz.core.intervals import AREAS, area_interval
from prviz.core.metrics import METRICS
from prviz.core.scores import Counts, RowPair, Scores

LEVEL = 0.95


class Setting(NamedTuple):
    """The negatives' scores are standard normal."""

    positives: int
    negatives: int
    roc_auc: float
    spread: float = 1

    @property
    def mean(self) -> float:
        return float(norm.ppf(self.roc_auc) * np.hypot(1, self.spread))

    @property
    def average_precision(self) -> float:
        def precision_at(recall: float) -> float:
            caught = self.positives * recall
            return float(caught / (caught + self.negatives * norm.sf(norm.isf(recall, self.mean, self.spread))))

        return float(quad(precision_at, 0, 1, limit=200)[0])

    def share(self, name: str, threshold: float) -> float:
        tp, fp = self.positives * norm.sf(threshold, self.mean, self.spread), self.negatives * norm.sf(threshold)
        return METRICS[name].of(Counts(tp, fp, self.positives - tp, self.negatives - fp))

    def model(self, noise: np.ndarray) -> Scores:
        truth = np.arange(len(noise)) < self.positives
        return Scores("", truth, np.where(truth, self.mean + self.spread * noise, noise))


SETTINGS = [
    Setting(300, 700, 0.86),
    Setting(10, 990, 0.86),
    Setting(20, 980, 0.98),
    Setting(60, 940, 0.998),
    Setting(100, 5000, 0.90, spread=2.2),
    Setting(800, 20_000, 0.95, spread=2.2),
]


def coverage_of_areas(setting: Setting, runs: int) -> dict[str, float]:
    random = np.random.default_rng(0)
    true = {name: getattr(setting, name) for name in AREAS}
    held = dict.fromkeys(AREAS, 0)
    for _ in range(runs):
        model = setting.model(random.standard_normal(setting.positives + setting.negatives))
        for name in AREAS:
            low, high = area_interval(name, model, LEVEL)
            held[name] += low <= true[name] <= high
    return {name: count / runs for name, count in held.items()}


PAIRS = [
    (Setting(50, 450, 0.80), Setting(50, 450, 0.86)),
    (Setting(50, 4950, 0.90), Setting(50, 4950, 0.95)),
    (Setting(300, 700, 0.86), Setting(300, 700, 0.86)),
]
SHARES = ("precision", "recall", "specificity", "npv", "accuracy")
THRESHOLD = 1.3


def coverage_of_differences(pair: tuple[Setting, Setting], correlation: float | None, runs: int) -> dict[str, float]:
    """`correlation` is that of the two scores within a class. With none, they are separate samples."""
    random, (old, new) = np.random.default_rng(0), pair
    true = {name: getattr(new, name) - getattr(old, name) for name in AREAS}
    true |= {name: new.share(name, THRESHOLD) - old.share(name, THRESHOLD) for name in SHARES}
    held = dict.fromkeys(true, 0)
    truth, alike = np.arange(old.positives + old.negatives) < old.positives, correlation or 0
    for _ in range(runs):
        one, other = random.standard_normal((2, len(truth)))
        noises = one, alike * one + np.sqrt(1 - alike**2) * other
        values = [np.where(truth, each.mean + noise, noise) for each, noise in zip(pair, noises, strict=True)]
        models = tuple(Scores("", truth, each) for each in values)
        if correlation is not None:
            models[0].pair = models[1].pair = RowPair(truth=truth, values=tuple(values), weights=None)
        intervals = {name: area_difference(name, models, LEVEL) for name in AREAS}
        intervals |= {name: share_difference(name, models, (THRESHOLD, THRESHOLD), LEVEL) for name in SHARES}
        for name, (low, high) in intervals.items():
            held[name] += low <= true[name] <= high
    return {name: count / runs for name, count in held.items()}


def main(runs: int) -> None:
    for setting in SETTINGS:
        print(setting, *(f"{name} {share:.1%}" for name, share in coverage_of_areas(setting, runs).items()))
    for pair, correlation in product(PAIRS, (0.9, 0, None)):
        shares = coverage_of_differences(pair, correlation, runs)
        print(*pair, f"correlation {correlation}:", *(f"{name} {share:.1%}" for name, share in shares.items()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
