"""Measure models on rows that they were not fitted to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, Floats, as_list, whole_number
from .features import check_size
from .models import Model
from .splits import fold_of_each_row
from .verdicts import TIE, best_of, verdict

Examples = tuple[Floats, Array]


@dataclass(frozen=True, eq=False)
class Errors:
    """Errors on the rows that were fitted and on rows that were not: MSE, or error rate.

    Attributes
    ----------
    training, validation : ndarray
        One for each fold, or for each size in a learning curve.

    Examples
    --------
    >>> ol.cross_validate(ol.LinearRegression(), *ol.datasets.cars(), folds=4).training.shape
    (4,)
    """

    training: Floats
    validation: Floats


@dataclass(frozen=True, eq=False)
class Sweep:
    """The result of :func:`sweep`. Its tables have a row per degree and a column per λ.

    Attributes
    ----------
    degree, lam : ndarray
        The settings that were tried.
    training, validation : ndarray
        The errors, averaged over the folds.
    standard_error : ndarray
        The uncertainty of each validation error.
    verdict : ndarray of str
        What :func:`verdict` says of each setting.
    best : LinearRegression or LogisticRegression
        The model with the lowest validation error. Ties go to the lower degree, then the larger λ.

    Examples
    --------
    >>> result = ol.sweep(ol.LinearRegression(), *ol.datasets.auto(), degree=[1, 2, 3])
    >>> result.verdict[:, 0].tolist()
    ['underfits', 'about right', 'about right']
    """

    degree: Array
    lam: Floats
    training: Floats
    validation: Floats
    standard_error: Floats
    verdict: Array
    best: Model


def cross_validate(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    folds: int = 5,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> Errors:
    """Hold out each fold in turn, fit on the rest, and measure both errors.

    Parameters
    ----------
    model : LinearRegression or LogisticRegression
        The settings to measure. A classifier's folds each get their share of both classes.
    x, y : array_like
        The examples. They are shuffled, so sorted rows do no harm.
    folds : int, default 5
        The number of folds.
    seed : int, default 0
        The same seed gives the same folds.
    groups : array_like, shape (m,), optional
        A label for each row. Rows of one group stay in one fold.

    Examples
    --------
    >>> x, y = ol.datasets.auto()
    >>> errors = ol.cross_validate(ol.LinearRegression(degree=2), x, y, folds=len(y))
    >>> print(errors.validation.mean().round(2))
    19.25
    """
    errors = []
    for train, held_out in each_fold(model, x, y, folds, seed, groups):
        fit = model.fit(*train)
        errors.append((fit.error(*train), fit.error(*held_out)))
    return Errors(*np.transpose(errors))


def sweep(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    degree: ArrayLike | None = None,
    lam: ArrayLike | None = None,
    folds: int = 5,
    seed: int = 0,
    groups: ArrayLike | None = None,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
) -> Sweep:
    """Try every degree with every λ, and judge each pair by its validation error.

    Parameters
    ----------
    degree, lam : sequence, optional
        The settings to try. One that is left out keeps the model's own value.
    validation : (x, y), optional
        Validate on these examples in place of folds. The standard error then comes from how the
        examples differ, and not from how the folds do. The rest are as for :func:`cross_validate`.

    Examples
    --------
    >>> x = np.arange(20.0)
    >>> result = ol.sweep(ol.LinearRegression(), x, x**2, degree=[1, 2, 3], lam=[0, 1])
    >>> result.validation.shape, result.best.degree, result.best.lam
    ((3, 2), 2, 0.0)
    """
    degrees = as_list(model.degree if degree is None else degree, "degree")
    models = [replace(model, degree=each) for each in degrees]
    lams = np.array(as_list(model.lam if lam is None else lam, "lam"))
    x, y = model.examples(x, y)
    check_size(len(x), x.shape[1], max(each.degree for each in models))
    splits = (
        each_fold(model, x, y, folds, seed, groups)
        if validation is None
        else [((x, y), model.examples(*validation))]
    )
    measured = np.array([[_measure(each, lams, *split) for each in models] for split in splits])
    training, closeness, errors, spread = measured.mean(axis=0).swapaxes(0, 1)
    if validation is None:
        spread = measured[:, :, 2].std(axis=0, ddof=1) / np.sqrt(len(measured))

    # Errors that differ by rounding alone are ties, even when the fits are exact.
    scale = 1 if model.classifies else y.var() + 1e-8 * y.mean() ** 2
    compared = np.maximum(errors, 1e-20 * scale)
    grid_degree, grid_lam = np.meshgrid(degrees, lams, indexing="ij")
    simplest_first = np.lexsort([-grid_lam.ravel(), grid_degree.ravel()])
    best = best_of(compared, np.argsort(simplest_first).reshape(errors.shape))
    # Flexibility, next to the best's. Where degree and λ disagree, the closer fit has more.
    vote = np.sign(grid_degree - grid_degree[best]) + np.sign(grid_lam[best] - grid_lam)
    flexibility = np.where(vote, vote, np.sign(closeness[best] - closeness))
    flexibility = np.where(compared <= compared[best] * TIE, 1, flexibility)
    flexibility[best] = 0
    return Sweep(
        degree=np.array([each.degree for each in models]),
        lam=lams.astype(float),
        training=training,
        validation=errors,
        standard_error=spread,
        verdict=verdict(compared, spread, flexibility),
        best=replace(models[best[0]], lam=lams[best[1]]),
    )


def learning_curve(
    model: Model,
    x: ArrayLike,
    y: ArrayLike,
    sizes: ArrayLike,
    folds: int = 5,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> Errors:
    """Both errors as the training set grows, averaged over the folds.

    Parameters
    ----------
    sizes : sequence of int
        How many of each fold's training rows to fit. A classifier always gets both classes.
        The other parameters are as for :func:`cross_validate`.

    Examples
    --------
    >>> curve = ol.learning_curve(ol.LinearRegression(4), *ol.datasets.auto(), sizes=[10, 300])
    >>> bool(curve.validation[0] > curve.validation[1])
    True
    """
    counts = [whole_number(n, "each size", 1 + model.classifies) for n in as_list(sizes, "sizes")]
    errors = []
    for (inputs, targets), held_out in each_fold(model, x, y, folds, seed, groups):
        if max(counts) > len(targets):
            raise ValueError(
                f"A size of {max(counts)} is more than a fold's {len(targets)} training rows. "
                "Use smaller sizes or more folds."
            )
        order = np.random.default_rng(int(seed)).permutation(len(targets))
        if model.classifies:  # interleave the classes, starting with one of each
            first = targets[order] == targets[0]
            progress = np.where(first, _progress(first), _progress(~first))
            order = order[np.argsort(progress, kind="stable")]
        for count in counts:
            train = inputs[order[:count]], targets[order[:count]]
            fit = model.fit(*train)
            errors.append((fit.error(*train), fit.error(*held_out)))
    return Errors(*np.reshape(errors, (-1, len(counts), 2)).mean(axis=0).T)


def each_fold(
    model: Model, x: ArrayLike, y: ArrayLike, folds: int, seed: int, groups: ArrayLike | None
) -> Iterator[tuple[Examples, Examples]]:
    """The training examples and the held-out examples of each fold."""
    inputs, targets = model.examples(x, y)
    model.encode(targets)
    fold = fold_of_each_row(len(inputs), folds, seed, targets if model.classifies else None, groups)
    for k in range(int(folds)):
        kept = fold != k
        if model.classifies and (targets[kept] == targets[kept][0]).all():
            raise ValueError(
                f"Holding out one fold leaves only {targets[kept][0].item()!r} to train on. "
                f"Each class needs at least two {'rows' if groups is None else 'groups'}."
            )
        yield (inputs[kept], targets[kept]), (inputs[~kept], targets[~kept])


def _measure(model: Model, lams: Floats, train: Examples, held_out: Examples) -> list[Floats]:
    """For each λ: training error, training cost, validation error and its standard error."""
    path = model.path(*train, lams)
    losses = path.losses(*held_out)
    training = path.error(*train)
    closeness = path.data_cost(*train) if model.classifies else training
    spread = losses.std(axis=1) / np.sqrt(max(losses.shape[1] - 1, 1))
    return [training, closeness, losses.mean(axis=1), spread]


def _progress(members: Array) -> Floats:
    return (np.cumsum(members) - 1) / members.sum()
