"""The `output` block."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationInfo

from prviz.core.formats import FORMATS
from prviz.errors import PrvizError, quoted
from prviz.options import Mistake, Options, OutputPath, one_or_more, parsed_by

SHORTEST_SIDE, LONGEST_SIDE = 64, 7680
_MOST_ELONGATED = 4
_UNITS = {"": 1, "b": 1, "k": 10**3, "kb": 10**3, "ko": 10**3, "m": 10**6, "mb": 10**6, "mo": 10**6, "gb": 10**9}
_UNITS |= {"kib": 2**10, "mib": 2**20}

if TYPE_CHECKING:
    FormatName = str
else:
    FormatName = Literal[tuple(FORMATS)]


@dataclass(frozen=True)
class Folder:
    """A path that is a folder, whatever its name looks like. `Path` alone forgets a closing slash."""

    path: Path


Destination = Path | Folder


def as_typed(path: Path, typed: str) -> Destination:
    return Folder(path) if typed.removesuffix(".").endswith(("/", os.sep)) else path


def _destination(written: object, info: ValidationInfo) -> Destination:
    path = TypeAdapter(OutputPath).validate_python(written, context=info.context)
    return as_typed(path, str(written).replace("\\", "/"))


def _size(written: object) -> tuple[int, int]:
    text = "x".join(map(str, written)) if isinstance(written, list) else str(written)
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*(?:px)?\s*", text)
    if not match:
        raise PrvizError(f"{quoted(written)} is not a size. Write the width and height in pixels, as in 1280x720.")
    sides = int(match[1]), int(match[2])
    if min(sides) < SHORTEST_SIDE or max(sides) > LONGEST_SIDE:
        raise PrvizError(f"{text} is out of range. Each side must be from {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels.")
    if max(sides) > _MOST_ELONGATED * min(sides):
        raise PrvizError(f"{text} is too thin to lay out. One side may be up to {_MOST_ELONGATED} times the other.")
    return sides


def _byte_count(written: object) -> int:
    match = re.fullmatch(r"\s*(\d{1,12}(?:\.\d+|,\d{1,2})?)\s*([a-z]*)\s*", str(written).lower())
    if (
        not match
        or match[2] not in _UNITS
        or not (count := int(Decimal(match[1].replace(",", ".")) * _UNITS[match[2]]))
    ):
        raise PrvizError(f"{quoted(written)} is not a file size. Write it as in 5MB or 800kB.")
    return count


class Output(Options):
    """What is written."""

    formats: Annotated[tuple[FormatName, ...], one_or_more(FormatName)] = Field(
        default=(),
        description=f"Any of {', '.join(f'`{name}`' for name in FORMATS)}. Default: `gif`, or `png` for a still.",
    )
    path: Annotated[Destination, parsed_by(_destination, str)] | None = Field(
        default=None,
        description="A file or a folder, relative to the scene. A closing `/` means a folder. "
        "Default: `output/` in the working folder.",
    )
    size: Annotated[tuple[int, int], parsed_by(_size, str)] = Field(
        default=(1280, 720),
        json_schema_extra={"default": "1280x720"},
        description="In pixels. A larger size scales; another shape re-flows.",
    )
    text_scale: float = Field(
        default=1.0, ge=0.5, le=2.5, description="Enlarges text and marks, for a figure shown small."
    )
    loop: bool = Field(default=True, description="`false` plays a GIF, WebP or HTML file once.")
    svg_text: bool = Field(
        default=False, description="Keep an SVG's text as text that can be edited and searched, not as outlines."
    )
    stops: bool = Field(
        default=False, description="Also write a still and a clip for each stop of the story, and a PDF."
    )
    max_size: Annotated[int, parsed_by(_byte_count, str | int)] | None = Field(
        default=None, description="The most a GIF may weigh, such as `5MB` (5,000,000 bytes)."
    )

    def inconsistencies(self) -> Iterable[Mistake]:
        if "formats" in self.model_fields_set and not self.formats:
            yield ("formats",), "is empty. List a format, or remove the key."
