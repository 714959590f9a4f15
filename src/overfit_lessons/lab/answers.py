"""What the lab draws: the points, a fit, the errors of every setting, and refits."""

import numpy as np

from .. import evaluation
from ..checks import Floats
from ..fits import Fit
from ..models import LogisticRegression
from ..redraws import redraw
from .presets import PRESETS
from .setup import FOLDS, Json, Setup, examples

REDRAWS = 20
HELD_OUT_SHOWN = 200  # more would bury the fit; errors use them all
ENOUGH_ROWS = 4 * FOLDS
SYMBOLS = {1: ("x",), 2: ("x₁", "x₂")}
_latest: dict[LogisticRegression, Fit] = {}  # in a drag, each fit is a head start on the next


def sample(setup: Setup) -> Json:
    """A preset's points, and its truth at even steps across the frame, row by row."""
    preset = PRESETS[setup.data["preset"]]
    inputs = len(preset.process.ranges)
    steps = [np.linspace(*ends, 121 if inputs == 1 else 41) for ends in preset.frame[:inputs]]
    cells = np.column_stack([each.ravel() for each in np.meshgrid(*steps)])
    return {
        "points": setup.drawn().tolist(),
        "heldOut": [_rounded(point) for point in setup.held_out()[:HELD_OUT_SHOWN]],
        "truth": _rounded(preset.process.truth(cells)),
    }


def fit(setup: Setup) -> Json:
    training = setup.training()
    model, dragging = setup.model, "points" in setup.data
    if isinstance(model, LogisticRegression) and dragging:
        made: Fit = model.fit(*training, near=_latest.pop(model, None))
        _latest.clear()
        _latest[model] = made
    else:
        made = model.fit(*training)
    names = made.terms.names(SYMBOLS[training.x.shape[1]])
    return {
        "polynomial": polynomial(made),
        "terms": names,
        "weights": _rounded(made.weights),
        "weightSize": made.weight_size,
        "coefficients": _rounded(made.coefficients),
        "training": made.error(*training),
        "heldOut": made.error(*examples(setup.held_out())) if setup.process else None,
        "notes": made.notes,
    }


def sweep(setup: Setup) -> Json:
    """Every setting's errors and verdict: on held-out points or, for own data, over folds."""
    x, y = setup.training()
    rarest = int(min(y.sum(), (1 - y).sum())) if setup.model.classifies else len(y)
    if not setup.process and (len(y) < FOLDS or rarest < 2):
        need = f"{FOLDS} rows" + ", and two of each class" * setup.model.classifies
        raise ValueError(f"There are too few rows to tell. Cross-validation needs {need}.")
    validation = examples(setup.held_out()) if setup.process else None
    result = evaluation.sweep(
        setup.model, x, y, setup.degrees, setup.lams, FOLDS, validation=validation
    )
    doubt = ""
    if not setup.process:
        if len(y) < ENOUGH_ROWS or rarest < FOLDS:
            need = f"{ENOUGH_ROWS} rows" + f", and {FOLDS} of each class" * setup.model.classifies
            doubt = f"There are too few rows to tell. A verdict needs {need}."
        elif result.verdict[0, -1] == "about right":
            doubt = "The stiffest model does as well as any: no pattern, or too few rows to tell."
    return {
        "training": result.training.tolist(),
        "heldOut": result.validation.tolist(),
        "spread": [_rounded(row) for row in result.standard_error],
        "verdict": result.verdict.tolist(),
        "best": {"degree": result.best.degree, "lam": result.best.lam},
        "doubt": doubt,
    }


def redraws(setup: Setup) -> Json:
    """The same model, fitted to the same inputs with fresh noise."""
    assert setup.process
    x = setup.training().x
    if setup.model.classifies:
        labels = setup.process.draw_many(x=x, count=REDRAWS).y
        if (labels == labels[:, :1]).all(axis=1).any():
            raise ValueError("With fresh noise these points can all be of one class. Add more.")
    fits = redraw(setup.model, setup.process, x=x, count=REDRAWS)
    return {"polynomials": [polynomial(fits[i]) for i in range(REDRAWS)]}


def polynomial(made: Fit) -> Json:
    """The fit's score in a form that the page can trace at any zoom.

    With u and v the inputs less ``centre`` and times ``scale``, ``rows[j][i]`` multiplies uⁱvʲ.
    """
    terms, degree = made.terms, made.model.degree
    weights = made.weights / terms.terms.spread
    height = degree + 1 if len(terms.inputs.centre) == 2 else 1
    rows = [[0.0] * (degree + 1 - j) for j in range(height)]
    rows[0][0] = float(made.intercept - weights @ terms.terms.centre)
    for factors, weight in zip(terms.factors, weights.tolist(), strict=True):
        rows[factors.count(1)][factors.count(0)] = weight
    centre, scale = terms.inputs.centre, 1 / terms.inputs.spread
    return {"centre": centre.tolist(), "scale": scale.tolist(), "rows": rows}


def _rounded(values: Floats) -> list[float]:
    """Four digits are enough for what is only looked at, and keep the download small."""
    return [float(f"{value:.4g}") for value in values.tolist()]
