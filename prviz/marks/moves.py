"""From one picture to another, worked out on marks alone: those with the same key travel, and the others fade."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from prviz.core.frames import eased
from prviz.core.scores import Array
from prviz.marks import Area, Dots, Image, Line, Mark, Points, Rect, Text, key_of
from prviz.marks.geometry import Box


class Phase(NamedTuple):
    """A part of a move, as shares of its time. One thing happens after another, so that the eye can follow."""

    start: float
    end: float

    def done(self, progress: float) -> float:
        share = min(max((progress - self.start) / (self.end - self.start), 0), 1)
        return eased(share)


LEAVING, TRAVELLING, ARRIVING = Phase(0, 0.25), Phase(0.15, 0.85), Phase(0.72, 1)


class Track(NamedTuple):
    """Two marks of one shape, and when the first turns into the second."""

    start: Mark
    end: Mark
    phase: Phase


def tracks_between(before: Sequence[Mark], after: Sequence[Mark]) -> list[Track]:
    """In the order of painting: that of `after`, with each mark that leaves just over the one that it lay on."""
    earlier = {key_of(mark): index for index, mark in enumerate(before)}
    ordered: list[tuple[float, Track]] = []
    turn_of: dict[int, int] = {}
    gone: dict[int, set[int]] = {index: set() for index, mark in enumerate(before) if _has_individuals(mark)}
    for turn, mark in enumerate(after):
        index = earlier.get(key_of(mark))
        if isinstance(mark, Dots) and _has_individuals(mark):
            # Those that fly to another panel pass over everything.
            tracks = _individuals_to(mark, before, gone)
            ordered += [(turn if _panel_of(each.start) == _panel_of(mark) else len(after), each) for each in tracks]
        elif index is not None and _can_travel(before[index], mark):
            turn_of[index] = turn
            ordered.append((turn, Track(before[index], mark, TRAVELLING)))
        else:
            ordered.append((turn, Track(mark._replace(opacity=0), mark, ARRIVING)))
    under = -1
    for index, mark in enumerate(before):
        under = max(under, turn_of.get(index, under))
        if isinstance(mark, Dots) and index in gone:
            mark = _only(mark, [each for each in _ids(mark) if each not in gone[index]])
        if index not in turn_of and not (isinstance(mark, Dots) and not len(mark.points)):
            ordered.append((under + 0.5, Track(mark, mark._replace(opacity=0), LEAVING)))
    return [track for _, track in sorted(ordered, key=lambda each: each[0])]


def _panel_of(mark: Mark) -> str:
    return mark.name.partition(".")[0]


def _has_individuals(mark: Mark) -> bool:
    return isinstance(mark, Dots) and mark.points.ids is not None


def _ids(dots: Dots) -> list[int]:
    assert dots.points.ids is not None
    return list(dots.points.ids[dots.start : dots.stop].tolist())


def _only(dots: Dots, ids: Sequence[int]) -> Dots:
    index_of = {each: index for index, each in enumerate(_ids(dots))}
    kept = np.array([index_of[each] for each in ids], dtype=int)
    xs, ys = dots.shown
    return dots._replace(points=Points(xs[kept], ys[kept], np.array(ids, dtype=int)), start=0, stop=None)


def _individuals_to(target: Dots, before: Sequence[Mark], gone: dict[int, set[int]]) -> Iterator[Track]:
    """Each comes from where it was, in the same panel if it was there. `gone` records which left each mark."""
    awaited = _ids(target)
    for index in sorted(gone, key=lambda index: _panel_of(before[index]) != _panel_of(target)):
        source = before[index]
        assert isinstance(source, Dots)
        held = set(_ids(source))
        if coming := [each for each in awaited if each in held]:
            end = _only(target, coming)._replace(which=f"{target.which} from {index}")
            start = _only(source, coming)
            yield Track(_facing(start, end), end, TRAVELLING)
            gone[index].update(coming)
            awaited = [each for each in awaited if each not in held]
    if awaited:
        newcomers = _only(target, awaited)
        yield Track(newcomers._replace(opacity=0), newcomers, ARRIVING)


def _facing(start: Dots, end: Dots) -> Dots:
    """Dots of one mark look alike, so they pair off in an order in which their paths do not cross.

    That is from left to right, and from top to bottom within each column of whichever of the two is a grid.
    """
    one, other = start.points, end.points
    columns = min((np.sort(each.xs).round(3) for each in (one, other)), key=lambda xs: len(np.unique(xs)))

    def in_order(points: Points) -> Array:
        across = np.argsort(points.xs, kind="stable")
        return np.asarray(across[np.lexsort((points.ys[across], columns))])

    partner = in_order(one)[np.argsort(in_order(other))]
    return start._replace(points=Points(one.xs[partner], one.ys[partner], one.ids))


def _can_travel(start: Mark, end: Mark) -> bool:
    match start, end:
        case Text(), Text():
            # Glyphs are cached by size, so text never scales.
            fields = ("text", "size", "bold", "align", "upright")
            return all(getattr(start, name) == getattr(end, name) for name in fields)
        case Line() | Area(), Line() | Area() if type(start) is type(end):
            return np.array_equal(np.isnan(start.points.xs), np.isnan(end.points.xs))
        case Dots(), Dots():
            return not _has_individuals(start) and len(start.points) == len(end.points)
        case (Rect(), Rect()) | (Image(), Image()):
            return True
    return False


def marks_at(tracks: Sequence[Track], progress: float) -> list[Mark]:
    marks = (_between(track.start, track.end, track.phase.done(progress)) for track in tracks)
    return [mark for mark in marks if mark.opacity > 0]


def _between(start: Mark, end: Mark, share: float) -> Mark:
    if share == 0:
        return start
    if share == 1 or start == end:
        return end
    nearer = start if share < 0.5 else end
    changes: dict[str, Any] = {"name": end.name, "which": end.which}
    for name, one, other in zip(start._fields, start, end, strict=True):
        if one == other:
            continue
        if name in ("x", "y", "width", "radius", "opacity"):
            changes[name] = _mixed(one, other, share)
        elif isinstance(one, Box) and isinstance(other, Box):
            changes[name] = Box(*(_mixed(a, b, share) for a, b in zip(one, other, strict=True)))
        elif isinstance(one, Points) and isinstance(other, Points):
            changes[name] = Points(_mixed(one.xs, other.xs, share), _mixed(one.ys, other.ys, share), other.ids)
        elif name == "edge" and isinstance(start, Dots) and isinstance(end, Dots) and start.fill and end.fill:
            changes[name] = f"{one or start.fill}>{other or end.fill}>{round(100 * share)}"
        elif name in ("fill", "edge", "colour") and one and other and not isinstance(start, Text):
            changes[name] = f"{one}>{other}>{round(100 * share)}"
    return nearer._replace(**changes)


def _mixed(one: Any, other: Any, share: float) -> Any:
    return one + (other - one) * share
