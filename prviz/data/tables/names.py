"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_ROLES = {
    "label": "ytrue label labels truth actual actuals groundtruth truelabel trueclass actuallabel actualclass target "
    "class y ytest outcome observed obs gold goldlabel reel realite verite classe cible etiquette",
    "score": "yscore yscores yproba yprob score scores probability probabilities proba prob probs ypredproba ypredprob "
    "predproba predprob predictproba predictedprobability predictedprob scoredprobabilities probabilite logit logits",
    "weight": "weight weights wgt wt w freq frequency poids",
    "index": "index id idx row rowid rownames unnamed0 indexlevel0 identifiant",
}
_ROLE_OF = {name: role for role, names in _ROLES.items() for name in names.split()}
# Power BI exports "Sum of score" and "Table[score]".
_DECORATION = re.compile(r"^(?:sum of|average of|somme de|moyenne de) |^.*\[(?=.*\]$)")
_WORDS = {
    "truth": r"true|truth|ground|gold|actuals?|observed|obs|groundtruth|target|reel|reelle|realite|verite|cible",
    "class": r"labels?|class|classe|etiquette",
    "prediction": r"y?preds?|.*predict.*|.+preds?|pred(label|class).*|predite?|y?hat|scored|guess(ed)?|flagged|assigned"
    r"|prevue?|prevision",
    "probability": r"p|phat|.*probabilit.*|y?proba?s?|propensity|posterior|likelihood",
    "score": r"scores?|confidence|conf|risk",
    "logit": r"logits?|logprobs?",
    "filler": r"is|has|did|will|was|flag|ind|of|for|y|ytrue|ytest|test|val|outcome|value|column|\d+|[a-z]",
}
_PREDICTION_PREFIX = re.compile(r"^(_INTO_|EM_CLASSIFICATION|\$[A-Z]+-|Most Likely )")  # SAS, SPSS Modeler and JMP

# What a name may suggest. Each is a pattern to search for in a `bare` name.
AN_OUTCOME = (
    r"churn|fraud|default|surviv|spam|convert|bought|purchas|click|diagnos|disease|malignant|attrition|exited|readmit"
    r"|outcome|relevan"
)
A_DECISION = r"^(decision|flag|output)$"  # it fits a model's output and the truth alike
A_VERDICT = r"correct|error|wrong|misclass"
A_RAW_OUTPUT = r"^(out|outputs?|raw|margin|z)?\d+$"
A_LOW_SCORE = r"[pqe]val(ue)?s?|padj|adjp|fdr|distance|^dist|dist$|rank|position|perplexity"
A_CONFIDENCE = r"^(predictionscore|prediction|confidence)$"
A_MODEL = r"model|clf|classifier|logistic|logreg|glm|xgb|gbm|boost|forest|svm|knn|bayes|mlp|^(rf|lr|nn)$"
A_RUN = r"^(model|method|algo|epoch|run|class|variable|config)"  # which model or class a long table's row is for
A_COUNT = r"^(n|counts?|cnt|countstar|(n|num)?rows|rowcount|effectif|nombre)$"
A_SAMPLING_WEIGHT = r"^((sampl\w+|case|survey|obs\w*|class|row)(weights?|wgt|wt)|ipw)$"  # `weight` may be a patient's
_COUNTERS = {"id", "ids", "index", "idx", "row", "inst", "instance", "key", "fold", "no", "num", "number"}


@lru_cache(maxsize=4096)
def folded(header: str) -> str:
    """Without case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", header).casefold()
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def bare(header: str) -> str:
    return re.sub(r"[\W_]", "", _DECORATION.sub("", folded(header)))


def role_of(header: str) -> str | None:
    """`label`, `score`, `weight` or `index`, for a conventional name."""
    if re.search(f"{A_SAMPLING_WEIGHT}|{A_COUNT}", bare(header)):
        return "weight"
    return _ROLE_OF.get(bare(header)) or ("index" if re.search(r"[ _.]id$", folded(header)) else None)


def words_in(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)))


def kinds_of_word(header: str, headers: Sequence[str]) -> set[str]:
    """Which of `truth`, `class`, `prediction`, `probability`, `score` and `logit` its words speak of."""
    # SAS writes the truth as F_target, for "from", and the prediction as I_target or U_target.
    if _PREDICTION_PREFIX.match(header) or (header[:2] in ("I_", "U_") and f"F_{header[2:]}" in headers):
        return {"prediction"}
    words = ["truth"] if header == "_FROM_" else words_in(header)
    return {kind for kind, pattern in _WORDS.items() if any(re.fullmatch(pattern, word) for word in words)} - {"filler"}


def subject_of(header: str) -> list[str]:
    """The words that are the data's own: `fraud` in is_fraud, fraud_probability and P (fraud=1)."""
    if role_of(header) in ("label", "score"):
        return []
    words = words_in(_PREDICTION_PREFIX.sub("", header).replace("_FROM_", ""))
    return [word for word in words if not re.fullmatch("|".join(_WORDS.values()), word)]


def same_subject(one: Sequence[str], other: Sequence[str]) -> bool:
    """Endings may differ, as in churned and churn, or survived and survival."""

    def alike(a: str, b: str) -> bool:
        stem = max(4, min(len(a), len(b)) - 2)
        return a[:stem] == b[:stem]

    return 0 < len(one) == len(other) and all(map(alike, one, other))


def names_a_counter(header: str) -> bool:
    """As PassengerId does."""
    words = words_in(header) or [""]
    return "rank" not in words and (words[0] in _COUNTERS or words[-1] in _COUNTERS or words[-1].endswith("id"))
