"""Layout, text and colour, across scenes, languages, shapes and data."""

import numpy as np
import pytest
from matplotlib.colors import to_hex
from support import LABELS, SCORES, SHIPPED, clip_of, random_data, shipped, text_faults, texts_in, visible_labels

import prviz
from prviz.drawing.fitting import wrap
from prviz.drawing.geometry import Box
from prviz.drawing.lettering import Face
from prviz.drawing.placing import LabelPlacer
from prviz.style.colours import contrast

SHAPES = ["1280x720", "1024x768", "960x960", "720x1280"]
Y, S = random_data(0, size=3000, distinct=10**9)


def key_frames(clip):
    frames = clip.frames
    return [frames[0], frames[len(frames) // 2], frames[-1], *(frame for frame in frames if frame.stop is not None)]


def pixel_size(label):
    return label.get_fontsize() * label.figure.dpi / 72


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_scenes_have_no_clipped_overlapping_or_small_text(name, language, size):
    notices = []
    with clip_of(shipped(name, notices, language=language, size=size), notices) as clip:
        scale = (clip.size[0] * clip.size[1] / (1280 * 720)) ** 0.5
        for frame in key_frames(clip):
            figure = clip.renderer.figure_at(frame)
            assert text_faults(figure) == []
            assert [label.get_text() for label in visible_labels(figure) if pixel_size(label) < 14.99 * scale] == []
    assert notices == []


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", SHIPPED)
def test_text_contrasts_with_what_is_really_behind_it(name, theme):
    with clip_of(shipped(name, theme=theme)) as clip:
        for frame in key_frames(clip)[-3:]:
            pixels = clip.renderer.pixels(frame)
            for label in visible_labels(clip.renderer.figure):
                left, bottom, right, top = label.get_window_extent().extents.round().astype(int)
                patch = pixels[len(pixels) - top : len(pixels) - bottom, left:right, :3].reshape(-1, 3)
                colours, counts = np.unique(patch @ [1 << 16, 1 << 8, 1], return_counts=True)
                ink = to_hex(label.get_color())
                ground = next(each for each in (f"#{c:06x}" for c in colours[np.argsort(-counts)]) if each != ink)
                assert contrast(ink, ground) >= 4.5, label.get_text()


@pytest.mark.parametrize(
    ("labels", "scores"),
    [
        ([1, 0], [0.8, 0.2]),
        ([1], [0.0]),
        ([1, 0, 0], [7, 7, 7]),
        ([1, 0, 1, 0], [4e-9, 3e-9, 2e-9, 1e-9]),
        (Y, np.round(S * 4) / 4),
        (Y, S * 30 - 20),
        (Y, S * 419),
        (Y, S**14),
        (Y, 0.999 + S / 1000),
        (Y[:40], S[:40] / 100),
        (np.arange(200_000) < 200, np.linspace(1, 0, 200_000) ** 9),
    ],
)
def test_any_data_gives_a_clean_figure(labels, scores):
    notices = []
    with clip_of(prviz.animate(labels, scores), notices) as clip:
        for frame in key_frames(clip):
            assert text_faults(clip.renderer.figure_at(frame)) == []
    assert notices == []


def test_axes_suit_the_scores():
    assert {"1e−9", "4e−9"} <= set(texts_in(prviz.animate([1, 0, 1, 0], [4e-9, 3e-9, 2e-9, 1e-9]).figure()))
    assert {"−20", "10"} <= set(texts_in(prviz.animate(Y, S * 30 - 20).figure()))
    assert "Score (log scale)" in texts_in(prviz.animate(Y, S**14).figure())


@pytest.mark.parametrize("size", SHAPES)
def test_long_texts_wrap_or_shrink_and_stay_whole(size):
    long = "customers who cancel within ninety days of signing"
    words = dict.fromkeys(["items", "positive", "negative", "flagged", "not_flagged", "score", "tp", "fp"], long)
    keys = {"title": f"{long} " * 4, "subtitle": "x" * 200, "caption": "{flagged} {precision} and so on, " * 11}
    with clip_of(prviz.animate(Y, S, words=words, output={"size": size}, **keys)) as clip:
        for frame in key_frames(clip):
            figure = clip.renderer.figure_at(frame)
            assert text_faults(figure) == []
            assert frame.caption in " ".join(texts_in(figure))


def test_named_rows_and_columns_are_followed():
    def places(panels):
        with clip_of(prviz.animate(Y, S, panels=panels)) as clip:
            return [(panel.plot.area.x, panel.plot.area.y) for panel in clip.renderer.panels]

    (x1, y1), (x2, y2) = places({"rows": [["pr_curve", "roc"]]})
    assert x2 - x1 > 300 > abs(y2 - y1)
    (x1, y1), (x2, y2) = places({"columns": [["pr_curve", "roc"]]})
    assert y2 - y1 > 200 > abs(x2 - x1)


def test_a_larger_size_scales_and_text_scale_enlarges():
    def smallest(**output):
        return min(
            map(pixel_size, visible_labels(prviz.animate(Y, S, panels=["scores", "roc"], output=output).figure()))
        )

    assert smallest(size="2560x1440") == pytest.approx(2 * smallest())
    assert smallest(text_scale=1.4) >= 15 * 1.4 - 0.01


def test_only_what_the_threshold_changes_moves():
    with clip_of(shipped("telco_churn")) as clip:
        one, other = (clip.renderer.pixels(clip.frames[index]).copy() for index in (40, 41))
    changed = (one != other).any(axis=2)
    assert not changed[:85].any()
    assert not changed[670:, :390].any()  # the caption's first words
    assert 0 < changed.mean() < 0.03


def test_dollars_and_angle_brackets_stay_text():
    title = "$5 or 10% of $10 <b>\\frac{"
    assert title in texts_in(prviz.animate(LABELS, SCORES, title=title).figure())


def test_a_missing_character_or_font_gets_a_notice():
    with pytest.warns(UserWarning, match=r"'漢' \(U\+6F22\).*`font`") as caught:
        prviz.animate(LABELS, SCORES, title="漢").save("a.pdf")
    assert len(caught) == 1
    with pytest.warns(UserWarning, match="'No Such Font' is not installed"):
        prviz.animate(LABELS, SCORES, theme={"font": "No Such Font"}).figure()


def test_a_chosen_font_is_used():
    figure = prviz.animate(LABELS, SCORES, theme={"font": "DejaVu Serif"}).figure()
    assert {label.get_fontfamily()[0] for label in visible_labels(figure)} == {"DejaVu Serif"}
    assert text_faults(figure) == []


def test_cached_text_keeps_kerning_and_right_to_left_order():
    face = Face(["DejaVu Sans"], bold=False)
    assert face.width("AV") < face.width("A") + face.width("V")
    assert len(face.runs("سلام 12 عليكم")) == 1
    assert face.width("111") == face.width("808")


def test_a_line_never_starts_with_french_punctuation():
    assert wrap("un rappel : 35 % ?", 9, len) == ["un", "rappel :", "35 % ?"]


@pytest.mark.parametrize("angle", range(0, 360, 45))
def test_a_marks_label_is_nearer_to_it_than_to_its_neighbour(angle):
    crowding = LabelPlacer(Box(0, 0, 400, 300))
    crowding.marks = [(200, 150), (200 + 10 * np.cos(np.radians(angle)), 150 + 10 * np.sin(np.radians(angle)))]
    for own, (x, y) in enumerate(crowding.marks):
        box = crowding.place(90, 20, np.array([x]), np.array([y]), gap=16)
        gaps = np.maximum(np.abs(np.array(crowding.marks) - (box.x, box.y)) - (45, 10), 0)
        assert np.hypot(*gaps.T)[own] <= np.hypot(*gaps.T)[1 - own]
