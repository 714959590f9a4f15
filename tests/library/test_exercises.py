"""The checker, tried with the solutions on the pages and with mistakes made in them."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from overfit_lessons.exercises import check
from overfit_lessons.exercises.checker import TASKS
from overfit_lessons.exercises.page import run
from overfit_lessons.exercises.task import Formula

PAGES = [file.read_text("utf-8") for file in Path(__file__).parents[2].glob("docs/exercises/*.md")]
SOLUTIONS = re.findall(r"(?s)\{exercise-solution\}\n```python\n(.*?)```", "".join(PAGES))


def result(name, code, demo=""):
    return json.loads(run(name, code, demo))


def solution(name, *edits):
    """The shortest solution that defines this function, with pairs of (old, new) text replaced."""
    code = min((each for each in SOLUTIONS if f"def {name}(" in each), key=len)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


PENALTY_SLIPS = {
    "b penalised": ("np.sum(w**2)", "(np.sum(w**2) + b**2)"),
    "no penalty": ("lam * np", "0 * np"),
    "penalty without half": ("lam * np", "2 * lam * np"),
    "penalty without m": ("lam * np", "len(y) * lam * np"),
    "penalty over n": ("lam * np", "len(y) / len(w) * lam * np"),
    "signed weights": ("w**2", "w"),
    "absolute weights": ("w**2", "abs(w)"),
    "norm": ("np.sum(w**2)", "np.linalg.norm(w)"),
    "squared late": ("np.sum(w**2)", "np.sum(w) ** 2"),
    "no b": (" + b", ""),
}
GRADIENT_SLIPS = {
    "b penalised": ("misses.mean()", "misses.mean() + lam / m * b"),
    "no penalty": (" + lam / m * w", ""),
    "no m": ("misses / m", "misses", "misses.mean()", "misses.sum()"),
    "db summed": ("misses.mean()", "misses.sum()"),
    "no half": ("X.T", "2 * X.T", "misses.mean()", "2 * misses.mean()"),
    "extra half": ("misses / m", "misses / (2 * m)", "misses.mean()", "misses.mean() / 2"),
    "backwards": ("misses = ", "misses = y - (", " - y\n", ")\n"),
    "mλ": ("lam / m", "lam"),
    "2λ": ("lam / m", "2 * lam / m"),
    "λ/2": ("lam / m", "lam / (2 * m)"),
    "push": ("+ lam", "- lam"),
    "all weights": ("/ m * w", "/ m * w.sum()"),
    "no b": (" + b", ""),
}
UPDATE_SLIPS = {
    "uphill": ("- rate", "+ rate"),
    "no rate": ("rate * ", ""),
    "b still": ("b - rate * db", "b"),
}
COLUMN = ("X @ w + b", "X @ w.reshape(-1, 1) + b")
SLIPS = {
    "mse": {
        "sum": ("np.mean", "np.sum"),
        "half": ("**2)", "**2) / 2"),
        "root": ("**2)", "**2) ** 0.5"),
        "absolute": ("misses**2", "abs(misses)"),
        "signed": ("**2", ""),
        "squared late": ("**2)", ") ** 2"),
        "m - 1": ("np.mean(misses**2)", "sum(misses**2) / (len(y) - 1)"),
        "broadcast, then mean": (".ravel()", ""),
        "broadcast, then sum": (".ravel()", "", "np.mean(misses**2)", "np.sum(misses**2) / len(y)"),
    },
    "powers": {
        "ones": ("range(1, ", "range("),
        "short": ("degree + 1", "degree"),
        "reversed": ("(columns)", "(columns[::-1])"),
        "transposed": ("column_stack", "array"),
        "multiples": ("x**k", "x * k"),
    },
    "standardise": {
        "pooled": (
            "= train.mean",
            "= (both := np.r_[train, held_out]).mean",
            "train.std",
            "both.std",
        ),
        "own ruler": (
            "(held_out - mean) / spread",
            "(held_out - held_out.mean(0)) / np.where(held_out.std(0), held_out.std(0), 1)",
        ),
        "unscaled": ("(held_out - mean) / spread", "held_out"),
        "no axis": ("axis=0", "", "spread[spread == 0] = 1", ""),
        "m - 1": ("std(axis=0", "std(axis=0, ddof=1"),
        "variance": ("std", "var"),
        "constant": ("spread[spread == 0] = 1", ""),
    },
    "ridge_cost": PENALTY_SLIPS
    | {
        "no half": ("np.sum(misses**2) / (2 * m)", "np.mean(misses**2)"),
        "no m": ("misses**2) / (2 * m)", "misses**2) / 2"),
        "broadcast, then mean": (*COLUMN, "np.sum(misses**2) / (2 * m)", "np.mean(misses**2) / 2"),
        "broadcast, then sum": COLUMN,
    },
    "logistic_cost": PENALTY_SLIPS
    | {
        "sign": ("prices.mean()", "-prices.mean()"),
        "half": ("prices.mean()", "prices.mean() / 2"),
        "swapped": ("exp(-z)", "exp(z)"),
        "base 10": ("np.log", "np.log10"),
        "no m": ("prices.mean()", "prices.sum()"),
        "broadcast, then mean": COLUMN,
        "broadcast, then sum": (*COLUMN, "prices.mean()", "prices.sum() / len(y)"),
    },
    "ridge_gradient": GRADIENT_SLIPS,
    "ridge_step": GRADIENT_SLIPS
    | UPDATE_SLIPS
    | {"one at a time": ("* db", "* ridge_gradient(X, y, w - rate * dw, b, lam)[1]")},
    "logistic_gradient": GRADIENT_SLIPS | {"no sigmoid": ("misses = sigmoid", "misses = ")},
    "descend": UPDATE_SLIPS
    | {
        "one at a time": ("* db", "* logistic_gradient(X, y, w - rate * dw, b, lam)[1]"),
        "one step": ("    return w, b", "        return w, b"),
        "step short": ("range(steps)", "range(1, steps)"),
        "no penalty": ("b, lam)\n        w", "b, 0)\n        w"),
    },
    "classify": {
        "probability": ("(X @ w + b > 0).astype(int)", "1 / (1 + np.exp(-X @ w - b))"),
        "at half": ("> 0", "> 0.5"),
        "swapped": ("> 0", "< 0"),
        "no b": ("+ b >", ">"),
    },
    "choose_lambda": {
        "training error": ("[validation]", "[training]"),
        "all rows": ("x[training], y[training]", "x, y"),
        "last fold": ("np.mean(by_fold)", "by_fold[-1]"),
        "sum": ("np.mean", "sum"),
        "worst": ("argmin", "argmax"),
        "position": ("lams[np.argmin(errors)]", "np.argmin(errors)"),
        "no lam": ("(degree, lam)", "(degree)"),
        "no degree": ("(degree, lam)", "(lam=lam)"),
    },
    "stop_early": {
        "last weights": ("return best_w", "return w"),
        "last step": ("return best_w, best_step", "return best_w, t"),
        "first rise": ("elif t - best_step >= patience", "else"),
        "never stops": ("break", "pass"),
        "waits longer": (">= patience", "> patience"),
        "waits less": (">= patience", ">= patience - 1"),
        "no reset": ("    for", "    n = 0\n    for", "t - best_step", "(n := n + 1)"),
        "previous": ("break", "break\n        lowest = now"),
        "ties": ("now < lowest", "now <= lowest"),
        "no start": ("= error(w), w, 0", "= float('inf'), w, 0"),
        "from zero": (
            "range(1, max_steps + 1)",
            "range(max_steps)",
            "best_step >=",
            "best_step + (best_w[0] == 0) >=",
        ),
        "step short": ("max_steps + 1", "max_steps"),
    },
}


def test_every_slip_has_a_wrong_solution():
    advice = {name: {*task.advice} for name, task in TASKS.items() if isinstance(task, Formula)}
    assert advice == {name: {*slips} for name, slips in SLIPS.items()}


@pytest.mark.parametrize(("name", "slip"), [(name, slip) for name in SLIPS for slip in SLIPS[name]])
def test_each_slip_is_named_and_no_other(name, slip):
    report = result(name, solution(name, *SLIPS[name][slip]))
    assert not report["passed"]
    assert report["advice"] == [TASKS[name].advice[slip]]


def test_several_slips_are_named_together():
    code = solution("ridge_cost", " / (2 * m)", " / m", *PENALTY_SLIPS["b penalised"])
    advice = TASKS["ridge_cost"].advice
    expected = [advice["no half"], advice["b penalised"], advice["penalty without half"]]
    assert result("ridge_cost", code)["advice"] == expected


FOLDS = "np.array_split(rows, k)"
PAIR = "(np.setdiff1d(rows, fold), fold)"


@pytest.mark.parametrize(
    ("name", "edits", "words"),
    [
        ("k_fold", (FOLDS, "[rows[i : i + 3] for i in range(k)]"), "folds overlap"),
        ("k_fold", (FOLDS, "rows[: m // k * k].reshape(k, -1)"), "never held out"),
        ("k_fold", (FOLDS, "np.split(rows, range(1, k))"), "sizes"),
        ("k_fold", (FOLDS, "np.array_split(rows, k + 1)"), "list of 3 pairs"),
        ("k_fold", (PAIR, "(rows, fold)"), "both halves"),
        ("k_fold", (PAIR, PAIR + "[::-1]"), "wrong way round"),
        ("k_fold", (PAIR, "(np.setdiff1d(rows, fold)[1:], fold)"), "all those outside"),
        ("k_fold", ("permutation(m)", "permutation(m) + 1"), "from 0 to 5"),
        ("k_fold", ("permutation(m)", "permutation(m) * 1.0"), "whole numbers"),
        ("k_fold", ("rng(seed)", "rng()"), "same seed"),
        ("k_fold", ("np.random.default_rng(seed).permutation", "np.arange"), "Shuffle the rows"),
        (
            "ridge_step",
            ("return w - rate * dw,", "w -= rate * dw\n    return w,"),
            "input w in place",
        ),
        (
            "standardise",
            ("    return", "    held_out -= 0 * mean + 1\n    return"),
            "held_out in place",
        ),
        ("choose_lambda", ("errors = []", "errors = []; lams.sort(reverse=True)"), "lams in place"),
        ("mse", ("return np", "np"), "returned nothing"),
        ("mse", ("np.mean", ""), "one number"),
        ("mse", ("np.mean(misses**2)", "str(np.mean(misses**2))"), "got a str"),
        ("mse", ("np.mean(misses**2)", "np.nan"), "nan or inf"),
        ("mse", ("np.mean(misses**2)", "500 / 3"), "not in a way that we recognise"),
        ("ridge_gradient", COLUMN, "broadcast against a row"),
        ("ridge_gradient", ("dw, misses.mean()", "misses.mean(), dw"), "wrong order"),
        ("ridge_gradient", ("dw, misses.mean()", "dw"), "Return 2 things"),
    ],
)
def test_other_faults_are_described(name, edits, words):
    report = result(name, solution(name, *edits))
    assert not report["passed"] and words in " ".join(report["advice"])


OTHER_METHODS = """
import math, random
import numpy as np
import overfit_lessons as ol

