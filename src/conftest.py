"""Names that every doctest may use."""

from typing import Any

import numpy as np
import pytest

import overfit_lessons as ol


@pytest.fixture(autouse=True)
def _doctest_names(doctest_namespace: dict[str, Any]) -> None:
    doctest_namespace.update(np=np, ol=ol)
