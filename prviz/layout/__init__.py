"""Putting each page's header, panels and footer on one canvas."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from prviz.boxes.grid import column
from prviz.boxes.node import SLACK, Node
from prviz.boxes.wrappers import Guide, Padded
from prviz.core.frames import Frame
from prviz.core.metrics import METRICS
from prviz.errors import Notify, quoted
from prviz.layout.arrangement import as_named, template_for
from prviz.layout.body import Panel, body_of
from prviz.layout.footer import footer
from prviz.layout.header import header, logo_box
from prviz.layout.room import Room
from prviz.marks import Bitmap
from prviz.marks.geometry import Box
from prviz.marks.page import Canvas, Page, Remark, Shortened
from prviz.marks.typesetting import Measure, Style
from prviz.panels.context import Detail, PanelContext
from prviz.panels.extremes import Extremes
from prviz.panels.view import Stage, View
from prviz.scene.model import Scene
from prviz.scene.pages import PageSpec
from prviz.scene.panels import Panels
from prviz.style.scale import Gap, Size

_ZOOM_STEP = 0.94
_LEAST_ZOOM = 0.15


@dataclass(frozen=True)
class Figure:
    """All that is laid out."""

    scene: Scene
    stage: Stage
    frames: Sequence[Frame]
    logo: Bitmap | None
    measure: Measure
    has_captions: bool = True


@dataclass(frozen=True)
class _Form:
    """One way to set a page, and the largest zoom at which it fits."""

    tree: Node
    zoom: float
    is_reflowed: bool


def canvas_for(figure: Figure, room: Room, notify: Notify) -> Canvas:
    """The whole canvas is zoomed: in when there is room to spare, and out when even plain panels would not fit."""
    pages = [_best_form(figure, index, room) for index in range(len(figure.scene.pages))]
    zoom = min(form.zoom for form in pages)
    width, height = room.width / zoom, room.height / zoom
    if room.grows:
        height = min(height, max(form.tree.height(width).wished for form in pages))
    view_of = partial(View, stage=figure.stage)
    canvas = Canvas(
        width,
        height,
        [Page(list(form.tree.place(Box(0, 0, width, height))), view_of) for form in pages],
        figure.has_captions,
    )
    for notice in _notices(canvas, pages, zoom / room.least_zoom):
        notify(notice)
    return canvas


def _best_form(figure: Figure, index: int, room: Room) -> _Form:
    """The fullest that keeps the size of its type; or else the one that comes nearest."""
    spec = figure.scene.pages[index]
    frames = [frame for frame in figure.frames if frame.page == index and not frame.move]
    extremes = Extremes(frames, figure.stage, [METRICS[name] for name in spec.metrics])
    choices = [spec.panels]
    if spec.panels.rows or spec.panels.columns:
        choices.append(spec.panels.in_order())
    tried = []
    for panels in [*choices, *spec.fewer_panels]:
        for detail in reversed(Detail):
            tree = _tree(figure, replace(spec, panels=panels), extremes, room, detail)
            form = _Form(tree, _zoom_for(tree, room), is_reflowed=len(choices) > 1 and panels is not spec.panels)
            if form.zoom >= room.least_zoom:
                return form
            tried.append(form)
    return max(tried, key=lambda form: form.zoom)


def _zoom_for(tree: Node, room: Room) -> float:
    def box(zoom: float) -> Box:
        return Box(0, 0, room.width / zoom, room.height / zoom)

    zoom = room.most_zoom
    while zoom > 1.02:
        if tree.width().wished <= box(zoom).width and tree.height(box(zoom).width).wished <= box(zoom).height + SLACK:
            return zoom
        zoom *= _ZOOM_STEP
    zoom = 1 if tree.fits(box(1)) else room.least_zoom
    while zoom > _LEAST_ZOOM and not tree.fits(box(zoom)):
        zoom *= _ZOOM_STEP
    return zoom


def _tree(figure: Figure, spec: PageSpec, extremes: Extremes, room: Room, detail: Detail) -> Node:
    metrics = [METRICS[name] for name in spec.metrics]
    context = PanelContext("", figure.stage, extremes, metrics, detail, style=Style(figure.measure), gutter=Guide())
    entries = zip(spec.panels.entries, _names(spec.panels), strict=True)
    panels = [Panel.of(entry, replace(context, name=name)) for entry, name in entries]
    if spec.panels.rows or spec.panels.columns:
        plan = as_named(spec.panels.rows, spec.panels.columns)
    else:
        plan = template_for([panel.shape for panel in panels], room)
    logo = logo_box(figure.logo, room.width) if figure.logo else None
    top = Padded(header(figure.scene, spec, panels, context, logo), bottom=Gap.S + Gap.XS)
    body = body_of(plan, panels, gap=min(Gap.L, room.margin))
    upper = Padded(column(top, body, growth=[0, 1]), room.margin, min(room.margin, Gap.M), 0.8 * room.margin, Gap.S)
    lower = footer(
        figure.frames if figure.has_captions else (),
        figure.scene.source,
        context.style,
        room.margin,
        (Size.LARGE, 20, Size.BODY),
    )
    return column(upper, lower, growth=[1, 0])


def _names(panels: Panels) -> Iterator[str]:
    """A panel that is listed again gets a number, so that each mark has a key of its own."""
    seen = Counter[str]()
    for entry in panels.entries:
        seen[entry.name] += 1
        yield entry.name if seen[entry.name] == 1 else f"{entry.name}#{seen[entry.name]}"


def _notices(canvas: Canvas, forms: Sequence[_Form], share_of_size: float) -> Iterator[str]:
    yield from dict.fromkeys(remark.text for page in canvas.pages for remark in page.all(Remark))
    if any(form.is_reflowed for form in forms):
        yield "the rows or columns that the scene names do not fit this shape, so the panels are re-flowed."
    if share_of_size < 1:
        yield (
            f"the panels are shrunk to fit, so some text is {share_of_size:.0%} of its least size. "
            "Use fewer panels, shorter texts or a smaller text_scale."
        )
    if shortened := [each.text for page in canvas.pages for each in page.all(Shortened)]:
        longest = quoted(" ".join(max(shortened, key=len).split()))
        yield f"text such as {longest} is shortened to fit. Write a shorter one, or give its panel more room."
