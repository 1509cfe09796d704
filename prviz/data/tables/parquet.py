"""Parquet. Columns keep their types, so float32 scores are compared as float32."""

from typing import BinaryIO

import polars as pl

from prviz.data.checks import check_size
from prviz.data.tables.table import Table
from prviz.errors import PrvizError


def read_parquet(file: BinaryIO, name: str) -> Table:
    try:
        scan = pl.scan_parquet(file)
        check_size(scan.select(pl.len()).collect().item(), name)
        # Lists and structs can be neither label nor score. Blanks in their place keep the columns' numbers.
        frame = scan.select(
            pl.repeat(None, pl.len(), dtype=pl.String).alias(str(index))
            if kind.is_nested() or kind in (pl.Binary, pl.Duration)
            else pl.nth(index).alias(str(index))
            for index, kind in enumerate(scan.collect_schema().dtypes())
        ).collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise PrvizError(f"{name} is not a whole Parquet file ({str(error).splitlines()[0]}). Save it again.") from None
    return Table(name, [header.strip() for header in scan.collect_schema()], frame, lambda row: f"row {row + 1:,}")
