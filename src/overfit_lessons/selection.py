"""Choose inputs one at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats, Indices, whole_number
from .evaluation import each_fold
from .features import Terms
from .models import LinearRegression, Model


@dataclass(frozen=True, eq=False)
class Selection:
    """The result of :func:`forward_selection`.

    Attributes
    ----------
    order : ndarray of int
        The columns of x, in the order that they were added.
    training, validation : ndarray
        Cross-validated errors with 1, 2, 3, … of them.
    best : ndarray of int
        The first columns of ``order``, as many as gave the lowest validation error.

    Examples
    --------
    >>> x = np.random.default_rng(0).normal(size=(30, 4))
    >>> ol.forward_selection(x, 5 * x[:, 2] + x[:, 0], most=3).best
    array([2, 0])
    """

    order: Indices
    training: Floats
    validation: Floats
    best: Indices


def forward_selection(
    x: ArrayLike,
    y: ArrayLike,
    most: int,
    folds: int = 5,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> Selection:
    """Grow a least-squares model by adding whichever column cuts its training error most.

    Cross-validation decides how many to keep. The search is run afresh inside every fold,
    so no held-out row has a say in which columns it is judged on.

    Parameters
    ----------
    x, y : array_like
        The examples, with a column of x for each candidate.
    most : int
        The largest number of columns to try. The rest are as for :func:`cross_validate`.

    Examples
    --------
    >>> x = np.random.default_rng(0).normal(size=(30, 4))
    >>> ol.forward_selection(x, 5 * x[:, 2] + x[:, 0], most=2).order
    array([2, 0])
    """
    model: Model = LinearRegression()
    x, y = model.examples(x, y)
    if (most := whole_number(most, "most", 1)) > x.shape[1]:
        raise ValueError(f"most={most} is more than the {x.shape[1]} column(s) of x. Lower it.")
    errors = []
    for train, held_out in each_fold(model, x, y, folds, seed, groups):
        _, misses = _search(*train, *held_out, most)
        fitted = len(train[1])
        errors.append([np.mean(part**2, axis=1) for part in np.split(misses, [fitted], axis=1)])
    training, validation = np.mean(errors, axis=0)
    order, _ = _search(x, y, x[:0], y[:0], most)
    count = np.maximum(validation, 1e-20 * y.var()).argmin() + 1
    return Selection(order, training, validation, order[:count])


def _search(
    x: Floats, y: Floats, x_held: Floats, y_held: Floats, most: int
) -> tuple[Indices, Floats]:
    """The columns in order of choice, and every row's miss after each one joins.

    Taking a chosen column's part out of y and of the other columns is the same as refitting.
    The held-out rows go through the same subtractions, but never decide them.
    """
    m = len(y)
    terms, design = Terms.learn(x, degree=1, standardize=True)
    columns = np.vstack([design, terms.of(x_held)]).T.copy()
    left = np.append(y, y_held) - y.mean()
    order, misses = np.zeros(most, dtype=np.intp), np.zeros((most, len(left)))
    for k in range(most):
        seen = columns[:, :m]
        lengths = np.vecdot(seen, seen)
        lengths[lengths < m * (1e-20 + terms.rounding**2 * 16)] = np.inf  # nothing new in these
        slopes = seen @ left[:m] / lengths
        gains = slopes * (seen @ left[:m])
        gains[order[:k]] = -1
        j = order[k] = gains.argmax()
        misses[k] = left = left - slopes[j] * columns[j]
        columns -= np.outer(seen @ seen[j] / lengths[j], columns[j])
    return order, misses
