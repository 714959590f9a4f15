"""From a file to a table."""

import os
import re
import unicodedata
from pathlib import Path
from typing import IO, Literal

from .columns import read_columns
from .grid import find_grid
from .table import Table

MAX_BYTES = 30_000_000

# Zip archives such as .xlsx, PDF, JSON, HTML or XML, and anything binary.
OTHER_FORMAT = re.compile(r"""PK\x03|%PDF|\s*(\{|\[\s*[\[{"]|\[[-\d\s.]+[,\]]|<[?!a-z])|[^\0]*\0""")


def read_table(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    decimal: Literal[".", ","] | None = None,
    header: int | None = None,
) -> Table:
    r"""Read a CSV file, or cells copied from a spreadsheet.

    Cells may be separated by commas, semicolons or tabs, and the file may be in UTF-8, UTF-16 or
    Windows-1252. Numbers may have decimal commas, thousands separators, and a currency or per cent
    sign. The table's ``notes`` say what was skipped or assumed.

    Parameters
    ----------
    source : path or open file
        At most 30 MB, 250,000 rows, 1,000 columns and 3,000,000 cells.
    decimal : {".", ","}, optional
        The decimal mark. Needed only when nothing in the file shows what 1,200 means.
    header : int, optional
        The row that holds the column names, counted from 1, or 0 if none does. Needed only when
        the names are numbers, such as years.

    Returns
    -------
    Table

    Raises
    ------
    ValueError
        If the file is no table of numbers, is too large, or has a row that does not line up.
        A fault within one column is raised only when that column is asked for.

    Examples
    --------
    >>> import io
    >>> table = ol.read_table(io.StringIO("Flats\nsize;price\n48,5;1.200 €\n61;1.450 €"))
    >>> table["price"]
    array([1200., 1450.])
    >>> print(*table.notes, sep="\n")
    Skipped row 1, above the table: 'Flats'.
    In 'price', '1.200 €' was read as 1200. If that is wrong, pass decimal=".".
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    grid = find_grid(_read_text(source), decimal, header)
    columns, notes = read_columns(grid, decimal)
    table = Table(columns, grid.row_numbers, (*grid.notes, *notes))
    if not table.number_columns:
        raise ValueError(" ".join(["Found no column of numbers.", *table.problems.values()][:2]))
    return table


def _read_text(source: str | os.PathLike[str] | IO[bytes] | IO[str]) -> str:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            return _read_text(file)
    content = source.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"The file is over {MAX_BYTES // 10**6} MB. Keep fewer rows or columns.")
    text = _decode(content) if isinstance(content, bytes) else content
    if text is None or OTHER_FORMAT.match(text := text.removeprefix("\ufeff")):
        raise ValueError(
            "This is not a table in plain text: it may be a workbook, a PDF, JSON or a web page. "
            'Open it in a spreadsheet and save it as "CSV UTF-8".'
        )
    # NFC, so that an accent stored apart from its letter matches the name as it is typed.
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Slow to import, and most lessons read no file.

    # Its scoring expects prose and misjudges a page of numbers. Given nothing to score, it takes
    # the first encoding in which the whole file is valid.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match)
