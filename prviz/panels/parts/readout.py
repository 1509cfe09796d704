"""A metric's value, with its live arithmetic."""

from prviz.core.frames import Emphasis, OperatingPoint
from prviz.core.metrics import Metric
from prviz.marks import Mark, Rect
from prviz.marks.geometry import Box
from prviz.marks.typesetting import Typesetter, line
from prviz.panels.context import PanelContext, is_lit
from prviz.panels.parts.plot import stroke
from prviz.style.scale import LINE, Gap, Radius, Size, Stroke
from prviz.text.language import HIDDEN

_WIDEST_NAME = 150
_EQUALS = Gap.M + Gap.XS


def fraction(
    name: str, x: float, y: float, width: float, texts: tuple[str, str], size: float, colour: str, ground: str
) -> list[Mark]:
    """A numerator over a denominator, with the bar centred on (x, y)."""
    return [
        line(f"{name}.above", x, y - size * 0.62, texts[0], size, colour, "center", ground=ground),
        stroke(f"{name}.line", x - width / 2, y, x + width / 2, y, colour, max(Stroke.HAIR, size / 14)),
        line(f"{name}.below", x, y + size * 0.66, texts[1], size, colour, "center", ground=ground),
    ]


def parts_text(context: PanelContext, metric: Metric, at: OperatingPoint, emphasis: Emphasis) -> tuple[str, str]:
    if metric.name in emphasis.hidden:
        return HIDDEN, HIDDEN
    language = context.language
    above, below = (
        language.count(part) if metric.counted else language.compact(part) for part in metric.parts(at.counts)
    )
    return above, below


class Readout:
    """The name and value stand over the arithmetic, or before it if the box is wide enough."""

    def __init__(self, name: str, metric: Metric, context: PanelContext, typesetter: Typesetter) -> None:
        self.name, self.metric, self._context, self._type = f"{name}.{metric.name}", metric, context, typesetter
        language, plain = context.language, Emphasis()
        self._title, self._symbols = language.word(metric.name), language.formula(metric)
        values = {context.metric_text(metric, at, plain) for at in context.points}
        self._value_width = max(typesetter.width(value, self._size_of(value), True) for value in values)
        self._numbers_width = (
            typesetter.width(part for at in context.points for part in parts_text(context, metric, at, plain)) + Gap.XS
        )
        self._symbols_width = typesetter.width(self._symbols) + Gap.XS
        self._title_width = min(typesetter.width(self._title, Size.BODY, True), _WIDEST_NAME)
        self._head = self._title_width + Gap.S + self._value_width
        self._sum = self._symbols_width + _EQUALS + self._numbers_width
        self._head_height = LINE * min(2, typesetter.depth([self._title], self._title_width, bold=True)) + Gap.XS
        self.least_width = max(self._head, self._sum) + 2 * Gap.S
        self.inline_width = self._head + Gap.M + self._sum + 2 * Gap.S

    def _size_of(self, value: str) -> float:
        return Size.SMALL if value == self._context.language.word("undefined") else Size.LARGE

    def _is_inline(self, width: float) -> bool:
        return width >= self.inline_width

    def height(self, width: float) -> float:
        return 2 * LINE + Gap.XS + (0 if self._is_inline(width) else self._head_height)

    def marks(self, box: Box, at: OperatingPoint, emphasis: Emphasis) -> list[Mark]:
        name, metric, lit = self.name, self.metric, is_lit(self.metric.name, emphasis)
        colour, ground = (metric.colour, f"{metric.colour}/7") if lit else ("muted", "background")
        inner = box.padded(Gap.S, 0).at_most(box.width, self.height(box.width))
        if self._is_inline(box.width):
            inner = inner.at_most(self._head + Gap.L + self._sum, inner.height)
            head, left, y = inner.span(inner.left, self._head), inner.right - self._sum, inner.y
        else:
            inner = inner.at_most(max(self._head, self._sum) + Gap.M, inner.height)
            head, left, y = (
                inner.strip(inner.top + 2, self._head_height),
                inner.x - self._sum / 2,
                inner.bottom - LINE - 2,
            )
        value, equals = self._context.metric_text(metric, at, emphasis), left + self._symbols_width + _EQUALS / 2
        numbers, ink = parts_text(self._context, metric, at, emphasis), "ink" if lit else "muted"
        return [
            Rect(f"{name}.card", box, ground, radius=Radius.CORNER),
            *self._type.paragraph(
                f"{name}.name",
                head.span(head.left, self._title_width + 0.01),
                self._title,
                Size.BODY,
                colour,
                bold=True,
                ground=ground,
            ),
            line(f"{name}.value", head.right, head.y - 1, value, self._size_of(value), colour, "right", True, ground),
            *fraction(
                f"{name}.formula",
                left + self._symbols_width / 2,
                y,
                self._symbols_width,
                self._symbols,
                Size.SMALL,
                "muted",
                ground,
            ),
            line(f"{name}.equals", equals, y, "=", colour="muted", align="center", ground=ground),
            *fraction(
                name,
                left + self._sum - self._numbers_width / 2,
                y,
                self._numbers_width,
                numbers,
                Size.SMALL,
                ink,
                ground,
            ),
        ]
