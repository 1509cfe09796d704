"""Each metric for each group, class or model: over time if they are named by dates, and else in rows."""

from prviz.core.dates import days_in_order
from prviz.core.intervals import AREAS
from prviz.core.metrics import DEFAULT_METRICS
from prviz.panels.context import PanelContext
from prviz.panels.kind import METRICS_OF_THE_PAGE, PanelKind, PanelSettings, Shape, Titled
from prviz.panels.parts.group_rows import GroupRows
from prviz.panels.parts.trend import trend


def by_group(context: PanelContext, settings: PanelSettings) -> Titled:
    names = [metric.name for metric in context.metrics] or list(DEFAULT_METRICS)
    if not context.extremes.has_threshold:
        names = list(AREAS)
    days = days_in_order([model.name for model in context.models])
    caveat = ""
    if level := context.stage.describer.formatter.confidence:
        phrase = "interval_bands" if days else "interval_lines"
        caveat = context.language.say(phrase, level=context.language.exact_percent(level))
    if days:
        return Titled(trend(context, names, days), caveat=caveat, has_brackets=False)
    rows = GroupRows(context, names)
    return Titled(rows, caveat=caveat, has_brackets=False, names_thresholds=context.extremes.thresholds_differ)


PANEL = PanelKind(
    "Each metric of each group, class or model: over time for dates, else in rows. With no threshold, the areas.",
    by_group,
    shape=Shape.SHEET,
    compares_models=True,
    shows=(METRICS_OF_THE_PAGE,),
    shows_instead=AREAS,
)
