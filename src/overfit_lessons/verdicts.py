"""The one rule for saying whether a setting underfits, overfits or is about right."""

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Floats, as_numbers

TIE = 1 + 1e-9


def verdict(validation: ArrayLike, standard_error: ArrayLike, flexibility: ArrayLike) -> Array:
    """Judge several settings against the best of them.

    A setting within one standard error of the best validation error is "about right". Beyond
    that, a more flexible one "overfits" and a less flexible one "underfits". Training error
    plays no part: the size of the gap between the two errors is no test.

    Parameters
    ----------
    validation : array_like
        The validation error of each setting.
    standard_error : float or array_like
        The uncertainty of those errors. Only the best setting's is used.
    flexibility : array_like
        Any number that grows with flexibility, such as the degree, or −λ.

    Examples
    --------
    >>> ol.verdict([9.0, 4.0, 4.3, 7.0], 0.5, flexibility=[1, 2, 3, 9]).tolist()
    ['underfits', 'about right', 'about right', 'overfits']
    """
    errors = as_numbers(validation, "validation")
    spread = as_numbers(standard_error, "standard_error")
    freedom = as_numbers(flexibility, "flexibility")
    if freedom.shape != errors.shape or spread.shape not in ((), errors.shape):
        raise ValueError("Give one validation error, standard error and flexibility per setting.")
    if spread.min() < 0:
        raise ValueError("standard_error cannot be negative.")
    best = best_of(errors, freedom)
    close = errors <= errors[best] * TIE + np.broadcast_to(spread, errors.shape)[best]
    return np.select([close, freedom > freedom[best]], ["about right", "overfits"], "underfits")


def best_of(errors: Floats, flexibility: Array) -> tuple[np.intp, ...]:
    """The position of the lowest error. Ties go to the least flexible."""
    tied = errors <= errors.min() * TIE
    return np.unravel_index(np.where(tied, flexibility, np.inf).argmin(), errors.shape)
