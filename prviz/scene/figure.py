"""The blocks that shape the figure: its axis, the matrix's arrangement, and costs."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from prviz.core.outcomes import Quadrants
from prviz.core.scores import CELLS
from prviz.errors import PrvizError, quoted
from prviz.options import Mistake, Name, Options, TypedThreshold, describe, parsed_by, plain_text

_MOST_PRICE = 1e15


class AxisOptions(Options):
    """The score axis. Scores beyond an end are shown at that end, and its tick says so."""

    scale: Literal["auto", "linear", "log", "logit"] = Field(
        default="auto", description="`linear`, `log`, `logit`, or `auto` to choose from the data."
    )
    start: TypedThreshold | None = Field(default=None, alias="from", description="The left end.")
    to: TypedThreshold | None = Field(default=None, description="The right end.")

    @classmethod
    def expand(cls, written: object) -> object:
        return {"scale": written} if isinstance(written, str) else written

    def inconsistencies(self) -> Iterable[Mistake]:
        if self.start is not None and self.to is not None and self.start >= self.to:
            yield ("to",), "must be above from. An axis always rises to the right."
        for key, end in (("from", self.start), ("to", self.to)):
            if end is None:
                continue
            if self.scale in ("log", "logit") and (end <= 0 or (self.scale == "logit" and end >= 1)):
                yield (key,), f"a {self.scale} scale never reaches {end:g}. Write an end such as 0.01% or 99%."
            elif abs(end) > 1e300:
                yield (key,), "is too large for an axis."


def _quadrants(written: object) -> Quadrants:
    match written:
        case [[str(a), str(b)], [str(c), str(d)]]:
            a, b, c, d = map(str.lower, (a, b, c, d))
            if {a, b, c, d} == set(CELLS):
                if {"tp", "tn"} in ({a, d}, {b, c}):
                    return (a, b), (c, d)
                raise PrvizError(
                    "is not a confusion matrix: tp and tn must lie on a diagonal, as in [[tp, fn], [fp, tn]]."
                )
    raise PrvizError("should name each of tp, fp, fn and tn once, in two rows, as in [[tp, fn], [fp, tn]].")


AnyQuadrants = Annotated[Quadrants, parsed_by(_quadrants, list[list[Literal["tp", "fp", "fn", "tn"]]])]


def _price(least: float) -> object:
    def parse(written: object) -> float | str:
        if isinstance(written, str) and written.strip():
            return plain_text(written)
        if isinstance(written, bool) or not isinstance(written, int | float):
            raise PrvizError(f"should be a number, or the name of a column; got {describe(written)}.")
        if not least <= written <= _MOST_PRICE:
            raise PrvizError(f"should be a number from {least:g} to {_MOST_PRICE:g}; got {quoted(written)}.")
        return float(written)

    return parsed_by(parse, float | str)


class Costs(Options):
    """What each outcome costs: a number, or the column that gives each row's price."""

    fp: Annotated[float | str, _price(0)] = Field(description="One false positive.")
    fn: Annotated[float | str, _price(0)] = Field(description="One false negative.")
    tp: Annotated[float | str, _price(-_MOST_PRICE)] = Field(
        default=0, description="One true positive. A gain is negative."
    )
    tn: Annotated[float | str, _price(-_MOST_PRICE)] = Field(default=0, description="One true negative.")
    currency: Name = Field(
        default="", description="EUR, USD, GBP, JPY and INR are shown as symbols; other text as it is."
    )
