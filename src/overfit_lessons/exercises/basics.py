"""The tasks that prepare and score data: MSE, powers and scaling."""

import numpy as np

from ..checks import Floats
from .task import BROADCAST, Formula, Slips


def _mse(slips: Slips, y: Floats, predicted: Floats) -> float:
    broadcast = "broadcast, then mean" in slips or "broadcast, then sum" in slips
    misses = (predicted if broadcast else predicted.ravel()) - y
    if "squared late" in slips:
        return misses.mean() ** 2
    sizes = misses if "signed" in slips else np.abs(misses) if "absolute" in slips else misses**2
    count = sizes.size if "broadcast, then mean" in slips else len(y) - ("m - 1" in slips)
    mean = sizes.sum() / (1 if "sum" in slips else count) / (2 if "half" in slips else 1)
    return np.sqrt(mean) if "root" in slips else mean


def _powers(slips: Slips, x: Floats, degree: int) -> Floats:
    exponents = np.arange("ones" not in slips, degree + ("short" not in slips))
    exponents = exponents[::-1] if "reversed" in slips else exponents
    columns = x[:, None] * exponents if "multiples" in slips else x[:, None] ** exponents
    return columns.T if "transposed" in slips else columns


def _standardise(slips: Slips, train: Floats, held_out: Floats) -> tuple[Floats, Floats]:
    def scale(rows: Floats, by: Floats) -> Floats:
        axis = None if "no axis" in slips else 0
        spread = by.std(axis, ddof=int("m - 1" in slips)) ** (2 if "variance" in slips else 1)
        spread = spread if "constant" in slips else np.where(spread == 0, 1, spread)
        return (rows - by.mean(axis)) / spread

    ruler = np.vstack([train, held_out]) if "pooled" in slips else train
    scaled = scale(held_out, held_out if "own ruler" in slips else ruler)
    return scale(train, ruler), held_out if "unscaled" in slips else scaled


_rng = np.random.default_rng(0)


def _draw(*shape: int) -> Floats:
    return _rng.normal(2, 3, shape).round(1)


TASKS = {
    "mse": Formula(
        [
            {"y": np.array([200.0, 300, 400]), "predicted": np.array([210.0, 280, 400])},
            {"y": _draw(7), "predicted": _draw(7)},
            {"y": _draw(2), "predicted": _draw(2)},
            {"y": np.array([1.0, 2, 3]), "predicted": np.array([[1.0], [2], [6]])},
            {"y": _draw(5), "predicted": _draw(5, 1)},
        ],
        _mse,
        ("the MSE",),
        {
            "sum": "The 1/m is missing: this is the sum of the squares, not their mean.",
            "half": "There is an extra ½. The cost J has one, but the MSE is a plain mean.",
            "root": "This is the square root of the MSE, known as the RMSE. Leave the root out.",
            "absolute": "The misses are not squared: this averages their absolute values.",
            "signed": "The misses are not squared, so those above cancel those below.",
            "squared late": "This squares the mean miss. Square each miss first, then average.",
            "m - 1": "This divides by m − 1. A mean divides by m.",
            "broadcast, then mean": BROADCAST,
            "broadcast, then sum": BROADCAST,
        },
    ),
    "powers": Formula(
        [
            {"x": np.array([2.0, 3]), "degree": 3},
            {"x": _draw(4), "degree": 1},
            {"x": np.array([-1.5, 0, 0.5]), "degree": 6},
            {"x": _draw(1), "degree": 2},
        ],
        _powers,
        ("the table",),
        {
            "ones": "There is a column for x⁰, all ones. Start at x¹: the intercept does that job.",
            "short": "The highest power is missing. A range stops one short of its end.",
            "reversed": "The columns run from the highest power down. Put x¹ first.",
            "transposed": "This has a row for each power. It needs a row for each example.",
            "multiples": "These are multiples of x, not powers. A power is written x ** k.",
        },
    ),
    "standardise": Formula(
        [
            {"train": np.array([[1.0, 10], [5, 30]]), "held_out": np.array([[3.0, 50], [9, 20]])},
            {"train": _draw(6, 3), "held_out": _draw(4, 3)},
            {"train": _draw(5, 1), "held_out": _draw(1, 1)},
            {"train": np.array([[1.0, 4], [5, 4]]), "held_out": np.array([[2.0, 4], [7, 6]])},
        ],
        _standardise,
        ("the scaled training rows", "the scaled held-out rows"),
        {
            "pooled": "The held-out rows were used for scaling: the means and deviations come "
            "from all the rows together. That is a leak. Take them from train alone.",
            "own ruler": "The held-out rows were used for scaling: they got their own means and "
            "deviations. Use those of train, so that a value means the same in both.",
            "unscaled": "The held-out rows came back unscaled. They need the same treatment.",
            "no axis": "One mean and one deviation serve the whole table. Each column needs its "
            "own: pass axis=0.",
            "m - 1": "The deviation divides by m − 1. The course divides by m, as np.std does.",
            "variance": "This divides by the variance. Divide by its root, the deviation.",
            "constant": "A column that never varies in train has deviation 0, and this divides by "
            "it. Divide that column by 1 instead.",
        },
    ),
}
