"""Builds what these docs show from one source: figures, the gallery and its pages, and the search's list of keys."""

import re
import subprocess
import sys
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.domains import ObjType
from sphinx.environment import BuildEnvironment

DOCS = Path(__file__).parent
SCENES, GENERATED = DOCS.parent / "scenes", DOCS / "examples"
SHOWN = re.compile(r"^```yaml figure\n(.*?)^```", re.MULTILINE | re.DOTALL)
CARD = re.compile(r"^- \[(.+)\]\(\.\./scenes/(\w+)\.yaml\)\n", re.MULTILINE)
ANCHOR = re.compile(r'<a id="((\w+)-(\w+))"')
# By the section of the reference. Any other is itself the key that holds its keys.
PREFIXES = dict.fromkeys(["file", "inline", "generated", "counts"], "data.") | {"scene": "", "panel": "panels."}
KINDS = {"value": "live value", "kind": "panel"}
PAGE = """\
---
orphan: true
---

[← Gallery](../gallery.md)

# {title}

```{{prviz}} ../../scenes/{name}.yaml
:format: {format}
```

These commands copy its scene, and write this figure to `output/`:

```sh
prviz new {name}.yaml --example {name}
prviz render {name}.yaml --format {format}{place}
```

```{{literalinclude}} ../../scenes/{name}.yaml
:language: yaml
:lines: 2-
```
"""


def moves(scene: str) -> bool:
    if re.search("(?m)^story:", scene):
        return True
    return bool(re.search("(?m)^data:", scene)) and not re.search("(?m)^at:|counts:", scene)


def with_figure(block: re.Match[str]) -> str:
    """The reader's table is in data/, as the tutorial puts it there."""
    drawn = block[1].replace("file: data/", "file: ../scenes/data/")
    options = f":format: {'html' if moves(drawn) else 'png'}\n"
    if re.search("(?m)^theme:.*dark", drawn):
        options += ":class: dark\n"
    return f"```yaml\n{block[1]}```\n\n```{{prviz}}\n{options}\n{drawn}```"


def as_grid(cards: re.Match[str]) -> str:
    card = "````{{container}} card\n```{{prviz}} ../scenes/{1}.yaml\n:format: png\n```\n[{0}](examples/{1}.md)\n````\n"
    return "`````{container} cards\n" + "".join(card.format(*each) for each in CARD.findall(cards[0])) + "`````\n"


def expand(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = re.sub(f"(?:{CARD.pattern})+", as_grid, SHOWN.sub(with_figure, source[0]), flags=re.MULTILINE)


def generate(app: Sphinx) -> None:
    GENERATED.mkdir(exist_ok=True)
    for title, name in CARD.findall((DOCS / "gallery.md").read_text(encoding="utf-8")):
        kind = "html" if moves((SCENES / f"{name}.yaml").read_text(encoding="utf-8")) else "svg"
        place = " --for column" if kind == "svg" else ""
        page, text = GENERATED / f"{name}.md", PAGE.format(title=title, name=name, format=kind, place=place)
        if not page.is_file() or page.read_text(encoding="utf-8") != text:
            page.write_text(text, encoding="utf-8")
    # In its own process: the workers of `-j` are forked from this one, and read tables sooner without polars in it.
    code = "".join(re.findall(r"(?ms)^```python\n(.*?)^```", (DOCS / "decision.md").read_text(encoding="utf-8")))
    subprocess.run([sys.executable, "-W", "ignore", "-c", code], cwd=GENERATED, check=True, stdout=subprocess.DEVNULL)


def index_keys(app: Sphinx, env: BuildEnvironment) -> None:
    """The search leads to an object's own anchor, and to the top of the page for any other word."""
    domain = env.domains.standard_domain
    entries = ANCHOR.findall((DOCS / "scene.md").read_text(encoding="utf-8"))
    top_level = {key for _, section, key in entries if section == "scene"}
    for anchor, section, key in entries:
        name = key if section in KINDS else PREFIXES.get(section, f"{section}.") + key
        # `title` comes before `story.title`, and a heading about recall before `words.recall`.
        comes_late = section == "words" or (key in top_level and section != "scene")
        kind = "inner key" if comes_late else KINDS.get(section, "key")
        domain.object_types[kind] = ObjType(kind, searchprio=2 if comes_late else 1)
        domain.objects.setdefault((kind, name), ("scene", anchor))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-updated", index_keys)
    app.connect("builder-inited", generate)
    app.connect("source-read", expand)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
