"""A table: on disk, piped in, or a data frame."""

from prviz.core.scores import Scores
from prviz.data import forks
from prviz.data.base import Needs
from prviz.data.held import Held
from prviz.data.table_keys import TableKeys
from prviz.errors import Notify


class FileData(TableKeys):
    """A CSV, TSV, JSON, Parquet, npz or xlsx file, perhaps gzipped, or a folder of Parquet parts."""

    marker = "file"

    def load(self, needs: Needs, notify: Notify) -> list[Scores]:
        from prviz.data.table_models import models_of  # a figure that is up to date needs no reader

        tables = (table for table in (self.file, self.choose_on) if table is not None)
        if forks.polars_would_hang() and not all(isinstance(table, Held) and table.is_from_python for table in tables):
            return forks.in_a_new_process(models_of, (self, needs), notify)
        return models_of(self, needs, notify)
