"""The player in windows of every size, and in other pages."""

import pytest
from players import LAPTOP, PHONE, SNIPPET_OF_0_1_0, needs_chromium, overflow, smallest_text, value, wait_until
from playwright.sync_api import expect
from support import ROOT, TOY_DATA

from prviz.integrations.embedding import ON_THE_WEB, Embedded, embed
from prviz.scene.loading import Request

pytestmark = needs_chromium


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
            wait_until(frame.content_frame(), settled, arg=[width - 32, index < 2])
        assert min(map(smallest_text, players[:2])) >= 12
        assert list(map(overflow, players)) == [[0, 0]] * len(parts)
        assert page.locator("iframe").nth(2).bounding_box()["height"] <= 400
        assert page.evaluate("() => document.documentElement.scrollWidth") == width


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
        wait_until(frame, f"() => ({SEEN_TOGETHER})(document.querySelector('main'))")
        assert page.locator("iframe").bounding_box()["height"] <= size[1]
        assert smallest_text(player) >= 12


def test_a_player_that_is_off_screen_leaves_the_keys_to_the_page(visit, written, write):
    frame = f'<iframe src="{written("story").as_uri()}" width=900 height=700></iframe>'
    page = visit(write("page.html", f'<!doctype html>{frame}<div style="height:9000px"></div>'))
    player = page.frame_locator("iframe")
    player.get_by_role("button", name="Next stop").click()
    page.evaluate("() => scrollTo(0, 2000)")
    expect(player.locator("button:focus")).to_have_count(0)
    page.keyboard.press("PageDown")
    wait_until(page, "() => scrollY > 2100")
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


def is_seen_whole(page):
    """Nothing scrolls, and the picture, the caption and the controls all lie in the window."""
    return page.locator("main").evaluate(
        """main => {
            const boxes = [stage, caption, controls].map(node => node.getBoundingClientRect());
            const html = document.documentElement;
            return html.scrollHeight <= innerHeight && html.scrollWidth <= innerWidth && boxes.every(box => box.height)
                && boxes[0].top >= -1 && boxes[0].bottom <= boxes[1].top + 1 && boxes[2].bottom <= innerHeight + 1;
        }"""
    )


@pytest.mark.parametrize("name", ["lesson", "fraud_lesson"])
def test_a_lesson_fits_a_phone_either_way_up(visit, written, name):
    assert written(name).stat().st_size < 800_000
    for size in ((375, 667), (375, 553), (667, 331)):
        page = visit(name, size)
        for _ in range(page.locator("#stops button").count()):
            assert is_seen_whole(page), size
            assert smallest_text(page) >= 12
            page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("size", [(667, 250), (375, 400), (320, 480), (274, 500), (300, 150)], ids=str)
def test_in_a_smaller_window_text_keeps_its_size_and_the_page_scrolls(visit, size):
    page = visit("lesson", size, address="#step=999")
    assert smallest_text(page) >= 11.99
    assert (overflow(page)[0] > 0) == (size[0] < 320)
    page.mouse.move(100, 20)
    page.mouse.wheel(0, 2000)
    wait_until(page, "() => scrollY && stage.getBoundingClientRect().bottom <= dock.getBoundingClientRect().top + 1")
    expect(page.get_by_role("button", name="Next stop")).to_be_in_viewport()


@pytest.mark.parametrize(("size", "margin"), [(PHONE, 16), (PHONE, 28), (LAPTOP, 290)], ids=str)
def test_an_embed_of_a_chosen_width_stays_readable(visit, written, write, size, margin):
    block = Embedded(written("lesson"), "html", "A lesson", (1280, 720), loop=True)
    element = block.element(written("lesson").parent.as_uri(), width="80%")
    page = visit(write("page.html", f'<!doctype html><body style="margin:0 {margin}px">{element}'), size)
    player = page.frame_locator("iframe")
    expect(player.locator("main.whole")).to_be_visible()
    assert is_seen_whole(player)
    assert smallest_text(player) >= 12
    box = page.locator("iframe").bounding_box()
    assert box["width"] == pytest.approx(max(334, 0.8 * (size[0] - 2 * margin)), abs=1)
    assert box["x"] + box["width"] / 2 == pytest.approx(size[0] / 2, abs=1)


def in_a_long_page(visit, written, write, tallest=0):
    block = Embedded(written("story"), "html", "A story", (1280, 720), loop=True)
    frame = block.element(written("story").parent.as_uri(), width="700", tallest=tallest)
    page = visit(
        write("page.html", f'<!doctype html><body style="height:9000px"><div style="position:sticky;top:0">{frame}')
    )
    expect(page.frame_locator("iframe").locator("main.whole")).to_be_visible()
    return page, page.frame_locator("iframe")


@pytest.mark.parametrize("clicked", ["#next", "#slider", "#picture", ".plot"])
def test_a_player_that_was_clicked_leaves_the_page_its_keys_and_keeps_the_arrows(visit, written, write, clicked):
    page, player = in_a_long_page(visit, written, write)
    player.locator(clicked).click(position={"x": 30, "y": 22}, force=True)
    before = value(player).text_content()
    page.keyboard.press("ArrowRight")
    expect(value(player)).not_to_have_text(before)
    before = value(player).text_content()
    for key, where in (("PageDown", "> 400"), ("End", "> 8000"), ("Home", "== 0"), (" ", "> 400"), (" ", "> 1100")):
        page.evaluate("() => { ended = false; onscrollend = () => (ended = true) }")
        page.keyboard.press(key)
        wait_until(page, f"() => ended && scrollY {where}")
    assert value(player).text_content() == before


def test_an_embedded_players_controls_keep_their_keys_for_a_reader_who_tabs_to_them(visit, written, write):
    page, player = in_a_long_page(visit, written, write)
    player.locator("#previous").click(force=True)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Home")
    expect(value(player)).to_have_text("0%")
    for key in ("Tab", "Tab", "Tab", " "):
        page.keyboard.press(key)
    expect(value(player)).to_have_text("50%")
    assert page.evaluate("() => scrollY") == 0


@pytest.mark.parametrize("tallest", [0, 500], ids=["full screen", "slide"])
def test_in_full_screen_or_on_a_slide_an_embedded_player_takes_a_clickers_keys(visit, written, write, tallest):
    page, player = in_a_long_page(visit, written, write, tallest)
    player.locator("#picture").click(position={"x": 5, "y": 5})
    if not tallest:
        page.keyboard.press("f")
        expect(player.locator("#full")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("PageDown")
    expect(value(player)).to_have_text("50%")
