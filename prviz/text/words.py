"""The nouns that make a figure about patients, customers or e-mails."""

from pydantic import Field

from prviz.options import Options, Word
from prviz.text.language import Language


class Words(Options):
    """What things are called. Each defaults to a neutral term in the scene's language."""

    items: Word | None = Field(default=None, description="What the rows are, in the plural: `customers`.")
    item: Word | None = Field(default=None, description="The same in the singular: `customer`.")
    positive: Word | None = Field(default=None, description="The positive class: `Churns`.")
    negative: Word | None = Field(default=None, description="The negative class: `Stays`.")
    flagged: Word | None = Field(default=None, description="Rows at or above the threshold: `Called`.")
    not_flagged: Word | None = Field(default=None, description="Rows below the threshold: `Not called`.")
    score: Word | None = Field(default=None, description="The score axis: `Predicted probability of churn`.")
    tp: Word | None = Field(default=None, description="A true positive: `caught`.")
    fp: Word | None = Field(default=None, description="A false positive: `false alarm`.")
    fn: Word | None = Field(default=None, description="A false negative: `missed`.")
    tn: Word | None = Field(default=None, description="A true negative: `left alone`.")

    def in_language(self, language: Language) -> dict[str, str]:
        return {key: language.words[key] if word is None else word for key, word in self}
