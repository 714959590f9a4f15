"""Least squares and ridge regression, by the singular value decomposition."""

import numpy as np

from ..checks import Floats
from ..features import EPSILON

BLOCK = 1024  # rows that fit in the processor's cache


def ridge(design: Floats, y: Floats, lams: Floats, rounding: Floats) -> tuple[Floats, np.ndarray]:
    """Minimise Σ(design·w − y)² + λΣw² for centred terms (..., m, p) and centred y (..., m).

    The SVD splits the terms into independent directions. Least squares divides by each
    direction's strength s; ridge divides by s + λ/s instead, which calms the weak ones.
    One decomposition serves every λ. Returns the weights (..., λ, p) and the rank.
    """
    m = design.shape[-2]
    design, y = shorten(design, y)
    u, s, vt = svd(design)
    # A direction no stronger than rounding is not there. Leaving it out gives the smallest w.
    real = s > noise_floor(s, vt, m, rounding)
    s = np.where(real, s, np.inf)[..., None, :]
    return (y[..., None, :] @ u) / (s + lams[:, None] / s) @ vt, real.sum(axis=-1)


def svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """LAPACK now and then gives up when many columns repeat. The transpose takes another route."""
    try:
        return np.linalg.svd(matrix, full_matrices=False)
    except np.linalg.LinAlgError:
        v, s, ut = np.linalg.svd(matrix.mT, full_matrices=False)
        return ut.mT, s, v.mT


def rank(design: Floats, rounding: Floats) -> int:
    """The number of independent directions among centred terms (m, p)."""
    return int(ridge(design, np.zeros(len(design)), np.zeros(1), rounding)[1])


def noise_floor(s: Floats, vt: Floats, m: int, rounding: Floats) -> Floats:
    """How strong each direction could look through rounding alone, in the SVD or in the data."""
    arithmetic = EPSILON * (vt.shape[-1] + m**0.5) * s[..., :1]
    if not np.count_nonzero(rounding):
        return arithmetic
    return arithmetic + np.sqrt(m * np.vecdot(vt**2, rounding[..., None, :] ** 2))


def shorten(design: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Rotate a tall problem into p + 1 rows that give every w the same squared error."""
    m, p = design.shape[-2:]
    if design.ndim > 2 or y.ndim > 1 or m < 200 + 2 * p:
        return design, y
    step = max(BLOCK, 20 * p)
    blocks = (np.vstack([design[i : i + step].T, y[i : i + step]]).T for i in range(0, m, step))
    triangles = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    triangle = np.asarray(np.linalg.qr(triangles, mode="r"))
    return triangle[:, :-1], triangle[:, -1]
