"""The HTML player in a real Chromium, under a real mouse, finger and keyboard. Each file is written once."""

import io
import re
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from awkward import calibrated
from pages import full_draw
from pages import written as write_clip
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from reading import number
from support import LABELS, ROOT, SCENES, SCORES, TOY_DATA, hundred_dots, random_data

import prviz
from prviz.integrations.embedding import ON_THE_WEB, Embedded, embed
from prviz.scene.loading import Request

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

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
    "counts": lambda folder: prviz.load(SCENES / "rare_disease.yaml"),
    "strategies": lambda folder: prviz.load(SCENES / "churn_strategies.yaml"),
    "rare": lambda folder: prviz.animate(*random_data(1), sweep={"over": "prevalence", "steps": 7, "at": 0.5}, **SMALL),
    "cheapest": lambda folder: prviz.animate(
        *calibrated(5000, 0.02, 3), at=0.3, caption="Ours", costs={"fp": 1, "fn": 9}, panels=["scores", "cost"]
    ),
    "table": lambda folder: prviz.load(SCENES / "toy_threshold.yaml", language="es", output=SMALL["output"]),
}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("players")
    return cache(lambda name: ANIMATIONS[name](folder).save(folder / f"{name}.html"))


@pytest.fixture(scope="module")
def tabs():
    """A tab with motion and one without, as opening one costs more than most tests; and what has gone wrong in them."""
    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])

        @cache
        def tab(motion):
            page = browser.new_page(has_touch=True, reduced_motion=motion)
            page.set_default_timeout(10_000)
            page.on("pageerror", lambda problem: problems.append(problem))
            page.on("console", lambda problem: "Blocked script" in problem.text or problems.append(problem))
            page.on(
                "request", lambda sent: re.match(r"data:|file:.*(html|png|mp4)$", sent.url) or problems.append(sent)
            )
            if motion != "reduce":  # the test says when time passes
                page.clock.install(time=0)
                page.clock.pause_at(3600)
            return page

        yield tab, problems
        browser.close()


@pytest.fixture
def visit(tabs, written):
    """Opens a player by name, or a page by path. An error, a breach of the policy or a request fails the test."""
    tab, problems = tabs
    problems.clear()

    def visit(what, size=LAPTOP, motion="reduce", address=""):
        page = tab(motion)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto("about:blank")  # or a change of the address's end alone would not load the page again
        page.goto((what.absolute() if isinstance(what, Path) else written(what)).as_uri() + address)
        if isinstance(what, str):
            page.wait_for_selector("main.ready")
        return page

    yield visit
    assert problems == []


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


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["mouse", "finger"])
def test_every_plot_can_be_dragged_and_pressed_and_shows_what_metrics_prints(visit, metrics, size):
    page = visit("telco", size)
    press = page.touchscreen.tap if size == PHONE else page.mouse.click

    def agrees(threshold=None):
        if threshold:
            expect(value(page)).to_have_text(threshold)
        at = metrics(TELCO, "--at", shown := value(page).text_content())["at"][0]
        assert counts(page) == counted(at)
        assert f"{at['tp']} would have left" in page.locator("#caption > :first-child").text_content()
        said = f"Threshold {shown}: precision {at['precision']:.0%}, recall {at['recall']:.0%}; {at['tp']} true pos"
        expect(page.get_by_role("status")).to_contain_text(said)
        return at

    drag_bar(page, "20%")
    agrees("20%")
    assert middle(mark(page, "scores.bar"))[0] == pytest.approx(tick(page, "20%"), abs=1)
    press(tick(page, "80%"), grip(page)[1] - 30)
    agrees("80%")

    page.locator("[data-panel=pr_curve]").evaluate("plot => plot.scrollIntoView({block: 'center'})")
    x, y = grip(page, "pr_curve")
    drag(page, (x, y), (tick(page, "50%", "pr_curve"), y + 25))
    assert agrees()["recall"] == pytest.approx(0.5, abs=0.07)
    press(*(grip(page, "pr_curve") + np.array([45, 20])))
    assert agrees()["recall"] > 0.6

    page.locator("[data-panel=by_threshold]").evaluate("plot => plot.scrollIntoView({block: 'center'})")
    press(tick(page, "60%", "by_threshold"), grip(page, "by_threshold")[1] - 20)
    agrees("60%")

    box = page.get_by_role("slider", name="Threshold").bounding_box()
    start, end = ((box["x"] + 11 + share * (box["width"] - 22), box["y"] + 22) for share in (0.6, 0.35))
    drag(page, start, end)
    agrees("35%")


