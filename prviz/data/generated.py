"""Synthetic models, for teaching."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from prviz.core.scores import Array, Scores
from prviz.data.base import Needs, Source
from prviz.errors import Notify
from prviz.options import AS_SHARE, Mistake, Options


class Units(Options):
    """Scores in a test's own units."""

    mean: float = Field(ge=-1e15, le=1e15, description="The negatives' mean. Positives lie `separation` sds higher.")
    sd: float = Field(gt=0, le=1e15, description="The standard deviation of each class.")
    decimals: int | None = Field(default=None, ge=0, le=15, description="Round the scores to this many decimals.")


class GeneratedData(Source):
    """A synthetic model."""

    marker = "generate"

    generate: Literal["uniform", "perfect", "overlap"] = Field(
        description="`uniform` has no skill, `perfect` leaves a gap from 40% to 60%, `overlap` lies between."
    )
    size: int = Field(default=1000, ge=1, le=10_000_000, description="The number of rows.")
    prevalence: Annotated[float, Field(gt=0, le=1), AS_SHARE] = Field(
        default=0.3, description="Exactly `round(size * prevalence)` rows are positive."
    )
    separation: float = Field(
        default=1.5,
        ge=0,
        le=20,
        description="For `overlap`: the distance between the classes' logits, in standard deviations.",
    )
    calibrated: bool = Field(
        default=False,
        description="For `overlap`: each score is the true probability, so with rare positives most lie near 0.",
    )
    units: Units | None = Field(default=None, description="For `overlap`: scores in units, as in `{mean: 90, sd: 12}`.")
    seed: int = Field(default=0, ge=0, le=2**32 - 1, description="The same seed gives the same scores.")

    def inconsistencies(self) -> Iterable[Mistake]:
        if round(self.size * self.prevalence) == 0:
            yield ("prevalence",), "gives no positive row, so recall has no meaning. Raise it, or the size."
        for key in ("separation", "calibrated", "units"):
            if key in self.model_fields_set and self.generate != "overlap":
                yield (key,), "applies only to generate: overlap. Remove it."
        if self.calibrated and self.units:
            yield ("units",), "cannot be used with calibrated, whose scores are probabilities. Remove one."

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        needs.refuse_prices("generated rows")
        # Unlike Generator, RandomState promises the same stream in every numpy release.
        random = np.random.RandomState(self.seed)
        truth = np.arange(self.size) < round(self.size * self.prevalence)
        if self.generate == "overlap":
            return [self._overlapping(truth, random.standard_normal(self.size), self.separation)]
        scores = random.random_sample(self.size)
        if self.generate == "perfect":
            scores = 0.4 * scores + 0.6 * truth
        return [Scores(self.name or self.generate, truth, scores)]

    def _overlapping(self, truth: Array, noise: Array, separation: float) -> Scores:
        if self.units:
            scores = self.units.mean + self.units.sd * (noise + truth * separation)
            if self.units.decimals is not None:
                scores = scores.round(self.units.decimals) + 0.0  # without -0
        else:
            logits = noise + (truth - 0.5) * separation
            if self.calibrated:
                # Bayes' rule: the log odds are the prior's, plus the log ratio of two normal densities.
                positives = np.count_nonzero(truth)
                prior = np.log(positives / (self.size - positives)) if positives < self.size else np.inf
                logits = separation * logits + prior
            scores = 1 / (1 + np.exp(-logits))
        model = Scores(self.name or self.generate, truth, scores)
        model.with_separation = partial(self._overlapping, truth, noise)
        return model
