"""Find the table in the text: its separator, its header, and where its rows start and end."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice, zip_longest
from statistics import mode
from typing import NamedTuple

from .cells import is_number, is_text, quote

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 250_000, 1_000, 3_000_000
SAMPLE_ROWS, SAMPLE_CHARACTERS = 100, 200_000
SUMMARY = re.compile(r"(grand |sub-?)?totals?:?|(sum|summe|gesamt|mean|average):?", re.IGNORECASE)

Rows = dict[int, list[str]]  # The rows that are not empty, by their number in a spreadsheet.


class Grid(NamedTuple):
    """The cells of a table, still as text."""

    columns: list[tuple[int, str, tuple[str, ...]]]  # Position from 1, name, cells.
    row_numbers: tuple[int, ...]
    separator: str
    notes: list[str]


def find_grid(text: str, decimal: str | None, header: int | None) -> Grid:
    """Split the text into named columns of equal length."""
    sample = text[:SAMPLE_CHARACTERS]
    # With decimal commas, a file can be separated by commas only if it quotes them or has none.
    by_commas = decimal != "," or re.search(r'"|,[^\W\d]', sample)
    separator = max("\t;," if by_commas else "\t;", key=lambda each: _merit(sample, each))
    rows, notes = _split(text, separator)
    if header is None:
        header = _find_header(dict(islice(rows.items(), SAMPLE_ROWS)), separator)
        if not header:
            notes.append("Found no header. If a row holds the names, pass its number as header=.")
        elif any(map(is_number, rows[header])):
            notes.append(f"Took row {header} for the header. If it is data, pass header=0.")
    elif header != 0 and header not in rows:
        raise ValueError(f"header={header!r} is no row with cells. Count from 1, or 0 for none.")

    names = rows.pop(header, [])
    start = header or next((n for n, row in rows.items() if not _is_caption(row)), 0)
    notes += _skip(rows, [n for n in rows if n < start], "above the table")
    notes += _skip(rows, _footer(rows), "as a total or a footnote")
    if not rows:
        raise ValueError(f"Row {header} holds the column names, but there is no data below it.")
    _check_widths(rows, names)
    return Grid(_name_columns(rows, names), tuple(rows), separator, notes)


def _merit(sample: str, separator: str) -> tuple[bool, int, int]:
    """The right separator splits most rows, leaves the numbers whole, and gives even rows."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # Reported by _split, should this separator win.
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(None, reader), SAMPLE_ROWS))
    widths = [len(row) for row in rows if len(row) > 1]
    if not widths or len(rows[len(rows) // 2]) == len(rows[-1]) == 1:
        return False, 0, 0
    in_numbers = sum(len(cell) for row in rows for cell in map(str.strip, row) if is_number(cell))
    return True, in_numbers, widths.count(mode(widths))


def _split(text: str, separator: str) -> tuple[Rows, list[str]]:
    _check_size(text.count("\n", 0, -1), MAX_ROWS, "rows")
    _check_size(text.count(separator), MAX_CELLS, "cells")
    # Strict quoting catches an unclosed quote, but would also refuse a space after a closed one.
    text = re.sub(f'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, notes, number = {}, list[str](), 0
    try:
        for number, row in enumerate(reader, 1):
            if any(cells := list(map(str.strip, row))):
                rows[number] = cells
            if reader.line_num > number and not notes:
                notes.append(f"A quoted cell in row {number} runs over several lines.")
    except csv.Error as error:
        raise ValueError(
            f"Row {number + 1} has a stray quotation mark or an endless cell ({error})."
        ) from None
    if not rows:
        raise ValueError("The file is empty.")
    widest = max(map(len, rows.values()))
    _check_size(widest, MAX_COLUMNS, "columns")
    _check_size(widest * (len(rows) - 1), MAX_CELLS, "cells")
    return rows, notes


def _find_header(rows: Rows, separator: str) -> int:
    """The row above the numbers that has the most text cells, or 0."""
    lower_half = list(rows.values())[len(rows) // 2 :]
    numeric = [
        position
        for position, cells in enumerate(zip_longest(*lower_half, fillvalue=""))
        if 2 * sum(map(is_number, cells)) >= max(1, sum(map(is_text, cells)))
    ]
    if not numeric:
        last = max(rows)
        raise ValueError(
            f"Found no column of numbers: row {last} is {_show(rows[last])}. A table needs rows of "
            "plain numbers, separated by commas, semicolons or tabs."
        )
    candidates = []
    for number, row in rows.items():
        cells = [row[position] for position in numeric if position < len(row)]
        if 2 * sum(map(is_number, cells)) > len(numeric):
            break
        if any(map(is_text, cells)) and (len(lower_half[0]) == 1 or not _is_caption(row)):
            candidates.append(number)
    above = rows.get(number - 1, [])
    if not candidates and separator == "," and len(above) == 1 and is_number(",".join(row)):
        raise ValueError(
            f"Row {number}, {quote(','.join(row))}, may be one number or two. "
            'Pass decimal="," for one, or header=0 for two.'
        )
    # In a tie, a row that follows an empty row starts the table proper.
    return max(
        candidates,
        key=lambda n: (sum(map(is_text, rows[n])), 0 if n - 1 in rows else n),
        default=0,
    )


def _footer(rows: Rows) -> list[int]:
    """The last rows, if they sum up the table or comment on it."""
    footer = []
    first_cells = Counter(row[0].lower() for row in rows.values())
    has_columns = len(next(iter(rows.values()), [])) > 1
    for number, row in islice(reversed(rows.items()), max(len(rows) - 1, 0)):
        # A word that recurs, as in good/average/poor, is a label.
        is_summary = SUMMARY.fullmatch(row[0]) and first_cells[row[0].lower()] == 1
        if not (is_summary or (has_columns and _is_caption(row))):
            break
        footer.append(number)
    return footer[::-1]


def _skip(rows: Rows, numbers: list[int], why: str) -> list[str]:
    """Remove the rows, and say so."""
    if not (skipped := [rows.pop(number) for number in numbers]):
        return []
    which = f"rows {numbers[0]} to {numbers[-1]}" if numbers[1:] else f"row {numbers[0]}"
    return [f"Skipped {which}, {why}: {_show(skipped[0])}."]


def _check_widths(rows: Rows, names: list[str]) -> None:
    """With a cell too many or too few, nobody can say which column a value belongs to."""
    usual = mode(map(len, rows.values()))
    named = max((position for position, name in enumerate(names, 1) if name), default=0)
    width = len(names) or usual
    for number, row in rows.items():
        if len(row) < named or any(row[width:]) or len(row) not in (usual, width):
            raise ValueError(
                f"Row {number} ends at column {len(row)}, but the table ends at column {width}: "
                f"{_show(row)}. Give each row a cell for each column, and put quotation marks "
                "round a cell that holds the separator."
            )


def _name_columns(rows: Rows, names: list[str]) -> list[tuple[int, str, tuple[str, ...]]]:
    names = [" ".join(name.split()) for name in names]
    uses = Counter(names)
    columns = []
    for position, (name, cells) in enumerate(
        zip_longest(names, zip_longest(*rows.values(), fillvalue=""), fillvalue=""), 1
    ):
        if name and uses[name] == 1:
            columns.append((position, name, tuple(cells)))
        elif any(cells):
            place = f"column {position}"
            columns.append((position, f"{name} ({place})" if name else place, tuple(cells)))
    return columns


def _check_size(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise ValueError(f"The table has over {limit:,} {things}. Keep a part of it.")


def _is_caption(row: list[str]) -> bool:
    return not any(row[1:]) and is_text(row[0])


def _show(row: list[str]) -> str:
    return quote(" | ".join(filter(None, row)))