def test_on_a_phone_all_is_large_enough_and_a_finger_on_the_bar_still_scrolls(visit, written):
    page = visit("telco", PHONE)
    assert smallest_text(page) >= 12
    assert overflow(page) == [0, 0]  # the controls stay in view
    drag(page, grip(page), grip(page) - (4, 120))
    page.wait_for_function("() => scrollY > 50")
    expect(value(page)).to_have_text("50%")

    page = visit("story", PHONE)
    boxes = [each.bounding_box() for each in page.locator("button, input, .grip").filter(visible=True).all()]
    assert len(boxes) == 9
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44 - 0.01
    assert overflow(page)[0] == 0
    assert written("telco").stat().st_size < 400_000


def test_pointing_at_a_cell_or_focusing_it_lights_its_dots(visit):
    page = visit("telco")

    def lit():
        opacity = "node => getComputedStyle(node).strokeOpacity"
        return [cell for cell in CELLS if mark(page, f"scores.{cell}.dots").first.evaluate(opacity) == "1"]

    page.mouse.move(*middle(mark(page, "matrix.fp.cell")))
    assert lit() == ["fp"]
    page.mouse.move(1, 1)
    assert lit() == list(CELLS)
    page.keyboard.press("Tab")
    assert lit() == ["tn"]
    expect(page.locator(":focus")).to_have_accessible_name(f"True negatives, {counts(page)[3]}")


def test_a_frame_is_the_same_by_any_route_and_without_scripts(visit, written, write):
    page = visit("telco", (1280, 720))
    before = page.locator("#picture").inner_html()
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(value(page)).to_have_text("1%")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "1%")
    page.get_by_role("slider").fill("50")
    assert page.locator("#picture").inner_html() == before
    texts = page.locator("#picture text").all_text_contents()

    frame = f'<iframe sandbox src="{written("telco").as_uri()}" style="width:95vw;height:95vh"></iframe>'
    still = visit(write("page.html", frame)).frame_locator("iframe")
    assert still.locator("#picture .wide text").all_text_contents() == texts
    expect(still.locator("#picture")).to_have_accessible_name(re.compile("Who is about to leave"))
    expect(still.get_by_role("button")).to_have_count(0)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    expect(still.locator("#picture .narrow")).to_be_visible()
    expect(still.locator("#caption")).to_be_visible()


def test_players_on_one_page_play_only_in_view(visit, written, write):
    frame = f'<iframe src="{written("telco").as_uri()}" width=900 height=600 style="margin-bottom:2000px"></iframe>'
    page = visit(write("page.html", f"<!doctype html>{frame}<br>{frame}"), motion="no-preference")
    seen, unseen = (page.frame_locator(f"iframe >> nth={index}") for index in (0, 1))

    def play_until_it_moves(player):
        expect(player.get_by_role("button", name="Pause")).to_be_visible()
        for _ in range(50):
            page.clock.run_for(300)
            if value(player).text_content() != "0%":
                return
        pytest.fail("it does not play")

    play_until_it_moves(seen)
    expect(seen.get_by_role("status")).to_have_attribute("aria-live", "off")
    expect(value(unseen)).to_have_text("0%")
    seen.get_by_role("button", name="Pause").click()
    paused = value(seen).text_content()
    page.clock.run_for(1000)
    expect(value(seen)).to_have_text(paused)
    expect(seen.get_by_role("status")).to_have_attribute("aria-live", "polite")
    page.locator("iframe").last.scroll_into_view_if_needed()
    play_until_it_moves(unseen)


