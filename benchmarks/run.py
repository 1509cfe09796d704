"""Time prviz against the peer, as whole processes, in turn, with nothing cached.

    python benchmarks/run.py [--repeat 5] [--only peer tables lesson gallery] [--against CHECKOUT]

Run it on an idle Linux or macOS machine. Each ratio is taken within a round, and reported as the median and the worst
of the rounds. Memory is the largest resident size of any one process. `--against` alternates runs with those of
another checkout.
"""

import argparse
import compileall
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

HERE = Path(__file__).parent
SCENES = HERE.parent / "scenes"
SCENE, TABLE = SCENES / "telco_churn.yaml", SCENES / "data" / "telco_scores.csv"
PRVIZ = (sys.executable, "-m", "prviz")
LARGEST_LESSON = {"pptx": 10, "gif": 5, "html": 0.8}
"""In megabytes."""
Command = Sequence[object]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run(command: Command, folder: Path | None = None) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in command], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {process.args}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


Round = Mapping[str, Cost]


def measure(tasks: Mapping[str, Command | Callable[[], Cost]], repeat: int) -> list[Round]:
    rounds = [{name: task() if callable(task) else run(task) for name, task in tasks.items()} for _ in range(repeat)]
    for name in tasks:
        times, memory = [each[name].seconds for each in rounds], max(each[name].megabytes for each in rounds)
        spread = f"({min(times):.2f} to {max(times):.2f})"
        print(f"  {name:<24}{statistics.median(times):7.2f} s {spread:<18}" + (f"{memory:5.0f} MB" if memory else ""))
    return rounds


def verdict(name: str, values: Sequence[float], at_least: float | None = None, at_most: float | None = None) -> None:
    worst, median = min(values) if at_least is not None else max(values), statistics.median(values)

    def meets(value: float) -> bool:
        return value >= at_least if at_least is not None else at_most is None or value <= at_most

    outcome = "MISSED"
    if meets(median):
        outcome = "met" if meets(worst) else "met by the median only"
    target = f"{at_least:g} or more" if at_least is not None else f"{at_most:g} or less"
    print(f"{name:<44}median {median:8.2f}  worst {worst:8.2f}   target {target}: {outcome}")


def ratios(rounds: Sequence[Round], above: str, below: str, times: float = 1) -> list[float]:
    return [times * each[above].seconds / each[below].seconds for each in rounds]


def render(source: Path, output: Path) -> Command:
    return (*PRVIZ, "render", source, "-o", output, "--force")


def helper(script: str, *arguments: object) -> str:
    """Heavy work runs apart, because a child's peak memory starts from its parent's."""
    return subprocess.check_output([sys.executable, HERE / script, *map(str, arguments)], text=True)


def variant(work: Path, name: str, table: Path, extra: str = "") -> Path:
    text = SCENE.read_text(encoding="utf-8").replace("data/telco_scores.csv", repr(table.as_posix()))
    (work / name).write_text(text + extra, encoding="utf-8")
    return work / name


def against_peer(work: Path, repeat: int) -> None:
    peer, out = (sys.executable, HERE / "peer.py", TABLE), work / "out.gif"
    rounds = measure(
        {
            "GIF": render(SCENE, work / "prviz.gif"),
            "PNG": render(SCENE, work / "prviz.png"),
            "peer GIF": (*peer, work / "peer.gif"),
            "1,000 steps": render(variant(work, "long.yaml", TABLE, "sweep: {steps: 1000}\n"), out),
            "MP4": render(SCENE, work / "prviz.mp4"),
            "peer MP4": (*peer, work / "peer.mp4"),
        },
        repeat,
    )
    sizes = {name: (work / f"{name}.gif").stat().st_size for name in ("peer", "prviz")}
    worst_psnr, wrong_pixels = map(float, helper("fidelity.py", SCENE, work / "prviz.gif").split())
    print(f"  GIF bytes: peer {sizes['peer']:,}, prviz {sizes['prviz']:,}")
    verdict("GIF, times faster than the peer", ratios(rounds, "peer GIF", "GIF"), at_least=10)
    verdict("MP4, times faster than the peer", ratios(rounds, "peer MP4", "MP4"), at_least=10)
    verdict("GIF PSNR of the worst frame, dB", [worst_psnr], at_least=48)
    verdict("GIF pixels that lost a theme colour", [wrong_pixels], at_most=0)
    growth = [each["1,000 steps"].megabytes / each["GIF"].megabytes for each in rounds]
    verdict("Memory, 1,000 steps over 100", growth, at_most=1.15)


