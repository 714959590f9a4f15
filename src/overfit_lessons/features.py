"""Polynomial terms, scaled by what the training rows looked like.

Any leading axes, written ``...``, hold separate samples that are handled side by side.
"""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from .checks import Floats

MAX_TERMS = 5_000
MAX_CELLS = 50_000_000  # rows × terms: 400 MB of floats
EPSILON = float(np.finfo(float).eps)
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Scaling:
    """Subtract ``centre``, then divide by ``spread``. An infinite spread silences a column."""

    centre: Floats  # (..., columns)
    spread: Floats

    def apply(self, columns: Floats, out: Floats | None = None) -> Floats:
        scaled = np.subtract(columns, self.centre[..., None, :], out=out)
        scaled /= self.spread[..., None, :]
        return scaled


@dataclass(frozen=True, eq=False)
class Terms:
    """The recipe that turns inputs into a model's terms: scale, expand, scale again."""

    degree: int
    inputs: Scaling
    terms: Scaling
    rounding: Floats  # (..., terms): how far rounding of the inputs can set terms apart

    @classmethod
    def learn(cls, x: Floats, degree: int, standardize: bool) -> tuple[Self, Floats]:
        """The recipe for training inputs (..., m, n), and their terms (..., m, p)."""
        check_size(x.size // x.shape[-1], x.shape[-1], degree)
        z = x.mT.copy().mT  # each column contiguous, for speed
        size = np.abs(z).max(axis=-2)
        # Working at a power of two keeps squares in range, and changes no digit.
        unit = np.ldexp(0.5, np.frexp(size)[1])
        z /= unit[..., None, :]
        centre, spread = _centre(z)
        spread[spread <= EPSILON] = np.inf
        inputs = Scaling(centre * unit, spread * unit)
        inputs.apply(x, out=z)  # exactly as a prediction will

        with np.errstate(over="ignore", invalid="ignore"):
            design = expand(z if standardize else x, degree)
            centre, spread = _centre(design)
        if np.count_nonzero(np.isfinite(spread)) < spread.size:
            remedy = "Lower the degree" + ("." if standardize else ", or use standardize=True.")
            raise ValueError(f"The powers of x overflow at degree {degree}. {remedy}")

        # Each factor of a term brings its own input's rounding with it.
        blur = EPSILON * (size / inputs.spread + 1 if standardize else np.ones_like(size))
        blur = expand(blur[..., None, :], degree, np.add)[..., 0, :]
        blur *= np.maximum(np.hypot(centre, spread), 1 if standardize else 0)
        spread[spread <= blur] = np.inf
        # Rounding can hide that two inputs are one, as with °C and °F. A lone input has no twin.
        rounding = blur / spread * (x.shape[-1] > 1)
        if standardize:
            design /= spread[..., None, :]
            return cls(degree, inputs, Scaling(centre, spread), rounding), design
        unscaled = Scaling(np.zeros_like(size), np.ones_like(size))
        silenced = Scaling(np.zeros_like(centre), np.where(np.isinf(spread), np.inf, 1.0))
        recipe = cls(degree, unscaled, silenced, rounding)
        return recipe, recipe.of(x)

    def of(self, x: Floats) -> Floats:
        """The terms (..., m, p) of any inputs (m, n)."""
        design = expand(self.inputs.apply(x), self.degree)
        return self.terms.apply(design, out=design)

    def __getitem__(self, i: int | slice) -> "Terms":
        """The recipe for one of several samples."""
        if self.rounding.ndim == 1:
            return self
        inputs, terms = (Scaling(s.centre[i], s.spread[i]) for s in (self.inputs, self.terms))
        return Terms(self.degree, inputs, terms, self.rounding[i])

    @property
    def varying(self) -> np.ndarray:
        """Which terms were not constant in the training rows."""
        return np.isfinite(self.terms.spread)

    @property
    def factors(self) -> list[tuple[int, ...]]:
        """The inputs that each term multiplies together: (0, 0, 1) is x₁²x₂."""
        inputs = range(self.inputs.centre.shape[-1])
        degrees = range(1, self.degree + 1)
        return [term for d in degrees for term in combinations_with_replacement(inputs, d)]

    def names(self, inputs: tuple[str, ...]) -> tuple[str, ...]:
        """Each term written out with the inputs' names."""
        return tuple(
            "·".join(
                inputs[j] + (str(power).translate(SUPERSCRIPTS) if power > 1 else "")
                for j, power in Counter(term).items()
            )
            for term in self.factors
        )

    def in_own_units(self, intercept: float, weights: Floats) -> Floats:
        """Undo both scalings, to give the coefficients of plain powers of x, constant first."""
        weights = weights / self.terms.spread
        constant = intercept - weights @ self.terms.centre
        polynomial = dict(
            zip([(), *self.factors], [float(constant), *weights.tolist()], strict=True)
        )
        for j, (centre, spread) in enumerate(
            zip(self.inputs.centre, self.inputs.spread, strict=True)
        ):
            # Put (x − centre) / spread in place of input j, by the binomial theorem.
            exponents = np.arange(self.degree + 1)
            shifts, scales = (
                ((-centre / spread) ** exponents).tolist(),
                ((1 / spread) ** exponents).tolist(),
            )
            for term, value in [item for item in polynomial.items() if j in item[0]]:
                first, power = term.index(j), term.count(j)
                polynomial[term] -= value
                for kept in range(power + 1):
                    share = math.comb(power, kept) * shifts[power - kept]
                    lower = term[: first + kept] + term[first + power :]
                    polynomial[lower] += value * share * scales[kept]
        return np.array(list(polynomial.values()))


def expand(x: Floats, degree: int, combine: np.ufunc = np.multiply) -> Floats:
    """Every product of up to ``degree`` columns of x, lowest degree first."""
    *samples, m, n = x.shape
    # Built with a row per term and returned transposed, so that each term is contiguous.
    terms = np.empty((*samples, count_terms(n, degree), m))
    if degree > 0:
        terms[..., :n, :] = x.mT
    if n == 1 and x.size < 200:  # for a few rows, one call beats a loop
        terms[:] = x.mT
        return combine.accumulate(terms, axis=-2, out=terms).mT
    starts, end = list(range(n)), n
    for _ in range(degree - 1):
        # Input j times each term of the last degree that has no earlier input in it.
        last_end = end
        for j in range(n):
            last = terms[..., starts[j] : last_end, :]
            starts[j], end = end, end + last.shape[-2]
            combine(last, terms[..., j : j + 1, :], out=terms[..., starts[j] : end, :])
    return terms.mT


def count_terms(inputs: int, degree: int) -> int:
    """The number of terms, not counting the constant."""
    return math.comb(inputs + degree, degree) - 1


def check_size(rows: int, inputs: int, degree: int) -> None:
    """Refuse an expansion that would not fit in memory, before any of it is made."""
    count = count_terms(inputs, min(degree, MAX_TERMS + 1))
    if count > MAX_TERMS:
        raise ValueError(
            f"Degree {degree:,} on {inputs:,} input(s) makes more than the limit of "
            f"{MAX_TERMS:,} terms. Lower the degree or use fewer inputs."
        )
    if rows * count > MAX_CELLS:
        raise ValueError(
            f"{rows:,} rows of {count:,} terms exceed the limit of {MAX_CELLS:,} numbers. "
            "Lower the degree or use fewer rows."
        )


def _centre(columns: Floats) -> tuple[Floats, Floats]:
    """Centre each column in place. Return its mean and its population deviation."""
    m = columns.shape[-2]
    share = np.full(m, 1 / m)
    mean = share @ columns
    columns -= mean[..., None, :]
    # Far from the origin, the first mean is off by as much as the column varies.
    rest = share @ columns
    columns -= rest[..., None, :]
    return mean + rest, np.sqrt(np.vecdot(columns.mT, columns.mT) / m)
