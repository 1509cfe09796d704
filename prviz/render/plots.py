"""Real Axes over a picture's plots, for users to draw on."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.gridspec import SubplotSpec
from matplotlib.transforms import Bbox, BboxBase

from prviz.marks.page import PlotArea
from prviz.render.settings import default_style


class _Follower:
    """Keeps an Axes over its plot, wherever a layout moves the host that the picture is drawn in."""

    def __init__(self, place: BboxBase, host: Axes) -> None:
        self._place, self._host = place, host

    def __call__(self, axes: Axes, renderer: Any) -> Bbox:
        self._host.apply_aspect()
        return self._place.transformed(axes.figure.transSubfigure.inverted())

    def get_subplotspec(self) -> SubplotSpec | None:
        """`tight_layout` warns of any Axes without one."""
        return self._host.get_subplotspec()


def add_axes(figure: Figure | SubFigure, plot: PlotArea, place: BboxBase, host: Axes | None) -> None:
    """`place` is in pixels, and changes with the picture."""
    current = figure.gca() if host else None
    with default_style():
        axes = figure.add_axes(place.transformed(figure.transSubfigure.inverted()).bounds, label=plot.panel)
        axes.set(xscale=plot.x.kind, yscale=plot.y.kind)
        axes.set(xlim=(plot.x.low, plot.x.high), ylim=(plot.y.low, plot.y.high), facecolor="none")
        axes.set_axis_off()
    if host and current:
        axes.set(axes_locator=_Follower(place, host), in_layout=False, zorder=host.get_zorder() + 1)
        figure.sca(current)