def tables(work: Path, repeat: int) -> None:
    rows = {"large.csv": 10_000_000, "some.csv": 2_000_000, "some.jsonl": 2_000_000}
    for name, count in rows.items():
        helper("make_table.py", count, work / name)
    tasks = {
        "GIF of 10 million rows": render(variant(work, "large.yaml", work / "large.csv"), work / "out.gif"),
        "2 million rows, CSV": (*PRVIZ, "metrics", work / "some.csv"),
        "2 million, JSON Lines": (*PRVIZ, "metrics", work / "some.jsonl"),
    }
    rounds = measure(tasks, repeat)
    verdict("JSON Lines over CSV", ratios(rounds, "2 million, JSON Lines", "2 million rows, CSV"), at_most=3)


def lesson(work: Path, repeat: int) -> None:
    for_a_slide, tasks = ("--for", "slide"), {}
    for name in ("telco", "fraud"):
        scene = SCENES / f"{name}_lesson.yaml"
        tasks[f"{name}, 1080p MP4"] = (*render(scene, work / f"{name}.mp4"), *for_a_slide)
        tasks |= {f"{name}, {kind}": render(scene, work / f"{name}.{kind}") for kind in LARGEST_LESSON}
    rounds = measure(tasks, repeat)
    run((*PRVIZ, "new", written := work / "written.yaml", "--from", TABLE, "--explain"))
    usual = run((*render(written, work / "written.mp4"), *for_a_slide))
    written.write_text(re.sub(r"seconds: [\d.]+", "seconds: 12", written.read_text(encoding="utf-8")), encoding="utf-8")
    slower = run((*render(written, work / "written.mp4"), *for_a_slide))

    verdict("Fraud lesson's MP4 over Telco's", ratios(rounds, "fraud, 1080p MP4", "telco, 1080p MP4"), at_most=1.2)
    for name, (kind, most) in product(("telco", "fraud"), LARGEST_LESSON.items()):
        verdict(f"{name} lesson's {kind}, MB", [(work / f"{name}.{kind}").stat().st_size / 1e6], at_most=most)
    verdict("Memory, MB", [max(cost.megabytes for cost in each.values()) for each in rounds], at_most=300)
    verdict("Memory, with slower moves", [slower.megabytes / usual.megabytes], at_most=1.15)


def against_checkout(work: Path, other: Path, repeat: int) -> None:
    """`python -m` imports the package that is in its working folder. Each side draws its own lesson."""
    compileall.compile_dir(other / "prviz", quiet=1)
    folders = {"theirs": other, "ours": HERE.parent}
    for kind in ("gif", "mp4"):
        tasks = {side: partial(run, render(SCENE, work / f"telco.{kind}"), folder) for side, folder in folders.items()}
        verdict(f"Telco {kind}, over the other's time", ratios(measure(tasks, 3 * repeat), "ours", "theirs"), at_most=1)
    scene = Path("scenes", "telco_lesson.yaml")
    tasks = {side: partial(run, render(scene, work / f"{side}.pptx"), folder) for side, folder in folders.items()}
    rounds = measure(tasks, repeat)
    theirs, ours = (slides_in(work / f"{side}.pptx") for side in folders)
    verdict("Deck, time a slide over the other's", ratios(rounds, "ours", "theirs", theirs / ours), at_most=0.8)


def slides_in(deck: Path) -> int:
    with zipfile.ZipFile(deck) as parts:
        return sum(name.startswith("ppt/slides/slide") for name in parts.namelist())


def whole_gallery(work: Path, repeat: int) -> None:
    folder = (*PRVIZ, "render", SCENES, "-o", work / "all")
    light = {"--help": (*PRVIZ, "--help"), "validate": (*PRVIZ, "validate", SCENE), "scenes/, up to date": folder}
    measure({"scenes/, all drawn": (*folder, "--force"), **light}, repeat)
    traced = ([sys.executable, "-X", "importtime", *map(str, command[1:])] for command in light.values())
    logs = [subprocess.run(command, capture_output=True, text=True, check=True).stderr for command in traced]
    verdict("Light commands that import matplotlib", [sum("matplotlib" in log for log in logs)], at_most=0)


PARTS: dict[str, Callable[[Path, int], None]] = {
    "peer": against_peer,
    "tables": tables,
    "lesson": lesson,
    "gallery": whole_gallery,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("--only", nargs="*", choices=PARTS, default=list(PARTS))
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    compileall.compile_dir(HERE.parent / "prviz", quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as folder:
        run(render(SCENE, Path(folder, "warm.png")))  # builds matplotlib's font list, which both sides use
        if arguments.against:
            against_checkout(Path(folder), arguments.against.resolve(), arguments.repeat)
        for part in arguments.only:
            print(f"\n{part}")
            PARTS[part](Path(folder), arguments.repeat)


if __name__ == "__main__":
    main()
