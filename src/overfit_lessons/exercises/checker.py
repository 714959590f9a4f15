"""Try a learner's functions, and say what is wrong with the first result that fails."""

import inspect
import io
import re
import textwrap
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from . import basics, costs, folds, gradients, tuning
from .task import Case, Task

TASKS: dict[str, Task] = {
    **basics.TASKS,
    **costs.TASKS,
    **gradients.TASKS,
    **folds.TASKS,
    **tuning.TASKS,
}
Function = Callable[..., Any]
SHAPES = (
    "Two shapes do not match. Print the .shape of each array on that line. The usual causes are a "
    "missing .T, and a column, (m, 1), that was broadcast against a row, (m,), further up."
)


@dataclass(frozen=True, repr=False)
class Report:
    """What :func:`check` found. As the last expression of a cell, it is shown.

    Attributes
    ----------
    passed : bool
        Whether every result was right.
    headline : str
        The outcome in one sentence.
    advice : tuple of str
        Each mistake that was recognised.
    evidence : str
        The call that failed, with its result or its traceback.

    Examples
    --------
    >>> from overfit_lessons.exercises import check
    >>> def mse(y, predicted): ...
    >>> check(mse).advice
    ('It returned nothing. End it with a return statement: printing is not returning.',)
    """

    passed: bool
    headline: str
    advice: tuple[str, ...] = ()
    evidence: str = ""

    def __repr__(self) -> str:
        paragraphs = [self.headline, *map(textwrap.fill, self.advice), self.evidence]
        return "\n\n".join(filter(None, paragraphs))


def check(*functions: Function) -> Report:
    """Try your functions on several inputs, and name any usual mistake.

    Parameters
    ----------
    *functions : callable
        Each must have the name that its exercise gives it.

    Examples
    --------
    >>> from overfit_lessons.exercises import check
    >>> def mse(y, predicted):
    ...     return np.sum((predicted.ravel() - y) ** 2)
    >>> check(mse)
    mse is not right yet.
    <BLANKLINE>
    The 1/m is missing: this is the sum of the squares, not their mean.
    ...
    """
    named = {getattr(each, "__name__", ""): each for each in functions}
    if not named or not named.keys() <= TASKS.keys():
        raise ValueError(f"Pass the function itself, as in check(mse). One of: {', '.join(TASKS)}.")
    return check_named(named, getattr(inspect.unwrap(functions[0]), "__globals__", {}))


def check_named(functions: dict[str, Function], namespace: dict[str, Any]) -> Report:
    """The learner's own lines are those that run in ``namespace``."""
    for name, function in functions.items():
        for case in TASKS[name].cases:
            if failure := _try(name, function, case, namespace):
                return failure
    count = sum(len(TASKS[name].cases) for name in functions)
    return Report(True, f"Correct. All {count} checks passed.")


def own_traceback(error: BaseException, namespace: dict[str, Any]) -> str:
    """The traceback, without the frames of the checker or of numpy."""
    frames = [
        each for each in traceback.walk_tb(error.__traceback__) if each[0].f_globals is namespace
    ]
    lines = traceback.StackSummary.extract(iter(frames)).format()
    return "".join([*lines, *traceback.format_exception_only(error)]).rstrip()


def _try(name: str, function: Function, case: Case, namespace: dict[str, Any]) -> Report | None:
    task, given = TASKS[name], deepcopy(case)
    try:
        result = _call(function, given)
    except Exception as error:
        evidence = f"{own_traceback(error, namespace)}\n\n{_listing(name, case)}"
        mismatch = isinstance(error, ValueError) and re.search(
            "broadcast|matmul|aligned", str(error)
        )
        return Report(False, f"{name} raised an error.", (SHAPES,) if mismatch else (), evidence)
    advice = [
        f"It changed its input {argument} in place, which would damage the caller's data. "
        "Make a new array: a = a - b does, and a -= b does not."
        for argument in case
        if not _unchanged(case[argument], given[argument])
    ]
    if result is None:
        advice += [
            "It returned nothing. End it with a return statement: printing is not returning."
        ]
    else:
        advice += task.faults(case, result, partial(_quietly, function))
    if not advice:
        return None
    results = {"Expected": task.expected(case), "Got": result}
    return Report(False, f"{name} is not right yet.", tuple(advice), _listing(name, case, results))


def _call(function: Function, arguments: Case) -> Any:
    result = function(*arguments.values())
    return list(result) if inspect.isgenerator(result) or isinstance(result, zip | map) else result


def _quietly(function: Function, case: Case) -> Any:
    """A further call, made to tell mistakes apart. What it printed would only confuse."""
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            return _call(function, deepcopy(case))
    except Exception:
        return None


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    return callable(before) or np.array_equal(before, after)


def _listing(name: str, case: Case, results: dict[str, Any] | None = None) -> str:
    lines = [f"We called {name} with"]
    lines += [_labelled(f"  {argument} = ", value) for argument, value in case.items()]
    lines += [_labelled(f"{label + ':':10}", value) for label, value in (results or {}).items()]
    return "\n".join(filter(None, lines))


def _labelled(label: str, value: Any) -> str:
    if value is None:
        return ""
    lines = _show(value)[:1500].split("\n")
    return label + f"\n{' ' * len(label)}".join(lines)


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray | np.number | float):
        return np.array2string(np.asarray(value), 60, 6, True, ", ", threshold=40)
    if isinstance(value, list | tuple):
        parts = [_show(part) for part in value[:40]]
        inside = ", ".join(parts)
        if len(inside) > 60 or "\n" in inside:
            inside = ",\n".join(parts).replace("\n", "\n ")
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return repr(value)
