"""The `output` block."""

import os
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, ValidationInfo

from prviz.core.formats import FORMATS
from prviz.core.places import PLACES, PRINT_DPI, Extent, Place
from prviz.errors import PrvizError, quoted
from prviz.options import Options, context_of, local_path, one_or_more, parsed_by

SHORTEST_SIDE, LONGEST_SIDE = 64, 7680
_MOST_ELONGATED = 4
_LENGTH = re.compile(r"\s*(\d{1,9}(?:[.,]\d{1,9})?)\s*(px|in|mm|cm)?\s*")
_PIXELS_IN = {"px": 1, "in": PRINT_DPI, "mm": PRINT_DPI / 25.4, "cm": PRINT_DPI / 2.54}
_UNITS = {"": 1, "b": 1, "k": 10**3, "kb": 10**3, "ko": 10**3, "m": 10**6, "mb": 10**6, "mo": 10**6, "gb": 10**9}
_UNITS |= {"kib": 2**10, "mib": 2**20}

if TYPE_CHECKING:
    FormatName = str
    PlaceName = str
else:
    FormatName = Literal[tuple(FORMATS)]
    PlaceName = Literal[tuple(PLACES)]


@dataclass(frozen=True)
class Folder:
    """A path that is a folder, whatever its name looks like. `Path` alone forgets a closing slash."""

    path: Path


Destination = Path | Folder


def as_typed(path: Path, typed: str) -> Destination:
    return Folder(path) if typed.removesuffix(".").endswith(("/", os.sep)) else path


def _destination(written: object, info: ValidationInfo) -> Destination:
    path = local_path(written, context_of(info).folder)
    return as_typed(path, str(written).replace("\\", "/"))


def _size(written: object) -> Extent:
    text = "x".join(map(str, written)) if isinstance(written, list) else str(written)
    parts = [_LENGTH.fullmatch(part) for part in re.split(r"(?<!p)[x×]", text.lower())]
    if len(parts) > 2 or not all(parts):
        raise PrvizError(f"{quoted(written)} is not a size. Write it as in 1280x720, 1200, 84mm or 7inx3in.")
    lengths = [(float(part[1].replace(",", ".")), part[2]) for part in parts if part]
    last_unit = lengths[-1][1] or "px"
    units = [unit or last_unit for _, unit in lengths]
    if "px" in units and (set(units) != {"px"} or any(number % 1 for number, _ in lengths)):
        raise PrvizError(f"{text} needs whole pixels, or else a unit on each side, as in 7inx3.5in.")
    sides = [number * _PIXELS_IN[unit] for (number, _), unit in zip(lengths, units, strict=True)]
    if min(sides) < SHORTEST_SIDE or max(sides) > LONGEST_SIDE:
        limits = f"from {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels"
        remedy = f"at {PRINT_DPI} to the inch" if last_unit != "px" else "or have a unit, as in 7in"
        raise PrvizError(f"{text} is out of range. Each side must be {limits}, {remedy}.")
    if max(sides) > _MOST_ELONGATED * min(sides):
        raise PrvizError(f"{text} is too thin to lay out. One side may be up to {_MOST_ELONGATED} times the other.")
    return Extent(sides[0], sides[1] if sides[1:] else None, is_physical=last_unit != "px")


def _byte_count(written: object) -> int:
    match = re.fullmatch(r"\s*(\d{1,12}(?:\.\d+|,\d{1,2})?)\s*([a-z]*)\s*", str(written).lower())
    count = int(Decimal(match[1].replace(",", ".")) * _UNITS.get(match[2], 0)) if match else 0
    if not count:
        raise PrvizError(f"{quoted(written)} is not a file size. Write it as in 5MB or 800kB.")
    return count


class Output(Options):
    """What is written."""

    formats: Annotated[tuple[FormatName, ...], one_or_more(FormatName)] = Field(
        default=(),
        min_length=1,
        description=f"Any of {', '.join(f'`{name}`' for name in FORMATS)}. "
        "Default: `gif`, `png` for a still, or `pdf` in print.",
    )
    path: Annotated[Destination, parsed_by(_destination, str)] | None = Field(
        default=None,
        description="A file or a folder, relative to the scene. A closing `/` means a folder. "
        "Default: `output/` in the working folder.",
    )
    place: PlaceName = Field(
        default="screen",
        alias="for",
        description=f"Where it will be seen: {', '.join(f'`{name}`' for name in PLACES)}.",
    )
    size: Annotated[Extent, parsed_by(_size, str | int)] | None = Field(
        default=None,
        description="Such as `1280x720`, `7inx3in`, or a width alone: `1200`, `84mm`. Default: that of its place.",
    )
    text_scale: float = Field(
        default=1.0, ge=0.5, le=2.5, description="Enlarges text and marks, beyond what its place needs."
    )
    loop: bool = Field(default=True, description="`false` plays once, and a sweep then rests on its still.")
    svg_text: bool = Field(
        default=False, description="Keep an SVG's text as text that can be edited and searched, not as outlines."
    )
    stops: bool = Field(
        default=False, description="Also write a still and a clip for each stop of the story, and a PDF."
    )
    max_size: Annotated[int, parsed_by(_byte_count, str | int)] | None = Field(
        default=None, description="The most a GIF may weigh, such as `5MB` (5,000,000 bytes)."
    )

    @property
    def extent(self) -> Extent:
        """A slide and a video keep their shape when only the width is given."""
        usual = PLACES[self.place].size
        if self.size and not self.size.height and usual.height and self.place != "screen":
            return replace(self.size, height=self.size.width * usual.height / usual.width)
        return self.size or usual

    @property
    def seen_in(self) -> Place:
        """A size in inches or millimetres is for paper."""
        return PLACES["print" if self.extent.is_physical and self.place == "screen" else self.place]

    @property
    def names_its_room(self) -> bool:
        return bool({"place", "size"} & self.model_fields_set)

    def place_for(self, format_name: str) -> str:
        if self.names_its_room:
            return self.place
        return FORMATS[format_name].place or self.place
