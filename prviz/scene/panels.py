"""The `panels` block: which panels a page has, with the options of each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidationInfo, create_model

from prviz.errors import PrvizError, quoted, suggestion
from prviz.options import Mistake, Options, describe, mistakes_in, one_or_more, parsed_by, refusal
from prviz.panels import PANELS
from prviz.panels.kind import PanelKind, PanelSettings

MAX_PANELS = 8


@dataclass(frozen=True)
class PanelEntry:
    name: str
    settings: PanelSettings

    @property
    def kind(self) -> PanelKind:
        return PANELS[self.name]


def _entry(written: Any, info: ValidationInfo) -> PanelEntry:
    if isinstance(written, dict) and len(written) == 1:
        ((name, settings),) = written.items()
    elif isinstance(written, str):
        name, settings = written, None
    else:
        hint = " Indent a panel's options under its name." if isinstance(written, dict) else ""
        raise PrvizError(
            f"expected a panel, such as pr_curve or {{pr_curve: {{band: 0.95}}}}; got {describe(written)}.{hint}"
        )
    if name not in PANELS:
        raise PrvizError(f"{quoted(name)} is not a panel. {suggestion(name, PANELS)}")
    try:
        return PanelEntry(
            name, PANELS[name].settings.model_validate({} if settings is None else settings, context=info.context)
        )
    except ValidationError as error:
        raise refusal(((name, *key), text) for key, text in mistakes_in(error)) from None


_names: Any = Literal[tuple(PANELS)]
_settings: dict[str, Any] = {name: (kind.settings | None, None) for name, kind in PANELS.items()}
AnyPanel = Annotated[
    PanelEntry, parsed_by(_entry, _names | create_model("PanelWithOptions", __base__=Options, **_settings))
]
_Group = Annotated[tuple[AnyPanel, ...], one_or_more(AnyPanel)]


class Panels(Options):
    """Panels in rows or columns of your choice. A plain list is laid out for you."""

    rows: Annotated[tuple[_Group, ...], one_or_more(_Group)] = Field(
        default=(), description="Rows from the top, each a list."
    )
    columns: Annotated[tuple[_Group, ...], one_or_more(_Group)] = Field(
        default=(), description="Columns from the left."
    )
    order: _Group = Field(default=(), description="The long form of a plain list.")

    @classmethod
    def expand(cls, written: Any) -> Any:
        if isinstance(written, list) and any(isinstance(entry, list) for entry in written):
            raise PrvizError("a list of lists could be rows or columns. Write {rows: [...]} or {columns: [...]}.")
        return written if isinstance(written, dict) else {"order": written}

    def inconsistencies(self) -> Iterable[Mistake]:
        if sum(map(bool, (self.rows, self.columns, self.order))) > 1:
            yield (), "takes rows or columns, not both."
        elif not all(self.rows + self.columns) or not (self.entries or "order" in self.model_fields_set):
            yield (), "has an empty list. Name at least one panel in each."
        elif len(self.entries) > MAX_PANELS:
            yield (), f"has more than {MAX_PANELS} panels, which is the limit."

    @classmethod
    def of(cls, *entries: PanelEntry) -> "Panels":
        return cls.model_construct(order=entries)

    def with_each(self, changed: Callable[[PanelEntry], PanelEntry]) -> "Panels":
        rows, columns = (tuple(tuple(map(changed, group)) for group in each) for each in (self.rows, self.columns))
        return Panels.model_construct(rows=rows, columns=columns, order=tuple(map(changed, self.order)))

    @property
    def entries(self) -> tuple[PanelEntry, ...]:
        return tuple(entry for group in (*self.rows, *self.columns, self.order) for entry in group)


def _panels(written: object, info: ValidationInfo) -> Panels:
    return Panels.model_validate(written, context=info.context)


AnyPanels = Annotated[Panels, parsed_by(_panels, list[AnyPanel] | Panels | str)]
