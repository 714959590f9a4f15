"""Long work that its caller can pause and resume, as a page must if it is to stay responsive.

The work is a generator. It yields wherever it could pause, and returns its result.
"""

from collections.abc import Generator
from typing import Any, TypeVar

Result = TypeVar("Result")
Pausable = Generator[Any, None, Result]


def finish(work: Pausable[Result]) -> Result:
    """Do the rest of the work without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
