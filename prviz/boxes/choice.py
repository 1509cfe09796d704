"""Boxes with several forms, of which the room decides one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prviz.boxes.node import SLACK, Node, Span
from prviz.marks.geometry import Box
from prviz.marks.page import Part

_NEARLY_SQUARE = 1.3


@dataclass(frozen=True)
class FirstThatFits(Node):
    """The first form that is narrow enough."""

    forms: Sequence[Node]
    upright: Node | None = None
    """A form to prefer in a box that is hardly wider than it is tall."""
    wishes_as: int = 0
    """The form whose width it wishes for."""

    def width(self) -> Span:
        return Span(min(form.width().least for form in self.forms), self.forms[self.wishes_as].width().wished)

    def height(self, width: float) -> Span:
        return self._form(width).height(width)

    def place(self, box: Box) -> Iterator[Part]:
        if self.upright and box.width < _NEARLY_SQUARE * box.height and self.upright.fits(box):
            return self.upright.place(box)
        return self._form(box.width).place(box)

    def _form(self, width: float) -> Node:
        narrow_enough = (form for form in self.forms if form.width().least <= width + SLACK)
        return next(narrow_enough, None) or min(self.forms, key=lambda form: form.width().least)


@dataclass(frozen=True)
class ByShape(Node):
    """One form for a wide box, and one for a narrow one."""

    wide: Node
    narrow: Node
    least_wide: float = 560

    def width(self) -> Span:
        return Span(self.narrow.width().least, max(self.wide.width().wished, self.least_wide))

    def height(self, width: float) -> Span:
        return self._form(width).height(width)

    def place(self, box: Box) -> Iterator[Part]:
        is_upright = box.width < box.height and self.narrow.fits(box)
        return (self.narrow if is_upright else self._form(box.width)).place(box)

    def _form(self, width: float) -> Node:
        return self.wide if width >= max(self.least_wide, self.wide.width().least) else self.narrow


@dataclass(frozen=True)
class Largest(Node):
    """The first form that its box holds comfortably. Only the last has to fit."""

    forms: Sequence[Node]
    usual: int = -1
    """The one whose size it wishes for."""

    def width(self) -> Span:
        return Span(self.forms[-1].width().least, self.forms[self.usual].width().wished)

    def height(self, width: float) -> Span:
        least = self.forms[-1].height(width).least
        return Span(least, max(least, self.forms[self.usual].height(width).wished))

    def place(self, box: Box) -> Iterator[Part]:
        def is_comfortable(form: Node) -> bool:
            return form.fits(box) and form.height(box.width).wished <= box.height + SLACK

        return next(filter(is_comfortable, self.forms), self.forms[-1]).place(box)
