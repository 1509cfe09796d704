"""What a column's name says about it."""

import re
import unicodedata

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
_PREDICTION = re.compile(r"pred|prev[uoi]|yhat|correct|scored|decision|guess|estim|flag|output|error|wrong|match|^hit$")


def folded(header: str) -> str:
    """Without case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", header).casefold()
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def role_of(header: str) -> str | None:
    """`label`, `score`, `weight`, `index`, `prediction` (a model's output, perhaps a hard one), or nothing."""
    name = _DECORATION.sub("", folded(header))
    bare = re.sub(r"[\W_]", "", name)
    if bare in _ROLE_OF:
        return _ROLE_OF[bare]
    if re.search(r"[ _.]id$", name):
        return "index"
    return "prediction" if _PREDICTION.search(bare) else None
