"""A box with several forms, of which the room decides one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prviz.boxes.node import SLACK, Node, Span
from prviz.marks.geometry import Box
from prviz.marks.page import Part


@dataclass(frozen=True)
class FirstThatFits(Node):
    """The first form that is narrow enough, or else the narrowest."""

    forms: Sequence[Node]
    roomier: Sequence[Node] = ()
    """It asks no room for these, but prefers the first whose wished height its box happens to hold."""

    def width(self) -> Span:
        return Span(min(form.width().least for form in self.forms), self.forms[0].width().wished)

    def height(self, width: float) -> Span:
        return self._form(width).height(width)

    def place(self, box: Box) -> Iterator[Part]:
        for form in self.roomier:
            if form.fits(box) and form.height(box.width).wished <= box.height + SLACK:
                return form.place(box)
        return self._form(box.width).place(box)

    def _form(self, width: float) -> Node:
        narrow_enough = (form for form in self.forms if form.width().least <= width + SLACK)
        return next(narrow_enough, None) or min(self.forms, key=lambda form: form.width().least)
