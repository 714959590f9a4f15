"""Help Sphinx's search: rank a lesson first for its keywords, and match either spelling."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from .markup import PARALLEL_SAFE

SPELLINGS = {
    r"(?<=\w{4})is(?=ation|e[ds]?\b|ing)": "iz",
    r"(?<=umo|vio|olo)ur": "r",
    "λ": "lambda",
}


def other_spelling(text: str) -> str:
    for pattern, replacement in SPELLINGS.items():
        text = re.sub(pattern, replacement, text)
    return text


def keyword_entries(keywords: str) -> addnodes.index:
    """Search ranks a main index entry above any match in the text."""
    words = [word.strip() for word in keywords.split(",") if word.strip()]
    spelt = sorted({*words, *map(other_spelling, words)})
    return addnodes.index(entries=[("single", word, "", "main", None) for word in spelt])


def add_other_spellings(app: Sphinx, tree: nodes.document) -> None:
    words = set(re.findall(r"\w+", tree.astext().lower()))
    if others := sorted(set(other_spelling(" ".join(words)).split()) - words):
        tree += nodes.meta("", name="keywords", content=", ".join(others))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", add_other_spellings)
    return PARALLEL_SAFE
