"""The panels. Each is one file, with a function that returns a tree of boxes, and is named here."""

from prviz.panels import (
    by_group,
    by_threshold,
    cost,
    definitions,
    icons,
    matrix,
    no_skill,
    outcomes,
    pr_curve,
    roc,
    scores,
    selection,
    shares,
    table,
)
from prviz.panels.kind import PanelKind

PANELS: dict[str, PanelKind] = {
    "scores": scores.PANEL,
    "matrix": matrix.PANEL,
    "pr_curve": pr_curve.PANEL,
    "by_threshold": by_threshold.PANEL,
    "by_group": by_group.PANEL,
    "roc": roc.PANEL,
    "cost": cost.PANEL,
    "icons": icons.PANEL,
    "shares": shares.PANEL,
    "table": table.PANEL,
    "selection": selection.PANEL,
    "definitions": definitions.PANEL,
    "outcomes": outcomes.PANEL,
    "no_skill": no_skill.PANEL,
}
