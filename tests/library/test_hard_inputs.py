"""Inputs that trip fitting code, each with its right answer."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import overfit_lessons as ol

Linear, Logistic = ol.LinearRegression, ol.LogisticRegression
SIZES, PRICES = np.arange(800, 2601, 200), [150, 190, 200, 260, 255, 310, 305, 380, 360, 420]


def test_large_inputs():
    errors = [Linear(degree).fit(SIZES, PRICES).error(SIZES, PRICES) for degree in range(1, 10)]
    exact = [263.545455, 263.375, 259.108974, 258.157051, 250.461538, 233.961538, 149.968326]
    assert_allclose(errors, [*exact, 144.090703, 0], atol=1e-6)


def test_years():
    assert Linear(3).fit(range(2015, 2022), np.arange(-3, 4) ** 3).predict(2022) == pytest.approx(
        64
    )


@pytest.mark.parametrize("start", [1_700_000_000, 1_700_000_000_000, 10**15])
def test_timestamps(start):
    uneven = start + np.array([0, 1, 3])
    assert_allclose(Linear(2).fit(uneven, [5, 1, 9]).predict(uneven), [5, 1, 9], rtol=1e-12)
    assert Linear().fit(start + np.arange(4), [1, 3, 5, 7]).coefficients[1] == pytest.approx(2)


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.uint32, np.float32, object])
@pytest.mark.parametrize("standardize", [True, False])
def test_narrow_types_do_not_overflow(dtype, standardize):
    model = Linear(6, standardize=standardize)
    found = model.fit(SIZES.astype(dtype), np.array(PRICES, dtype)).predict(SIZES.astype(dtype))
    assert_allclose(ol.mse(PRICES, found), 233.961538)


def test_separable_classes():
    x, y = [-2, -1, 1, 2], [0, 0, 1, 1]
    fit = Logistic().fit(x, y)
    assert np.isfinite(fit.weights).all() and fit.predict(x).tolist() == y
    assert "no best fit exists" in fit.notes[0]
    penalised = Logistic(lam=1, standardize=False).fit(x, y)
    assert penalised.weights[0] == pytest.approx(1.00659431487, abs=1e-10)
    assert penalised.notes == ()


@pytest.mark.parametrize("copies", [1, 5000])
@pytest.mark.parametrize(
    ("x", "y", "tie"),
    [([-2, -1, 0, 0, 1, 2], [0, 0, 0, 1, 1, 1], 0), ([1, 2, 3, 4, 3], [0, 0, 1, 1, 0], 3)],
)
def test_nearly_separable_classes(x, y, tie, copies):
    fit = Logistic().fit(x * copies, y * copies)
    assert fit.probability(tie) == pytest.approx(0.5, abs=1e-6)
    assert "separable" in fit.notes[0]


@pytest.mark.parametrize("constant", [[0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [0, 0, 0]])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("lam", [0, 1e-9])
def test_a_constant_column_gets_no_weight(constant, standardize, penalty, lam):
    fit = Linear(1, lam, penalty, standardize).fit(np.c_[constant, [1, 2, 3]], [3, 5, 7])
    assert fit.weights[0] == 0
    assert_allclose(fit.coefficients, [1, 0, 2], rtol=1e-6)
    assert fit.predict([[99, 4]]) == pytest.approx(9)


@pytest.mark.parametrize("standardize", [True, False])
def test_a_tiny_column_is_real(standardize):
    x = np.c_[[1e-20, 2e-20, 3e-20], [1, 0, 1]]
    fit = Linear(standardize=standardize).fit(x, [1, 2, 3])
    assert fit.coefficients[1] == pytest.approx(1e20)


def test_one_quantity_in_two_units_counts_once():
    kelvin = 300 + np.array([0.01, 0.04, 0.03, 0.09, 0.07])
    y = [1, 3, 2, 7, 4]
    fit = Linear().fit(np.c_[kelvin, kelvin * 1.8 - 459.67], y)
    assert_allclose(fit.weights, Linear().fit(kelvin, y).weights[0] / 2)
    assert "not unique" in fit.notes[0]


def test_confident_scores_cost_what_they_should():
    fit = Logistic(lam=1, standardize=False).fit([-1, 1], [0, 1])
    x = np.array([40, -40, 4000]) / fit.weights[0]
    assert fit.data_cost(x[:2], [0, 1]) == pytest.approx(40)
    assert fit.data_cost(x[2:], [0]) == pytest.approx(4000)


def test_a_column_of_targets_does_not_broadcast():
    assert ol.mse([[1], [2], [3]], [1, 2, 3]) == 0
    assert ol.error_rate([1, 0], [[1], [0]]) == 0
    assert Linear().fit([1, 2, 3], [[1], [2], [3]]).predict([4]).shape == (1,)


@pytest.mark.parametrize(
    ("lam", "penalty", "slope"), [(1, "l2", 1.6), (1, "l1", 1.75), (8, "l1", 0), (9, "l1", 0)]
)
def test_the_lam_convention(lam, penalty, slope):
    fit = Linear(1, lam, penalty).fit([-1, -1, 1, 1], [0, 2, 4, 6])
    assert_allclose([fit.intercept, *fit.weights], [3, slope], atol=0)


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical])
def test_text_labels(wrap):
    fit = Logistic().fit([0, 0, 0, 1, 1, 1], wrap(["no", "no", "yes", "no", "yes", "yes"]))
    assert fit.predict([0, 1]).tolist() == ["no", "yes"]
    assert_allclose(fit.probability([0, 1]), [1 / 3, 2 / 3])
    assert fit.notes == ()


@pytest.mark.parametrize("copies", [1, 20_000])
def test_too_few_distinct_inputs(copies):
    fit = Linear(5).fit([1, 1, 2, 2, 3, 3] * copies, [0, 2, 3, 5, 1, 3] * copies)
    assert_allclose(fit.predict([1, 2, 3]), [1, 4, 2])
    assert "not unique" in fit.notes[0] and fit.weight_size < 2
    assert Linear(2).fit([0, 0], [4, 6]).predict(3) == 5
    assert Linear(2).fit([7], [4]).predict(3) == 4


@pytest.mark.parametrize("degree", [2, 3, 8])
@pytest.mark.parametrize(("a", "b"), [(36.6, 37.2), (1e6 + 0.1, 1e6 + 0.4), (-0.1, 0.7)])
def test_a_two_valued_input(a, b, degree):
    fit = Linear(degree).fit([a, a, b, b], [1, 2, 4, 5])
    assert fit.predict((a + b) / 2) == pytest.approx(3)
    assert (fit.weights[1::2] == 0).all()


def test_degree_zero():
    assert Linear(0, 1, "l1").fit([1, 2], [3, 5]).predict(9) == 4
    assert Linear(0, standardize=False).fit([1, 2], [3, 5]).coefficients.tolist() == [4]
    assert Logistic(0).fit([1, 2, 3, 4], [0, 1, 1, 1]).probability(9) == pytest.approx(0.75)
