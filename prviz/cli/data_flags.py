"""The flags that describe a table, which every command that reads one shares."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer import Option

from prviz.errors import PrvizError, listing, quoted

STDIN = Path("-")


def _value(metavar: str, help: str) -> tuple[Any, None]:
    """Every value is collected, so that a second one is never lost in silence."""
    return Annotated[list[str] | None, Option(metavar=metavar, help=help)], None


def _switch(flag: str, help: str) -> tuple[Any, bool]:
    return Annotated[bool, Option(flag, help=help)], False


_FLAGS: dict[str, tuple[Any, object]] = {
    "label": _value("COL", "The column of true classes: a name, or a number from 1. Repeat for several."),
    "score": _value("COL", "The column of scores. Repeat to compare models."),
    "positive": _value("VALUE", "The positive class, unless the labels imply it. Repeat for several."),
    "negative": _value("VALUE", "The only negative class. Rows of any other are left out."),
    "weight": _value("COL", "A column of weights or counts, or none."),
    "weights_are_counts": _switch("--weights-are-counts", "Each weight is a number of rows, so intervals may use it."),
    "sheet": _value("NAME", "The sheet of a workbook."),
    "confidence_in": _value("COL", "The score is confidence in the class that this column predicts; or none."),
    "lower_is_positive": _switch("--lower-is-positive", "Flag scores at or under the threshold, as for p-values."),
    "drop_missing": _switch("--drop-missing", "Leave out rows with no label or score."),
    "keep_unscored": _switch("--keep-unscored", "Count a row with no score as never flagged."),
    "by": _value("COL", "One model for each value of this column, such as a fold."),
    "pooled": _switch("--pooled", "A rule picks one threshold for all the groups, classes or labels."),
    "choose_on": _value("TABLE", "Rules pick their threshold on this validation table."),
}
_PARAMETERS = [
    Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)
    for name, (kind, default) in _FLAGS.items()
]
_REPEATABLE = ("label", "score", "positive")


def _taken(name: str, typed: Any) -> Any:
    if name in _REPEATABLE or not isinstance(typed, list) or not typed:
        return typed
    if len(set(typed)) > 1:
        flag = f"--{name.replace('_', '-')}"
        raise typer.BadParameter(
            f"it takes one value, and got {listing(map(quoted, typed))}. Keep one.", param_hint=flag
        )
    return Path(typed[0]) if name == "choose_on" else typed[0]


def given(**flags: Any) -> dict[str, Any]:
    """By the name of the flag, without its dashes."""
    return {
        name.replace("_", "-"): value
        for name, value in flags.items()
        if value is not False and value not in (None, [], ())
    }


def with_data_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the flags in the place of the command's `data` argument, which receives those that were given."""

    @wraps(command)
    def run(context: typer.Context, **values: Any) -> None:
        flags = given(**{name: _taken(name, values.pop(name)) for name in _FLAGS})
        typed = {each.opts[0]: context.params[str(each.name)] for each in context.command.params}
        options = {flag: value for flag, value in typed.items() if flag.startswith("--") and value}
        command(data=DataFlags(flags, str(context.info_name), options), **values)

    parameters = [Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context)]
    for name, own in signature(command).parameters.items():
        parameters += _PARAMETERS if name == "data" else [own.replace(kind=Parameter.KEYWORD_ONLY)]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(run)["__signature__"] = signature(command).replace(parameters=parameters)
    return run


class DataFlags(NamedTuple):
    flags: dict[str, Any]
    command: str
    options: Mapping[str, Any]
    """All of the command's, as they were typed."""

    def for_inputs(self, inputs: Sequence[Path], *before: object) -> tuple[list[Path], dict[str, Any]]:
        """The inputs, and the flags to load them with. `before` are the words between the command and its input."""
        from prviz.data.advice import CommandAdvice
        from prviz.data.held import Held
        from prviz.data.tables.content import read_stream

        options = {flag: value for flag, value in self.options.items() if flag not in before}
        flags = {**self.flags, "advice": CommandAdvice(("prviz", self.command, *map(str, before)), options)}
        if STDIN not in inputs:
            return list(inputs), flags
        if sys.stdin is None or sys.stdin.isatty():
            raise PrvizError("- reads a table from stdin, and nothing is piped in. Pipe one in, or give a file.")
        piped = Held("stdin", read_stream(sys.stdin.buffer, "stdin"))
        return [Path(piped.name) if path == STDIN else path for path in inputs], flags | {"stdin": piped}
