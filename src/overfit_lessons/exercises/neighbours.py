"""The nearest-neighbours task. No call has a tie for the last place, so any sort will do."""

import numpy as np

from ..checks import Array
from .task import Case, Formula, Slips, pick


def _neighbours(slips: Slips, X: Array, y: Array, new_X: Array, k: int) -> Array:
    if "no axis" in slips:  # one total sorts to [0]
        return np.full(len(new_X), y[0])
    gaps = new_X[:, None] - X  # (new rows, training rows, inputs)
    distances = pick(
        slips,
        np.linalg.norm(gaps, axis=2),
        {
            "absolute": np.abs(gaps).sum(axis=2),
            "signed": gaps.sum(axis=2),
            "signed backwards": -gaps.sum(axis=2),
            "squared late": np.abs(gaps.sum(axis=2)),
            "one input": np.abs(gaps[..., 0]),
        },
    )
    order = distances.argsort(axis=1)
    unsorted = np.indices(order.shape)[1]
    order = pick(slips, order, {"farthest": order[:, ::-1], "unsorted": unsorted})
    places = {"skips nearest": (1, k + 1), "one more": (0, k + 1), "nearest only": (0, 1)}
    places |= {"kth only": (k - 1, k), "everyone": (0, len(y))}
    rows = order[:, slice(*pick(slips, (0, k), places))]
    sizes = np.take_along_axis(distances, rows, axis=1)
    if "first of equals" in slips:
        rows = (distances[:, None] == sizes[..., None]).argmax(axis=2)
    votes = pick(slips, y[rows], {"positions": rows, "distances": sizes, "squares": sizes**2})
    if "no mean" in slips:
        return votes
    total = votes.sum(axis=1)
    mean = total / pick(slips, votes.shape[1], {"sum": 1, "over m": len(y)})
    if "median" in slips and votes.size:
        return np.median(votes, axis=1)
    return mean.round() if "rounded" in slips else mean


def _case(m: int, n: int, new: int, k: int, scale: float = 1, unit: float = 1) -> Case:
    rng = np.random.default_rng([m, n, k])
    rows = rng.normal(0, 3, (m + new, n)).round(2 if m < 20 else 9)  # many short numbers would tie
    X, new_X = np.split(rows * scale, [m])
    return {"X": X, "y": rng.normal(2, 5, m).round(1) * unit, "new_X": new_X, "k": k}


def _seen_before(case: Case) -> Case:
    return case | {"new_X": case["X"][::-1].copy()}


SIGNED = "The differences are not squared, so one below cancels one above. Square each, then add."
DISTANCES = "This averages the distances. They only choose the rows: average y at those rows."

TASKS = {
    "neighbours": Formula(
        [
            {
                "X": np.array([[6.0, 8], [3, 4], [0, 6], [1, 0]]),
                "y": np.array([90.0, 20, 50, 10]),
                "new_X": np.array([[0.0, 0], [6, 7]]),
                "k": 2,
            },
            _case(7, 2, 3, 3),
            _case(6, 1, 4, 1),
            _seen_before(_case(16, 7, 1, 1)),
            _case(4, 4, 4, 4),
            _case(1, 2, 1, 1),
            _case(9, 7, 12, 4, scale=0.001, unit=0.0001),
            _seen_before(_case(12, 2, 12, 2, scale=0.0001)),
            _case(12, 3, 9, 5, scale=1000, unit=1000),
            _seen_before(_case(8, 2, 1, 2)) | {"y": np.array([0.0, 1, 0, 0, 1, 0, 0, 0])},
            {
                "X": np.array([[9.0], [1], [3], [6]]),
                "y": np.array([70.0, 10, 30, 50]),
                "new_X": np.array([[2.0]]),
                "k": 2,
            },
            _case(130, 13, 115, 14),
            _case(130, 2, 6, 112),
        ],
        _neighbours,
        ("the predictions",),
        {
            "no axis": "The squares of the whole table are added into one number, so every "
            "prediction is y[0]. Sum with axis=1, to get a distance for each training row.",
            "no mean": "These are the neighbours' targets themselves. Take their mean.",
            "first of equals": "When two rows are equally far, the first is counted twice: "
            ".index finds only the first match. Sort the row numbers, as np.argsort does.",
            "farthest": "These are the k farthest rows. argsort puts the smallest first, so take "
            "the first k.",
            "unsorted": "These are the first k rows of X, however far away. Sort by distance, and "
            "keep each distance with its row: np.argsort does that.",
            "skips nearest": "The nearest row is left out. Places count from 0, so take [:k].",
            "one more": "This asks k + 1 neighbours. [:k] already gives k of them.",
            "nearest only": "Only the nearest row is asked. Average the k nearest.",
            "kth only": "Only the k-th nearest row is asked. Average it with all the nearer ones.",
            "everyone": "This averages every training row. Keep only the k nearest.",
            "absolute": "The distance adds absolute differences, as if walking round city blocks. "
            "For a straight line, add their squares.",
            "signed": SIGNED,
            "signed backwards": SIGNED,
            "squared late": "The differences are added before they are squared, so they can "
            "cancel. Square each first.",
            "one input": "The distance uses only the first input. Add up over every column.",
            "positions": "This averages the neighbours' row numbers. Use them to pick from y.",
            "distances": DISTANCES,
            "squares": DISTANCES,
            "sum": "The neighbours' targets are added. Divide by k.",
            "over m": "This divides by the number of training rows. Divide by k.",
            "median": "This is the median of the neighbours' targets. Take their mean.",
            "rounded": "The means are rounded, as for a vote. Return the means themselves.",
        },
    )
}
