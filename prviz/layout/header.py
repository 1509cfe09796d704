"""What stands above the panels: the title, the subtitle, the logo, and badges for what moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.flow import Flow
from prviz.boxes.grid import column, overlaid, row
from prviz.boxes.node import NOTHING, Leaf, Node, Span
from prviz.boxes.text import said
from prviz.boxes.wrappers import AtLeast, Paint, Plate, Unassuming, padded
from prviz.core.bidi import isolated
from prviz.layout.body import Panel
from prviz.layout.room import Room
from prviz.marks import Bitmap, Image
from prviz.panels.context import PanelContext, View
from prviz.scene.model import Scene
from prviz.scene.pages import PageSpec
from prviz.style.scale import PILL, Gap, Size
from prviz.text.class_names import counting_notes
from prviz.text.descriptions import Describer

_LOGO = 170, 52
_MOST_LINES = 5
_ROOM_BESIDE_BADGES = 180


def header(
    scene: Scene, spec: PageSpec, panels: Sequence[Panel], context: PanelContext, *, logo: Node | None, room: Room
) -> Node:
    quiet = context.quiet
    subtitle = partial(_subtitle, scene, panels, context, spec.states_size)
    subtitles = [
        context.text("subtitle", subtitle, quiet.but(size=Size.BODY)),
        context.text("subtitle", subtitle, quiet, lines=_MOST_LINES),
    ]
    line, badges = Unassuming(FirstThatFits(subtitles)), _badges(scene, spec, panels, context)
    # Badges keep off the title's row, so that it has one size and one place on every page.
    beside = row(
        AtLeast(column(line, anchor=0), Span(_ROOM_BESIDE_BADGES)),
        column(row(*badges, gap=Gap.S), anchor=0),
        gap=Gap.M,
        growth=[1, 0],
    )
    second = FirstThatFits([beside, column(line, Flow(badges, Gap.S, Gap.XS, anchor=0), gap=Gap.XS)])
    texts = column(_title(scene, spec, context, room) if panels else NOTHING, second if badges else line, anchor=0)
    warning = context.style.but(colour="positive", bold=True)
    missed = context.text("missed", lambda view: view.told(Describer.missed_bound), warning, lines=_MOST_LINES)
    return Unassuming(column(row(texts, column(logo or NOTHING, anchor=0), gap=Gap.M, growth=[1, 0]), missed))


def logo_box(logo: Bitmap, page_width: float) -> Node:
    height, width = logo.pixels.shape[:2]
    scale = min(min(_LOGO[0], page_width / 4) / width, _LOGO[1] / height)
    return Leaf(Span.exactly(width * scale), Span.exactly(height * scale), lambda box: [Image("logo", box, logo)])


def _title(scene: Scene, spec: PageSpec, context: PanelContext, room: Room) -> Node:
    """It is large if every page's then takes one line. Pages with the same panels keep the same room for it."""
    own = context.text("title", lambda view: view.headings[0] or spec.title_in(context.language))

    def words(size: float, lines: int, pages: Sequence[PageSpec]) -> Node:
        titles = [*own.room, *(page.title_in(context.language) for page in pages if "{" not in (page.title or ""))]
        title = replace(own, style=context.style.but(size=size, bold=True), lines=lines)
        return overlaid(replace(title, says="", room=titles), column(title, anchor=0))

    alike = [page for page in scene.pages if page.panels == spec.panels]
    wrapped = words(Size.SMALL_TITLE / room.shrunk_to, _MOST_LINES, alike)
    if room.is_low or not room.place.may_enlarge:
        return wrapped
    return FirstThatFits([words(Size.TITLE, 1, scene.pages), wrapped])


def _subtitle(scene: Scene, panels: Sequence[Panel], context: PanelContext, has_population: bool, view: View) -> str:
    if scene.subtitle == "":
        return ""
    parts = [view.told(Describer.population) if has_population else isolated(view.headings[1] or scene.subtitle or "")]
    parts += counting_notes(view.models, context.language)
    if has_population or scene.subtitle:
        parts += [said(panel.titled.legend, view) for panel in panels]
    # Without the rest, the figure would mislead, so they follow any subtitle.
    parts += [said(panel.titled.caveat, view) for panel in panels]
    parts.append(view.told(Describer.expected))
    if scene.intervals and any(panel.titled.has_brackets for panel in panels):
        parts.append(context.language.say("intervals", level=context.language.exact_percent(scene.intervals)))
    parts.append(view.told(Describer.scope_of_rule))
    has_a_rule = any(spec.kind == "rule" for spec in scene.points().values())
    if has_a_rule and any(model.chosen_on for model in view.models):
        parts.append(context.stage.describer.chosen_on_validation())
    return " · ".join(filter(None, dict.fromkeys(parts)))


def _badges(scene: Scene, spec: PageSpec, panels: Sequence[Panel], context: PanelContext) -> list[Node]:
    names = scene.moving_data
    is_followed = any(entry.kind.follows_threshold for entry in spec.panels.entries)
    is_told = "threshold" in context.page_shows or any(panel.titled.names_thresholds for panel in panels)
    if context.extremes.parts_the_rows and is_followed and not is_told and scene.has_scores:
        names.append("threshold")

    def badge(name: str) -> Node:
        fill = "ink" if name == "threshold" or len(names) == 1 else "grid"
        style = context.style.but(size=Size.BODY, bold=True, align="center", colour="auto", ground=fill)
        room = [model.name for model in context.stage.dataset.models] if name == "model" else []
        words = context.text(f"badge.{name}", lambda view: view.labelled(name), style, lines=2, widest=400, room=room)
        content = AtLeast(padded(words, Gap.M, 2), down=Span.exactly(PILL))
        return Plate(content, f"badge.{name}.plate", lambda view: Paint(fill), radius=Gap.M)

    return [badge(name) for name in names]
