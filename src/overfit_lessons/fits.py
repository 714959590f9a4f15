"""What fitting returns: frozen weights, and the predictions that follow from them."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Floats, as_inputs, as_labels, as_targets, same_length
from .features import Terms
from .solvers.logistic import cross_entropy, sigmoid

if TYPE_CHECKING:
    from .models import Model

CELLS_AT_ONCE = 2**18


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A model with its parameters learnt, as returned by ``model.fit``.

    A *stack* of fits, such as a weight path or many redraws, is a ``Fit`` too. Its parameters,
    predictions and errors have a row for each member, and ``stack[i]`` is one member.

    Attributes
    ----------
    model : LinearRegression or LogisticRegression
        The settings that it was made with.
    intercept : float
        The parameter b, which is never penalised.
    weights : ndarray, shape (terms,)
        The parameters w, on the terms that λ acts on.

    Examples
    --------
    >>> fit = ol.LinearRegression(lam=1).fit([-1, -1, 1, 1], [0, 2, 4, 6])
    >>> fit
    LinearFit(degree=1, lam=1, intercept=3, weights=[1.6])
    """

    model: "Model"
    terms: Terms
    intercept: Any
    weights: Floats
    columns: tuple[str, ...] | None = None
    lams: Floats | None = None  # set when the members of a stack differ in λ
    remarks: Array = field(default_factory=lambda: np.array(""))  # a note or "" for each member

    def __post_init__(self) -> None:
        self.weights.flags.writeable = False

    def predict(self, x: ArrayLike) -> Array:
        """Predict for new inputs: a number for each row, or a label if the model classifies.

        Examples
        --------
        >>> ol.LinearRegression(degree=2).fit([0, 1, 2], [0, 1, 4]).predict([3, 4]).round(9)
        array([ 9., 16.])
        """
        return self.linear_score(x)

    def linear_score(self, x: ArrayLike) -> Floats:
        """b + w·terms for each row of x: a regression's prediction, a classifier's log-odds.

        Examples
        --------
        >>> fit = ol.LogisticRegression().fit([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1])
        >>> np.exp(fit.linear_score([0, 1])).round(6)
        array([0.5, 2. ])
        """
        inputs = self._inputs(x)
        scores = np.empty((*self.weights.shape[:-1], len(inputs)))
        step = max(1, CELLS_AT_ONCE // max(1, self.terms.rounding.size))
        with np.errstate(over="ignore", invalid="ignore"):
            for i in range(0, len(inputs), step):
                design = self.terms.of(inputs[i : i + step]).mT
                if design.ndim == 2:
                    scores[..., i : i + step] = self.weights @ design
                else:  # each member of the stack has its own scaling
                    scores[:, i : i + step] = (self.weights[:, None, :] @ design)[:, 0]
            scores += np.asarray(self.intercept)[..., None]
        if not np.isfinite(scores).all():
            raise ValueError("x is so far from the training inputs that the prediction overflows.")
        return scores if np.ndim(x) else scores[..., 0][()]

    def losses(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Each example's share of the error: its squared miss, or 1 for a wrong label.

        Examples
        --------
        >>> ol.LinearRegression(degree=0).fit([0, 1], [0, 2]).losses([5, 6], [1, 4])
        array([0., 9.])
        """
        inputs, y = self._inputs(x), as_targets(y)
        same_length(x=inputs, y=y)
        return (self.linear_score(inputs) - y) ** 2

    def error(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The mean squared error on these examples, or the error rate if the model classifies.

        Examples
        --------
        >>> ol.LinearRegression(degree=0).fit([0, 1], [0, 2]).error([5, 6], [1, 4])
        4.5
        """
        members = len(self.weights) if self.weights.ndim > 1 else 1
        step = max(16, 4 * CELLS_AT_ONCE // max(1, np.size(y)))
        if members > step:  # a few at a time, or a long history would fill the memory
            return np.concatenate([self[i : i + step].error(x, y) for i in range(0, members, step)])
        return _plain(self.losses(x, y).mean(axis=-1))

    def data_cost(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The cost without its penalty: half the MSE, or the mean cross-entropy.

        Examples
        --------
        >>> ol.LinearRegression(degree=0).fit([0, 1], [0, 2]).data_cost([5, 6], [1, 4])
        2.25
        """
        return self.error(x, y) / 2

    def cost(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The cost J that fitting minimises, penalty included.

        Examples
        --------
        >>> x, y = [-1, -1, 1, 1], [0, 2, 4, 6]
        >>> round(ol.LinearRegression(lam=1).fit(x, y).cost(x, y), 9)
        0.9
        """
        size = np.abs(self.weights) if self.model.penalty == "l1" else self.weights**2 / 2
        lam = self.model.lam if self.lams is None else self.lams
        return _plain(self.data_cost(x, y) + lam * size.sum(axis=-1) / len(as_inputs(x)))

    @property
    def coefficients(self) -> Floats:
        """The same polynomial in the data's own units, constant first.

        Examples
        --------
        >>> ol.LinearRegression(degree=2).fit([1, 2, 3], [6, 11, 18]).coefficients.round(9)
        array([3., 2., 1.])
        """
        if self.weights.ndim > 1:
            return np.array([self[i].coefficients for i in range(len(self.weights))])
        with np.errstate(over="ignore"):
            found = self.terms.in_own_units(self.intercept, self.weights)
        if not np.isfinite(found).all():
            raise ValueError(
                "In the units of x the coefficients overflow. Rescale x, or use weights."
            )
        return found

    @property
    def notes(self) -> tuple[str, ...]:
        """Anything unusual about the fit, in plain sentences. Usually empty.

        Examples
        --------
        >>> ol.LinearRegression(degree=3).fit([0, 1], [0, 1]).notes
        ('The fit is not unique: ...',)
        """
        return tuple(note for note in dict.fromkeys(self.remarks.ravel().tolist()) if note)

    @property
    def weight_size(self) -> Any:
        """The length of the weight vector, √Σw².

        Examples
        --------
        >>> round(ol.LinearRegression().fit([-1, 1], [3, -3]).weight_size, 9)
        3.0
        """
        return _plain(np.linalg.norm(self.weights, axis=-1))

    @property
    def term_names(self) -> tuple[str, ...]:
        """The term that each weight belongs to.

        Examples
        --------
        >>> ol.LinearRegression(degree=2).fit([[0, 1], [1, 0]], [0, 1]).term_names
        ('x1', 'x2', 'x1²', 'x1·x2', 'x2²')
        """
        n = self.terms.inputs.centre.shape[-1]
        plain = ("x",) if n == 1 else tuple(f"x{j + 1}" for j in range(n))
        return self.terms.names(self.columns or plain)

    def __getitem__(self, i: int | slice) -> Self:
        if self.weights.ndim == 1:
            raise TypeError("This is one fit, not a stack of them, so it cannot be indexed.")
        member = replace(
            self,
            terms=self.terms[i],
            intercept=_plain(self.intercept[i]),
            weights=self.weights[i],
            remarks=np.asarray(np.broadcast_to(self.remarks, len(self.weights))[i]),
        )
        if self.lams is None:
            return member
        if isinstance(i, slice):
            return replace(member, lams=self.lams[i])
        return replace(member, model=replace(self.model, lam=self.lams[i]), lams=None)

    def __repr__(self) -> str:
        name = type(self).__name__
        if self.weights.ndim > 1:
            return f"{name}(a stack of {len(self.weights)}, degree={self.model.degree})"
        shown = [f"{w:.4g}" for w in self.weights[:12]] + ["…"] * (len(self.weights) > 12)
        settings = f"degree={self.model.degree}, lam={self.model.lam:g}"
        summary = (
            f"{name}({settings}, intercept={self.intercept:.4g}, weights=[{', '.join(shown)}])"
        )
        return "\nNote: ".join([summary, *self.notes])

    def _inputs(self, x: ArrayLike) -> Floats:
        inputs, n = as_inputs(x), self.terms.inputs.centre.shape[-1]
        if inputs.shape[1] != n:
            raise ValueError(
                f"x has {inputs.shape[1]} column(s) but the fit was made with {n}. "
                f"Give x the shape (m, {n}); a single example is one row, [[...]]."
            )
        if self.columns and column_names(x) not in (None, self.columns):
            raise ValueError(f"x must have the columns {list(self.columns)}, in that order.")
        return inputs


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(Fit):
    """A fitted :class:`LinearRegression`. See :class:`Fit` for all that it offers.

    Examples
    --------
    >>> print(ol.LinearRegression().fit([0, 1], [1, 3]).predict(2).round(9))
    5.0
    """


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LogisticFit(Fit):
    """A fitted :class:`LogisticRegression`: a :class:`Fit` that also gives probabilities.

    Attributes
    ----------
    classes : ndarray, shape (2,)
        The two labels, sorted.

    Examples
    --------
    >>> fit = ol.LogisticRegression(lam=1).fit([1, 2, 3, 4], ["no", "no", "yes", "yes"])
    >>> fit.predict([0, 5]).tolist()
    ['no', 'yes']
    """

    classes: Array

    def probability(self, x: ArrayLike) -> Floats:
        """The probability of the label that sorts last, for each row of x.

        Examples
        --------
        >>> fit = ol.LogisticRegression().fit([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1])
        >>> fit.probability([0, 1]).round(3)
        array([0.333, 0.667])
        """
        return sigmoid(self.linear_score(x))[()]

    def predict(self, x: ArrayLike) -> Array:
        return self.classes[(self.linear_score(x) >= 0).astype(np.intp)]

    def losses(self, x: ArrayLike, y: ArrayLike) -> Floats:
        scores, positive = self._score_against(x, y)
        return ((scores >= 0) != positive).astype(float)

    def data_cost(self, x: ArrayLike, y: ArrayLike) -> Any:
        scores, positive = self._score_against(x, y)
        return _plain(cross_entropy(np.where(positive, scores, -scores)).mean(axis=-1))

    def _score_against(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Array]:
        inputs, y = self._inputs(x), as_labels(y)
        same_length(x=inputs, y=y)
        positive = y == self.classes[1]
        if not (known := positive | (y == self.classes[0])).all():
            row = known.argmin()
            raise ValueError(
                f"y[{row}] is {y[row].item()!r}, but the fit knows only {self.classes.tolist()}."
            )
        return self.linear_score(inputs), positive


def column_names(x: ArrayLike) -> tuple[str, ...] | None:
    """The headings of a data frame, so that columns in another order are never misread."""
    names = tuple(getattr(x, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def _plain(value: Any) -> Any:
    return value if np.ndim(value) else float(value)
