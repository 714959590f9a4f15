"""The fitting routines, one to a file. Each serves several values of λ in one call."""


class ConvergenceError(RuntimeError):
    """Raised in place of a fit that did not reach the lowest cost.

    Examples
    --------
    >>> issubclass(ol.ConvergenceError, RuntimeError)
    True
    """