def test_an_embedded_player_takes_the_height_it_needs_and_stays_within_a_fixed_frame(visit, written, write):
    url = written("telco").as_uri()
    manual = (ROOT / "docs" / "player.md").read_text(encoding="utf-8").split("```html")[1].split("```")[0]
    block = Embedded(written("telco"), "html", "A sweep", (1280, 720), loop=True)
    folder = url.rpartition("/")[0]
    parts = [
        f'<figure style="width:fit-content;max-width:100%;margin:0">{block.element(folder)}</figure>',
        manual.replace("predictions.html", url),
        block.element(folder, tallest=400),
        SNIPPET_OF_0_1_0.replace("telco_churn.html", url),
    ]
    page = visit(write("page.html", '<!doctype html><body style="margin:0 16px">' + "".join(parts)), (1100, 2400))
    players = [page.frame_locator(f"iframe >> nth={index}") for index in range(len(parts))]
    settled = """([width, follows]) => {
        const spare = [innerWidth - stage.offsetWidth, innerHeight - stage.offsetHeight - dock.offsetHeight];
        const snug = spare.map(length => Math.abs(length) < 2);
        return Math.abs(innerWidth - width) < 3 && spare[0] > -2 && (!follows || snug[1]);
    }"""
    for width in (1100, 375):
        page.set_viewport_size({"width": width, "height": 2400})
        for index, frame in enumerate(page.locator("iframe").element_handles()):
            frame.content_frame().wait_for_function(settled, arg=[width - 32, index < 2])
        assert min(map(smallest_text, players[:2])) >= 12
        assert list(map(overflow, players)) == [[0, 0]] * len(parts)
        assert page.locator("iframe").nth(2).bounding_box()["height"] <= 400
        assert page.evaluate("() => document.documentElement.scrollWidth") == width


