"""The lasso, by guessing which weights are not zero and mending the guess."""

from contextlib import suppress
from functools import cached_property

import numpy as np

from ..checks import Array, Floats, Indices
from ..features import EPSILON
from . import ConvergenceError
from .ridge import shorten

STEPS_PER_TERM = 100
AT_ONCE = 6  # how many weights may try to leave zero together
HAIR = 128 * EPSILON


def lasso(design: Floats, y: Floats, lams: Floats) -> Floats:
    """Minimise ½Σ(design·w − y)² + λΣ|w| for centred terms (m, p), centred y and each λ > 0.

    Returns the weights (λ, p). Each λ starts from the answer for the next larger one.
    """
    problem = _FixedSigns(design, y)
    path = np.zeros((len(lams), design.shape[1]))
    weights = np.zeros(design.shape[1])
    for i in np.argsort(-lams):
        path[i] = weights = _settle(problem, lams[i], weights.copy())
    return path


def _settle(problem: "_FixedSigns", lam: float, weights: Floats) -> Floats:
    """The lowest cost is where the data pull on each weight in use by exactly λ, and on each
    zero weight by at most λ."""
    signs = np.sign(weights)
    for _ in range(STEPS_PER_TERM * (len(weights) + 1)):
        used = signs.nonzero()[0]
        target, pull, slack = problem.solve(used, lam * signs[used], lam)
        before, crossing = weights[used], (target * signs[used] <= 0).nonzero()[0]
        if len(crossing):
            # The signs stop holding where a weight meets zero, so go only that far, and drop it.
            gaps = np.abs(before[crossing])
            reach = gaps / (gaps + np.abs(target[crossing]) + 1e-300)
            weights[used] = before + reach.min() * (target - before)
            dropped = used[crossing[reach == reach.min()]]
            weights[dropped] = signs[dropped] = 0
            if reach.min() == 0 and np.array_equal(signs, np.sign(weights)):
                return weights  # no newcomer could gain: only rounding had called them in
            continue
        weights[used] = target
        excess = np.abs(pull) - lam - slack
        excess[used] = 0
        if excess.max(initial=0) <= 0:
            return weights
        newcomers = np.argsort(-excess)[: min(AT_ONCE, np.count_nonzero(excess > 0))]
        signs[newcomers] = np.sign(pull[newcomers])
    raise ConvergenceError(
        f"The lasso did not settle at lam={lam:g}: the terms are too alike. "
        "Raise lam or lower the degree."
    )


class _FixedSigns:
    """With the signs known, the penalty is a steady force on each weight: a linear problem."""

    def __init__(self, design: Floats, y: Floats) -> None:
        self.design, self.y = design, y
        self.gram, self.aim = design.T @ design, y @ design
        self.lengths = np.sqrt(self.gram.diagonal())
        self.longest = self.lengths.max(initial=0)
        # A hair on the diagonal keeps the answer finite when terms repeat one another.
        self.gram[np.diag_indices_from(self.gram)] *= 1 + HAIR

    def solve(self, used: Indices, force: Floats, lam: float) -> tuple[Array, Array, Array]:
        """The weights in use, the data's pull on every weight, and the rounding in that pull."""
        rows = self.gram.take(used, 0)
        with suppress(np.linalg.LinAlgError):
            weights = np.linalg.solve(rows.take(used, 1), self.aim[used] - force)
            rounding = 2 * HAIR * (self.lengths[used] @ np.abs(weights))
            if rounding * self.longest < 1e-7 * lam:
                return weights, self.aim - weights @ rows, 1e-12 * lam + rounding * self.lengths

        # Huge weights drown the pull in rounding. QR is slower, but finds it without them.
        design, y = self._shortened
        q, r = np.linalg.qr(np.vstack([design[:, used], np.diag(HAIR * self.lengths[used])]))
        q = q[: len(y)]
        fitted = y @ q - np.linalg.solve(r.T, force)
        slack = 1e-9 * lam + 16 * EPSILON * np.sqrt(y @ y) * self.lengths
        return np.linalg.solve(r, fitted), (y - q @ fitted) @ design, slack

    @cached_property
    def _shortened(self) -> tuple[Floats, Floats]:
        return shorten(self.design, self.y)
