"""One page as a tree of boxes: its header, its panels and its footer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prviz.boxes.grid import column
from prviz.boxes.node import NOTHING, Leaf, Node, Span
from prviz.boxes.wrappers import Guide, Letterboxed, Padded
from prviz.core.frames import Frame
from prviz.core.metrics import METRICS
from prviz.core.places import PLACES
from prviz.layout.arrangement import as_named, template_for
from prviz.layout.body import Panel, body_of
from prviz.layout.footer import caption_band, source_line
from prviz.layout.header import header, logo_box
from prviz.layout.room import Room
from prviz.layout.words import words_alone
from prviz.marks import Bitmap
from prviz.marks.typesetting import Measure, Style
from prviz.panels.context import MOST_STRETCH, PanelContext
from prviz.scene.model import Scene
from prviz.scene.pages import PageSpec
from prviz.scene.panels import Panels
from prviz.style.scale import Gap
from prviz.views.extremes import Extremes
from prviz.views.view import Stage

_CURVE = Span(185, 300)
_SMALL_CURVE, _SMALLEST_CURVE = 160, 104
_PHONE_WIDTH, _STRETCH_ON_A_PHONE = 500, 3.2
"""A curve fills a narrow page's width, however little height is left for it."""
_SUBJECTS_SHARE = 0.345
"""Of the page's width, which a curve gets among default panels."""


@dataclass(frozen=True)
class Figure:
    """All that is laid out."""

    scene: Scene
    stage: Stage
    frames: Sequence[Frame]
    logo: Bitmap | None
    measure: Measure
    has_captions: bool = True


def tree_of(figure: Figure, spec: PageSpec, extremes: Extremes, room: Room, is_brief: bool) -> Node:
    context = PanelContext(
        "",
        figure.stage,
        extremes,
        [METRICS[name] for name in spec.metrics],
        is_brief,
        style=Style(figure.measure),
        gutter=Guide(),
        curve_sides=_curve_sides(spec, room, is_brief),
        curve_stretch=_STRETCH_ON_A_PHONE if room.width < _PHONE_WIDTH and not room.grows else MOST_STRETCH,
        is_alone=len(spec.panels.entries) == 1,
        page_shows=spec.shows.names,
    )
    entries = zip(spec.panels.entries, _names(spec.panels), strict=True)
    panels = [Panel.of(entry, context.within(name)) for entry, name in entries]
    if spec.panels.rows or spec.panels.columns:
        plan = as_named(spec.panels.rows, spec.panels.columns)
    else:
        plan = template_for([panel.shape for panel in panels], room)

    def inside(node: Node, top: float, bottom: float = 0) -> Node:
        return Padded(node, room.margin, top, 0.8 * room.margin, bottom)

    logo = logo_box(figure.logo, room.width) if figure.logo else None
    top = inside(
        header(figure.scene, spec, panels, context, logo=logo, room=room),
        (Gap.S if room.is_low else min(room.margin, Gap.M)) / room.shrunk_to,
    )
    gap = Gap.XS if is_brief else Gap.S
    may_stack = room.grows and is_brief and bool(spec.panels.order)
    caption = caption_band(figure.frames if figure.has_captions and panels else (), context.style, room)
    if panels:
        body = inside(body_of(plan, panels, min(Gap.L, 1.5 * room.margin), may_stack), gap + Gap.XS, gap)
    else:
        body = inside(words_alone(context.within("words"), spec.title or ""), gap, gap)
    source = source_line(figure.scene.source, context.style, room.margin)
    shown = list(spec.shows.names)
    if figure.scene.subtitle != "":
        shown += ["notes", "size"] if spec.states_size else ["notes"]
    record = Leaf(draw=lambda box: [replace(spec.shows, names=shown)])
    if room.place.is_scrolled:
        band = Padded(caption, top=Gap.S) if caption else NOTHING
        page = column(top, band, body, source, record, growth=[0, 0, 1, 0, 0])
    else:
        page = column(top, body, caption or NOTHING, source, record, growth=[0, 1, 0, 0, 0])
    if room.grows:
        return page
    above, below = (share * room.height / room.width for share in room.place.covered)
    return Letterboxed(page, above, below)


def _curve_sides(spec: PageSpec, room: Room, is_brief: bool) -> tuple[Span, Span]:
    """The width and the height of a curve's plot."""
    least, wished = _CURVE
    if is_brief:
        least = _SMALLEST_CURVE if room.is_low else _SMALL_CURVE
    width = least
    if spec.fewer_panels and room.place is not PLACES["screen"] and not room.is_compact:
        width = max(least, _SUBJECTS_SHARE * room.width)
    if room.grows and len(spec.panels.entries) == 1:
        wished = 1.4 * wished
    height = max(least, width / MOST_STRETCH)
    return Span(width, max(width, wished)), Span(height, max(height, wished))


def _names(panels: Panels) -> Iterator[str]:
    """A panel that is listed again gets a number, so that each mark has a key of its own."""
    seen = Counter[str]()
    for entry in panels.entries:
        seen[entry.name] += 1
        yield entry.name if seen[entry.name] == 1 else f"{entry.name}#{seen[entry.name]}"
