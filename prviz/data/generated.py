"""Synthetic models, for teaching."""

from collections.abc import Iterable
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from prviz.core.scores import Scores
from prviz.data.base import Source
from prviz.errors import Notify
from prviz.options import AS_SHARE, Mistake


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
    seed: int = Field(default=0, ge=0, le=2**32 - 1, description="The same seed gives the same scores.")

    def inconsistencies(self) -> Iterable[Mistake]:
        if round(self.size * self.prevalence) == 0:
            yield ("prevalence",), "gives no positive row, so recall has no meaning. Raise it, or the size."
        if "separation" in self.model_fields_set and self.generate != "overlap":
            yield ("separation",), "applies only to generate: overlap. Remove it."

    def load(self, notify: Notify) -> list[Scores]:
        # Unlike Generator, RandomState promises the same stream in every numpy release.
        random = np.random.RandomState(self.seed)
        truth = np.arange(self.size) < round(self.size * self.prevalence)
        if self.generate == "overlap":
            logits = random.standard_normal(self.size) + (truth - 0.5) * self.separation
            scores = 1 / (1 + np.exp(-logits))
        elif self.generate == "perfect":
            scores = 0.4 * random.random_sample(self.size) + 0.6 * truth
        else:
            scores = random.random_sample(self.size)
        return [Scores(self.name or self.generate, truth, scores)]
