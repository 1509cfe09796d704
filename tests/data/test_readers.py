import base64
import gzip
import io
import json
import re
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from support import LABELS, QUICK, SCORES, TOY_AP, TOY_CSV, run_python
from typer.testing import CliRunner

from prviz.cli.commands import app
from prviz.data import checks
from prviz.data.tables import content
from prviz.decoding import decoded

TOY = pl.DataFrame({"label": LABELS, "score": SCORES})
TOY_JSONL = TOY.with_columns(tags=pl.lit([1, 2])).write_ndjson()


def piped(text, *arguments, status=0):
    result = CliRunner().invoke(app, list(arguments), input=text, catch_exceptions=False)
    assert result.exit_code == status, result.stdout + result.stderr
    return result


def spark_folder(write, name="scored"):
    for marker in ("_SUCCESS", "._SUCCESS.crc", ".part-0.snappy.parquet.crc", "_temporary/part-9.parquet"):
        write(f"{name}/{marker}", "crc")
    for number, part in enumerate((TOY[:0], TOY[:4], TOY[4:])):
        part.write_parquet(f"{name}/part-{number}.snappy.parquet")
    return Path(name)


def test_every_way_in_gives_one_result(write, metrics):
    paths = [write("t.csv.gz", gzip.compress(TOY_CSV.encode())), write("t.jsonl", TOY_JSONL), spark_folder(write)]
    paths.append(write("t.jsonl.gz", gzip.compress(TOY_JSONL.encode("utf-8-sig"))))
    expected = metrics(write("t.csv", TOY_CSV), "--at", 0.24)
    assert [metrics(path, "--at", 0.24) for path in paths] == [expected] * 4
    TOY.write_parquet(parquet := io.BytesIO())
    for text in (TOY_CSV, TOY_JSONL, paths[0].read_bytes(), parquet.getvalue()):
        assert json.loads(piped(text, "metrics", "-", "--at", "0.24", "--json").stdout)["models"] == [expected]


def test_every_way_in_has_the_row_limit(write, cli, monkeypatch):
    monkeypatch.setattr(checks, "MAX_ROWS", 7)
    for path in (write("t.csv.gz", gzip.compress(TOY_CSV.encode())), write("t.jsonl", TOY_JSONL), spark_folder(write)):
        assert "more than 7 rows" in cli("metrics", path, status=2).stderr
    assert "more than 7 rows" in piped(TOY_CSV, "metrics", "-", status=2).stderr


def test_unpacking_stops_at_its_limit(write, cli, monkeypatch):
    monkeypatch.setattr(content, "MAX_UNPACKED", 10**6)
    bomb = gzip.compress(b"0" * 10**7)
    for packed in (bomb, bomb + gzip.compress(b"1")):
        assert "more than 0.001 GB" in cli("metrics", write("t.csv.gz", packed), status=2).stderr


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{"label": 1, "score": null}', "line 12, column 'score': the score (empty)"),
        ('{"label": 1, "score": NaN}', "line 12, column 'score': the score 'NaN'"),
        ('{"score": 0.5}', "line 12, column 'label': the label (empty) is missing"),
        ('{"label": 1, "sco', "line 12: this is not one whole JSON object"),
    ],
)
def test_a_faulty_json_line(line, expected, write, cli):
    assert expected in cli("metrics", write("t.jsonl", f"{TOY_JSONL}\n{line}\n"), status=2).stderr


def test_stdin_is_rendered_and_checked(cli):
    flags = ("--at", "0.5", "--size", "320x180")
    assert Path(piped(TOY_CSV, "render", "-", *flags).stdout.strip()) == Path("output/stdin.png")
    piped(TOY_CSV, "render", "-", "--check", *flags)
    assert "out of date" in piped(TOY_CSV + "1,.5\n", "render", "-", "--check", *flags, status=1).stdout
    assert "stdin: valid" in piped(TOY_CSV, "validate", "-").stdout
    assert "--watch" in piped(TOY_CSV, "render", "-", "--watch", status=2).stderr
    assert "stdin is empty" in piped("", "metrics", "-", status=2).stderr
    assert (
        "prviz metrics - --label label --score b"
        in piped("label,a,b\n1,.9,.2\n0,.6,.1\n", "metrics", "-", status=2).stderr
    )


def test_a_folder_of_parts_is_rendered_and_checked(write, cli):
    arguments = ("render", spark_folder(write), "--at", 0.5, "--size", "320x180")
    assert Path(cli(*arguments).stdout.strip()) == Path("output/scored.png")
    Path("scored/part-2.snappy.parquet").rename("scored/part-2-other.parquet")
    cli(*arguments, "--check")
    TOY.with_columns(score=pl.lit(None, pl.Float64))[:1].write_parquet("scored/part-3.parquet")
    cli(*arguments, "--check", status=1)
    assert "row 1 of part-3.parquet, column 'score'" in cli("validate", "scored", status=2).stderr
    write("scored/s.yaml", "data: {generate: uniform}\n" + QUICK)
    assert "s.yaml: valid" in cli("validate", "scored").stdout


