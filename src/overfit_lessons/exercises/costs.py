"""The tasks that work out a penalised cost."""

import numpy as np

from ..checks import Floats
from .task import BROADCAST, Case, Formula, Slips

CONVENTION = "λ is on another convention here:"
NO_INTERCEPT = {
    "no b": "The intercept is missing from the prediction, which starts from X @ w + b."
}
PENALTY_ADVICE = {
    "b penalised": "The intercept is penalised. The penalty takes the weights only.",
    "no penalty": "The penalty is missing, so λ has no effect.",
    "penalty without half": f"{CONVENTION} the penalty is missing its ½. Ours is (λ/2m) Σw².",
    "penalty without m": f"{CONVENTION} the penalty is missing its 1/m. Ours is (λ/2m) Σw².",
    "penalty over n": "The penalty is divided by the number of weights. Divide by m, the number "
    "of examples.",
    "signed weights": "The weights are not squared, so a negative one would lower the cost.",
    "absolute weights": "The weights are not squared. Absolute values give the lasso, not ridge.",
    "norm": "The weights are not squared: a norm is the square root of Σw². Square it.",
    "squared late": "This squares the sum of the weights. Square each one first, then add.",
}


def examples(*, labels: bool, **extra: float) -> list[Case]:
    """Calls in which m, n and λ all vary, so that no two mistakes give the same results."""
    rng = np.random.default_rng(1)
    X, y = np.array([[1.0, 0], [0, 1], [1, 1]]), np.array([1.0, 0, 1] if labels else [2.0, 0, 4])
    cases: list[Case] = [{"X": X, "y": y, "w": np.array([2.0, -1]), "b": 1.0, "lam": 6.0}]
    for m, n, lam in [(5, 3, 0.7), (4, 1, 0.0), (4, 4, 2.5), (2, 5, 30.0)]:
        y = rng.permutation(m) % 2.0 if labels else rng.normal(0, 3, m).round(1)
        X, w = rng.normal(size=(m, n)).round(1), rng.normal(0, 0.7, n).round(2)
        cases.append({"X": X, "y": y, "w": w, "b": round(rng.uniform(-1.5, -0.5), 1), "lam": lam})
    return [case | extra for case in cases]


def scores(slips: Slips, X: Floats, w: Floats, b: float) -> Floats:
    return X @ w + (0 if "no b" in slips else b)


def _penalty(slips: Slips, w: Floats, b: float, lam: float, m: int) -> float:
    w = np.append(w, b) if "b penalised" in slips else w
    sizes = {
        "no penalty": 0,
        "signed weights": w.sum(),
        "absolute weights": np.abs(w).sum(),
        "norm": np.sqrt(w @ w),
        "squared late": w.sum() ** 2,
    }
    size = next((sizes[slip] for slip in slips if slip in sizes), w @ w)
    count = 1 if "penalty without m" in slips else len(w) if "penalty over n" in slips else m
    return float(lam * size / count / (1 if "penalty without half" in slips else 2))


def _average(slips: Slips, losses: Floats, m: int) -> float:
    count = 1 if "no m" in slips else losses.size if "broadcast, then mean" in slips else m
    return losses.sum() / count


def _targets(slips: Slips, y: Floats) -> Floats:
    return y[:, None] if {"broadcast, then mean", "broadcast, then sum"} & {*slips} else y


def _ridge_cost(slips: Slips, X: Floats, y: Floats, w: Floats, b: float, lam: float) -> float:
    losses = (scores(slips, X, w, b) - _targets(slips, y)) ** 2 / (1 if "no half" in slips else 2)
    return _average(slips, losses, len(y)) + _penalty(slips, w, b, lam, len(y))


def _logistic_cost(slips: Slips, X: Floats, y: Floats, w: Floats, b: float, lam: float) -> float:
    z = scores(slips, X, w, b) * (-1 if "swapped" in slips else 1)
    losses = np.logaddexp(0, z) - _targets(slips, y) * z
    for slip, factor in {"half": 0.5, "sign": -1, "base 10": 1 / np.log(10)}.items():
        losses *= factor if slip in slips else 1
    return _average(slips, losses, len(y)) + _penalty(slips, w, b, lam, len(y))


_SHARED = {
    "no m": "The first term is missing its 1/m: it adds over the examples and does not average.",
    **PENALTY_ADVICE,
    **NO_INTERCEPT,
    "broadcast, then mean": BROADCAST,
    "broadcast, then sum": BROADCAST,
}
TASKS = {
    "ridge_cost": Formula(
        examples(labels=False),
        _ridge_cost,
        ("the cost",),
        {"no half": "The first term is missing its ½. It is half the MSE.", **_SHARED},
    ),
    "logistic_cost": Formula(
        examples(labels=True),
        _logistic_cost,
        ("the cost",),
        {
            "sign": "The minus sign is missing. The log of a probability is negative.",
            "half": "The cross-entropy has an extra ½. Only the penalty has one.",
            "swapped": "The classes are swapped. The sigmoid, 1 / (1 + exp(−z)), is the "
            "probability of class 1, so its log goes with y.",
            "base 10": "This takes logs to base 10. Use the natural log, np.log.",
            **_SHARED,
        },
    ),
}
