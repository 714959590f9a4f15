"""Typeset maths with KaTeX while building, so that pages need no script to show it."""

import json
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.nodes import get_node_line
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from . import toolchain
from .assets import FOLDER
from .markup import PARALLEL_SAFE

logger = logging.getLogger(__name__)
# A script and not a plain link, because browsers refuse such a link in a page opened from disk.
PRELOAD = """<script>if (location.protocol !== "file:")
for (const font of ["Main-Regular", "Math-Italic", "Size2-Regular"])
document.head.append(Object.assign(document.createElement("link"),
{rel: "preload", as: "font", crossOrigin: "", href: `FOLDER/KaTeX_${font}.woff2`}))</script>"""


def typeset(app: Sphinx, tree: nodes.document) -> None:
    formulas = [
        n for n in tree.findall(nodes.Element) if isinstance(n, nodes.math | nodes.math_block)
    ]
    if not formulas:
        return
    jobs = [[node.astext(), isinstance(node, nodes.math_block)] for node in formulas]
    modules = str(toolchain.node_modules())
    results = toolchain.run("node", "typeset.cjs", text=json.dumps(jobs), NODE_PATH=modules)
    for node, result in zip(formulas, json.loads(results), strict=True):
        node["typeset"], node["bundle"] = result.get("html", ""), "maths"
        node["classes"].append("no-search")
        if "error" in result:
            logger.warning(result["error"], location=(app.env.docname, _line(node)))


def _line(node: nodes.Element) -> int | None:
    """docutils knows only where a paragraph starts."""
    before = node.parent.rawsource.partition(node.rawsource)[0] if node.rawsource else ""
    start = get_node_line(node.parent if isinstance(node, nodes.math) else node)
    return start and start + before.count("\n") * isinstance(node, nodes.math)


def write(writer: HTML5Translator, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    writer.body.append(f'<div class="math">{node["typeset"]}</div>' if block else node["typeset"])
    raise nodes.SkipNode


def hurry_fonts(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Ask for the usual fonts at once, so that lines do not reflow when they arrive."""
    if 'class="katex"' in context.get("body", ""):
        folder = context["pathto"](f"_static/{FOLDER}/fonts", 1)
        context["metatags"] += PRELOAD.replace("FOLDER", folder)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_html_math_renderer("katex", (write, None), (write, None))
    app.connect("doctree-read", typeset, priority=400)
    app.connect("html-page-context", hurry_fonts)
    return PARALLEL_SAFE
