"""The ways that a cell may spell a number, or the lack of one."""

import re

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "—"}
UNIT = re.compile(r"(?:US|[ACR])?\$|[€£¥₹₩₽₺₪₫₱₦฿%]|USD|EUR|GBP|CHF|kr|zł|Kč")
SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
GROUPING = SPACES + "'’"
OTHER_MARK = {".": ",", ",": "."}


def _number_pattern(mark: str) -> re.Pattern[str]:
    sign, unit, gap = "[-+−]", f"(?:{UNIT.pattern})", f"[{SPACES}]*"
    thousands = rf"[1-9]\d?\d?(?:[{OTHER_MARK[mark]}{GROUPING}]\d\d\d)+"
    lakhs = rf"[1-9]\d?(?:[{OTHER_MARK[mark]}]\d\d)+,\d\d\d"
    digits = rf"(?:(?:\d+|{thousands}|{lakhs})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE]{sign}?\d+)?"
    before = rf"(?:{sign}?|{sign}{unit}{gap}|{unit}{gap}{sign}?)"
    return re.compile(rf"{before}{digits}(?:{gap}{unit})?", re.ASCII)


NUMBER = {mark: _number_pattern(mark) for mark in OTHER_MARK}


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_missing(cell: str) -> bool:
    """Whether the cell is empty, or says that it has no value."""
    return cell.lower() in MISSING


def is_text(cell: str) -> bool:
    """Whether the cell holds something other than a number."""
    return not is_missing(cell) and not is_number(cell)


def quote(cell: str) -> str:
    """The cell as a message shows it."""
    return repr(cell if len(cell) <= 40 else cell[:40] + "…")
