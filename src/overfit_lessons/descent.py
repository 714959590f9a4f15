"""Gradient descent, one visible step at a time, and stopping it early."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats, non_negative, whole_number
from .features import MAX_CELLS, Terms
from .fits import Fit, column_names
from .models import Model
from .solvers.logistic import cross_entropy, sigmoid

SNAPSHOT = "These weights are a step of gradient descent, and may not give the lowest cost."


@dataclass(frozen=True, eq=False)
class Descent:
    """The history of a run of gradient descent.

    Attributes
    ----------
    fits : Fit
        A stack: ``fits[0]`` is the start, with every parameter 0, and ``fits[t]`` follows t steps.
    cost : ndarray
        The cost J of each of them.
    status : {"converged", "unfinished", "diverged"}
        Whether the gradient had vanished by the last step; had not; or the steps were too long.
        A diverging run is cut short while its numbers are still finite.

    Examples
    --------
    >>> ol.gradient_descent(ol.LinearRegression(), [0, 1], [0, 1], rate=3, steps=999).status
    'diverged'
    """

    fits: Fit
    cost: Floats
    status: str


def gradient_descent(
    model: Model, x: ArrayLike, y: ArrayLike, rate: float = 0.1, steps: int = 1000
) -> Descent:
    """Minimise the model's cost by stepping downhill from zero, and keep every step.

    Parameters
    ----------
    model : LinearRegression or LogisticRegression
        The settings. The penalty must be ridge's, since the lasso's has no slope at zero.
    x, y : array_like
        The training examples.
    rate : float, default 0.1
        The learning rate α.
    steps : int, default 1000
        The number of steps.

    Examples
    --------
    >>> run = ol.gradient_descent(ol.LinearRegression(lam=1), [-1, -1, 1, 1], [0, 2, 4, 6])
    >>> run.status, run.fits[-1].weights.round(6)
    ('converged', array([1.6]))
    """
    if model.penalty == "l1" and model.lam > 0:
        raise ValueError("The lasso's cost has no slope at w = 0. Use penalty='l2', or model.fit.")
    if non_negative(rate, "rate") == 0:
        raise ValueError("rate must be above 0, or no step would move.")
    steps = whole_number(steps, "steps", 1)
    inputs, labels = model.examples(x, y)
    target, extras = model.encode(labels)
    terms, design = Terms.learn(inputs, model.degree, model.standardize)
    m, p = design.shape
    if steps * (p + 1) > MAX_CELLS:
        raise ValueError(f"The history would exceed {MAX_CELLS:,} numbers. Take fewer steps.")

    design = np.column_stack([np.ones(m), design])  # so that b is the first parameter
    lam = np.append(0, np.full(p, model.lam))  # and goes unpenalised
    history, cost, signs = np.zeros((steps + 1, p + 1)), np.zeros(steps + 1), 2 * target - 1
    with np.errstate(over="ignore", invalid="ignore"):
        for t in range(steps + 1):
            theta = history[t]
            scores, pull = design @ theta, lam * theta
            misses = (sigmoid(scores) if model.classifies else scores) - target
            loss = cross_entropy(signs * scores).sum() if model.classifies else misses @ misses / 2
            cost[t] = (loss + pull @ theta / 2) / m
            gradient = (misses @ design + pull) / m
            if t == steps or not cost[t] <= 1e12 * cost[0]:
                break
            history[t + 1] = theta - rate * gradient

    kept = t + int(np.isfinite(cost[t]))
    # With a safe rate the cost falls at every step, so it ends at its lowest.
    if t < steps or cost[t] > cost[: t + 1].min() + 1e-9 * cost[0]:
        status = "diverged"
    else:
        scale = np.sqrt(cost[0] * (design**2).mean(axis=0))
        status = "converged" if (np.abs(gradient) <= 1e-8 * scale).all() else "unfinished"
    remarks = np.full(kept, SNAPSHOT, dtype=object)
    remarks[-1] = {"converged": "", "diverged": "The descent diverged. Lower the rate."}.get(
        status, SNAPSHOT
    )
    fits = model.fit_type(
        model,
        terms,
        history[:kept, 0],
        history[:kept, 1:],
        column_names(x),
        None,
        remarks,
        **extras,
    )
    return Descent(fits, cost[:kept], status)


@dataclass(frozen=True, eq=False)
class EarlyStop:
    """The result of :func:`early_stopping`.

    Attributes
    ----------
    step : int
        The first step with the lowest validation error.
    fit : Fit
        The fit at that step.
    validation : ndarray
        The validation error at every step.

    Examples
    --------
    >>> run = ol.gradient_descent(ol.LinearRegression(degree=0), [0], [8], rate=0.5, steps=3)
    >>> ol.early_stopping(run, [0], [6]).validation
    array([36.,  4.,  0.,  1.])
    """

    step: int
    fit: Fit
    validation: Floats


def early_stopping(descent: Descent, x: ArrayLike, y: ArrayLike) -> EarlyStop:
    """Go back to the step of a descent that did best on validation examples.

    Parameters
    ----------
    descent : Descent
        A run from :func:`gradient_descent` that did not diverge.
    x, y : array_like
        Examples that the run was not trained on.

    Examples
    --------
    >>> run = ol.gradient_descent(ol.LinearRegression(degree=0), [0], [8], rate=0.5, steps=3)
    >>> stop = ol.early_stopping(run, [0], [6])
    >>> stop.step, stop.fit.intercept
    (2, 6.0)
    """
    if descent.status == "diverged":
        raise ValueError("This descent diverged, so no step of it is sound. Lower the rate.")
    validation = descent.fits.error(x, y)
    step = int(validation.argmin())
    return EarlyStop(step, descent.fits[step], validation)