def mse(truth, guess):
    return sum((a - b) ** 2 for a, b in zip(truth, guess)) / len(truth)

def powers(x, degree):
    return [[value**k for k in range(1, degree + 1)] for value in x]

def k_fold(m, k, seed):
    fold = np.array(random.Random(seed).sample(range(m), m)) % k
    for i in range(k):
        yield fold != i, fold == i

def logistic_cost(X, y, w, b, lam):
    p = 1 / (1 + np.exp(-X.dot(w) - b))
    return -np.mean(np.log(np.where(y, p, 1 - p) + 1e-12)) + lam * w.dot(w) / 2 / len(y)

def logistic_gradient(X, y, w, b, lam):
    cost = lambda move: logistic_cost(X, y, w + move[1:], b + move[0], lam)
    slopes = [(cost(h) - cost(-h)) / 2e-5 for h in 1e-5 * np.eye(len(w) + 1)]
    return [slopes[1:], slopes[0]]

def classify(X, w, b):
    return 1 / (1 + np.exp(-(X @ w + b))) >= 0.5

def choose_lambda(x, y, degree, lams, splits):
    errors = [
        np.concatenate([
            ol.LinearRegression(degree, lam).fit(x[a], y[a]).losses(x[b], y[b]) for a, b in splits
        ]).mean()
        for lam in lams
    ]
    return min(zip(errors, lams))[1], np.array(errors)
