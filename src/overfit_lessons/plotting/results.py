"""Errors and weights, as a setting changes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import (
    FuncFormatter,
    LogLocator,
    MaxNLocator,
    NullLocator,
    PercentFormatter,
)
from numpy.typing import ArrayLike

from ..checks import Floats
from ..fits import Fit
from .layout import key
from .numbers import number, power_of_ten
from .style import FIT, HELD_OUT, INK, MUTED, PAPER


def errors(
    ax: Axes,
    settings: ArrayLike,
    training: ArrayLike,
    held_out: ArrayLike,
    name: str = "Validation error",
    *,
    log: bool = False,
    percent: bool = False,
) -> None:
    """Draw the training error with filled marks and the held-out error with hollow ones.

    Parameters
    ----------
    settings : array_like
        The position of each pair of errors along the x axis.
    name : str
        What to call the held-out error.
    log, percent : bool
        Use a logarithmic y axis; or label it in percentages.

    Examples
    --------
    >>> ax = plot.panels()
    >>> plot.errors(ax, [1, 2, 3], [9, 4, 1], [10, 5, 80], log=True)
    >>> ax.get_yscale()
    'log'
    """
    x = np.asarray(settings)
    marks: dict[str, Any] = {"marker": "o", "markevery": max(1, len(x) // 14), "clip_on": True}
    ax.plot(x, np.ravel(training), color=INK, lw=1.6, label="Training error", **marks)
    ax.plot(x, np.ravel(held_out), color=HELD_OUT, mfc=PAPER, mew=1.6, label=name, **marks)
    if x.dtype.kind == "i" and ax.get_xscale() == "linear":
        ax.xaxis.set_major_locator(MaxNLocator(12 if x.max() < 20 else "auto", integer=True))
    if log:
        log_axis(ax, "y")
    if percent:
        ax.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    key(ax)


def log_axis(ax: Axes, which: str = "x") -> None:
    """Make the x or the y axis logarithmic, with plain numbers on it.

    Examples
    --------
    >>> ax = plot.panels()
    >>> plot.log_axis(ax, "y")
    >>> ax.yaxis.get_major_formatter()(1000)
    '1,000'
    """
    ax.set(**{f"{which}scale": "log"})
    axis: Axis = getattr(ax, f"{which}axis")
    axis.set_major_locator(LogLocator(numticks=6 if which == "x" else 9))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: power_of_ten(value)))


def lam_axis(ax: Axes, lams: ArrayLike) -> Floats:
    """Lay λ out by powers of ten, with 0 set apart on the left. Returns where each λ sits.

    Examples
    --------
    >>> plot.lam_axis(plot.panels(), [0, 0.1, 1, 10])
    array([-2.5, -1. ,  0. ,  1. ])
    """
    lams = np.asarray(lams, dtype=float)
    powers = np.log10(lams[lams > 0])
    low, high = int(np.ceil(powers.min() - 1e-9)), int(powers.max() + 1e-9)
    step = 1 + (high - low) // 5
    ticks = {float(k): power_of_ten(10.0**k) for k in range(low, high + 1) if k % step == 0}
    zero = min(powers.min() - 0.5, min(ticks) - step * 0.5) - 1
    if (lams == 0).any():
        ticks[zero] = "0"
    ax.set_xticks(list(ticks), list(ticks.values()))
    ax.set_xlabel("λ")
    places = np.full(len(lams), zero)
    places[lams > 0] = powers
    return places


def weights(ax: Axes, fit: Fit, names: Sequence[str] | None = None) -> None:
    """Draw a fit's weights as bars, named after their terms if there are few enough.

    Examples
    --------
    >>> ax = plot.panels()
    >>> plot.weights(ax, ol.LinearRegression(degree=3).fit(*ol.datasets.five_houses()))
    >>> [tick.get_text() for tick in ax.get_xticklabels()]
    ['x', 'x²', 'x³']
    """
    places = np.arange(1, len(fit.weights) + 1)
    ax.bar(places, fit.weights, color=FIT)
    ax.axhline(0, color=MUTED, lw=0.8)
    ax.grid(False, axis="x")
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    if len(places) <= 12:
        ax.set_xticks(places, names or fit.term_names)


def paths(ax: Axes, path: Fit, stressed: dict[str, Sequence[int]] | None = None) -> None:
    """Draw each weight of a stack from ``model.path`` against λ.

    ``stressed`` names one set of weights to draw boldly, such as ``{"Matter": [0, 1]}``.

    Examples
    --------
    >>> ax, houses = plot.panels(), ol.datasets.five_houses()
    >>> plot.paths(ax, ol.LinearRegression(degree=3).path(*houses, lam=[0.1, 1, 10]))
    >>> ax.get_xlabel()
    'λ'
    """
    if path.lams is None:
        raise ValueError("paths needs the stack that model.path returns.")
    lines = ax.plot(lam_axis(ax, path.lams), path.weights, color=FIT, lw=1.7)
    for name, chosen in (stressed or {}).items():
        for j, line in enumerate(lines):
            faint = {"color": MUTED, "lw": 0.7, "alpha": 0.7, "zorder": 1.9, "label": "The rest"}
            line.set(**({"label": name} if j in chosen else faint))
    key(ax)