def test_a_clicker_plays_each_move_and_then_waits_in_full_screen(visit):
    page = visit("story", motion="no-preference")
    stops = page.locator("#stops button")
    page.get_by_role("button", name="Full screen").click()
    expect(page.get_by_role("button", name="Full screen")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("() => document.fullscreenElement !== null")
    for key, start, end, stop in (("PageDown", 20, 50, 1), (" ", 50, 58, 2)):
        page.keyboard.press(key)
        page.clock.run_for(200)
        assert start < float(value(page).text_content().rstrip("%")) < end
        page.clock.run_for(20_000)
        expect(value(page)).to_have_text(f"{end}%")
        expect(stops.nth(stop)).to_have_attribute("aria-current", "true")
    for key, threshold in (("PageUp", "50%"), ("ArrowLeft", "20%")):
        page.keyboard.press(key)
        expect(value(page)).to_have_text(threshold)
    page.keyboard.press("f")
    expect(page.get_by_role("button", name="Full screen")).to_have_attribute("aria-pressed", "false")


def test_a_reader_leaves_a_story_and_comes_back_and_a_hidden_value_stays_hidden(visit):
    page = visit("story")
    page.get_by_role("button", name="Next stop").click()
    question = page.get_by_role("button", name="2. Cut-off 50%")
    expect(question).to_have_attribute("aria-current", "true")  # at once, as motion is reduced
    drag_bar(page, "20%")
    expect(question).to_have_attribute("aria-current", "false")
    assert counts(page) == counted(prviz.animate(LABELS, SCORES).metrics(0.2)["models"][0]["at"][0])
    expect(page.get_by_role("status")).to_contain_text("Cut-off 20%: precision ?, Sensitivity 100%")
    assert not re.search(
        "60%|Guess", " ".join(page.locator('[data-name^="matrix"], [data-name=caption]').all_text_contents())
    )
    question.click()
    expect(value(page)).to_have_text("50%")
    expect(mark(page, "caption")).to_have_text("Guess.")


def test_users_text_stays_text_and_their_words_replace_ours(visit):
    page = visit("story")
    expect(page).to_have_title(MARKUP)
    for shown in (mark(page, "title"), mark(page, "caption"), page.locator("#stops .label").first):
        expect(shown).to_have_text(MARKUP)
    expect(page.locator("b")).to_have_count(0)
    policy = page.locator("[http-equiv]").get_attribute("content")
    assert re.fullmatch(r"default-src 'none';.* script-src 'sha256-[^' ]+'", policy)

    everything = """main => [...main.querySelectorAll("*")].flatMap(
        node => [node.textContent, ...["title", "aria-label", "aria-valuetext"].map(key => node.getAttribute(key))])"""
    for key in ("PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
        texts = " ".join(filter(None, page.locator("main").evaluate(everything)))
        assert re.search(r"Sensitivity\s≥\s60%", texts)
        assert not re.search("recall|threshold", texts, re.IGNORECASE)


def test_the_slider_moves_the_prevalence_and_the_bar_still_moves_on_a_log_axis(visit, tmp_path):
    page, animation = visit("p_values", motion="no-preference"), p_values(tmp_path)
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(mark(page, "logo")).to_be_visible()
    assert max(map(int, re.findall(r"\d+", page.evaluate("() => getComputedStyle(dock).backgroundColor")))) < 60
    for _ in range(50):  # it plays once
        page.clock.run_for(500)
    expect(value(page)).to_have_text(re.compile(r"10\s%"))
    expect(page.get_by_role("button", name="Abspielen")).to_be_visible()

    def agrees(prevalence, threshold):
        expect(value(page)).to_have_text(re.compile(rf"{prevalence * 100:.0f}\s%"))
        at = animation.metrics(threshold)["models"][0]["at"][0]
        recall, fpr = at["recall"], at["fpr"]
        expected = [
            prevalence * recall,
            (1 - prevalence) * fpr,
            prevalence * (1 - recall),
            (1 - prevalence) * (1 - fpr),
        ]
        shown = [float(count.replace(",", ".")) for count in counts(page)]
        assert shown == pytest.approx([1000 * share for share in expected], abs=1)

    agrees(0.1, 0.01)
    slider = page.get_by_role("slider", name="Prävalenz")
    slider.press("Home")
    agrees(0.5, 0.01)
    drag_bar(page, "0,1")
    agrees(0.5, 0.1)
    slider.press("End")
    agrees(0.1, 0.1)
    page.get_by_role("button", name="Zurücksetzen").click()
    agrees(0.1, 0.01)


def test_the_slider_moves_from_model_to_model_and_the_keyboard_moves_the_bar(visit):
    page, models = visit("in_turn"), two_models().metrics([0.5, 0])["models"]
    slider = page.get_by_role("slider", name="Modèle")
    expect(value(page)).to_have_text("b")
    assert counts(page) == counted(models[1]["at"][0])
    slider.press("ArrowLeft")
    expect(value(page)).to_have_text("a")
    assert counts(page) == counted(models[0]["at"][0])
    page.get_by_role("slider", name="Seuil").press("Home")
    assert counts(page) == counted(models[0]["at"][1])


def test_models_at_their_own_thresholds_share_the_readers(visit):
    page = visit("together")
    expect(value(page)).to_have_text(re.compile(r"\d+% – \d+%"))
    drag_bar(page, "60%")
    expect(value(page)).to_have_text("60%")
    for index, model in enumerate(two_models().metrics(0.6)["models"]):
        assert counts(page, f"matrix.{index}") == counted(model["at"][0])
        page.mouse.move(*middle(mark(page, f"matrix.{index}.fn.count")))
        expect(page.locator(".lit")).to_have_accessible_name(
            f"{model['name']}, False negatives, {model['at'][0]['fn']}"
        )
        opacity = "node => getComputedStyle(node).strokeOpacity"
        lit = [each for each in (0, 1) if mark(page, f"scores.{each}.fn.dots").first.evaluate(opacity) == "1"]
        assert lit == [index]


def test_a_finger_drags_the_bar_of_a_table_and_a_still_can_be_reset(visit):
    page = visit("table", PHONE)
    before, (x, y) = counts(page), grip(page, "table")
    drag(page, (x, y), (x, middle(mark(page, "table.1.rule"))[1]))
    expect(mark(page, "matrix.fp.count")).to_have_text("0")
    assert counts(page) == ["1", "0", "2", "7"]
    page.get_by_role("button", name="Restablecer").tap()
    expect(mark(page, "matrix.fp.count")).to_have_text("2")
    assert counts(page) == before == ["2", "2", "1", "5"]


def assert_looks_like(page, clip, frame):
    """To within what differs between two ways of smoothing edges."""
    shot = Image.open(io.BytesIO(page.locator("#picture").screenshot())).convert("RGB")
    drawn = Image.fromarray(full_draw(clip, frame))
    shot, drawn = (np.asarray(each.resize((160, 90), Image.Resampling.BOX), dtype=int) for each in (shot, drawn))
    assert np.abs(shot - drawn).max() < 55, frame.move and frame.move.progress


def test_a_move_in_the_player_is_the_move_that_python_draws(visit):
    with hundred_dots() as clip:
        page = visit(write_clip(clip, "html"), (1280, 800), motion="no-preference")
        clip = replace(clip, canvas=clip.explore()[1][0])
        page.wait_for_selector("main.ready")
        page.add_style_tag(content="#overlay {display: none}")
        page.keyboard.press("Home")
        page.wait_for_function("() => document.fonts.status === 'loaded'")
        assert_looks_like(page, clip, clip.frames[0])
        page.keyboard.press("ArrowRight")
        page.clock.run_for(10)
        for frame in clip.frames[1:]:
            assert_looks_like(page, clip, frame)
            page.clock.run_for(40)


WINDOWS = [(375, 667), (667, 375), (1366, 625), (1920, 1080)]
SEEN_TOGETHER = """main => {
    const names = ["scores.bar", ...["tp", "fp", "fn", "tn"].map(cell => `matrix.${cell}.count`)];
    const marks = names.map(name => main.querySelector(`#picture [data-name="${name}"]`));
    const caption = main.querySelector("#picture [data-name=caption]") ?? main.querySelector("#caption");
    const within = (node, bottom) => (box => box.height > 0 && box.top >= 0 && box.bottom <= bottom + 1)(
        node.getBoundingClientRect());
    return marks.every(node => within(node, dock.getBoundingClientRect().top))
        && [caption, toggle].every(node => within(node, innerHeight));
}"""


@pytest.mark.parametrize("size", WINDOWS, ids=str)
def test_the_bar_the_counts_the_caption_and_pause_are_seen_together(visit, written, write, size):
    page = visit("strategies", size)
    assert page.locator("main").evaluate(SEEN_TOGETHER)
    assert smallest_text(page) >= 12
    block = Embedded(written("strategies"), "html", "A story", (1280, 720), loop=True)
    for width in (None, "600"):
        element = block.element(written("strategies").parent.as_uri(), width=width)
        page = visit(write("page.html", f'<!doctype html><body style="margin:0 16px">{element}'), size)
        player = page.frame_locator("iframe")
        expect(player.locator("main.ready")).to_be_visible()
        frame = page.locator("iframe").element_handle().content_frame()
        frame.wait_for_function(f"() => ({SEEN_TOGETHER})(document.querySelector('main'))")
        assert page.locator("iframe").bounding_box()["height"] <= size[1]
        assert smallest_text(player) >= 12


def test_the_bar_reaches_each_tick_and_the_cheapest_point_and_a_sentence_gives_its_numbers(visit):
    page = visit("cheapest")
    cheapest = " ".join(page.locator('#picture text[data-name^="cost.cheapest."]').all_text_contents())
    ticks = {text.strip("≤≥\u00a0") for text in mark(page, "scores.x.tick").all_text_contents()}
    slider, captions = page.get_by_role("slider"), {}
    for index in range(int(slider.get_attribute("max")) + 1):
        captions |= slider.evaluate(
            """(node, index) => {
                node.value = index;
                node.dispatchEvent(new Event("input"));
                return {[value.firstChild.textContent]: caption.firstChild.textContent};
            }""",
            index,
        )
    assert set(map(number, ticks)) <= {number(text.strip("> \u00a0")) for text in captions}
    cost, threshold = re.fullmatch(r"Cheapest: (\S+) at (\S+)", cheapest).groups()
    assert re.fullmatch(rf"Threshold {threshold}: flagged \d+, total cost {cost}\.", captions[threshold])


def test_a_link_reopens_the_readers_place(visit):
    page = visit("strategies")
    page.get_by_role("button", name="Next stop").click()
    drag_bar(page, "60%")
    page.wait_for_url(re.compile("at=0.6$"))
    page = visit("strategies", motion="no-preference", address="#" + page.url.partition("#")[2])
    page.clock.run_for(5000)
    expect(value(page)).to_have_text("60%")
    expect(page.locator("#stops .left")).to_have_accessible_name(re.compile("^2"))


def test_a_link_to_a_threshold_that_the_bar_skips_opens_the_nearest(visit):
    page = visit("fraud", address="#step=0&at=0.05")
    opened, slider = value(page).text_content(), page.get_by_role("slider")
    assert counts(page) == counted(fraud(None).metrics(opened)["models"][0]["at"][0])
    page.wait_for_url(re.compile(f"at={float(opened[:-1]) / 100:g}$"))
    gaps = []
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        slider.press(key)
        gaps.append(abs(float(value(page).text_content()[:-1]) - 5))
    assert gaps[1] == min(gaps) < 0.5
    for address, expected in (("#at=5%", opened), ("#step=0&at=.10", "10%"), ("#at=7", "100%"), ("#at=<0", "0%")):
        expect(value(visit("fraud", address=address))).to_have_text(expected)


def test_a_story_that_ran_ahead_starts_again_and_space_pauses_a_move(visit):
    page = visit("strategies", motion="no-preference")
    for _ in range(40):
        page.clock.run_for(250)
    assert value(page).text_content() != "50%"
    page.keyboard.press("PageDown")
    expect(value(page)).to_have_text("50%")
    page.keyboard.press("PageDown")
    page.clock.run_for(600)
    page.keyboard.press(" ")
    paused = value(page).text_content()
    page.clock.run_for(5000)
    assert value(page).text_content() == paused != "50%"
    expect(page.locator("#stops [aria-current=true]")).to_have_count(0)


def test_the_data_rests_on_round_values_at_which_the_bar_can_be_dragged(visit):
    page = visit("rare")
    slider, seen = page.get_by_role("slider", name="Prevalence"), []
    slider.press("Home")
    for _ in range(int(slider.get_attribute("max")) + 1):
        seen.append(value(page).text_content())
        drag_bar(page, "20%")
        expect(mark(page, "scores.threshold")).to_have_text("Threshold 20%")
        expect(value(page)).to_have_text(seen[-1])
        page.get_by_role("button", name="Reset").click()
        slider.press("ArrowRight")
    assert seen == [f"{percent}%" for percent in (50, 40, 30, 25, 20, 15, 10, 5, 3, 2, 1)]
    page = visit("rare", motion="no-preference")
    for _ in range(20):
        page.clock.run_for(250)
    page.get_by_role("button", name="Pause").click()
    assert value(page).text_content() in seen


def test_a_swipe_that_starts_on_the_slider_only_scrolls(visit):
    page = visit("telco", PHONE)
    start = middle(page.get_by_role("slider")) + np.array([70, 0])
    drag(page, start, start - (3, 150))
    expect(value(page)).to_have_text("50%")
    page.touchscreen.tap(*start)
    expect(value(page)).not_to_have_text("50%")


def test_a_player_that_is_off_screen_leaves_the_keys_to_the_page(visit, written, write):
    frame = f'<iframe src="{written("story").as_uri()}" width=900 height=700></iframe>'
    page = visit(write("page.html", f'<!doctype html>{frame}<div style="height:9000px"></div>'))
    player = page.frame_locator("iframe")
    player.get_by_role("button", name="Next stop").click()
    page.evaluate("() => scrollTo(0, 2000)")
    expect(player.locator("button:focus")).to_have_count(0)
    page.keyboard.press("PageDown")
    page.wait_for_function("() => scrollY > 2100")
    expect(value(player)).to_have_text("50%")


@pytest.mark.parametrize("kind", ["png", "mp4"])
def test_a_narrow_screen_gets_the_phones_form_and_the_page_reserves_its_height(visit, write, tmp_path, kind):
    scene = write("s.yaml", TOY_DATA + "sweep: {steps: 1, seconds: 0.1}")
    drawn = embed(Request(scene), kind, tmp_path / "cache", [], print, places=ON_THE_WEB)
    # A picture that is still on its way has no size of its own; nor has a video that is not preloaded.
    element = drawn.element("cache").replace("<video", '<video preload="none"')
    for size in WINDOWS:
        page = visit(write("page.html", f'<!doctype html><body style="margin:0">{element}'), size)
        shown, form = page.locator("img, video"), drawn.narrow if size[0] < 640 else drawn
        box = shown.bounding_box()
        assert box["height"] / box["width"] == pytest.approx(form.size[1] / form.size[0], rel=0.01)
        assert box["width"] == min(size[0], form.size[0])
        assert shown.evaluate("node => node.currentSrc").endswith(form.path.name)


def test_a_lessons_bar_can_be_dragged_wherever_there_is_one(visit, written, metrics):
    assert written("lesson").stat().st_size < 800_000
    page = visit("lesson")
    for stop in range(1, 10):
        if stop in (1, 3):
            expect(page.get_by_role("slider")).to_be_disabled()
        if stop in (4, 8):
            drag_bar(page, "20%")
            expect(value(page)).to_have_text("20%")
        if stop == 8:
            recall = metrics(TELCO, "--at", "20%")["at"][0]["recall"]
            expect(mark(page, "shares.recall.value")).to_have_text(f"{recall:.0%}")
        page.get_by_role("button", name="Next stop").click()


def test_counts_have_stops_and_no_bar(visit):
    page = visit("counts")
    page.keyboard.press("End")
    expect(mark(page, "title")).to_have_text("Probably not")
    expect(page.locator(".grip")).to_have_count(0)
    assert "hreshold" not in page.get_by_role("status").text_content()
