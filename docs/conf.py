"""Sphinx settings. The build uses no network, so there is no intersphinx."""

import boardkit

project = "boardkit"
author = "The boardkit developers"
copyright = "2026, the boardkit developers"
release = boardkit.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = "boardkit"

autodoc_member_order = "bysource"
autodoc_typehints = "signature"
autodoc_preserve_defaults = True
