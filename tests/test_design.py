"""What docs/architecture.md says of the code as a whole."""

import ast
import re
from collections import Counter

from support import ROOT

SOURCES = {path.relative_to(ROOT / "prviz"): path.read_text(encoding="utf-8") for path in ROOT.glob("prviz/**/*.py")}


def test_no_two_classes_share_a_name():
    nodes = (node for text in SOURCES.values() for node in ast.walk(ast.parse(text)))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_what_draws_never_asks_what_kind_of_scene_it_is_in():
    modes = re.compile(r"builds_its_picture|lesson|crowded|for_print|\"print\"|view: Any")
    drawing = {path: text for path, text in SOURCES.items() if path.parts[0] in ("panels", "boxes", "layout")}
    assert len(drawing) > 30
    assert [str(path) for path, text in drawing.items() if modes.search(text)] == []
