"""Names that every doctest may use."""

from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pytest

import overfit_lessons as ol
from overfit_lessons import plotting


@pytest.fixture(autouse=True)
def _doctest_names(doctest_namespace: dict[str, Any]) -> Iterator[None]:
    doctest_namespace.update(np=np, ol=ol, plot=plotting, plt=plt)
    yield
    plt.close("all")
