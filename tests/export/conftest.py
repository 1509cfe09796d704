"""A real Chromium for the player's tests. Each file is written once."""

import re
from functools import cache
from pathlib import Path

import pytest
from players import ANIMATIONS, CHROMIUM, LAPTOP
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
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
