"""The commands and their flags. Each imports what it needs when it runs, so that `--help` is instant."""

import json
import re
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from prviz.cli.data_flags import STDIN, DataFlags, given, with_data_flags
from prviz.cli.status import running
from prviz.errors import PrvizError, blaming
from prviz.version import __version__

app = typer.Typer(
    help="Animate a classification threshold, with its confusion matrix and precision-recall curve.\n\n"
    "Start with: prviz render predictions.csv, or: prviz new scene.yaml --example telco_churn",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

_POINTS = "0.3, 30%, 'recall >= 0.8', best_f1 or 'min_cost where flagged <= 200'"
Inputs = Annotated[list[Path], Argument(metavar="INPUT...", help="Scenes, folders of scenes, or tables; - is stdin.")]
Intervals = Annotated[str | None, Option(metavar="[LEVEL]", help="Add confidence intervals. Default level: 95%.")]
_NUMBER = re.compile(r"[\d.]+")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """typer has no option whose value may be left out."""
        words = []
        for word, following in pairwise([*args, ""]):
            lacks_its_level = word == "--intervals" and not _NUMBER.fullmatch(following.removesuffix("%"))
            words.append("--intervals=0.95" if lacks_its_level else word)
        return super().parse_args(ctx, words)


def _number(typed: str | None) -> float | str | None:
    """As YAML would read it."""
    with suppress(ValueError):
        return typed and float(typed)
    return typed


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"prviz {__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command(cls=_Command)
@with_data_flags
def render(
    inputs: Inputs,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE|DIR", help="Default: output/. A file's extension sets the format."),
    ] = None,
    formats: Annotated[
        list[str] | None,
        Option("--format", metavar="F", help="gif, mp4, webp, html, pptx, png, svg or pdf. Repeatable."),
    ] = None,
    at: Annotated[list[str] | None, Option(metavar="POINT", help=f"Draw a still at {_POINTS}.")] = None,
    explain: Annotated[bool, Option("--explain", help="Tell the built-in lesson, on this data.")] = False,
    intervals: Intervals = None,
    place: Annotated[
        str | None,
        Option("--for", metavar="PLACE", help="Where it is seen: screen, slide, column, phone, video or print."),
    ] = None,
    size: Annotated[str | None, Option(metavar="WxH", help="Such as 1280x720, 1200, 84mm or 7inx3in.")] = None,
    language: Annotated[str | None, Option(metavar="L", help="en, fr, es, de or a language file.")] = None,
    theme: Annotated[str | None, Option(metavar="T", help="light, dark or a theme file.")] = None,
    *,
    data: DataFlags,
    stops: Annotated[bool, Option("--stops", help="Also write each stop as a still and a clip, and a PDF.")] = False,
    max_size: Annotated[str | None, Option(metavar="SIZE", help="Fit a GIF in a size, such as 5MB.")] = None,
    force: Annotated[bool, Option("--force", help="Redraw files that are up to date.")] = False,
    check: Annotated[bool, Option("--check", help="Write nothing; list stale files and exit 1 if any.")] = False,
    watch: Annotated[bool, Option("--watch", help="Render again whenever an input is saved.")] = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Print only the paths written, and errors.")] = False,
) -> None:
    """Draw scenes or tables. Flags override the scene, and files that are up to date are skipped."""
    with running(quiet) as console:
        from prviz.batch.runs import Batch
        from prviz.scene.output import as_typed

        if check and (watch or force):
            raise PrvizError(f"--check writes nothing, so it cannot go with --{'watch' if watch else 'force'}.")
        if watch and STDIN in inputs:
            raise PrvizError("stdin is read once, so it cannot go with --watch. Save the table, and watch the file.")
        if at and len(at) > 1:
            raise PrvizError("--at draws one still. For several, run it for each, or write a story and add --stops.")
        if at and explain:
            raise PrvizError("--at draws one still, and --explain tells a story. Keep one.")
        if at and stops:
            raise PrvizError("--at draws one still in place of the story, so it cannot go with --stops.")
        flags = given(at=at and at[0], language=language, theme=theme)
        flags |= given(format=formats, size=size, stops=stops, max_size=max_size, intervals=_number(intervals))
        flags |= given(**{"for": place}, explain=explain)
        inputs, data_flags = data.for_inputs(inputs)
        destination = None if output is None else as_typed(Path(output), output)
        batch = Batch(inputs, flags | data_flags, destination, console)
        if check:
            batch.check()
        elif watch:
            from prviz.batch.watch import watch as keep_rendering

            try:
                keep_rendering(batch, force, partial(console.remark, "Watching for changes. Press Ctrl+C to stop."))
            except KeyboardInterrupt:
                console.status = 0
        else:
            batch.render(force)


