import json
from pathlib import Path

import matplotlib
import nbclient
import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from support import LABELS, SCENES, SCORES, TOY_AP, decode, run_python

import prviz

PROBA = np.column_stack([1 - np.array(SCORES), SCORES])
WORDS = ["spam" if label else "ham" for label in LABELS]


def test_the_public_surface():
    assert prviz.__all__ == ["Animation", "PrvizError", "__version__", "animate", "load"]
    assert [name for name in dir(prviz.Animation) if not name.startswith("_")] == ["figure", "metrics", "save", "text"]


@pytest.mark.parametrize(
    ("labels", "scores", "positive"),
    [
        (LABELS, SCORES, None),
        (np.array(LABELS, dtype=bool), np.array(SCORES, dtype=np.float32), None),
        (np.array(LABELS)[:, None], np.array(SCORES)[:, None], None),
        (pd.Series(LABELS, dtype="Int64", index=range(10, 0, -1)), pd.Series(SCORES, dtype="Float64"), None),
        (pd.Series(WORDS, dtype="category"), pd.Series(SCORES), "spam"),
        (pl.Series(WORDS), pl.Series(SCORES), "spam"),
        (pl.Series(LABELS).cast(pl.Boolean), pl.Series(SCORES), True),
        (LABELS, PROBA, None),
        (LABELS, pd.DataFrame(PROBA), 1),
        (1 - np.array(LABELS), PROBA[:, ::-1], 0),
        (LABELS, [round(score * 100) for score in SCORES], None),
    ],
)
def test_arrays_of_any_kind(labels, scores, positive):
    assert prviz.animate(labels, scores, positive).metrics()["models"][0]["average_precision"] == pytest.approx(TOY_AP)


@pytest.mark.parametrize(
    ("arguments", "keys", "expected"),
    [
        ((WORDS, PROBA, "spam"), {}, "not certain which"),
        ((LABELS, PROBA * 3), {}, "log-odds"),
        ((LABELS, pd.DataFrame(PROBA, columns=["yes", "no"])), {}, "not certain which"),
        ((WORDS, SCORES), {}, "pos_label"),
        ((LABELS, SCORES[:-1]), {}, "9 values and the labels have 10"),
        (([1, None, 0], [0.1, 0.2, 0.3]), {}, r"row 2 \(index 1\).*missing"),
        ((pd.Series([1, pd.NA], dtype="Int64"), [0.1, 0.2]), {}, "missing"),
        (([1, 0, 1], [0.9, 0.4, float("nan")]), {}, r"row 3 \(index 2\).*not a finite number"),
        (([1, 0], np.ma.array([0.9, 0.4], mask=[0, 1])), {}, "not a finite number"),
        (([1, 0], np.array([2**60 + 1, 2**60])), {}, "too large"),
        (([1, 0], [0.9, 0.4], None, [1, -1]), {}, "negative"),
        (([], []), {}, "one value for each row"),
        ((LABELS, {}), {}, "empty mapping"),
        ((LABELS, SCORES), {"titel": "x"}, "Did you mean 'title'"),
    ],
)
def test_bad_input_raises_a_prviz_error(arguments, keys, expected):
    with pytest.raises(prviz.PrvizError, match=expected):
        prviz.animate(*arguments, **keys)


def test_load_gives_the_commands_numbers_and_a_figure(cli):
    scene = SCENES / "telco_churn.yaml"
    animation = prviz.load(scene)
    assert animation.metrics(at=[0.3]) == json.loads(cli("metrics", scene, "--at", 0.3, "--json").stdout)
    first, second = animation.figure(at=0.3), animation.figure(at="60%")
    assert isinstance(first, Figure)
    for figure, said in ((first, "Threshold 30%"), (second, "Threshold 60%")):
        assert said in [text.get_text() for text in figure.findobj(Text)]


def test_a_figures_axes_are_in_data_coordinates():
    figure = prviz.animate(LABELS, SCORES).figure(at=0.3)
    plots = {ax.get_label(): ax for ax in figure.axes}
    assert sorted(plots) == ["by_threshold", "pr_curve", "scores"]
    [point] = figure.findobj(lambda artist: artist.get_label() == "pr_curve.point")
    [bar] = figure.findobj(lambda artist: artist.get_label() == "scores.bar")
    drawn = point.get_offset_transform().transform(point.get_offsets())[0]
    assert plots["pr_curve"].transData.transform((2 / 3, 2 / 4)) == pytest.approx(drawn)
    assert plots["scores"].transData.transform((0.3, 0))[0] == pytest.approx(bar.get_window_extent().intervalx.mean())


