"""Turn what the caller gave into arrays and numbers, or say what to change."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Array = NDArray[Any]


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Finite floats, in the shape they came in."""
    array = _as_array(values, name)
    if array.dtype.kind not in "biuf":
        for position, value in np.ndenumerate(array):
            if array.dtype.kind != "O" or isinstance(value, str) or not hasattr(value, "__float__"):
                raise ValueError(
                    f"{_at(name, position)} is {str(value)!r} ({type(value).__name__}), "
                    "not a real number. Convert it to one, or drop that row."
                )
    array = array.astype(float, copy=False)
    if np.count_nonzero(np.isfinite(array)) < array.size:
        position = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(
            f"{_at(name, position)} is {'NaN' if np.isnan(array[position]) else 'infinite'}. "
            "Drop that row or fill in a finite value."
        )
    return array


def as_inputs(x: ArrayLike) -> Floats:
    """Inputs shaped (m, n): a row for each example."""
    array = as_numbers(x, "x")
    if array.ndim > 2:
        raise ValueError(f"x has shape {array.shape}. Give it one row per example: (m,) or (m, n).")
    return array if array.ndim == 2 else array.reshape(-1, 1)


def as_targets(y: ArrayLike, name: str = "y") -> Floats:
    """Numbers shaped (m,). A column is flattened, so it can never broadcast against a row."""
    return _flat(as_numbers(y, name), name)


def as_labels(y: ArrayLike, name: str = "y") -> Array:
    """Labels of one sortable type, shaped (m,), with none missing."""
    array = _flat(_as_array(y, name), name)
    if array.dtype.kind == "f":
        as_numbers(array, name)
    # numpy would turn the NaN in ["yes", nan] into the label "nan", so look at the originals.
    elif array.dtype.kind == "O" or (array.dtype.kind == "U" and not isinstance(y, np.ndarray)):
        originals = np.asarray(y, dtype=object).ravel().tolist()
        for row, label in enumerate(originals):
            if not isinstance(label, str | Real | np.bool_) or label != label:
                raise ValueError(f"{name}[{row}] is {label}. Drop that row or give it a label.")
            if isinstance(label, str) != isinstance(originals[0], str):
                raise ValueError(f"{name} mixes text and numbers at {name}[{row}]. Use one kind.")
        return np.array(originals)
    return array


def as_list(values: Any, name: str) -> list[Any]:
    """The settings to try: one value, or several."""
    return _flat(_as_array(values, name), name).tolist()


def same_length(**arrays: Array) -> None:
    """Refuse arrays that cannot describe the same examples."""
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = " but ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise ValueError(f"The numbers of rows differ: {lengths}. Give each one row per example.")


def whole_number(value: Any, name: str, least: int) -> int:
    """An int of at least ``least``; 3.0 will do, and 2.5 will not."""
    if not _is_number(value) or value != int(value) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def non_negative(value: Any, name: str) -> float:
    """A finite float that is not negative."""
    if not _is_number(value) or value < 0:
        raise ValueError(f"{name} must be a finite number, 0 or more, not {value!r}.")
    return float(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _as_array(values: ArrayLike, name: str) -> Array:
    if type(values).__name__ == "MaskedArray":
        values = np.ma.filled(np.ma.asarray(values, dtype=object), np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all equal.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give it at least one value.")
    return array


def _flat(array: Array, name: str) -> Array:
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} has shape {array.shape}. Give it one value per example.")
    return array.reshape(-1)


def _at(name: str, position: tuple[int, ...]) -> str:
    return f"{name}[{', '.join(map(str, position))}]" if position else name
