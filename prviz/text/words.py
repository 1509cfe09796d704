"""The `words` block: any term of a language file, in the author's own words."""

from typing import Any

from pydantic import Field, create_model

from prviz.core.metrics import OTHER_NAMES
from prviz.options import Options, Word, refusal
from prviz.text.language_files import shipped

_EXPLAINED = {
    "items": "What the rows are, in the plural: `customers`.",
    "item": "The same in the singular: `customer`.",
    "positive": "The positive class: `Churns`.",
    "negative": "The negative class: `Stays`.",
    "flagged": "Rows on the threshold or past it: `Called`.",
    "not_flagged": "The other rows: `Not called`.",
    "score": "The score axis: `Predicted probability of churn`.",
    "tp": "A true positive: `caught`.",
    "fp": "A false positive. Like the other three, it may have a singular and a plural: `false alarm|false alarms`.",
    "fn": "A false negative: `missed`.",
    "tn": "A true negative: `left alone`.",
}
_FIELDS: dict[str, Any] = {
    key: (Word | None, Field(default=None, description=_EXPLAINED.get(key, f"In English: `{english}`.")))
    for key, english in shipped("en")["words"].items()
}


class _Renaming(Options):
    @classmethod
    def expand(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        for key in written:
            if (ours := OTHER_NAMES.get(str(key).lower())) in _FIELDS and key not in _FIELDS:
                raise refusal([((key,), f"unknown key. The term to rename comes first, as in {{{ours}: {key}}}.")])
        return written


Words: type[Options] = create_model(
    "Words",
    __base__=_Renaming,
    __doc__="What things are called. A term that is renamed changes in every text that holds it.",
    **_FIELDS,
)
