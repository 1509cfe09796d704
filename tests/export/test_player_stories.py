"""Stories and lessons in the player."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from pages import full_draw
from pages import written as write_clip
from PIL import Image
from players import (
    LAPTOP,
    PHONE,
    TELCO,
    counted,
    counts,
    drag,
    drag_bar,
    mark,
    middle,
    needs_chromium,
    value,
    wait_until,
)
from playwright.sync_api import expect
from support import LABELS, SCORES, hundred_dots

import prviz

pytestmark = needs_chromium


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
    page.keyboard.press("Shift+F")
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
        wait_until(page, "() => document.fonts.status === 'loaded'")
        assert_looks_like(page, clip, clip.frames[0])
        page.keyboard.press("ArrowRight")
        page.clock.run_for(10)
        for frame in clip.frames[1:]:
            assert_looks_like(page, clip, frame)
            page.clock.run_for(40)


@pytest.mark.parametrize("by", ["button", "key"])
def test_next_goes_on_from_where_a_story_has_played_to(visit, by):
    page = visit("strategies", motion="no-preference")
    current = page.locator("#stops [aria-current=true]")
    for _ in range(100):
        page.clock.run_for(250)
        if current.count() and current.text_content().startswith("2"):
            break
    if by == "button":
        page.get_by_role("button", name="Next stop").click()
    else:
        page.keyboard.press("PageDown")
    page.clock.run_for(20_000)
    expect(current).to_have_accessible_name(re.compile("^3"))


def test_space_pauses_a_move(visit):
    page = visit("strategies", motion="no-preference")
    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    page.clock.run_for(600)
    page.keyboard.press(" ")
    paused = value(page).text_content()
    page.clock.run_for(5000)
    assert value(page).text_content() == paused != "50%"
    expect(page.locator("#stops [aria-current=true]")).to_have_count(0)


def test_a_lessons_bar_can_be_dragged_once_it_has_been_taught(visit, written, metrics):
    assert written("lesson").stat().st_size < 800_000
    page = visit("lesson")
    for stop in range(1, 10):
        if stop < 4:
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


def test_a_threshold_that_the_reader_set_holds_as_the_slider_moves_through_a_story(visit):
    page = visit("rarer")
    slider, bar = page.get_by_role("slider", name="Prevalence"), mark(page, "scores.threshold")
    drag_bar(page, "20%")
    for key, prevalence in (("ArrowRight", "10%"), ("ArrowRight", "2%")):
        slider.press(key)
        expect(value(page)).to_have_text(prevalence)
        expect(bar).to_have_text("Threshold 20%")
    page.get_by_role("button", name="Reset").click()
    expect(bar).to_have_text("Threshold 70%")
    slider.press("ArrowLeft")
    expect(bar).to_have_text("Threshold 50%")


def test_a_lesson_uses_no_word_before_teaching_it_wherever_the_reader_drags(visit):
    page = visit("lesson")
    taught_at = {"score": 3, "threshold": 4, "phoned": 4, "false alarm": 5, "precision": 6, "recall": 7}
    for stop in range(1, 7):
        box = page.get_by_role("slider").bounding_box()
        drag(page, middle(page.get_by_role("slider")), (box["x"] + 0.7 * box["width"], box["y"] + 20))
        said = " ".join(page.locator("#picture text, #caption > :first-child").all_text_contents()).lower()
        assert [word for word, at in taught_at.items() if at > stop and word in said] == []
        assert ("at 70%" in said) == (stop >= 4)
        page.get_by_role("button", name="Next stop").click()


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=str)
def test_the_focus_stays_on_a_control_that_is_disabled_and_passes_on_from_one_that_goes(visit, size):
    page = visit("lesson", size)
    for name, key in (("Next stop", "End"), ("Previous stop", "Home")):
        button = page.get_by_role("button", name=name)
        button.press(key)
        expect(button).to_be_disabled()
        expect(button).to_be_focused()
    page.keyboard.press("End")
    slider = page.get_by_role("slider")
    slider.focus()
    for _ in range(12):
        page.keyboard.press("PageUp")
    expect(slider).to_be_disabled()
    expect(slider).to_be_focused()

    page.get_by_role("button", name=re.compile(r"^1\. ")).press("End")
    expect(page.locator("#stops :focus")).to_be_visible()
    for key in ("Home", *["ArrowRight"] * 4):
        page.keyboard.press(key)
    page.locator(".cell").first.press("Home")
    expect(page.get_by_role("button", name="Play")).to_be_focused()
