"""The players that the tests open, and a reader's ways with them."""

import shutil

import numpy as np
import pytest
from awkward import calibrated
from PIL import Image
from support import LABELS, SCENES, SCORES, random_data

import prviz

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

TELCO = SCENES / "telco_churn.yaml"
PHONE, LAPTOP = (375, 667), (1280, 800)
CELLS = ("tp", "fp", "fn", "tn")
MARKUP = "</script><b>$title\"'&amp;"
SNIPPET_OF_0_1_0 = """<div style="container-type: inline-size">
  <iframe src="telco_churn.html" title="Precision and recall as the threshold moves"
          style="width: 100%; height: calc(56.25cqw + max(96px, 230px - 20cqw)); border: 0"></iframe>
</div>"""
# As narrow as a column already, so there is one layout fewer to make.
SMALL = {"panels": ["scores", "matrix"], "output": {"size": "840x720", "text_scale": 1.25, "loop": False}}
RARER = [{"to": 0.5}, {"prevalence": "10%", "seconds": 0.2}, {"prevalence": "2%", "to": 0.7, "seconds": 0.2}]


def story(folder):
    stops = [
        {"to": 0.2, "label": MARKUP, "caption": MARKUP},
        {"to": 0.5, "hide": ["precision"], "seconds": 0.4, "caption": "Guess."},
        {"to": "recall >= 60%", "seconds": 0.4},
    ]
    words = {"recall": "Sensitivity", "threshold": "Cut-off"}
    return prviz.animate(LABELS, SCORES, title=MARKUP, story=stops, words=words, **SMALL)


def p_values(folder):
    """Prevalence moves, on a log axis where low is positive; in German, dark and with a logo."""
    Image.new("RGB", (60, 20), "teal").save(folder / "logo.png")
    labels, scores = random_data(1, size=100)
    sweep = {"over": "prevalence", "from": "50%", "to": "10%", "at": 0.01, "steps": 2, "seconds": 0.2}
    look = {"language": "de", "theme": "dark", "logo": str(folder / "logo.png")}
    return prviz.animate(
        labels,
        10 ** (-4 * scores),
        lower_is_positive=True,
        axis={"scale": "log"},
        sweep=sweep,
        **SMALL,
        **look,
    )


def two_models(**keys):
    return prviz.animate(LABELS, {"a": SCORES, "b": [score**2 for score in SCORES]}, **SMALL, **keys)


def fraud(folder):
    """Rare positives, and nearly every score under 1%."""
    random, labels = np.random.default_rng(11), np.arange(20_000) < 80
    logits = np.where(labels, random.normal(-1, 3.5, labels.size), random.normal(-8.3, 1.55, labels.size))
    return prviz.animate(labels, 1 / (1 + np.exp(-logits)), **SMALL)


ANIMATIONS = {
    "fraud": fraud,
    "telco": lambda folder: prviz.load(TELCO),
    "story": story,
    "p_values": p_values,
    "in_turn": lambda folder: two_models(sweep={"over": "models", "at": 0.5}, language="fr"),
    "together": lambda folder: two_models(at="best_f1"),
    "lesson": lambda folder: prviz.load(SCENES / "telco_lesson.yaml"),
    "fraud_lesson": lambda folder: prviz.load(SCENES / "fraud_lesson.yaml", language="fr"),
    "rarer": lambda folder: prviz.animate(LABELS, SCORES, story=RARER, **SMALL),
    "months": lambda folder: prviz.load(SCENES / "model_wears_out.yaml", sweep={}),
    "counts": lambda folder: prviz.load(SCENES / "rare_disease.yaml"),
    "strategies": lambda folder: prviz.load(SCENES / "churn_strategies.yaml"),
    "rare": lambda folder: prviz.animate(*random_data(1), sweep={"over": "prevalence", "steps": 7, "at": 0.5}, **SMALL),
    "cheapest": lambda folder: prviz.animate(
        *calibrated(5000, 0.02, 3), at=0.3, caption="Ours", costs={"fp": 1, "fn": 9}, panels=["scores", "cost"]
    ),
    "table": lambda folder: prviz.load(SCENES / "toy_threshold.yaml", language="es", output=SMALL["output"]),
}


def mark(page, name):
    return page.locator(f'#picture [data-name="{name}"]')


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def tick(page, text, panel="scores"):
    """The x of a label on a panel's horizontal axis, which is the lowest of that text."""
    labels = page.locator(f'#picture text[data-name^="{panel}."]').get_by_text(text, exact=True).all()
    return max(map(middle, labels), key=lambda place: place[1])[0]


def grip(page, panel="scores"):
    return middle(page.locator(f"[data-panel={panel}] .grip").first)


def drag(page, start, end):
    """With a finger on a phone, and else with the mouse."""
    if page.viewport_size["width"] == PHONE[0]:
        device = page.context.new_cdp_session(page)
        for step, (x, y) in enumerate(np.linspace(start, end, 5).tolist()):
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            device.send("Input.dispatchTouchEvent", touch)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=2)
        page.mouse.up()


def drag_bar(page, text):
    x, y = grip(page)
    drag(page, (x, y), (tick(page, text), y))


def value(page):
    return page.locator("#value > :first-child")


def counts(page, matrix="matrix"):
    return [mark(page, f"{matrix}.{cell}.count").text_content() for cell in CELLS]


def counted(entry):
    return [f"{entry[cell]:,}" for cell in CELLS]


def smallest_text(page):
    return page.locator("main").evaluate(
        """main => Math.min(...[...main.querySelectorAll("text, span, #quantity")].map(
            node => parseFloat(getComputedStyle(node).fontSize) * (node.ownerSVGElement?.getScreenCTM().a ?? 1)))"""
    )


def overflow(page):
    """How far anything reaches past the window, across and down."""
    return page.locator("html").evaluate(
        """html => [html.scrollWidth - html.clientWidth, Math.max(0, Math.floor(Math.max(
            -stage.getBoundingClientRect().top, dock.getBoundingClientRect().bottom - innerHeight)))]"""
    )


def wait_until(frame, condition, arg=None):
    """`wait_for_function` uses `eval` in older Playwrights, which the player's policy forbids."""
    for _ in range(600):
        if frame.evaluate(condition, arg):
            return
        frame.wait_for_timeout(50)
    raise AssertionError(f"never true: {condition}")
