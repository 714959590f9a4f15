"""The newer models and the tools, used one step off the usual path."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import check_estimator

import overfit_lessons as ol
from overfit_lessons.models import prepared

SINE = ol.datasets.SINE.draw(30)
NOT_AS_SCIKIT_LEARN = {
    "check_fit1d": "A flat x is one input, as for all our models.",
    "check_parameters_default_constructible": "The wrapper needs a model.",
    "check_do_not_raise_errors_in_init_or_set_params": "A model checks its settings when made.",
}


@pytest.mark.parametrize("far", [1e4, 1e7, 1.7e9, 1e15])
def test_neighbours_tell_rows_apart_in_a_far_cluster(far):
    x, y = np.r_[0:6, far + np.arange(4)], np.arange(10.0)
    assert ol.Neighbours(1).fit(x, y).predict(x).tolist() == y.tolist()
    assert ol.Neighbours(1).fit(x, y).predict(far + 1.5) == 7.5  # a true tie is still one


@pytest.mark.parametrize(
    "model", [ol.Neighbours(2, True), ol.Tree(3, 2, True), ol.Forest(2, classifies=True)]
)
@given(st.integers(0, 99), st.sampled_from([19, 20]))
def test_the_names_of_the_classes_change_no_prediction(model, seed, count):
    rng = np.random.default_rng(seed)
    (x, new), y = rng.normal(size=(2, 40, 2)), np.arange(40) < count
    said = model.fit(x, np.where(y, "a", "b")).predict(new) == "a"
    assert (said == (model.fit(x, np.where(y, "z", "b")).predict(new) == "z")).all()


@given(st.sampled_from([0, 0.1, 20230101, 1.7e12, -3e15]), st.sampled_from([1e-9, 1, 7]))
def test_a_trees_printed_threshold_divides_the_rows_as_the_tree_does(start, step):
    x = start + max(step, 4 * np.spacing(abs(start))) * np.arange(4)
    written = re.search("≤ (.*):", ol.Tree(1).fit(x, [0, 0, 5, 5.5]).rules())[1]
    plain = written.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    assert x[1] <= float(plain) < x[2]


def test_several_seeds_are_a_setting():
    model = ol.Network(steps=20)
    result = ol.sweep(model, *SINE, seed=[0, 1])
    alone = [ol.cross_validate(model.changed(seed=s), *SINE).validation.mean() for s in (0, 1)]
    assert result.validation == pytest.approx(alone) and result.notes == ()
    assert ol.assess(model, *SINE, seed=[0, 1]).fit.model.seed in (0, 1)


@pytest.mark.parametrize(
    ("call", "ours"),
    [
        (lambda: ol.sweep(ol.Network(), *SINE, cv=3), "folds"),
        (lambda: ol.assess(ol.Tree(), *SINE, scoring="r2"), "metric"),
        (lambda: ol.sweep(ol.LinearRegression(), *SINE, alpha=[1]), "lam"),
        (lambda: ol.cross_validate(ol.Tree(), *SINE, cv=3), "folds"),
        (lambda: ol.learning_curve(ol.Tree(), *SINE, train_sizes=[3]), "sizes"),
        (lambda: ol.LogisticRegression(C=1), "lam"),
        (lambda: ol.Forest(n_estimators=5), "trees"),
    ],
)
def test_a_word_of_scikit_learns_is_answered_with_ours(call, ours):
    with pytest.raises(TypeError, match=f"Here it is {ours}="):
        call()


def test_a_network_that_ends_flat_says_so():
    dead = ol.Network(rate=1).fit(*SINE)
    assert np.ptp(dead.predict(SINE.x)) < 1e-6 and "Lower the rate" in dead.notes[0]
    assert ol.Network(steps=5).fit(*SINE).notes == ol.Network().fit([1, 2], [3, 3]).notes == ()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("classifies", [False, True])
@pytest.mark.parametrize(
    "model", [None, ol.Neighbours(1), ol.Tree(), ol.Forest(5), ol.Network(steps=50)]
)
def test_scikit_learns_own_checks_pass_but_for_those_declared(model, classifies):
    line = ol.LogisticRegression() if classifies else ol.LinearRegression()
    wrapped = ol.as_estimator(model.changed(classifies=classifies) if model else line)
    results = check_estimator(wrapped, expected_failed_checks=NOT_AS_SCIKIT_LEARN, on_skip=None)
    failed = {each["check_name"] for each in results if each["status"] == "xfail"}
    assert failed == set(NOT_AS_SCIKIT_LEARN)


def test_a_table_too_wide_to_encode_is_refused_from_its_first_rows(monkeypatch):
    labels = pd.Categorical.from_codes(np.arange(600_000) % 50, [f"l{i}" for i in range(50)])
    frame, read = pd.DataFrame(dict.fromkeys(range(20), labels)), prepared.table_of
    monkeypatch.setattr(prepared, "table_of", lambda x: read(x) if len(x) < 10_000 else 1 / 0)
    with pytest.raises(ValueError, match="600,000 rows would have 1,000 columns"):
        ol.Prepared(ol.LinearRegression()).fit(frame, np.zeros(len(frame)))


def test_a_long_table_is_predicted_in_parts(monkeypatch):
    table = ol.read_table(ol.datasets.sample_file("flats"))
    fit = ol.Prepared(ol.Tree()).fit(table.select("Area", "District"), table["Rent"])
    whole = fit.predict(table)
    monkeypatch.setattr(prepared, "CELLS_AT_ONCE", 50)
    assert fit.predict(table).tolist() == whole.tolist()


def test_a_tiny_network_is_not_allowed_hours():
    with pytest.raises(ValueError, match="would take too long"):
        ol.Network(2, 1, 100_000).fit(np.arange(1e6), np.arange(1e6))
