"""Write labels and full-precision scores: python make_table.py ROWS OUT.csv, or OUT.jsonl"""

import sys

import numpy as np
import polars as pl


def main(rows: int, path: str) -> None:
    random = np.random.default_rng(0)
    labels = (random.random(rows) < 0.27).astype(np.int8)
    scores = 1 / (1 + np.exp(-random.normal(1.5 * labels - 1.2, 1.1)))
    table = pl.DataFrame({"label": labels, "score": scores})
    if path.endswith(".jsonl"):
        table.write_ndjson(path)
    else:
        table.write_csv(path)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
