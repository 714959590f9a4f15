"""Logistic regression, by Newton's method with a check on every step."""

import numpy as np

from ..checks import Floats
from ..features import EPSILON
from . import ConvergenceError

SMALLEST_LAM = 1e-10  # separable classes have no best fit at λ = 0, so λ stops here
MAX_STEPS = 500


def sigmoid(scores: Floats) -> Floats:
    """1 / (1 + e^−z), accurate in both tails."""
    small = np.exp(-np.abs(scores))
    return np.where(scores < 0, small, 1) / (1 + small)


def cross_entropy(margins: Floats) -> Floats:
    """−log of the probability given to the right label, from a score signed in its favour."""
    return np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)


def logistic(
    design: Floats, y: Floats, lams: Floats, guess: Floats | None = None
) -> tuple[Floats, np.ndarray]:
    """Minimise Σ cross-entropy + (λ/2)Σw² for terms (m, p), y of 0s and 1s, and each λ.

    Returns a row (b, w) for each λ, and whether only the smallest λ kept that row finite.
    Each λ starts from the answer for the next larger one, and the first from any good guess.
    """
    # Flipping the rows of class 0 makes a positive score mean "right" for every example.
    signed = np.vstack([np.ones(len(y)), design.T])
    signed *= 2 * y - 1
    theta = np.zeros(len(signed))
    theta[0] = np.log(y.sum() / (1 - y).sum())
    path, unbounded = np.zeros((len(lams), len(theta))), np.zeros(len(lams), dtype=bool)
    if guess is not None and _promising(guess @ signed):
        theta = guess
    elif len(y) > 2000 and 0 < y[::10].mean() < 1:
        # A tenth of the rows gets most of the way, for a tenth of the work.
        theta = logistic(design[::10], y[::10], np.array([max(lams.max() / 10, 0.01)]))[0][0]
    for i in np.argsort(-lams):
        penalty = np.full(len(theta), max(lams[i], SMALLEST_LAM))
        penalty[0] = 0
        theta, hessian = _newton(signed, penalty, theta)
        path[i] = theta
        if lams[i] < SMALLEST_LAM:
            # How far the scores would move if even this λ were relaxed.
            drift = np.linalg.solve(hessian, penalty * theta) @ signed
            unbounded[i] = np.abs(drift).max() > 0.01
    return path, unbounded


def _promising(margins: Floats) -> bool:
    """Better than tossing a coin, and not so sure of every example that no slope is left."""
    return bool(cross_entropy(margins).mean() < np.log(2) and margins.min() < 30)


def _newton(signed: Floats, penalty: Floats, theta: Floats) -> tuple[Floats, Floats]:
    """Step to the bottom of the bowl that matches the cost's slope and curvature; repeat."""

    def cost(theta: Floats, margins: Floats) -> float:
        return cross_entropy(margins).sum() + penalty @ theta**2 / 2

    margins = theta @ signed
    current = cost(theta, margins)
    for _ in range(MAX_STEPS):
        doubt = sigmoid(-margins)
        gradient = penalty * theta - signed @ doubt
        weighted = signed * np.sqrt(doubt * (1 - doubt))
        hessian = weighted @ weighted.T
        diagonal = hessian.reshape(-1)[:: len(theta) + 1]
        diagonal += penalty + 16 * EPSILON * diagonal  # the hair outweighs the product's rounding
        step = np.linalg.solve(hessian, gradient)
        gain = gradient @ step
        if gain <= 1e-13 * current:
            return theta - step, hessian
        # A full step can overshoot, so halve it until the cost really falls.
        change, length = step @ signed, 1.0
        while True:
            trial = theta - length * step, margins - length * change
            if (lower := cost(*trial)) <= current - 1e-4 * length * gain or length < 1e-12:
                break
            length /= 2
        (theta, margins), current = trial, lower
    raise ConvergenceError(
        f"Logistic regression did not converge in {MAX_STEPS} steps. Raise lam or lower the degree."
    )
