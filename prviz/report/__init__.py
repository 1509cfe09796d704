"""A scene's numbers without a picture: as data, and as a table for the terminal."""

from prviz.report.numbers import metrics
from prviz.report.table import metrics_table

__all__ = ["metrics", "metrics_table"]
