"""The player's file sizes, and what a drag costs in Chromium. It takes about a minute.

    python benchmarks/player.py

A frame's cost is all that the page's main thread does for one move of the mouse: events, script, style, layout and
paint. Raster is the work of turning that into pixels, on other threads. Both are read from Chromium's own trace.
The target applies to the 95th percentile of the frames.
"""

import json
import shutil
import statistics
import sys
import tempfile
import time
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, sync_playwright

import prviz

SCENES = Path(__file__).parents[1] / "scenes"
MOST_KILOBYTES = {"telco_churn": 400, "churn_strategies": 600, "model_comparison": 600}
MOST_MILLISECONDS = 16
SCREENS = {"laptop": (1280, 800, 1), "phone": (375, 667, 3)}
ROWS, MOVES = 10_000_000, 60


def large_file(folder: Path) -> Path:
    random = np.random.default_rng(0)
    labels = random.random(ROWS) < 0.27
    scores = 1 / (1 + np.exp(-random.normal(1.5 * labels - 1.2, 1.1)))
    caption = "We call {flagged} customers: {tp} would have left, and we miss {fn}."
    return prviz.animate(labels, scores, caption=caption).save(folder / "ten_million_rows.html")


def drag(browser: Browser, file: Path, width: int, height: int, density: int) -> dict[str, list[float]]:
    """Milliseconds of processor time for each move, every one of which reaches a threshold not yet drawn."""
    page = browser.new_page(
        viewport={"width": width, "height": height}, device_scale_factor=density, reduced_motion="reduce"
    )
    page.goto(file.as_uri())
    plot = page.locator("[data-panel=scores]").bounding_box()
    assert plot
    xs, y = plot["x"] + plot["width"] * np.linspace(0.08, 0.92, MOVES + 2), plot["y"] + 10
    page.mouse.move(xs[0], y)
    page.mouse.down()
    page.evaluate("() => { seen = new Set(); addEventListener('pointermove', () => seen.add(slider.value)) }")
    browser.start_tracing(page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"])
    for x in xs[1:]:
        page.mouse.move(x, y)
        time.sleep(0.03)  # so that no frame is skipped
    events = json.loads(browser.stop_tracing())["traceEvents"]
    assert page.evaluate("() => seen.size") > MOVES, "the picture did not follow the mouse"
    page.close()

    moves = [each for each in events if each.get("args", {}).get("data", {}).get("type") == "pointermove"]
    starts = sorted(each["ts"] for each in moves)
    costs: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(starts))
    for each in events:
        on_main = each["name"] == "RunTask" and (each["pid"], each["tid"]) == (moves[0]["pid"], moves[0]["tid"])
        # A task belongs to the last move that began before it ended.
        move = bisect_right(starts, each.get("ts", 0) + each.get("dur", 0)) - 1
        if (on_main or each["name"] == "RasterTask") and move >= 0:
            costs["frame" if on_main else "raster"][move] += each.get("tdur", 0) / 1000
    return costs


def main() -> None:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        sys.exit("Chromium is not on PATH.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        files = [prviz.load(SCENES / f"{name}.yaml").save(Path(folder, f"{name}.html")) for name in MOST_KILOBYTES]
        files.append(large_file(Path(folder)))
        print(f"{'file':18}{'kB':>6}{'target':>8}")
        for file in files:
            size, most = file.stat().st_size / 1000, MOST_KILOBYTES.get(file.stem, files[0].stat().st_size / 1000)
            print(f"{file.stem:18}{size:6.0f}{most:8.0f}  {'met' if size <= most else 'MISSED'}")

        browser = playwright.chromium.launch(executable_path=chromium)
        print(f"\nMilliseconds for each frame of a drag, in Chromium {browser.version}; target {MOST_MILLISECONDS}")
        print(f"{'file':18}{'screen':8}{'median':>8}{'95th':>8}{'worst':>8}{'raster':>8}")
        for file in files:
            for name, screen in SCREENS.items():
                costs = drag(browser, file, *screen)
                median, high, worst = np.percentile(costs["frame"], [50, 95, 100])
                raster = statistics.median(costs["raster"])
                verdict = "met" if high < MOST_MILLISECONDS else "MISSED"
                print(f"{file.stem:18}{name:8}{median:8.1f}{high:8.1f}{worst:8.1f}{raster:8.1f}  {verdict}", flush=True)
        browser.close()


if __name__ == "__main__":
    main()
