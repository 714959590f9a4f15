"""A question as plain data, from which the page, the question bank and the downloads are rendered.

question                 name, kind, skill; perhaps figure; in the question bank, taught_in;
                         in a variant, which only the bank holds, sheet
    prompt
    answer_option ...    right, key: for the kinds "single" and "several"
        paragraph
        feedback
    answer               for the kinds "open" and "number"; the second has a number
        feedback
        wrong_number ... number
            feedback
"""

from typing import NamedTuple, cast

from docutils import nodes


class Number(NamedTuple):
    """``value`` and ``within`` count in ``unit``: 2% has the value 2."""

    text: str
    value: float
    within: float
    unit: str

    def overlaps(self, other: "Number") -> bool:
        gap = abs(self.value - other.value)
        # Neighbours such as "about 0.2" and "about 0.3" only touch.
        return gap == 0 or gap < (self.within + other.within) * (1 - 1e-9)


class TaughtIn(NamedTuple):
    """The lesson that a question in the question bank comes from."""

    name: str
    title: str
    address: str


class prompt(nodes.Part, nodes.Element):
    """What is asked."""


class feedback(nodes.Part, nodes.Element):
    """Why a response is right or wrong."""


class Response(nodes.Part, nodes.Element):
    """Something that a reader might answer."""

    @property
    def feedback(self) -> feedback:
        return next(child for child in self.children if isinstance(child, feedback))


class answer_option(Response):
    """Its ``key`` is stored with the reader's answer, which so survives a change of order."""

    @property
    def text(self) -> nodes.paragraph:
        return cast(nodes.paragraph, self[0])


class wrong_number(Response):
    """A likely mistake."""


class answer(Response):
    """The answer to a question with no options. Its feedback is the working."""

    @property
    def wrong_numbers(self) -> list[wrong_number]:
        return [child for child in self.children if isinstance(child, wrong_number)]


class question(nodes.General, nodes.Element):
    """Its ``name`` is the id under which readers' answers are stored."""

    @property
    def prompt(self) -> prompt:
        return cast(prompt, self[0])

    @property
    def options(self) -> list[answer_option]:
        """In the order in which they are shown."""
        return [child for child in self.children if isinstance(child, answer_option)]

    @property
    def is_true_or_false(self) -> bool:
        return [option.text.astext() for option in self.options] == ["True", "False"]

    @property
    def unit(self) -> str:
        return self[-1]["number"].unit if self["kind"] == "number" else ""  # type: ignore[index]

    @property
    def answer(self) -> answer | None:
        return next((child for child in self.children if isinstance(child, answer)), None)
