"""How wrong a set of predictions is."""

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labels, as_targets, same_length


def mse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Mean squared error: the average of (prediction − truth)².

    Parameters
    ----------
    y, predicted : array_like, shape (m,) or (m, 1)
        The true values and the predicted ones.

    Examples
    --------
    >>> ol.mse([1, 2, 3], [1, 2, 6])
    3.0
    """
    y, predicted = as_targets(y), as_targets(predicted, "predicted")
    same_length(y=y, predicted=predicted)
    return float(np.mean((predicted - y) ** 2))


def error_rate(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of labels that were predicted wrongly.

    Parameters
    ----------
    y, predicted : array_like, shape (m,) or (m, 1)
        The true labels and the predicted ones.

    Examples
    --------
    >>> ol.error_rate(["no", "no", "yes", "yes"], ["no", "yes", "yes", "yes"])
    0.25
    """
    y, predicted = as_labels(y), as_labels(predicted, "predicted")
    same_length(y=y, predicted=predicted)
    if (y.dtype.kind == "U") != (predicted.dtype.kind == "U"):
        raise ValueError("One of y and predicted is text and the other numbers. Use the same kind.")
    if predicted.dtype.kind == "f" and (predicted % 1).any() and not (y % 1).any():
        raise ValueError("predicted holds fractions. Pass labels, from predict, not probabilities.")
    return float(np.mean(predicted != y))


def log_loss(y: ArrayLike, probability: ArrayLike) -> float:
    """Mean cross-entropy: the average of −log(probability given to the true label).

    Nothing is clipped, so a certain prediction that is wrong costs infinity.

    Parameters
    ----------
    y : array_like, shape (m,) or (m, 1)
        The true labels: 0s and 1s, or any two labels that both appear.
    probability : array_like, shape (m,) or (m, 1)
        The predicted probability of the label that sorts last.

    Examples
    --------
    >>> round(ol.log_loss(["no", "yes"], [0.5, 0.5]), 3)
    0.693
    """
    y, probability = as_labels(y), as_targets(probability, "probability")
    same_length(y=y, probability=probability)
    if probability.min() < 0 or probability.max() > 1:
        raise ValueError("probability must lie between 0 and 1. Pass fit.probability(x).")
    classes = np.unique(y).tolist()
    if len(classes) != 2 and classes not in ([0], [1]):
        raise ValueError(f"y has {len(classes)} distinct label(s). Give it two, or 0s and 1s.")
    positive = y == (classes[1] if len(classes) == 2 else 1)
    with np.errstate(divide="ignore"):
        return float(np.mean(np.where(positive, -np.log(probability), -np.log1p(-probability))))
