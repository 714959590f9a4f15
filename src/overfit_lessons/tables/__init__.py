"""Read the learner's own file: bytes to text, text to a grid of cells, cells to columns."""

from .reader import read_table
from .table import Table

__all__ = ["Table", "read_table"]
