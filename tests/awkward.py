"""Tables that are hard to draw, as arguments of `prviz.animate`."""

import numpy as np

LONG_FRENCH = {
    "items": "dossiers de remboursement",
    "positive": "Demande frauduleuse confirmée après enquête",
    "negative": "Demande de remboursement légitime",
    "flagged": "Transmise au service des investigations",
    "not_flagged": "Remboursée automatiquement",
    "score": "Probabilité de fraude estimée par le modèle de détection",
    "tp": "fraude interceptée à temps",
    "fp": "assuré contrôlé pour rien",
    "fn": "fraude passée inaperçue",
    "tn": "remboursement sans délai",
}


def logits(size, prevalence, separation=2.0, seed=0):
    random = np.random.RandomState(seed)
    labels = np.arange(size) < round(size * prevalence)
    return labels, random.standard_normal(size) + (labels - 0.5) * separation


def calibrated(size, prevalence, separation=2.0, seed=0):
    labels, values = logits(size, prevalence, separation, seed)
    return labels, 1 / (1 + np.exp(-separation * values - np.log(prevalence / (1 - prevalence))))


def close_models(names, size=1500):
    return logits(size, 0.3)[0], {name: calibrated(size, 0.3, 1.5, seed)[1] for seed, name in enumerate(names)}


def table(labels, scores, **keys):
    return {"y_true": labels, "y_score": scores, **keys}


def _with_ends(labels, scores):
    return labels, np.where(scores > 0.6, 1.0, np.where(scores < 0.002, 0.0, scores))


def _with_outlier(labels, values):
    return labels, np.append(values[:-1], 4000.0)


COSTLY = {"panels": ["scores", "matrix", "pr_curve", "cost"], "costs": {"fp": 8, "fn": 200, "currency": "EUR"}}
LONG_NAMES = [f"Gradient boosting, depth {depth}, tuned on the 2025 cohort" for depth in (3, 4, 6, 8)]
AWKWARD = {
    "one in ten thousand": lambda: table(*calibrated(200_000, 0.0001, 3.5), **COSTLY),
    "99% positives": lambda: table(*calibrated(5000, 0.99)),
    "five scores": lambda: table(*(lambda y, s: (y, np.clip(np.round(s + 3), 1, 5)))(*logits(3000, 0.3))),
    "logits": lambda: table(*(lambda y, s: (y, 4 * s - 3))(*logits(2000, 0.2))),
    "up to 419": lambda: table(*(lambda y, s: (y, np.round(np.exp(s - s.max()) * 419, 1)))(*logits(800, 0.3))),
    "all near 1": lambda: table(*(lambda y, s: (y, 1 / (1 + np.exp(-2 * s - 9))))(*logits(4000, 0.5))),
    "two rows": lambda: table([1, 0], [0.8, 0.3]),
    "one score": lambda: table([1, 0, 0, 0] * 30, [0.5] * 120),
    "exact ends": lambda: table(*_with_ends(*calibrated(20_000, 0.03, 2.5))),
    "an outlier": lambda: table(*_with_outlier(*logits(600, 0.4))),
    "p-values": lambda: table(*(lambda y, s: (y, 10 ** -np.exp(s)))(*logits(3000, 0.1, 2.5)), lower_is_positive=True),
    "weights": lambda: table(*calibrated(900, 0.2), sample_weight=np.random.RandomState(1).gamma(2, 700, 900)),
    "four close models": lambda: table(*close_models(LONG_NAMES), panels=["scores", "matrix", "pr_curve"]),
    "four models, four panels": lambda: table(*close_models(LONG_NAMES)),
    "five folds": lambda: table(*close_models([f"Fold {fold}" for fold in range(1, 6)])),
    "fifty models": lambda: table(*close_models([f"Store {store}" for store in range(1, 51)], size=300)),
    "long French names": lambda: table(*calibrated(12_000, 0.08), language="fr", words=LONG_FRENCH),
}
