"""The k-fold task. Many splits are right, so it is judged by what a split must do."""

from typing import Any

import numpy as np

from .task import Attempt, Case, Task

Splits = list[tuple[list[int], list[int]]]
TOO_MANY_FOR_CHANCE = 30  # rows


class Folds(Task):
    def faults(self, case: Case, result: Any, attempt: Attempt) -> list[str]:
        m, k, splits = case["m"], case["k"], _splits(result, case["m"])
        if splits is None or len(splits) != k:
            return [
                f"Return a list of {k} pairs, (training rows, validation rows). "
                f"Rows are whole numbers from 0 to {m - 1}."
            ]
        fault = _unfair(splits, m)
        if not fault and m >= TOO_MANY_FOR_CHANCE:
            again, other = (_splits(attempt(case | {"seed": case["seed"] + i}), m) for i in (0, 1))
            if again != splits:
                fault = "The same seed gave other folds. Shuffle with np.random.default_rng(seed)."
            elif other is not None and sorted(other) == sorted(splits):
                fault = (
                    "Another seed gave the same folds. Shuffle the rows with the seed first: "
                    "in a sorted file, unshuffled folds are each of one kind."
                )
        return [fault] if fault else []


def _unfair(splits: Splits, m: int) -> str | None:
    held_out = [row for _, validation in splits for row in validation]
    sizes = [len(validation) for _, validation in splits]
    if any({*training} & {*validation} for training, validation in splits):
        return "A row is in both halves of a pair, so the model would be tested on what it saw."
    if len(splits) > 2 and sorted(row for rows, _ in splits for row in rows) == [*range(m)]:
        return "Each pair is the wrong way round. Put the training rows first."
    if len(held_out) > len({*held_out}):
        return "The folds overlap: a row is held out more than once. Shuffle once, then cut."
    if missing := sorted({*range(m)} - {*held_out}):
        return f"Row {missing[0]} is never held out. Are rows left over when k does not divide m?"
    if any(sorted(training + validation) != [*range(m)] for training, validation in splits):
        return "The training rows must be all those outside the fold, once each."
    if max(sizes) - min(sizes) > 1:
        return f"The folds have sizes {sizes}. They should differ by one row at most."
    return None


def _splits(result: Any, m: int) -> Splits | None:
    try:
        return [(_rows(training, m), _rows(validation, m)) for training, validation in result]
    except (TypeError, ValueError, IndexError):
        return None


def _rows(rows: Any, m: int) -> list[int]:
    """Whatever picks rows out of an array will do, a mask included."""
    if np.ndim(rows) != 1:
        raise ValueError
    return sorted(np.arange(m)[rows].tolist())


TASKS = {
    "k_fold": Folds(
        [
            {"m": m, "k": k, "seed": seed}
            for seed, (m, k) in enumerate([(6, 3), (7, 3), (11, 4), (4, 4), (40, 5), (33, 2)])
        ]
    )
}
