"""Read each column as numbers or as labels, or say why it is neither."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .cells import GROUPING, NUMBER, OTHER_MARK, UNIT, is_missing, is_number, is_text, quote
from .grid import SUMMARY, Grid
from .table import Column

MAX_LABEL = 200
ONES = str.maketrans("23456789", "11111111")
STARTS_AS_NUMBER = re.compile(r"\W{0,3}\d")
DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\d\d?:\d\d")


@dataclass
class Cells:
    """One column as text, with what a message needs to point at a cell."""

    position: int
    name: str
    cells: tuple[str, ...]
    row_numbers: tuple[int, ...]

    @cached_property
    def shapes(self) -> Counter[str]:
        """The cells with 2 to 9 turned to 1, which leaves few distinct ones to match."""
        return Counter("\0".join(self.cells).translate(ONES).split("\0"))

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks with which every value is a number."""
        values = [shape for shape in self.shapes if not is_missing(shape)]
        return {mark for mark, number in NUMBER.items() if all(map(number.fullmatch, values))}

    def count(self, test: Callable[[str], object]) -> int:
        """How many cells have a shape that passes the test."""
        return sum(count for shape, count in self.shapes.items() if test(shape))

    def refuse(self, test: Callable[[str], object], reason: str) -> None:
        """Raise for the first cell that passes the test, if one does."""
        for row, cell in zip(self.row_numbers, self.cells, strict=True):
            if not is_missing(cell) and test(cell):
                place = f"Row {row}, column {self.position} ({quote(self.name)})"
                raise ValueError(f"{place}: {quote(cell)} {reason}")


def read_columns(grid: Grid, decimal: str | None) -> tuple[dict[str, Column], list[str]]:
    """Each column's values or its problem, and notes on what was assumed."""
    texts = [Cells(*column, grid.row_numbers) for column in grid.columns]
    # A column that could have either decimal mark follows the columns that leave no doubt.
    shown = {mark for text in texts if len(text.marks) == 1 for mark in text.marks}
    if not shown and grid.separator == ",":
        shown = {"."}
    columns: dict[str, Column] = {}
    notes: list[str] = []
    for text in texts:
        if text.name in columns:
            raise ValueError(f"Column {text.position} repeats the name {text.name!r}. Rename it.")
        try:
            columns[text.name] = _read_column(text, decimal, shown, notes)
        except ValueError as problem:
            columns[text.name] = str(problem)
    if _ends_in_sums(list(columns.values())):
        notes.append(f"Row {grid.row_numbers[-1]} is the sum of the rest. If a total, delete it.")
    return columns, notes


def _read_column(text: Cells, decimal: str | None, shown: set[str], notes: list[str]) -> Column:
    filled = len(text.cells) - text.count(is_missing)
    if not filled:
        raise ValueError(f"Column {text.position} ({quote(text.name)}) has no values.")
    if text.marks:
        return _numbers(text, decimal or _choose_mark(text, shown, notes), notes)
    # Two values that merely start with digits, such as 1st and 2nd, make good classes.
    distinct = sum(not is_missing(cell) for cell in set(text.cells))
    number_like = STARTS_AS_NUMBER.match if distinct > 2 else is_number
    if 2 * max(text.count(number_like), text.count(DATE.match)) < filled:
        return _labels(text, notes)
    text.refuse(DATE.match, "looks like a date or a time. Turn it into a number, such as days.")
    text.refuse(is_text, "is not a number. Correct it, or leave the cell empty.")
    mark = decimal or max(NUMBER, key=lambda mark: text.count(NUMBER[mark].fullmatch))
    return _numbers(text, mark, notes)


def _choose_mark(text: Cells, shown: set[str], notes: list[str]) -> str:
    if len(text.marks) == 1:
        return min(text.marks)
    if not text.count(has_mark := re.compile("[.,]").search):
        return "."
    example = next(filter(has_mark, text.cells))
    if not shown and re.match(r"-?[$£¥₹].*,", example):
        shown = {"."}
    if len(shown) != 1:
        text.refuse(has_mark, 'may be decimals or thousands. Pass decimal="." or decimal=",".')
    (mark,) = shown
    if mark == "," or "," in example:
        notes.append(
            f"In {quote(text.name)}, {quote(example)} was read as {float(_plain(example, mark)):g}."
            f' If that is wrong, pass decimal="{OTHER_MARK[mark]}".'
        )
    return mark


def _numbers(text: Cells, mark: str, notes: list[str]) -> Column:
    if mark not in text.marks:
        reason = f'is not a number with "{mark}" as its decimal mark. Use one mark throughout.'
        text.refuse(lambda cell: not NUMBER[mark].fullmatch(cell), reason)
    units = list(dict.fromkeys(UNIT.findall("\0".join(text.shapes))))
    if len(units) > 1:
        reason = f"is in {units[1]}, but others are in {units[0]}. Convert them to one unit."
        text.refuse(lambda cell: units[1] in UNIT.findall(cell), reason)
    if units == ["%"]:
        text.refuse(lambda cell: "%" not in cell, "lacks the % sign that other cells have.")
        notes.append(f"In {quote(text.name)}, percentages are read as written: 5% is 5, not 0.05.")

    gaps = set(filter(is_missing, text.shapes))
    cells = ["nan" if cell in gaps else cell for cell in text.cells] if gaps else text.cells
    plain = _plain("\0".join(cells), mark, units).split("\0")
    values = np.array(plain, dtype=float)
    if np.isinf(values).any():
        text.refuse(text.cells[np.isinf(values).argmax()].__eq__, "is too large a number.")
    return values


def _plain(text: str, mark: str, units: list[str] | None = None) -> str:
    """Numbers as Python spells them."""
    for extra in [*(UNIT.findall(text) if units is None else units), *GROUPING, OTHER_MARK[mark]]:
        text = text.replace(extra, "")
    return text.replace(mark, ".").replace("−", "-")


def _labels(text: Cells, notes: list[str]) -> Column:
    if max(map(len, text.shapes)) > MAX_LABEL:
        text.refuse(lambda cell: len(cell) > MAX_LABEL, "is too long to be a label.")
    counts = Counter(text.cells)
    usual: dict[str, str] = {}
    labels = {}
    for cell, _ in counts.most_common():
        tidy = " ".join(cell.split())
        missing = is_missing(cell) and not (cell == "-" and "+" in counts)
        labels[cell] = "" if missing else usual.setdefault(tidy.casefold(), tidy)

    within = f"In {quote(text.name)},"
    if gaps := [cell for cell, label in labels.items() if cell and not label]:
        notes.append(f"{within} {' or '.join(map(quote, gaps))} was read as a missing value.")
    if merged := [cell for cell, label in labels.items() if label and label != cell]:
        example = f"{quote(merged[0])} was read as {quote(labels[merged[0]])}"
        notes.append(f"{within} capitals and spacing were ignored: {example}.")
    for cell in counts:
        if "total" in cell.lower() and SUMMARY.fullmatch(cell):
            row = text.row_numbers[text.cells.index(cell)]
            notes.append(f"Row {row} says {quote(cell)}. If it is a total, delete it.")
    return np.array([labels[cell] for cell in text.cells], dtype=object)


def _ends_in_sums(columns: list[Column]) -> bool:
    """Whether the last row looks like a total, though nothing calls it one."""
    numbers = [each for each in columns if not isinstance(each, str) and each.dtype == float]
    ends = [each for each in numbers if len(each) > 3 and abs(each[-1]) > 0]
    with np.errstate(all="ignore"):
        return bool(ends) and all(np.isclose(np.nansum(c[:-1]), c[-1], atol=0) for c in ends)
