import gc
import json
import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from prviz.cli.commands import app

# Every process that a test starts inherits these, and so do its own: Sphinx, MkDocs, Quarto's filter and a kernel.
CHECKOUT = str(Path(__file__).resolve().parents[1])
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [CHECKOUT, os.environ.get("PYTHONPATH")]))
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each would compile the checkout again
for library in ("OPENBLAS", "OMP"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")  # idle threads would spin on cores that are busy


def pytest_collection_finish():
    """The modules that the tests import hold no garbage, so the collector need not look through them again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write():
    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli():
    def cli(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.stdout + result.stderr
        assert "a fault in prviz" not in result.stderr
        return result

    return cli


@pytest.fixture
def metrics(cli):
    """The first model's numbers, through the command."""
    return lambda *arguments: json.loads(cli("metrics", *arguments, "--json").stdout)["models"][0]
