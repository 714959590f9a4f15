"""The lasso, by guessing which weights are not zero and mending the guess."""

import numpy as np

from ..checks import Floats
from ..features import EPSILON
from . import ConvergenceError
from .ridge import shorten

STEPS_PER_TERM = 100


def lasso(design: Floats, y: Floats, lams: Floats) -> Floats:
    """Minimise ½Σ(design·w − y)² + λΣ|w| for centred terms (m, p), centred y and each λ > 0.

    Returns the weights (λ, p). Each λ starts from the answer for the next larger one.
    """
    design, y = shorten(design, y)
    gram = design.T @ design
    # A hair on the diagonal keeps every step finite when terms repeat one another.
    gram[np.diag_indices_from(gram)] *= 1 + 16 * EPSILON
    path = np.zeros((len(lams), design.shape[1]))
    weights = np.zeros(design.shape[1])
    for i in np.argsort(-lams):
        path[i] = weights = _settle(design, y, gram, lams[i], weights)
    return path


def _settle(design: Floats, y: Floats, gram: Floats, lam: float, start: Floats) -> Floats:
    """The lowest cost is where the data pull on each weight in use by exactly λ, and on each
    zero weight by at most λ. With the signs held fixed, finding it is a linear system."""
    weights = start.copy()
    lengths = np.sqrt(gram.diagonal())
    blur, y_length = 4 * EPSILON * lengths, np.sqrt(y @ y)
    for _ in range(STEPS_PER_TERM * (len(weights) + 1)):
        pull = (y - design @ weights) @ design
        signs = np.sign(weights)
        slack = 1e-10 * lam + blur * (y_length + lengths @ np.abs(weights))
        used = signs.nonzero()[0]
        excess = np.abs(pull - lam * signs) - slack
        if excess[used].max(initial=0) <= 0:
            if excess.max(initial=0) <= lam:
                return weights
            newcomer = excess.argmax()
            signs[newcomer] = np.sign(pull[newcomer])
            used = signs.nonzero()[0]

        step = np.linalg.solve(gram.take(used, 0).take(used, 1), (pull - lam * signs)[used])
        before = weights[used]
        moved = before + step
        crossing = (moved * before < 0).nonzero()[0]
        if len(crossing):
            # The signs stop holding where a weight meets zero, so go only that far.
            reach = -before[crossing] / step[crossing]
            moved = before + reach.min() * step
            moved[crossing[reach.argmin()]] = 0
        weights[used] = moved
    raise ConvergenceError(
        f"The lasso did not settle at lam={lam:g}: the terms are too alike. "
        "Raise lam or lower the degree."
    )
