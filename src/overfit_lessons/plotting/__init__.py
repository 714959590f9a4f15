"""Draw results on a given Axes. Nothing here fits a model."""

from .data import boundary, classes, curve, points, truth
from .layout import describe, key, label, panels
from .numbers import number
from .results import errors, lam_axis, log_axis, paths, weights
from .style import FIT, GRID, HELD_OUT, INK, MUTED, NEGATIVE, PAPER, POSITIVE, TRUTH, use_style
from .tabular import table

__all__ = [
    "FIT",
    "GRID",
    "HELD_OUT",
    "INK",
    "MUTED",
    "NEGATIVE",
    "PAPER",
    "POSITIVE",
    "TRUTH",
    "boundary",
    "classes",
    "curve",
    "describe",
    "errors",
    "key",
    "label",
    "lam_axis",
    "log_axis",
    "number",
    "panels",
    "paths",
    "points",
    "table",
    "truth",
    "use_style",
    "weights",
]
