"""The `panels` block: which panels there are and the options of each, without any drawing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidationInfo, create_model

from prviz.core.scores import CELLS
from prviz.errors import PrvizError, quoted, suggestion
from prviz.options import AS_SHARE, Mistake, Options, Word, describe, mistakes_in, one_or_more, parsed_by, refusal

MAX_PANELS = 8
MOST_TABLE_ROWS = 30
MOST_DOTS = 10_000
_Rate = Annotated[float, Field(gt=0, le=1), AS_SHARE]


class PanelSettings(Options):
    title: Word | None = Field(default=None, description='The heading over the panel. `""` shows none.')


class ScoresSettings(PanelSettings):
    style: Literal["auto", "dots", "histogram"] = Field(
        default="auto",
        description=f"`auto` draws `dots`, or a `histogram` past {MOST_DOTS:,} rows or if dots would pile up.",
    )


class CurveSettings(PanelSettings):
    reveal: bool = Field(default=False, description="Draw only the part that the threshold has traced so far.")


class PrCurveSettings(CurveSettings):
    band: Annotated[float, Field(ge=0.5, le=0.9999), AS_SHARE] | None = Field(
        default=None, description="Draw a pointwise Wilson interval on precision, at this confidence: `0.95`."
    )
    iso_f1: bool = Field(default=False, description="Draw lines of equal F1.")
    shade: bool = Field(default=False, description="Shade the area that average precision measures.")


class ByThresholdSettings(PanelSettings):
    f1: bool = Field(default=False, description="Add F1.")
    flagged: bool = Field(default=False, description="Add the share of rows that are flagged.")


class OutcomesSettings(PanelSettings):
    drawing: Literal["neutral", "pregnancy"] = Field(
        default="neutral", description="`neutral` draws a dot and a flag; `pregnancy`, a patient and a test stick."
    )


class NoSkillSettings(PanelSettings):
    p: _Rate | None = Field(
        default=None, description="The share of rows that are positive. With `q`, numbers are shown."
    )
    q: _Rate | None = Field(default=None, description="The share of rows that are flagged.")

    def inconsistencies(self) -> Iterable[Mistake]:
        if (self.p is None) != (self.q is None):
            yield ("q" if self.p is None else "p",), "needs both p and q to show numbers. Give both, or neither."


@dataclass(frozen=True)
class PanelKind:
    summary: str
    settings: type[PanelSettings] = PanelSettings
    needs: tuple[str, ...] = ("data",)
    """The keys that the scene must have."""
    compares_models: bool = True
    shows: tuple[str, ...] = ()
    """The values that it draws. `metrics` stands for the scene's."""


PANEL_KINDS = {
    "scores": PanelKind("The scores, in a lane for each true class, cut by the threshold.", ScoresSettings),
    "matrix": PanelKind(
        "The confusion matrix, with the arithmetic of each metric. For several models, a table.",
        shows=(*CELLS, "metrics"),
    ),
    "pr_curve": PanelKind(
        "The precision-recall curve, its average precision and the no-skill line.",
        PrCurveSettings,
        shows=("precision", "recall", "average_precision"),
    ),
    "by_threshold": PanelKind("The metrics against the threshold.", ByThresholdSettings, shows=("metrics",)),
    "roc": PanelKind(
        "The ROC curve and its AUC. Tied scores give a slanted segment.",
        CurveSettings,
        shows=("recall", "fpr", "roc_auc"),
    ),
    "cost": PanelKind("Total cost against the threshold, with its minimum. Needs `costs`.", needs=("data", "costs")),
    "table": PanelKind(
        f"One row for each individual, up to {MOST_TABLE_ROWS}: score, prediction, reality and outcome.",
        compares_models=False,
        shows=CELLS,
    ),
    "selection": PanelKind(
        "Dots split into relevant and not, a region around the selected, and each metric as a fraction of them.",
        compares_models=False,
        shows=(*CELLS, "metrics"),
    ),
    "definitions": PanelKind(
        "The four cells by name, with each metric's formula tied to its column or row. Needs no data.", needs=()
    ),
    "outcomes": PanelKind(
        "The four outcomes, each drawn, with its effect on the metrics. Needs no data.", OutcomesSettings, needs=()
    ),
    "no_skill": PanelKind(
        "The matrix of a model with no skill, in terms of the positive rate p and flag rate q. Needs no data.",
        NoSkillSettings,
        needs=(),
    ),
}


@dataclass(frozen=True)
class PanelEntry:
    name: str
    settings: PanelSettings

    @property
    def kind(self) -> PanelKind:
        return PANEL_KINDS[self.name]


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
    if name not in PANEL_KINDS:
        raise PrvizError(f"{quoted(name)} is not a panel. {suggestion(name, PANEL_KINDS)}")
    try:
        return PanelEntry(
            name, PANEL_KINDS[name].settings.model_validate({} if settings is None else settings, context=info.context)
        )
    except ValidationError as error:
        raise refusal(((name, *key), text) for key, text in mistakes_in(error)) from None


_names: Any = Literal[tuple(PANEL_KINDS)]
_settings: dict[str, Any] = {name: (kind.settings | None, None) for name, kind in PANEL_KINDS.items()}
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
        elif not self.entries or not all(self.rows + self.columns):
            yield (), "has an empty list. Name at least one panel in each."
        elif len(self.entries) > MAX_PANELS:
            yield (), f"has more than {MAX_PANELS} panels, which is the limit."

    @property
    def entries(self) -> tuple[PanelEntry, ...]:
        return tuple(entry for group in (*self.rows, *self.columns, self.order) for entry in group)


def _panels(written: object, info: ValidationInfo) -> Panels:
    return Panels.model_validate(written, context=info.context)


AnyPanels = Annotated[Panels, parsed_by(_panels, list[AnyPanel] | Panels | str)]
