import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = "prviz"
author = "The prviz developers"
copyright = author
extensions = ["myst_parser", "prviz.sphinx", "sphinx_copybutton", "extension"]
myst_fence_as_directive = ["prviz"]
myst_heading_anchors = 3
exclude_patterns = ["_build"]
copybutton_prompt_text = "$ "
html_theme = "furo"
html_title = "prviz"
html_static_path = ["_static"]
html_css_files = ["site.css"]
