"""Weights are sampling weights until the scene says that they are counts, whichever way the rows come in."""

import pandas as pd
import pytest

import prviz

pytestmark = pytest.mark.filterwarnings("ignore:prviz")
LABELS, SCORES = [1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]


@pytest.fixture(params=["file", "frame", "arrays", "inline"])
def load(request, write):
    def load(weights, **keys):
        frame = pd.DataFrame({"label": LABELS, "score": SCORES} | ({"w": weights} if weights else {}))
        column = "w" if weights else None
        if request.param == "file":
            return prviz.load(write("t.csv", frame.to_csv(index=False)), weight=column, **keys)
        if request.param == "frame":
            return prviz.animate("label", "score", sample_weight=column, data=frame, **keys)
        if request.param == "arrays":
            return prviz.animate(LABELS, SCORES, sample_weight=weights, **keys)
        more = f", weights: {weights}" if weights else ""
        return prviz.load(write("s.yaml", f"data: {{labels: {LABELS}, scores: {SCORES}{more}}}"), **keys)

    return load


@pytest.mark.parametrize(
    ("weights", "keys", "expected"),
    [(None, {}, False), ([1, 100, 1, 100], {}, True), ([1, 100, 1, 100], {"weights_are_counts": True}, False)],
)
def test_weights_are_from_sampling_unless_declared(weights, keys, expected, load):
    assert load(weights, **keys)._prepared.models[0].counted.has_sampling_weights is expected


@pytest.mark.parametrize(
    ("weights", "cause"), [(None, "said to be counts, and there are none"), ([1, 2.5, 1, 1], r"'2\.5' is not whole")]
)
def test_counts_need_whole_weights(weights, cause, load):
    with pytest.raises(prviz.PrvizError, match=cause):
        load(weights, weights_are_counts=True)


def test_a_textbooks_counts_need_no_such_word(write):
    animation = prviz.load(write("s.yaml", "data: {counts: {tp: 9, fp: 89, fn: 1, tn: 901}}"))
    assert not animation._prepared.models[0].counted.has_sampling_weights


def test_the_flag_is_kept_by_a_new_scene(write, cli):
    table = write("t.csv", "label,score,n\n1,.9,4\n0,.9,1\n1,.2,1\n0,.2,94\n")
    assert "--weights-are-counts: " in cli("metrics", table, "--weights-are-counts", status=2).stderr
    cli("new", "s.yaml", "--from", table, "--weight", "n", "--weights-are-counts")
    assert not prviz.load("s.yaml")._prepared.models[0].counted.has_sampling_weights