"""


@pytest.mark.parametrize("name", re.findall(r"def (\w+)", OTHER_METHODS))
def test_any_right_method_passes(name):
    assert result(name, OTHER_METHODS)["passed"]


def test_a_traceback_has_only_the_learners_lines():
    code = "import numpy as np\ndef inner(y):\n    return np.stack([y, [1]])\n"
    evidence = result("mse", code + "def mse(y, predicted):\n    return inner(y)")["evidence"]
    assert re.findall(r'File "(.*)", line (\d+)', evidence) == [
        ("your code", "5"),
        ("your code", "3"),
    ]
    assert "return np.stack([y, [1]])" in evidence and "ValueError" in evidence


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def mse(y, predicted)\n    pass", "SyntaxError"),
        ("def MSE(y, predicted): ...", "no function called mse"),
        ("def mse(y): ...", "takes 1 positional argument"),
        ("def mse(y, predicted): return mse(y, predicted)", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("while True: print('again')", "kept printing"),
        ("def mse(y, predicted):\n    while True: print(y)", "kept printing"),
    ],
)
def test_broken_code_gets_a_short_report(code, words):
    text = run("mse", code)
    assert words in text and len(text) < 8000 and "checker.py" not in text


def test_the_demo_runs_only_with_passing_code():
    demo = "import numpy as np; print(mse(np.zeros(2), np.full(2, 3.0)))"
    assert result("mse", solution("mse"), demo)["demo"] == "9.0\n"
    assert result("mse", solution("mse", "mean", "sum"), demo)["demo"] == ""


def test_check_takes_the_functions_of_a_notebook():
    def mse(y, predicted):
        return np.mean((y - predicted) ** 2)

    assert "broadcast" in repr(check(mse))
    with pytest.raises(ValueError, match="function itself"):
        check("mse")
