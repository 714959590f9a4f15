"""The two models. A model holds settings only; fitting returns a new object."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array, Floats
from .features import Terms
from .fits import Fit, LinearFit, LogisticFit, column_names
from .solvers import raw
from .solvers.lasso import lasso
from .solvers.logistic import SMALLEST_LAM, logistic
from .solvers.ridge import rank, ridge

NOT_UNIQUE = (
    "The fit is not unique: the training points cannot tell all the terms apart. "
    "This is the one with the smallest weights."
)
SEPARABLE = (
    "The classes are separable, or nearly so, and no best fit exists: larger weights always "
    f"cost less. This is the fit at λ = {SMALLEST_LAM:g}."
)
F = TypeVar("F", bound=Fit, covariant=True)
Solution = tuple[Floats, Floats, Array]  # for each λ: the intercept, the weights and a note or ""


@dataclass(frozen=True)
class BaseModel(ABC, Generic[F]):
    """What the two models share."""

    degree: int = 1
    lam: float = 0.0
    penalty: Literal["l2", "l1"] = "l2"
    standardize: bool = True
    classifies: ClassVar[bool] = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", checks.whole_number(self.degree, "degree", 0))
        object.__setattr__(self, "lam", checks.non_negative(self.lam, "lam"))
        allowed = ["l2"] if self.classifies else ["l2", "l1"]
        if self.penalty not in allowed:
            choices = " or ".join(map(repr, allowed))
            raise ValueError(f"penalty must be {choices}, not {self.penalty!r}.")
        if self.standardize not in (True, False):
            raise ValueError(f"standardize must be True or False, not {self.standardize!r}.")

    def fit(self, x: ArrayLike, y: ArrayLike) -> F:
        """Learn the parameters that give the lowest cost on these examples.

        Parameters
        ----------
        x : array_like, shape (m,) or (m, n)
            The inputs, a row for each example.
        y : array_like, shape (m,)
            The targets, one number for each row of x.

        Examples
        --------
        >>> ol.LinearRegression().fit([1, 2, 3], [2, 4, 6]).coefficients.round(9) + 0
        array([0., 2.])
        """
        return self._fit(x, y, None)

    def path(self, x: ArrayLike, y: ArrayLike, lam: ArrayLike) -> F:
        """Fit at each λ in ``lam``, sharing the work. Returns a stack of fits in that order.

        Examples
        --------
        >>> path = ol.LinearRegression().path([-1, -1, 1, 1], [0, 2, 4, 6], lam=[0, 4, 12])
        >>> path.weights.round(9)
        array([[2. ],
               [1. ],
               [0.5]])
        """
        lams = np.array([checks.non_negative(each, "lam") for each in checks.as_list(lam, "lam")])
        return self._fit(x, y, lams)

    def _fit(self, x: ArrayLike, y: ArrayLike, lams: Floats | None, **hints: Any) -> F:
        inputs, labels = self.examples(x, y)
        target, extras = self.encode(labels)
        terms, design = Terms.learn(inputs, self.degree, self.standardize)
        wanted = np.array([self.lam]) if lams is None else lams
        b: Any
        b, w, remarks = self.solve(inputs, terms, design, target, wanted, **hints)
        if lams is None:
            b, w = float(b[0]), w[0]
        return self.fit_type(self, terms, b, w, column_names(x), lams, remarks, **extras)

    def examples(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Array]:
        """Checked inputs (m, n) and targets (m,)."""
        inputs = checks.as_inputs(x)
        targets = checks.as_labels(y) if self.classifies else checks.as_targets(y)
        checks.same_length(x=inputs, y=targets)
        return inputs, targets

    def encode(self, y: Array) -> tuple[Floats, dict[str, Any]]:
        """The targets as numbers, and whatever a fit needs to turn them back."""
        return y, {}

    @property
    @abstractmethod
    def fit_type(self) -> type[F]: ...

    @abstractmethod
    def solve(self, x: Floats, terms: Terms, design: Floats, y: Floats, lams: Floats) -> Solution:
        """Hand the terms to the right solver."""

    def predict(self, *_: object) -> NoReturn:
        raise TypeError(
            "A model holds only settings, and fitting does not change it. "
            "Use what fit returned: fit = model.fit(x, y), then fit.predict(x_new)."
        )

    probability = predict_proba = predict

    def _rank(self, x: Floats) -> int:
        terms, design = Terms.learn(x, self.degree, standardize=True)
        return rank(design, terms.rounding)


@dataclass(frozen=True)
class LinearRegression(BaseModel[LinearFit]):
    """Polynomial least squares, with an optional ridge or lasso penalty.

    With m examples, ridge minimises (1/2m) Σ(f − y)² + (λ/2m) Σw², and the lasso minimises
    (1/2m) Σ(f − y)² + (λ/m) Σ|w|. The intercept is never penalised.

    Parameters
    ----------
    degree : int, default 1
        Use every product of up to this many inputs as a term. Degree 0 predicts the mean.
    lam : float, default 0
        The strength of the penalty, λ.
    penalty : {"l2", "l1"}, default "l2"
        Ridge or lasso.
    standardize : bool, default True
        Z-score the inputs, expand them, and z-score the terms, using the training rows alone.
        The fit is then the same in any unit and from any origin. ``False`` uses raw powers,
        and raises an error if they cannot be fitted accurately.

    Examples
    --------
    >>> fit = ol.LinearRegression(degree=3).fit(range(2015, 2022), [-27, -8, -1, 0, 1, 8, 27])
    >>> fit.predict([2022]).round(6)
    array([64.])
    """

    fit_type = LinearFit

    def solve(self, x: Floats, terms: Terms, design: Floats, y: Floats, lams: Floats) -> Solution:
        mean = y.sum(axis=-1, keepdims=True) / y.shape[-1]
        y = y - mean
        if self.standardize and self.penalty == "l2":
            weights, ranks = ridge(design, y, lams, terms.rounding)
            weights *= terms.varying[..., None, :]
            return mean.repeat(len(lams), -1), weights, _uniqueness(lams, ranks, design.shape[-1])

        sparse, p = (lams > 0) & (self.penalty == "l1"), design.shape[1]
        weights, varying, centre = np.zeros((len(lams), p)), terms.varying, design.mean(axis=0)
        found = p if self.standardize and sparse.all() else self._rank(x)
        for i in np.flatnonzero(~sparse):
            weights[i, varying] = (
                ridge(design[:, varying], y, lams[[i]], terms.rounding[varying])[0][0]
                if self.standardize
                else raw.raw_ridge(design[:, varying], y, lams[i], found)
            )
        if sparse.any():
            if not self.standardize:
                raw.require_distinct(design[:, varying], 0, found, raw.SQUARED_LIMIT)
            weights[sparse] = lasso(design - centre, y, lams[sparse])
        return mean - weights @ centre, weights, _uniqueness(lams, np.array(found), p)


@dataclass(frozen=True)
class LogisticRegression(BaseModel[LogisticFit]):
    """Logistic regression on polynomial terms, for any two labels.

    With m examples it minimises the mean cross-entropy + (λ/2m) Σw². The intercept is never
    penalised. Separable classes have no best fit at λ = 0, so any λ below 1e-10 is solved at
    1e-10, and the fit's ``notes`` say when that mattered.

    Parameters
    ----------
    degree : int, default 1
        Use every product of up to this many inputs as a term.
    lam : float, default 0
        The strength of the penalty, λ.
    penalty : {"l2"}, default "l2"
        Only the ridge penalty is offered.
    standardize : bool, default True
        As for :class:`LinearRegression`.

    Examples
    --------
    >>> fit = ol.LogisticRegression(degree=2, lam=0.1).fit([-2, -1, 0, 1, 2], list("ooioo"))
    >>> fit.classes.tolist(), fit.predict([3]).tolist()
    (['i', 'o'], ['o'])
    """

    classifies = True
    fit_type = LogisticFit

    def fit(self, x: ArrayLike, y: ArrayLike, *, near: Fit | None = None) -> LogisticFit:
        """Learn the parameters that give the lowest cost on these examples.

        Parameters
        ----------
        x : array_like, shape (m,) or (m, n)
            The inputs, a row for each example.
        y : array_like, shape (m,)
            Two distinct labels.
        near : LogisticFit, optional
            A fit to almost the same examples. Starting from it gives the same answer sooner.

        Examples
        --------
        >>> model = ol.LogisticRegression(lam=1)
        >>> before = model.fit([1, 2, 3, 4], [0, 0, 1, 1])
        >>> model.fit([1, 2, 3, 4.1], [0, 0, 1, 1], near=before).predict([0, 5])
        array([0, 1])
        """
        return self._fit(x, y, None, **({"near": near} if near else {}))

    def encode(self, y: Array) -> tuple[Floats, dict[str, Any]]:
        classes = np.unique(y)
        if len(classes) != 2:
            shown = ", ".join(map(repr, classes[:5].tolist())) + ", …" * (len(classes) > 5)
            remedy = "Add examples of the other" if len(classes) < 2 else "Keep or merge into two"
            raise ValueError(
                f"Logistic regression needs two classes, but y has {len(classes)}: {shown}. "
                f"{remedy}."
            )
        return (y == classes[1]).astype(float), {"classes": classes}

    def solve(
        self,
        x: Floats,
        terms: Terms,
        design: Floats,
        y: Floats,
        lams: Floats,
        near: Fit | None = None,
    ) -> Solution:
        guess = None
        if near and near.weights.shape == terms.varying.shape:
            guess = np.append(near.intercept, near.weights * terms.varying)
        if not self.standardize:
            raw.require_distinct(
                design[:, terms.varying], lams.min(), self._rank(x), raw.SQUARED_LIMIT
            )
        thetas, unbounded = logistic(design, y, lams, guess)
        loose = (lams < SMALLEST_LAM) & ~unbounded
        if loose.any():
            loose &= self._rank(x) < design.shape[1]
        return (
            thetas[:, 0],
            thetas[:, 1:],
            np.where(unbounded, SEPARABLE, np.where(loose, NOT_UNIQUE, "")),
        )


def _uniqueness(lams: Floats, found: Array, terms: int) -> Array:
    return np.where((lams == 0) & (found < terms)[..., None], NOT_UNIQUE, "")


Model = BaseModel[Fit]