def test_partitions_are_columns(cli):
    pl.concat([TOY.with_columns(fold=fold) for fold in (2, 10)]).write_parquet("scored", partition_by="fold")
    models = json.loads(cli("metrics", "scored", "--by", "fold", "--json").stdout)["models"]
    assert [(model["name"], model["size"]) for model in models] == [("2", 10), ("10", 10)]


def test_a_folder_that_is_not_one_table(write, cli):
    TOY.rename({"score": "p"}).write_parquet(spark_folder(write) / "part-9.parquet")
    assert "differ in the columns 'p', 'score'" in cli("metrics", "scored", status=2).stderr
    write("scored/_delta_log/0.json", "{}")
    assert "Delta table" in cli("metrics", "scored", status=2).stderr


def test_an_unused_column_in_a_fixed_zone(write, metrics, capfd):
    TOY.with_columns(at=pl.datetime(2024, 1, 1, time_zone="Israel")).write_parquet(file := io.BytesIO())
    # polars cannot write such a zone, so it is put into the stored Arrow schema.
    schema = pl.read_parquet_metadata(file.getvalue())["ARROW:schema"].encode()
    fixed = base64.b64encode(base64.b64decode(schema).replace(b"Israel", b"+05:30"))
    assert fixed != schema
    assert metrics(write("t.parquet", file.getvalue().replace(schema, fixed)))["size"] == 10
    assert "panicked" not in capfd.readouterr().err


@pytest.mark.parametrize("row", [2, 5, 12])
def test_a_workbook_row_of_errors(row, cli):
    book = openpyxl.Workbook()
    rows = [["label", "score"], *TOY.rows()]
    for cells in [*rows[: row - 1], ["#DIV/0!", "#N/A"], [], *rows[row - 1 :]]:
        book.active.append(cells)
    book.save("t.xlsx")
    assert f"row {row}, column 'label': the label '#DIV/0!' is missing" in cli("metrics", "t.xlsx", status=2).stderr
    assert "1 row left out of 11" in cli("metrics", "t.xlsx", "--drop-missing").stderr


@pytest.mark.parametrize("length", [200_000, 2_000_000])
def test_a_very_long_cell(length, metrics):
    pd.DataFrame({"text": ['a, "b"\n' * (length // 7), *"bcdefghij"], "label": LABELS, "score": SCORES}).to_csv("t.csv")
    assert metrics("t.csv")["average_precision"] == pytest.approx(TOY_AP)


@pytest.mark.parametrize(("last", "size"), [("", 60_000), ("TRUE,5%\n", 60_001), (" 1 , 0.5 \n,\n", 60_001)])
def test_a_large_file_whose_last_row_is_unlike_the_first(last, size, write, metrics):
    rows = "".join(f"{int(score > 0.8 or score < 0.1)},{score}\n" for score in np.random.default_rng(0).random(60_000))
    assert metrics(write("t.csv", f"label,score\n{rows}{last}"))["size"] == size


def test_decoding_does_not_depend_on_where_the_accent_is():
    text = "a,b\n" * 100_000 + "Réel"
    assert [decoded(text.encode(encoding)) for encoding in ("utf-8", "cp1252", "utf-16", "utf-32")] == [text] * 4
    assert decoded(b"a\x81") != decoded(b"a\x8d")


def test_a_small_table_needs_neither_polars_nor_chardet(write):
    write("t.csv", TOY_CSV)
    code = "import prviz, sys; prviz.load('t.csv').metrics(); print({'polars', 'chardet'} & set(sys.modules))"
    assert run_python("-c", code).stdout.strip() == "set()"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not fork by default")
@pytest.mark.parametrize("first", ["prviz.load('t.parquet')", "import polars; polars.read_parquet('t.parquet')"])
def test_a_forked_worker_can_read_tables(first):
    TOY.write_parquet("t.parquet")
    code = f"""
import multiprocessing, prviz
{first}
def size(label):
    try:
        return prviz.load('t.parquet', label=label).metrics()['models'][0]['size']
    except prviz.PrvizError as error:
        return str(error)
with multiprocessing.get_context('fork').Pool(1) as pool:
    print(pool.map_async(size, ['label', 'lable']).get(100))
"""
    assert re.match(r"\[10, .*Did you mean 'label'", run_python("-c", code).stdout)


@pytest.mark.parametrize(("start", "entry"), [("[", "1, "), ("\n", "- 1\n")], ids=["flow", "block"])
def test_too_many_inline_rows_point_to_a_file(start, entry, write, cli, monkeypatch):
    monkeypatch.setattr("prviz.scene.document.YAML", None)  # parsing them would take many seconds
    scene = f"data: {start}{entry * 200_001}"
    assert "data: {file: scores.csv}" in cli("validate", write("s.yaml", scene), status=2).stderr
