"""The HTML player under a real mouse, finger and keyboard."""

import re

import numpy as np
import pytest
from players import (
    CELLS,
    LAPTOP,
    MARKUP,
    PHONE,
    TELCO,
    counted,
    counts,
    drag,
    drag_bar,
    fraud,
    grip,
    mark,
    middle,
    needs_chromium,
    overflow,
    p_values,
    smallest_text,
    tick,
    two_models,
    value,
    wait_until,
)
from playwright.sync_api import expect
from reading import number
from support import SCENES

pytestmark = needs_chromium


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
    wait_until(page, "() => scrollY > 50")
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
    page = visit("fraud", address="#step=0&at=0.0512")
    opened, slider = value(page).text_content(), page.get_by_role("slider")
    assert counts(page) == counted(fraud(None).metrics(opened)["models"][0]["at"][0])
    page.wait_for_url(re.compile(f"at={float(opened[:-1]) / 100:g}$"))
    gaps = []
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        slider.press(key)
        gaps.append(abs(float(value(page).text_content()[:-1]) - 5.12))
    assert gaps[1] == min(gaps) < 0.5
    for address, expected in (("#at=5%", "5%"), ("#step=0&at=.10", "10%"), ("#at=7", "100%"), ("#at=<0", "0%")):
        expect(value(visit("fraud", address=address))).to_have_text(expected)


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


def test_a_sweep_that_plays_once_rests_on_its_still_and_can_play_on(visit):
    page = visit("fraud", motion="no-preference")
    seen = []
    for _ in range(40):
        page.clock.run_for(500)
        seen.append(value(page).text_content())
    assert "100%" in seen
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert counts(page) == counted(vars(fraud(None)._prepared.timeline.still.points[0].counts))
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(1000)
    assert number(value(page).text_content()) > number(seen[-1])


def test_the_slider_stops_at_round_values_on_a_stretched_axis(visit):
    page = visit("fraud", address="#at=0.01")
    seen = set()
    for _ in range(80):
        page.keyboard.press("ArrowRight")
        seen.add(value(page).text_content())
    assert {"2%", "5%", "10%", "20%", "30%", "50%", "90%"} <= seen


def test_the_slider_moves_the_threshold_of_every_month(visit, metrics):
    page = visit("months", PHONE)
    page.get_by_role("slider").fill("70")
    recall = metrics(SCENES / "model_wears_out.yaml")["at"][0]["recall"]
    expect(page.locator("#caption > :first-child")).to_contain_text(f"It caught {recall:.0%}")
    assert overflow(page) == [0, 0]
