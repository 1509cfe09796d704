"""How often 95% intervals hold the true value, on two normal classes: python coverage.py [RUNS]"""

import sys
from typing import NamedTuple

import numpy as np
from scipy.integrate import quad
from scipy.stats import norm

from prviz.core.intervals import AREAS, area_interval
from prviz.core.scores import Scores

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


def main(runs: int) -> None:
    for setting in SETTINGS:
        print(setting, *(f"{name} {share:.1%}" for name, share in coverage_of_areas(setting, runs).items()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