def test_a_figure_at_another_threshold_keeps_the_data_that_moved():
    animation = prviz.animate(
        LABELS, SCORES, sweep={"over": "prevalence", "from": 0.4, "to": 0.6}, caption="{threshold} at {prevalence}"
    )
    assert "30% at 50%" in [text.get_text() for text in animation.figure(at=0.3).findobj(Text)]


def test_a_mistake_in_a_story_names_its_stop():
    with pytest.raises(prviz.PrvizError, match=r"^story\[2\].to: no score"):
        prviz.animate(LABELS, SCORES, story=[{"to": 0.5}, {"to": "flagged <= 0"}])


def test_save_returns_the_path_and_needs_a_known_extension():
    animation = prviz.animate(LABELS, SCORES, at=np.float32(0.3), output={"size": (320, 180)})
    assert animation.save("deep/er/a.PNG") == Path("deep/er/a.PNG")
    with pytest.raises(prviz.PrvizError, match="names no format"):
        animation.save("a.avi")


def test_the_callers_arrays_and_matplotlib_settings_are_untouched_and_have_no_effect():
    labels, scores, weights = np.array(LABELS), np.array(SCORES), np.ones(10)
    plain = decode(prviz.animate(labels, scores, sample_weight=weights).save("a.png"))[0]
    with matplotlib.rc_context(
        {"font.size": 30, "lines.linestyle": ":", "text.usetex": True, "patch.antialiased": False}
    ):
        before = matplotlib.rcParams.copy()
        styled = decode(prviz.animate(labels, scores, sample_weight=weights).save("b.png"))[0]
        assert dict.__eq__(matplotlib.rcParams, before)
    np.testing.assert_array_equal(styled, plain)
    assert (labels.tolist(), scores.tolist(), weights.tolist()) == (LABELS, SCORES, [1] * 10)


def test_pyplot_is_never_imported():
    code = "import prviz, sys; prviz.animate([1, 0], [.8, .2]).save('a.svg'); print('matplotlib.pyplot' in sys.modules)"
    assert run_python("-c", code).stdout.strip() == "False"


def test_it_plays_inline_in_a_real_kernel():
    cells = [
        "import prviz\na = prviz.animate([1, 0], [.8, .2], title='<b>', sweep={'steps': 3})\na",
        "a.figure(at=0.5)",
        "prviz.animate([1, 0], [.8, .2], at=0.5)",
        "import matplotlib.pyplot as plt\nplt.plot([1]);",
        "a.figure(at=0.5)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    assert [len(cell.outputs) for cell in notebook.cells] == [1] * len(cells)
    animation, figure, still, _, after_pyplot = (cell.outputs[-1]["data"] for cell in notebook.cells)
    assert animation["text/html"].startswith('<img src="data:image/gif;base64,R0lGODlh')
    assert "<b>" not in animation["text/html"]
    assert all("image/png" in each for each in (animation, figure, still, after_pyplot))
    assert "text/html" not in still


def test_swapped_arguments_are_named():
    with pytest.raises(prviz.PrvizError, match="swap them"):
        prviz.animate(SCORES, LABELS)


def test_a_hard_prediction_gets_a_notice():
    with pytest.warns(UserWarning, match="like a hard prediction"):
        prviz.animate(LABELS, np.array(SCORES) > 0.5)


def test_a_tight_save_as_notebooks_make_keeps_the_whole_picture():
    figure, ink = prviz.animate(LABELS, SCORES).figure(at=0.3), []
    for crop in (None, "tight"):
        figure.savefig("a.png", bbox_inches=crop)
        inked = (decode("a.png")[0][0] < 200).any(axis=2)
        ink.append([np.ptp(np.flatnonzero(inked.any(axis=axis))) for axis in (0, 1)])
    assert ink[1] == pytest.approx(ink[0], abs=2)
