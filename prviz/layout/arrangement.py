"""A few templates for each shape of page. They go by the panels' shapes alone, so words never change them."""

from collections.abc import Sequence
from dataclasses import dataclass

from prviz.boxes.flow import even_rows
from prviz.layout.room import Room
from prviz.panels.kind import Shape

_WIDE = 1.2
_AS_A_SCREEN = 1100
_ROOM_FOR_ANY_PAIR, _ROOM_FOR_TWO_CURVES = 760, 680


@dataclass(frozen=True)
class Across:
    parts: Sequence["Plan"]


@dataclass(frozen=True)
class Down:
    parts: Sequence["Plan"]


Plan = int | Across | Down
"""A panel is given by its index."""


def template_for(shapes: Sequence[Shape], room: Room) -> Plan:
    if room.place.is_scrolled:
        return _counts_by_the_bar(shapes, room.width)
    if room.grows and room.width > (_ROOM_FOR_ANY_PAIR if len(shapes) < 3 else _AS_A_SCREEN):
        return _wide(shapes)
    if room.width < _WIDE * room.height:
        return _upright(shapes, range(len(shapes)), room.width)
    curves = [index for index, shape in enumerate(shapes) if shape is Shape.CURVE]
    if room.is_low and len(curves) == 1 and 1 < len(shapes) < 4:
        return Across([Down([index for index in range(len(shapes)) if index not in curves]), *curves])
    return _wide(shapes)


def _wide(shapes: Sequence[Shape]) -> Plan:
    strips = [index for index, shape in enumerate(shapes) if shape is Shape.STRIP]
    others = [index for index in range(len(shapes)) if index not in strips]
    curves = [index for index in others if shapes[index] is Shape.CURVE]
    fill_a_row = len(others) > 2 or len(curves) == 2
    if not strips or not others or (len(strips) == 1 and fill_a_row):
        return Down([*strips, *_in_rows(others)])
    if len(others) <= 2:
        return Across([Down(strips), Down(others)])
    return Across(
        [Down(strips), Down([*_in_rows([each for each in others if each not in curves], 2), *_in_rows(curves)])]
    )


def _in_rows(indices: Sequence[int], most: int = 3) -> list[Plan]:
    return [Across(each) for each in even_rows(indices, most)]


def _counts_by_the_bar(shapes: Sequence[Shape], width: float) -> Plan:
    """The first strip and the first block open the page, so that they are seen together."""
    firsts = [shapes.index(shape) for shape in (Shape.STRIP, Shape.BLOCK) if shape in shapes]
    if Shape.SHEET in shapes:
        firsts = []
    rest = [index for index in range(len(shapes)) if index not in firsts]
    if width < _ROOM_FOR_ANY_PAIR:
        return _upright(shapes, [*firsts, *rest], width)
    return Down(_in_rows([*firsts, *rest], 2))


def _upright(shapes: Sequence[Shape], indices: Sequence[int], width: float) -> Plan:
    """One under another, but for neighbours that the width holds side by side."""

    def can_pair(one: Shape, other: Shape) -> bool:
        if width >= _ROOM_FOR_ANY_PAIR:
            return {one, other} <= {Shape.CURVE, Shape.BLOCK}
        return width >= _ROOM_FOR_TWO_CURVES and one is other is Shape.CURVE

    rows: list[list[int]] = []
    for index in indices:
        if rows and len(rows[-1]) == 1 and can_pair(shapes[rows[-1][0]], shapes[index]):
            rows[-1].append(index)
        else:
            rows.append([index])
    return Down([Across(each) for each in rows])


def as_named(rows: Sequence[Sequence[object]], columns: Sequence[Sequence[object]]) -> Plan:
    turn = iter(range(sum(map(len, [*rows, *columns]))))
    if rows:
        return Down([Across([next(turn) for _ in each]) for each in rows])
    return Across([Down([next(turn) for _ in each]) for each in columns])
