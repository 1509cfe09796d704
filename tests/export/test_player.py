"""The HTML player, in a real Chromium."""

import base64
import io
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from support import LABELS, SCENES, SCORES, clip_of, decode, psnr, texts_in

import prviz
from prviz.integrations.embedding import Embedded

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def telco(tmp_path_factory):
    return prviz.load(SCENES / "telco_churn.yaml").save(tmp_path_factory.mktemp("html") / "telco.html")


@pytest.fixture
def visit():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        problems = []

        def visit(path, motion="reduce", width=1280):
            page = browser.new_page(reduced_motion=motion, viewport={"width": width, "height": 900})
            page.on("pageerror", lambda problem: problems.append(problem))
            page.on("console", lambda problem: problems.append(problem))
            page.on("request", lambda r: r.url.startswith("data:") or r.url.endswith(".html") or problems.append(r.url))
            page.goto(path.absolute().as_uri())
            return page

        yield visit
        browser.close()
    assert problems == []


def picture(page):
    encoded = page.evaluate("() => document.querySelector('canvas').toDataURL()").partition(",")[2]
    return decode(io.BytesIO(base64.b64decode(encoded)))[0][0]


def test_dragging_to_35_percent_shows_that_frame_and_its_numbers(telco, visit):
    animation = prviz.load(SCENES / "telco_churn.yaml")
    page = visit(telco)
    slider = page.get_by_role("slider", name="Threshold")
    expect(slider).to_be_visible()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 8, middle := box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in (0.9, 0.35):
        page.mouse.move(box["x"] + 8 + share * (box["width"] - 16), middle, steps=4)
    page.mouse.up()

    at = animation.metrics(at=0.35)["models"][0]["at"][0]
    expect(slider).to_have_attribute("aria-valuetext", "35%")
    expect(page.locator("#status")).to_contain_text(f"{at['tp']} true positives, {at['fp']} false positives")
    expect(page.locator("#status")).to_have_attribute("aria-live", "polite")
    np.testing.assert_array_equal(picture(page), decode(animation.save("a.gif"))[0][35])
    with clip_of(animation) as clip:
        assert "Threshold 35%" in texts_in(clip.renderer.figure_at(clip.frames[35]))
        assert psnr(picture(page), clip.renderer.pixels(clip.frames[35])) > 48
    assert telco.stat().st_size < 1_500_000


def test_it_plays_pauses_and_takes_arrow_keys(telco, visit):
    page = visit(telco, motion="no-preference")
    expect(page.locator("#threshold")).not_to_have_text("0%")
    page.get_by_role("button", name="Pause").click()
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#threshold")).to_have_text("2%")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_reduced_motion_waits_and_a_phone_needs_no_scrolling(telco, visit):
    page = visit(telco, width=320)
    expect(page.locator("canvas")).to_be_visible()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 320


def test_stops_are_buttons_text_stays_text_and_frames_are_independent(visit, write):
    hostile = "</script><img src=x onerror=alert(1)>$title\"'"
    story = [{"to": 0.2, "name": hostile, "caption": hostile}, {"to": 0.9, "seconds": 0.2}]
    prviz.animate(LABELS, SCORES, title=hostile, story=story, output={"size": "640x360"}).save("a.html")
    page = visit(
        write("page.html", '<iframe src="a.html" width="500" height="400" sandbox="allow-scripts"></iframe>' * 2)
    )
    one, other = page.frame_locator("iframe >> nth=0"), page.frame_locator("iframe >> nth=1")
    one.get_by_role("button", name="2. 90%").click()
    expect(one.locator("#threshold")).to_have_text("90%")
    expect(other.locator("#threshold")).to_have_text("20%")
    expect(other.locator("#stops button").first).to_have_text(f"1. {hostile}")
    expect(other.locator("img")).to_have_count(1)


@pytest.mark.parametrize("width", [360, 480, 700])
def test_an_embedded_picture_takes_the_pages_whole_width(telco, visit, write, width):
    manual = (SCENES.parent / "docs" / "publishing.md").read_text(encoding="utf-8")
    snippet = manual.split("```html")[1].split("```")[0].replace("telco_churn.html", telco.as_uri())
    block = Embedded(telco, "html", "A sweep", (1280, 720), loop=True, has_stops=False).element(telco.as_uri())
    page = visit(write("page.html", f'<!doctype html><body style="margin:0">{snippet}{block}'), width=width)
    for index in (0, 1):
        canvas = page.frame_locator(f"iframe >> nth={index}").locator("canvas")
        expect(canvas).to_be_visible()
        assert canvas.bounding_box()["height"] == pytest.approx(width * 9 / 16, abs=1)


def test_play_once_stops_at_the_end(visit):
    path = prviz.animate(LABELS, SCORES, sweep={"steps": 2, "seconds": 0.1}, output={"loop": False}).save("a.html")
    page = visit(path, motion="no-preference")
    expect(page.locator("#threshold")).to_have_text("100%")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
