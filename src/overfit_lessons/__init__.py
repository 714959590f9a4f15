"""A small numpy library for seeing overfitting and regularisation at work."""

from . import datasets
from .descent import Descent, EarlyStop, early_stopping, gradient_descent
from .evaluation import Errors, Sweep, cross_validate, learning_curve, sweep
from .fits import Fit, LinearFit, LogisticFit
from .metrics import error_rate, log_loss, mse
from .models import LinearRegression, LogisticRegression
from .redraws import Decomposition, bias_variance, redraw
from .selection import Selection, forward_selection
from .solvers import ConvergenceError
from .splits import holdout, k_fold, three_way
from .tables import Table, read_table
from .verdicts import verdict

__all__ = [
    "ConvergenceError",
    "Decomposition",
    "Descent",
    "EarlyStop",
    "Errors",
    "Fit",
    "LinearFit",
    "LinearRegression",
    "LogisticFit",
    "LogisticRegression",
    "Selection",
    "Sweep",
    "Table",
    "bias_variance",
    "cross_validate",
    "datasets",
    "early_stopping",
    "error_rate",
    "forward_selection",
    "gradient_descent",
    "holdout",
    "k_fold",
    "learning_curve",
    "log_loss",
    "mse",
    "read_table",
    "redraw",
    "sweep",
    "three_way",
    "verdict",
]
