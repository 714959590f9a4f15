"""Typeset maths with KaTeX while building, so that pages need no script to show it."""

import json
import re
from base64 import b64encode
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
USUAL_FONTS = re.compile(r"[./]*fonts/KaTeX_(Main-Regular|Math-Italic|Size\d-Regular)\.woff2")
AWAIT_FONTS = """{
const { style } = document.currentScript.parentElement;
const fonts = ["Main", "Math", "Size1", "Size2", "Size3", "Size4"];
style.visibility = "hidden";
Promise.allSettled(fonts.map((font) => document.fonts.load(`1em KaTeX_${font}`)))
  .then(() => { style.visibility = ""; });
}"""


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
        _hold_punctuation(node)
        if "error" in result:
            logger.warning(result["error"], location=(app.env.docname, _line(node)))


def _hold_punctuation(node: nodes.Element) -> None:
    """A browser would break the line between a short formula and its full stop."""
    after = node.next_node(descend=False, siblings=True)
    if isinstance(after, nodes.Text) and after[:1] in tuple(".,:;?") and len(node.astext()) < 30:
        node["typeset"] = f'<span class="unbroken">{node["typeset"]}{after[:1]}</span>'
        node.parent.replace(after, nodes.Text(after[1:]))


def _line(node: nodes.Element) -> int | None:
    """docutils knows only where a paragraph starts."""
    before = node.parent.rawsource.partition(node.rawsource)[0] if node.rawsource else ""
    start = get_node_line(node.parent if isinstance(node, nodes.math) else node)
    return start and start + before.count("\n") * isinstance(node, nodes.math)


def write(writer: HTML5Translator, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    writer.body.append(f'<div class="math">{node["typeset"]}</div>' if block else node["typeset"])
    raise nodes.SkipNode


def embed_fonts(app: Sphinx) -> None:
    """Put the usual fonts inside the style sheet, so that no line reflows when they arrive."""
    sheet = app.outdir / "_static" / FOLDER / "maths.css"

    def as_data(address: re.Match[str]) -> str:
        font = b64encode((sheet.parent / address[0]).read_bytes()).decode()
        return f"data:font/woff2;base64,{font}"

    sheet.write_text(USUAL_FONTS.sub(as_data, sheet.read_text(encoding="utf-8")), encoding="utf-8")


def await_fonts(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Even embedded fonts take a few milliseconds to decode. Show the text once they have."""
    if 'class="katex"' in context.get("body", ""):
        context["body"] = f"<script>{AWAIT_FONTS}</script>{context['body']}"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_html_math_renderer("katex", (write, None), (write, None))
    app.connect("doctree-read", typeset, priority=400)
    app.connect("builder-inited", embed_fonts)
    app.connect("html-page-context", await_fonts, priority=700)
    return PARALLEL_SAFE
