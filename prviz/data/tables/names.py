"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Sequence

_ROLES = {
    "label": "ytrue label labels truth actual actuals groundtruth truelabel trueclass actuallabel actualclass target "
    "class y ytest outcome observed obs reel realite verite classe cible etiquette",
    "score": "yscore yscores yproba yprob score scores probability probabilities proba prob probs ypredproba ypredprob "
    "predproba predprob predictproba predictedprobability predictedprob scoredprobabilities probabilite logit logits",
    "weight": "weight weights sampleweight count n freq frequency poids effectif nombre",
    "index": "index id idx row rowid rownames unnamed0 indexlevel0 identifiant",
}
_ROLE_OF = {name: role for role, names in _ROLES.items() for name in names.split()}
# Power BI exports "Sum of score" and "Table[score]".
_DECORATION = re.compile(r"^(?:sum of|average of|somme de|moyenne de) |^.*\[(?=.*\]$)")
_WORDS = {
    "truth": r"true|truth|actuals?|observed|groundtruth|target|reel|reelle|verite|cible",
    "class": r"labels?|class|classe|etiquette|category",
    "prediction": r"y?preds?|.*predict.*|.+preds?|pred(label|class).*|predite?|y?hat|scored|guess(ed)?|flagged|assigned"
    r"|prevue?|prevision",
    "probability": r"p|phat|.*probabilit.*|y?proba?s?|propensity|posterior|likelihood",
    "score": r"scores?|confidence|conf|risk",
    "filler": r"is|has|did|will|was|flag|ind|of|for|y|value|\d+|[a-z]",
}
_MAYBE_OUTPUT = re.compile(r"pred|prev[uoi]|correct|decision|estim|flag|output|error|wrong|match|^hit$")
_PREDICTION_PREFIX = re.compile(r"^(_INTO_|EM_CLASSIFICATION|\$[A-Z]+-|Most Likely )")  # SAS, SPSS Modeler and JMP
_OUTCOME = re.compile(
    r"churn|fraud|default|surviv|spam|convert|bought|purchas|click|diagnos|disease|malignant|attrition|exited|readmit"
)


def folded(header: str) -> str:
    """Without case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", header).casefold()
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def bare(header: str) -> str:
    return re.sub(r"[\W_]", "", _DECORATION.sub("", folded(header)))


def role_of(header: str) -> str | None:
    """`label`, `score`, `weight` or `index`, for a conventional name."""
    return _ROLE_OF.get(bare(header)) or ("index" if re.search(r"[ _.]id$", folded(header)) else None)


def words_in(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)))


def kinds_of_word(header: str, headers: Sequence[str]) -> set[str]:
    """Which of `truth`, `class`, `prediction`, `probability` and `score` its words speak of."""
    # SAS writes the truth as F_target, for "from", and the prediction as I_target or U_target.
    if _PREDICTION_PREFIX.match(header) or (header[:2] in ("I_", "U_") and f"F_{header[2:]}" in headers):
        return {"prediction"}
    words = ["truth"] if header == "_FROM_" else words_in(header)
    return {kind for kind, pattern in _WORDS.items() if any(re.fullmatch(pattern, word) for word in words)} - {"filler"}


def subject_of(header: str) -> list[str]:
    """The words that are the data's own: `fraud` in is_fraud, fraud_probability and P (fraud=1)."""
    words = words_in(_PREDICTION_PREFIX.sub("", header).replace("_FROM_", ""))
    return [word for word in words if not re.fullmatch("|".join(_WORDS.values()), word)]


def same_subject(one: Sequence[str], other: Sequence[str]) -> bool:
    """Endings may differ, as in churned and churn, or survived and survival."""

    def alike(a: str, b: str) -> bool:
        stem = max(4, min(len(a), len(b)) - 2)
        return a[:stem] == b[:stem]

    return 0 < len(one) == len(other) and all(map(alike, one, other))


def may_be_output(header: str) -> bool:
    """A name such as `decision` or `default_flag` fits a model's output and the truth alike."""
    return _MAYBE_OUTPUT.search(bare(header)) is not None


def may_be_verdict(header: str) -> bool:
    return re.search(r"correct|error|wrong|^match$|^hit$", bare(header)) is not None


def claims_truth(header: str) -> bool:
    """As actual_churn does, and target_market does not."""
    return not {"true", "truth", "actual"}.isdisjoint(words_in(header))


def names_an_outcome(header: str) -> bool:
    return _OUTCOME.search(bare(header)) is not None
