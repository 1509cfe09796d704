"""The panels under their headings, joined as a plan says."""

from collections.abc import Sequence
from dataclasses import dataclass

from prviz.boxes.choice import FirstThatFits
from prviz.boxes.grid import column, row
from prviz.boxes.node import Node
from prviz.boxes.text import said
from prviz.boxes.wrappers import Guide, Limited, Padded, Unassuming
from prviz.layout.arrangement import Across, Plan
from prviz.panels.context import PanelContext, View
from prviz.panels.kind import Shape, Titled
from prviz.scene.panels import PanelEntry
from prviz.style.scale import Gap, Size

_GROWTH_ACROSS = {Shape.STRIP: 3, Shape.SHEET: 3, Shape.CURVE: 1.5, Shape.BLOCK: 1.5}
_GROWTH_DOWN = {Shape.STRIP: 2, Shape.SHEET: 2, Shape.CURVE: 3, Shape.BLOCK: 0.7}


@dataclass(frozen=True)
class Panel:
    shape: Shape
    titled: Titled
    heading: Node | None

    @classmethod
    def of(cls, entry: PanelEntry, context: PanelContext) -> "Panel":
        built = entry.kind.build(context, entry.settings)
        titled = built if isinstance(built, Titled) else Titled(built)
        return cls(entry.kind.shape, titled, _heading(context, titled, entry.settings.title))

    def node(self, level: Guide) -> Node:
        """Plots that stand side by side start level, if their headings join one guide."""
        if self.heading is None:
            return self.titled.body
        heading = Padded(level.as_tall(column(self.heading, anchor=0)), bottom=Gap.XS)
        return Limited(column(heading, self.titled.body, growth=[0, 1]), self.titled.widest, self.titled.tallest)


def _heading(context: PanelContext, titled: Titled, own_title: str | None) -> Node | None:
    def says(view: View) -> str:
        name = said(titled.heading, view) if own_title is None else own_title
        total = said(titled.total, view)
        return context.language.say("labelled", name=name, value=total) if name and total else name or total

    style, quiet = context.style.but(size=Size.HEADING, bold=True), context.quiet
    title = context.text("title", says, style, lines=3)
    note = context.text("note", titled.note, quiet, lines=4)
    if not title.width().wished:
        return note if note.width().wished else None
    beside = context.text("title", says, style), context.text("note", titled.note, quiet.but(align="right"))
    return Unassuming(FirstThatFits([row(*beside, gap=Gap.M, growth=[1, 0]), column(title, note)]))


def body_of(plan: Plan, panels: Sequence[Panel], gap: float, may_stack: bool, level: Guide | None = None) -> Node:
    """With `may_stack`, neighbours that are too wide for the page stand one under the other."""
    if isinstance(plan, int):
        return panels[plan].node(level or Guide())
    if isinstance(plan, Across):
        shared = Guide()
        nodes = [body_of(part, panels, gap, may_stack, shared) for part in plan.parts]
        growth = [max(_GROWTH_ACROSS[panels[each].shape] for each in _indices(part)) for part in plan.parts]
        are_alike = all(isinstance(part, int) and panels[part].shape is Shape.CURVE for part in plan.parts)
        abreast = row(*nodes, gap=gap, growth=growth, even=are_alike)
        if not may_stack:
            return abreast
        alone = [body_of(part, panels, gap, may_stack) for part in plan.parts]
        return FirstThatFits([abreast, column(*alone, gap=Gap.M - Gap.XS, growth=[1] * len(alone))])
    growth = [max(_GROWTH_DOWN[panels[each].shape] for each in _indices(part)) for part in plan.parts]
    return column(*(body_of(part, panels, gap, may_stack) for part in plan.parts), gap=Gap.M - Gap.XS, growth=growth)


def _indices(plan: Plan) -> list[int]:
    return [plan] if isinstance(plan, int) else [index for part in plan.parts for index in _indices(part)]
