"""Print a benchmark's tables, and keep them for the docs."""

import csv
from collections import defaultdict
from pathlib import Path

MEASURED = Path(__file__).parents[1] / "docs" / "measured"
_tables = defaultdict(list)


def show(table, row):
    _tables[table].append(row)
    print(*(f"{text:{56 if i == 0 else 16}}" for i, text in enumerate(row.values())), flush=True)


def save(part):
    """Write each table that a benchmark has shown."""
    MEASURED.mkdir(exist_ok=True)
    while _tables:
        table, rows = _tables.popitem()
        with (MEASURED / f"{part}-{table}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([rows[0], *map(dict.values, rows)])
