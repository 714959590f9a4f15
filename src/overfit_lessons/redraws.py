"""Repeat an experiment on many fresh samples, to see how much of its result was luck."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Floats, as_inputs, whole_number
from .datasets import Process
from .features import Terms, check_size
from .fits import Fit
from .models import Model


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Expected squared error on new data, in its three parts.

    Attributes
    ----------
    bias_squared : float
        How far the average fit is from the truth, squared.
    variance : float
        How far single fits are from the average fit, squared.
    noise : float
        How far new observations are from the truth, squared.

    Examples
    --------
    >>> ol.Decomposition(bias_squared=1.0, variance=2.0, noise=0.5).total
    3.5
    """

    bias_squared: float
    variance: float
    noise: float

    @property
    def total(self) -> float:
        """The sum of the three parts."""
        return self.bias_squared + self.variance + self.noise


def redraw(
    model: Model,
    process: Process,
    m: int | None = None,
    *,
    x: ArrayLike | None = None,
    count: int = 1000,
    seed: int = 0,
) -> Fit:
    """Draw many training samples from a known process, and fit the model to each.

    Parameters
    ----------
    model : LinearRegression or LogisticRegression
        The settings to fit.
    process : datasets.Process
        Where the samples come from.
    m : int, optional
        Draw this many new inputs, and their targets, each time.
    x : array_like, optional
        Or keep these inputs, and draw only their targets again.
    count : int, default 1000
        The number of samples.
    seed : int, default 0
        The same seed gives the same samples, whatever the model.

    Returns
    -------
    Fit
        A stack of ``count`` fits.

    Examples
    --------
    >>> fits = ol.redraw(ol.LinearRegression(degree=3), ol.datasets.SINE, 12)
    >>> fits.predict([0.25, 0.75]).shape
    (1000, 2)
    """
    if (m is None) == (x is None):
        raise ValueError("Give either m, to draw new inputs, or x, to keep the inputs fixed.")
    rows = whole_number(m, "m", 1) if x is None else len(as_inputs(x))
    check_size(whole_number(count, "count", 1) * rows, len(process.ranges), max(model.degree, 1))
    inputs, targets = process.draw_many(m, x=x, count=count, seed=seed)
    shared = x is not None
    return refit(model, inputs[0] if shared else inputs, targets, shared=shared)


def refit(model: Model, x: Floats, y: Array, *, shared: bool) -> Fit:
    """Fit each row of y (count, m), on inputs that are shared or have a row per sample too."""
    x = x.reshape(*y.shape[shared:], -1)
    if not model.classifies and y.dtype.kind == "U":
        raise ValueError("This process gives labels. Use LogisticRegression.")
    target, extras = model.encode(y)
    terms, design = Terms.learn(x, model.degree, model.standardize)
    lams = np.array([model.lam])
    solved: Any
    if model.standardize and not model.classifies and model.penalty == "l2":
        solved = model.solve(x, terms, design, target, lams)  # ridge takes them all at once
    else:
        if model.classifies and (np.ptp(target, axis=1) == 0).any():
            raise ValueError("One of the samples holds a single class. Draw larger samples.")
        each = (
            model.solve(x, terms, design, row, lams)
            if shared
            else model.solve(x[i], terms[i], design[i], row, lams)
            for i, row in enumerate(target)
        )
        solved = [np.array(part) for part in zip(*each, strict=True)]
    intercepts, weights, remarks = solved
    return model.fit_type(
        model, terms, intercepts[:, 0], weights[:, 0], remarks=remarks[..., 0], **extras
    )


def bias_variance(fits: Fit, process: Process, x: ArrayLike) -> Decomposition:
    """Split the expected squared error of redrawn fits, averaged over the inputs x.

    Parameters
    ----------
    fits : Fit
        A stack of regression fits from :func:`redraw`.
    process : datasets.Process
        The process that they were drawn from.
    x : array_like
        The inputs at which to compare the fits with the truth.

    Examples
    --------
    >>> sine, x = ol.datasets.SINE, np.linspace(0, 1, 12)
    >>> line = ol.bias_variance(ol.redraw(ol.LinearRegression(), sine, x=x), sine, x)
    >>> line.bias_squared > 10 * line.variance
    True
    """
    if fits.model.classifies or fits.weights.ndim != 2:
        raise ValueError("bias_variance needs the stack that redraw returns for a regression.")
    inputs = as_inputs(x)
    pieces = map(fits.predict, np.array_split(inputs, 1 + len(inputs) // 500))
    mean, variance = np.hstack([[piece.mean(axis=0), piece.var(axis=0)] for piece in pieces])
    return Decomposition(
        bias_squared=float(np.mean((mean - process.truth(inputs)) ** 2)),
        variance=float(variance.mean()),
        noise=process.noise**2,
    )
