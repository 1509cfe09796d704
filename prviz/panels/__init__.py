"""The panels. Each turns a frame into marks, and knows nothing of how marks are drawn."""

from prviz.panels.base import Panel
from prviz.panels.by_threshold import ByThresholdPanel
from prviz.panels.comparison import ComparisonPanel
from prviz.panels.context import PanelContext
from prviz.panels.cost import CostPanel
from prviz.panels.definitions import DefinitionsPanel
from prviz.panels.matrix import MatrixPanel
from prviz.panels.no_skill import NoSkillPanel
from prviz.panels.outcomes import OutcomesPanel
from prviz.panels.pr_curve import PrCurvePanel
from prviz.panels.roc import RocPanel
from prviz.panels.scores import ScoresPanel
from prviz.panels.selection import SelectionPanel
from prviz.panels.table import TablePanel

PANELS: dict[str, type[Panel]] = {
    "scores": ScoresPanel,
    "matrix": MatrixPanel,
    "pr_curve": PrCurvePanel,
    "by_threshold": ByThresholdPanel,
    "roc": RocPanel,
    "cost": CostPanel,
    "table": TablePanel,
    "selection": SelectionPanel,
    "definitions": DefinitionsPanel,
    "outcomes": OutcomesPanel,
    "no_skill": NoSkillPanel,
}


def panel_class(name: str, context: PanelContext) -> type[Panel]:
    return ComparisonPanel if name == "matrix" and len(context.models) > 1 else PANELS[name]