@app.command(cls=_Command)
@with_data_flags
def metrics(
    source: Annotated[Path, Argument(metavar="INPUT", help="A scene or a table; - is stdin.")],
    at: Annotated[
        list[str] | None, Option(metavar="POINT", help=f"{_POINTS}. Repeatable. Default: the scene's own points.")
    ] = None,
    intervals: Intervals = None,
    as_json: Annotated[bool, Option("--json", help="Print unrounded numbers as JSON.")] = False,
    text: Annotated[
        list[str] | None, Option(metavar="TEMPLATE", help="Print only this, as in 'Recall is {recall}'. Repeatable.")
    ] = None,
    *,
    data: DataFlags,
) -> None:
    """Print average precision, ROC AUC and the counts at chosen points."""
    with running() as console:
        from prviz import report
        from prviz.batch.inputs import is_table_folder
        from prviz.batch.jobs import prepare_loaded
        from prviz.core.specs import parse_spec
        from prviz.data import load_models
        from prviz.scene.loading import Request, load_scene

        if text and (as_json or len(at or ()) > 1):
            raise PrvizError("--text prints sentences about one point, so it takes no --json and at most one --at.")
        [source], flags = data.for_inputs([source])
        if source.is_dir() and "stdin" not in flags and not is_table_folder(source):
            raise PrvizError(f"{source} is a folder. Give one scene or table.")
        loaded = load_scene(Request(source, flags | given(intervals=_number(intervals), at=text and at and at[0])))
        scene, notify = loaded.scene, partial(console.notice, source)
        if not scene.data:
            raise PrvizError(f"{source} has no data, so it has no metrics. Add a data block.")
        if text:
            prepared = prepare_loaded(loaded, notify)
            console.result("\n".join(map(prepared.text, text)))
            return
        with loaded.document.locating(), blaming():
            specs = [parse_spec(point) for point in at] if at else None
            models = load_models(scene.data, notify, scene.price_columns, scene.most_models)
            if as_json:
                console.result(json.dumps(report.metrics(scene, models, specs), indent=2))
            else:
                console.result(report.metrics_table(scene, models, specs))


@app.command()
@with_data_flags
def new(
    path: Annotated[Path | None, Argument(metavar="PATH", help="The scene to create, such as scene.yaml.")] = None,
    table: Annotated[Path | None, Option("--from", metavar="TABLE", help="Start from your own predictions.")] = None,
    example: Annotated[
        str | None, Option(metavar="NAME", help="Copy an example and its data: telco_churn, toy_patients and others.")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Write out the built-in lesson, to be edited.")] = False,
    list_examples: Annotated[bool, Option("--list", help="List the examples.")] = False,
    *,
    data: DataFlags,
) -> None:
    """Write a short, commented scene, and the schema that gives editors completion. Never overwrites."""
    with running() as console:
        from prviz.batch.starters import example_lines, new_scene

        if list_examples:
            console.result("\n".join(example_lines()))
            return
        if path is None:
            raise PrvizError(
                "new needs the scene to create, as in: prviz new scene.yaml. To see the examples, add --list."
            )
        if table == STDIN:
            raise PrvizError("a scene names a file, so --from cannot be stdin. Save the table first.")
        if data.flags and not table:
            raise PrvizError(f"--{next(iter(data.flags))} describes a table. Add --from TABLE.")
        _, flags = data.for_inputs([], path, "--from")
        if explain and not table:
            raise PrvizError("--explain writes a lesson for your predictions. Add --from TABLE.")
        flags |= given(explain=explain)
        for file in new_scene(path, example, table, flags, cache(partial(console.notice, table or path))):
            console.result(file)


@app.command()
@with_data_flags
def validate(inputs: Inputs, data: DataFlags) -> None:
    """Report every mistake in scenes and their data, without drawing."""
    with running() as console:
        from prviz.batch.inputs import distinct, expand_inputs, request_of
        from prviz.batch.jobs import prepare_loaded
        from prviz.scene.loading import load_scene

        inputs, flags = data.for_inputs(inputs)
        for path in distinct(expand_inputs(inputs)):
            try:
                prepare_loaded(load_scene(request_of(path, flags)), partial(console.notice, path))
                console.result(f"{path}: valid")
            except PrvizError as error:
                console.error(error)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a scene, for editors."""
    with running() as console:
        from prviz.batch.starters import schema_text

        console.result(schema_text().rstrip())
