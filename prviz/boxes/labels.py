"""What names the things on a plot: a label beside its line, or an entry in a legend."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from prviz.boxes.grid import overlaid, row
from prviz.boxes.node import Leaf, Node, Span
from prviz.boxes.scale import Axes
from prviz.boxes.text import Says, Words, said
from prviz.boxes.wrappers import Paint, Plate
from prviz.marks import Line, Mark, Points, Rect, segment
from prviz.marks.geometry import XY, Box
from prviz.marks.page import Part
from prviz.marks.typesetting import Style
from prviz.style.scale import Gap, Stroke
from prviz.views.view import View

_SWATCH = Gap.M + Gap.S
_MOST_LINES = 4


class Swatch(Enum):
    LINE = auto()
    AREA = auto()
    NONE = auto()


@dataclass(frozen=True)
class Label:
    name: str
    """Also that of the mark which it names. It stands beside that mark, unless the mark moves."""
    says: Says
    """Empty on views where it is not shown."""
    style: Style
    near: float = 0.5
    """Where along its line it would like to be, as a share of the plot's width."""
    swatch: Swatch = Swatch.LINE
    dashes: tuple[float, ...] = ()
    marker: Callable[[str, XY], Mark] | None = None
    """Makes the one that its legend shows, with a name and at a place."""
    anchor: XY | None = None
    """The values of the point to which a line leads from its entry, if the legend stands beside the plot."""
    on_its_line: bool = False
    """As a contour's is, since between two it could name either."""
    optional: bool = False
    """Left out if it has no clear place."""
    in_turn: bool = False
    """Never shown together with another that takes turns."""
    listed: bool = False
    """It goes straight to the legend, where room is reserved for it."""

    def text(self, view: View) -> str:
        return said(self.says, view)

    def words(self, part: str, views: Sequence[View], style: Style) -> Words:
        return Words(f"{self.name}.{part}", self.says, style, [self.text(view) for view in views], _MOST_LINES)

    def on_a_plate(self, node: Node) -> Node:
        return Plate(node, f"{self.name}.plate", lambda view: Paint("background" if self.text(view) else None), Gap.XS)


def direct_label(label: Label, views: Sequence[View]) -> Node:
    return label.on_a_plate(label.words("label", views, label.style.but(align="center")))


def legend_entries(labels: Sequence[Label], views: Sequence[View], beside: Axes | None = None) -> list[Node]:
    """Labels that take turns share one entry."""
    labels = sorted(labels, key=lambda label: (-label.anchor[1], label.anchor[0]) if label.anchor else (0, 0))
    entries = [_entry(label, views, beside) for label in labels if not label.in_turn]
    if turns := [_entry(label, views, None) for label in labels if label.in_turn]:
        entries.append(overlaid(*turns))
    return entries


def _entry(label: Label, views: Sequence[View], beside: Axes | None) -> Node:
    def draw(box: Box) -> Iterator[Part]:
        marks = _swatch(label, box.inset(right=Gap.S - 2).at_most(box.width, label.style.leading))
        if beside and label.anchor:
            marks.append(segment(f"{label.name}.leader", beside.at(*label.anchor), (box.left, box.y), "rule"))
        yield lambda view: marks if label.text(view) else []

    swatch = Leaf(Span.exactly(2 * _SWATCH if label.marker and label.swatch is Swatch.LINE else _SWATCH), draw=draw)
    return label.on_a_plate(row(swatch, label.words("legend", views, label.style), growth=[0, 1]))


def _swatch(label: Label, box: Box) -> list[Mark]:
    name, colour = f"{label.name}.swatch", label.style.colour
    markers = [label.marker(f"{name}.marker", (box.x, box.y))] if label.marker else []
    match label.swatch:
        case Swatch.LINE:
            ends = Points((box.left, box.right), (box.y, box.y))
            width = Stroke.BOLD if label.style.bold else Stroke.THIN
            return [Line(name, ends, colour, width, label.dashes, crisp=True), *markers]
        case Swatch.AREA:
            return [Rect(name, box.padded(0, Gap.XS), f"{colour}/25")]
    return markers
