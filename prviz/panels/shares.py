"""Each metric as the dots of the cells that make it."""

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.flow import Flow
from prviz.boxes.grid import column, row
from prviz.boxes.node import Leaf, Node, Span
from prviz.boxes.wrappers import AtLeast
from prviz.core.metrics import DEFAULT_METRICS, METRICS, Metric
from prviz.core.outcomes import class_of
from prviz.core.scores import CELLS
from prviz.marks.typesetting import Style
from prviz.panels.context import PanelContext
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Titled
from prviz.panels.parts.arithmetic import inks_of
from prviz.panels.parts.cards import card, convention_note
from prviz.panels.parts.slots import Slots, most_dots
from prviz.panels.parts.waffle import MOST_ICONS, rate_caveat
from prviz.style.scale import Gap, Size

_CARD_WIDTH = Span(170, 290)
_DOTS_WIDTH, _DOTS_HEIGHT = Span(60, 150), Span(22, 70)


class SharesSettings(PanelSettings):
    @property
    def most_dots(self) -> int:
        return MOST_ICONS

    @property
    def looks_closer(self) -> bool:
        return True


def shares(context: PanelContext, settings: SharesSettings) -> Titled:
    metrics = context.metrics or [METRICS[name] for name in DEFAULT_METRICS]
    cells = {cell for metric in metrics for cell in metric.cells}

    def build(style: Style) -> Node:
        cards = [AtLeast(_card(context, metric, cells, style), _CARD_WIDTH) for metric in metrics]
        stacked = column(*cards, gap=Gap.S, growth=[1] * len(cards))
        flowing = AtLeast(Flow(cards, Gap.S, Gap.S, fills=True), Span(0, _CARD_WIDTH.wished))
        return FirstThatFits([flowing], [AtLeast(stacked, tallness=0.7)])

    body = column(context.in_sizes(build), convention_note(context), growth=[1, 0])
    return Titled(body, caveat=rate_caveat(context, context.stage.closer))


def _card(context: PanelContext, metric: Metric, cells: set[str], style: Style) -> Node:
    """All the cells of the page are set alike, so that their dots are of one size."""
    most = max(most_dots(context, cell) for cell in cells)
    room = [view.counted(cell) for cell in cells for view in context.extremes.views]
    own, bold = context.within(metric.name), style.at_most(Size.HEADING).but(bold=True)

    def part(cell: str) -> Node:
        ink = inks_of(metric, class_of(cell))
        heading = own.text(f"{cell}.count", lambda view: view.counted(cell), bold, lines=3, ink=ink, room=room)
        dots = Leaf(_DOTS_WIDTH, _DOTS_HEIGHT, lambda box: Slots(own, {cell: box}, {cell: most}).parts())
        return column(heading, dots, growth=[0, 1])

    parts = row(*map(part, metric.cells), gap=Gap.S, growth=[1] * len(metric.cells), even=True)
    sentence = context.language.question(metric) if context.is_alone else ""
    return card(context, metric, style, parts, is_upright=True, sentence=sentence, is_a_picture=True)


PANEL = PanelKind(
    "Each metric as the dots of the cells that make it, with its question if the panel is alone.",
    shares,
    SharesSettings,
    needs=("data", "threshold"),
    shows=(*CELLS, METRICS_OF_THE_PAGE),
)
