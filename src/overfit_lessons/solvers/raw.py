"""Raw powers differ hugely in size and can be nearly alike. Solve them rightly, or refuse."""

import numpy as np

from ..checks import Floats
from .ridge import ridge, shorten, svd

# The worst condition number that leaves about six good digits. Methods that multiply the terms
# by themselves, as the lasso and Newton's method do, square it.
SVD_LIMIT, SQUARED_LIMIT = 1e10, 1e6


def raw_ridge(design: Floats, y: Floats, lam: float, rank: int) -> Floats:
    """Ridge weights for uncentred terms (m, p) of known rank, and centred y."""
    p = design.shape[1]
    centred, zero = design - design.mean(axis=0), np.zeros(1)
    if lam == 0 and rank < p:
        # "Smallest weights" depends on the terms' sizes, so they cannot be evened out.
        _require(np.column_stack([np.ones(len(y)), design]), rank + 1, SVD_LIMIT)
        u, s, vt = svd(centred)
        return (y @ u[:, :rank]) / s[:rank] @ vt[:rank]
    require_distinct(design, lam, rank, SVD_LIMIT)
    # The penalty is p more rows that ask for w = 0. Written so, it lets the columns be rescaled.
    stacked = np.vstack([centred, np.sqrt(lam) * np.eye(p)])
    lengths = np.linalg.norm(stacked, axis=0)
    weights, _ = ridge(stacked / lengths, np.append(y, np.zeros(p)), zero, np.zeros(p))
    return weights[0] / lengths


def require_distinct(design: Floats, lam: float, rank: int, limit: float) -> None:
    """Refuse terms that are too alike to tell apart, even at equal size and with an L2 penalty."""
    m, p = design.shape
    stacked = np.block([[np.ones((m, 1)), design], [np.zeros((p, 1)), np.sqrt(lam) * np.eye(p)]])
    _require(stacked / np.linalg.norm(stacked, axis=0), (p if lam else rank) + 1, limit)


def _require(matrix: Floats, rank: int, limit: float) -> None:
    s = np.linalg.svd(shorten(matrix, np.zeros(len(matrix)))[0], compute_uv=False)
    if rank > len(s) or s[0] > limit * s[rank - 1]:
        raise ValueError(
            "The raw powers of x are too alike, or too far apart in size, to fit accurately. "
            "Use standardize=True, or lower the degree."
        )
