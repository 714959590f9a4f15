"""Nested cross-validation, and the honesty of its range."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import binomtest

import overfit_lessons as ol

import simulations

Linear, Logistic, data = ol.LinearRegression, ol.LogisticRegression, ol.datasets


def test_it_equals_tuning_inside_each_fold():
    x, y = data.SINE.draw(43)
    grid = {"degree": [1, 3, 5, 9], "lam": [0, 1], "metric": "mae"}
    errors, baselines = [], []
    for train, held in ol.k_fold(43):
        fit = ol.sweep(Linear(), x[train], y[train], **grid).simplest.fit(x[train], y[train])
        errors.append(np.abs(fit.predict(x[held]) - y[held]).mean())
        baselines.append(np.abs(np.median(y[train]) - y[held]).mean())
    report = ol.assess(Linear(), x, y, **grid)
    assert (report.error, report.baseline) == pytest.approx((np.mean(errors), np.mean(baselines)))
    final = ol.sweep(Linear(), x, y, **grid).simplest.fit(x, y)
    assert report.fit.predict(x) == pytest.approx(final.predict(x))


@pytest.mark.parametrize("kind", ["groups", "hidden groups", "time"])
def test_inner_folds_keep_to_the_outer_ones(kind):
    crossings = []

    @dataclass(frozen=True)
    class Spy:
        setting: int = 0

        def fit(self, x, y):
            def predict(new):
                if not np.array_equal(new, x):
                    shared = set(x[:, 0] // 4) & set(new[:, 0] // 4)
                    crossings.append(new.min() < x.max() if kind == "time" else bool(shared))
                return np.zeros(len(new))

            return SimpleNamespace(predict=predict)

    rows = np.arange(80)
    options = {
        "groups": {"groups": rows // 4},
        "hidden groups": {"folds": ol.k_fold(80, groups=rows // 4)},
        "time": {"folds": ol.time_folds(80)},
    }[kind]
    ol.assess(Spy(), rows, np.random.default_rng(0).normal(size=80), setting=[0, 1], **options)
    assert len(crossings) > 50 and not any(crossings)


@pytest.mark.slow
@pytest.mark.parametrize("metric", ["mae", "mse"])
def test_the_range_holds_on_real_houses(metric):
    held, width = simulations.on_ames(30, metric)
    assert held >= 0.8 and width < (2 if metric == "mae" else 25)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "metric"), [("SINE", "mse"), ("HOUSES", "mae"), ("CHIPS", None)])
def test_the_range_holds_on_invented_data(name, metric):
    held, width = simulations.on_invented(name, 80, 25, metric)
    assert held >= 0.88 and width < 5


def test_a_few_wild_rows_give_a_wide_range_and_a_note():
    x, y = data.SINE.draw(200)
    calm = ol.assess(Linear(3), x, y)
    y[:2] += 5
    wild = ol.assess(Linear(3), x, y)
    assert calm.high / calm.low < 2 and calm.notes == ()
    assert wild.high / wild.low > 10 and "A few rows dominate" in wild.notes[0]


def test_no_mistakes_is_not_a_promise_of_none():
    y = np.arange(60) < 30
    x = np.random.default_rng(0).normal(size=60) + 20 * y
    rate, auc = (ol.assess(Logistic(lam=1), x, y, metric=each) for each in (None, "auc"))
    exact = 1 - 0.025 ** (1 / 60)  # the top of the binomial's range
    assert (rate.low, rate.error) == (0, 0) and exact < rate.high < 1.5 * exact
    assert (auc.error, auc.high, auc.baseline) == (1, 1, 0.5) and 0.8 < auc.low < 0.9


@pytest.mark.parametrize(("rows", "mistakes"), [(540, 0), (540, 1), (540, 3), (60, 6), (20_000, 0)])
def test_an_error_rates_range_is_near_the_exact_binomials(rows, mistakes):
    y = np.arange(rows) % 2
    x = np.where(np.arange(rows) < mistakes, 1 - y, y)
    report = ol.assess(ol.Tree(1, classifies=True), x, y)
    exact = binomtest(mistakes, rows).proportion_ci()
    assert report.error == pytest.approx(mistakes / rows)
    assert report.low <= exact.low + 1e-4 and exact.high <= report.high < 1.4 * exact.high
    assert report.table().rows[1][2] != "0.0%"


def test_noise_is_reported_as_noise():
    x, y = np.random.default_rng(0).normal(size=(2, 100))
    report = ol.assess(Linear(), x, y, degree=range(1, 6))
    assert "No pattern" in report.notes[0] and report.low < report.baseline < report.high
