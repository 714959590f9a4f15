"""Examples that have been checked once, so that no model or tool need check them again."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import (
    Array,
    Floats,
    as_array,
    as_inputs,
    as_labels,
    as_targets,
    column_names,
    same_rows,
)


@dataclass(frozen=True, eq=False)
class Schema:
    """What the training examples looked like. All later ones must look the same."""

    width: int | None  # None where a model from elsewhere checks its own inputs
    columns: tuple[str, ...] | None = None
    classes: Array | None = None  # the two labels, sorted

    def inputs(self, x: Any) -> Any:
        inputs = _unchecked(x) if self.width is None else as_inputs(x)
        if self.width is not None and inputs.shape[1] != self.width:
            raise ValueError(
                f"x has {inputs.shape[1]} column(s) but the fit was made with {self.width}. "
                f"Give x the shape (m, {self.width}); a single example is one row, [[...]]."
            )
        if self.columns and (names := column_names(x)) and _disagree(names, self.columns):
            raise ValueError(
                f"x must have the columns {list(self.columns)}, in that order, not {list(names)}."
            )
        return inputs

    def examples(self, x: Any, y: ArrayLike) -> "Examples":
        """Further examples, such as held-out ones."""
        inputs = self.inputs(x)
        targets = as_targets(y) if self.classes is None else self.encode(as_labels(y))
        same_rows(x=x, y=y)
        return Examples(inputs, targets, self)

    def encode(self, labels: Array, name: str = "y") -> Floats:
        """0 for the first class and 1 for the second."""
        assert self.classes is not None
        positive = labels == self.classes[1]
        if not (known := positive | (labels == self.classes[0])).all():
            row = known.argmin()
            raise ValueError(
                f"{name}[{row}] is {labels.tolist()[row]!r}, but the fit knows only "
                f"{self.classes.tolist()}."
            )
        return positive.astype(float)

    def decode(self, targets: Array) -> Array:
        """The targets as the caller wrote them."""
        return targets if self.classes is None else self.classes[targets.astype(np.intp)]

    @property
    def input_names(self) -> tuple[str, ...]:
        if self.columns and not _only_positions(self.columns):
            return self.columns
        return ("x",) if self.width == 1 else tuple(f"x{j + 1}" for j in range(self.width or 0))


@dataclass(frozen=True, eq=False)
class Examples:
    """Inputs x (m, n) and targets y (m,), with classes as 0 and 1."""

    x: Any
    y: Floats
    schema: Schema

    @classmethod
    def read(cls, x: Any, y: ArrayLike, classifies: bool, *, numbers: bool = True) -> "Examples":
        """Training examples. Without ``numbers``, x may hold whatever the model can use."""
        inputs = as_inputs(x) if numbers else _unchecked(x)
        targets = as_labels(y) if classifies else as_targets(y)
        same_rows(x=x, y=y)
        classes = two_classes(targets) if classifies else None
        schema = Schema(inputs.shape[1] if numbers else None, column_names(x), classes)
        return cls(inputs, schema.encode(targets) if classifies else targets, schema)

    def __getitem__(self, rows: Array) -> "Examples":
        return Examples(getattr(self.x, "iloc", self.x)[rows], self.y[rows], self.schema)

    def __len__(self) -> int:
        return len(self.y)

    def in_order(self) -> "Examples":
        """Sorted, so that no sum and no random draw depends on the order that they came in."""
        return self[np.lexsort([self.y, *self.x.T])]

    def commoner_class(self) -> int:
        """Of two that are equally common, that of the first row in order. Names play no part."""
        if self.schema.classes is None:
            return 0
        share = self.y.mean()
        return int(self.in_order().y[0] if share == 0.5 else share > 0.5)


@dataclass(frozen=True, eq=False)
class Samples:
    """Several sets of examples: y is (count, m), and x is (count, m, n), or (m, n) if shared."""

    x: Floats
    y: Floats
    schema: Schema

    def __getitem__(self, i: int) -> Examples:
        return Examples(self.x if self.x.ndim == 2 else self.x[i], self.y[i], self.schema)

    def __len__(self) -> int:
        return len(self.y)


def two_classes(labels: Array) -> Array:
    classes = np.unique(labels)
    if len(classes) == 2:
        return classes
    shown = ", ".join(map(repr, classes[:5].tolist())) + ", …" * (len(classes) > 5)
    remedy = "That is only one class, so add examples of the other."
    if len(classes) > 2:
        _, first, counts = np.unique(labels, return_index=True, return_counts=True)
        row = first[counts.argmin()]
        remedy = f"Keep or merge into two. The rarest is {labels.tolist()[row]!r}, at y[{row}]."
    raise ValueError(f"A classifier needs two classes, but y has {len(classes)}: {shown}. {remedy}")


def _unchecked(x: Any) -> Any:
    """A frame or a sparse matrix as it is. Anything else as an array, with numbers in columns."""
    if hasattr(x, "columns") or hasattr(x, "tocsr"):
        return x.tocsr() if hasattr(x, "tocsr") else x
    array = as_array(x, "x")
    return array.reshape(-1, 1) if array.ndim < 2 and array.dtype.kind in "biuf" else array


def _disagree(names: tuple[str, ...], expected: tuple[str, ...]) -> bool:
    # The 0, 1, 2 that pandas gives to nameless columns contradict no real names.
    nameless = _only_positions(names) or _only_positions(expected)
    return names != expected and not (nameless and set(names) != set(expected))


def _only_positions(names: tuple[str, ...]) -> bool:
    return names == tuple(map(str, range(len(names))))
