"""Least squares, ridge and lasso against exact arithmetic and scikit-learn."""

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import overfit_lessons as ol

seeds = st.integers(0, 10_000)


def sample(seed, m=30, n=1):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 2, (m, n))
    return x, np.sin(3 * x).sum(axis=1) + rng.normal(0, 0.3, m)


def exact_ridge(x, y, degree, lam):
    """Raw-power ridge in 150-digit arithmetic; λ = 0 is taken as the limit from above."""
    with mpmath.workdps(150):
        a = mpmath.matrix([[mpmath.mpf(float(v)) ** k for k in range(degree + 1)] for v in x])
        penalty = mpmath.diag([0] + [lam or mpmath.mpf("1e-60")] * degree)
        theta = mpmath.lu_solve(a.T * a + penalty, a.T * mpmath.matrix([float(v) for v in y]))
        return np.array(theta.tolist(), float).ravel(), np.array(
            (a * theta).tolist(), float
        ).ravel()


def pipeline(degree, last):
    terms = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), terms, StandardScaler(), last)


@pytest.mark.parametrize(("low", "high", "degree"), [(-9, -3, 10), (0, 20, 5), (1e5, 3e6, 3)])
def test_coefficients_match_exact_arithmetic(low, high, degree):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(low, high, 80), rng.normal(size=80)
    fit = ol.LinearRegression(degree).fit(x, y)
    assert_allclose(fit.coefficients, exact_ridge(x, y, degree, 0)[0], rtol=1e-10)


@given(seeds, st.integers(1, 4), st.integers(1, 3), st.sampled_from([1e-3, 1, 100]))
def test_ridge_matches_scikit_learn(seed, degree, n, lam):
    x, y = sample(seed, m=[20, 3000][seed % 2], n=n)
    fit = ol.LinearRegression(degree, lam).fit(x, y)
    peer = pipeline(degree, Ridge(alpha=lam, solver="svd")).fit(x, y)
    assert_allclose(fit.weights, peer[-1].coef_, atol=1e-8)
    assert_allclose(fit.predict(x + 0.1), peer.predict(x + 0.1), atol=1e-8)
    assert_allclose(PolynomialFeatures(degree).fit_transform(x) @ fit.coefficients, fit.predict(x))


@given(seeds, st.integers(1, 3), st.sampled_from([0.1, 1, 10]))
def test_lasso_matches_scikit_learn(seed, degree, lam):
    x, y = sample(seed, m=[40, 400][seed % 2], n=2)
    fit = ol.LinearRegression(degree, lam, "l1").fit(x, y)
    peer = pipeline(degree, Lasso(alpha=lam / len(y), tol=1e-13, max_iter=10**6)).fit(x, y)[-1]
    assert_allclose(fit.weights, peer.coef_, atol=1e-7)
    assert np.array_equal(fit.weights == 0, peer.coef_ == 0)


@given(seeds, st.sampled_from(["high degree", "wide", "twins"]))
def test_lasso_is_optimal_on_awkward_terms(seed, kind):
    x, y = sample(seed, m=12, n={"high degree": 1, "wide": 40, "twins": 3}[kind])
    x, degree = (np.hstack([x, -x]), 2) if kind == "twins" else (x, 12 if x.shape[1] == 1 else 1)
    lams = np.logspace(-6, 2, 9)
    path = ol.LinearRegression(degree, penalty="l1").path(x, y, lams)
    design = pipeline(degree, "passthrough").fit_transform(x)
    for lam, fit in zip(lams, path, strict=True):
        pull = design.T @ (y - fit.predict(x)) / lam
        assert np.abs(pull).max() <= 1 + 1e-3
        assert_allclose(pull[fit.weights != 0], np.sign(fit.weights[fit.weights != 0]), atol=1e-3)
        alone = ol.LinearRegression(degree, lam, "l1").fit(x, y)
        assert alone.cost(x, y) == pytest.approx(fit.cost(x, y), rel=1e-6)


@pytest.mark.parametrize("lam", [0, 1e-3, 1])
@pytest.mark.parametrize("repeats", [1, 4])
@pytest.mark.parametrize(("start", "step"), [(0, 0.1), (0, 3), (800, 200), (2015, 1), (1.7e9, 1)])
def test_raw_powers_are_right_or_refused(start, step, repeats, lam):
    x = start + step * (np.arange(12) // repeats)
    y = np.random.default_rng(0).normal(size=12)
    fitted = []
    for degree in range(1, 10):
        try:
            fit = ol.LinearRegression(degree, lam, standardize=False).fit(x, y)
        except ValueError as error:
            assert "standardize=True" in str(error)
            continue
        fitted.append(degree)
        assert_allclose(fit.predict(x), exact_ridge(x, y, degree, lam)[1], atol=1e-5)
    assert 1 in fitted
    assert start or repeats > 1 or len(fitted) == 9


def test_raw_lasso_matches_scikit_learn():
    x, y = sample(0, n=2)
    x = x * [1, 50] + 3
    fit = ol.LinearRegression(1, 2, "l1", standardize=False).fit(x, y)
    peer = Lasso(alpha=2 / 30, tol=1e-13).fit(x, y)
    assert_allclose([fit.intercept, *fit.weights], [peer.intercept_, *peer.coef_])


@given(seeds)
def test_training_error_never_rises_with_degree(seed):
    x, y = sample(seed, m=20)
    errors = [ol.LinearRegression(degree).fit(x, y).error(x, y) for degree in range(13)]
    assert np.diff(errors).max() <= 1e-10
    assert errors[0] == pytest.approx(y.var())


@given(seeds, st.sampled_from(["l1", "l2"]))
def test_weight_norm_never_rises_with_lam(seed, penalty):
    path = ol.LinearRegression(7, penalty=penalty).path(*sample(seed), [0, *np.logspace(-4, 4, 17)])
    norms = np.linalg.norm(path.weights, ord=int(penalty[1]), axis=1)
    assert np.diff(norms).max() <= 1e-9


@given(seeds, st.sampled_from([1e-200, 1e-3, -7, 1e200]), st.sampled_from([0, 1e4]))
def test_units_origin_and_row_order_do_not_matter(seed, unit, origin):
    x, y = sample(seed, n=2)
    order = np.random.default_rng(seed).permutation(len(y))
    moved = (x + origin) * [unit, 1]
    for model in [ol.LinearRegression(3), ol.LinearRegression(8), ol.LinearRegression(3, 1, "l1")]:
        expected = model.fit(x, y).predict(x * 0.9)
        found = model.fit(moved[order], y[order]).predict((x * 0.9 + origin) * [unit, 1])
        assert_allclose(found, expected, atol=1e-5)


def test_an_undetermined_fit_has_the_smallest_weights():
    x, y = sample(1, m=5, n=2)
    fit = ol.LinearRegression(4).fit(x, y)
    design = pipeline(4, "passthrough").fit_transform(x)
    assert_allclose(fit.weights, np.linalg.pinv(design, 1e-10) @ (y - y.mean()))
    assert "not unique" in repr(fit)


def test_fitting_changes_nothing_and_fits_are_frozen():
    x, y = sample(0)
    before = x.copy(), y.copy()
    model = ol.LinearRegression(3)
    fit = model.fit(x, y)
    assert np.array_equal(x, before[0]) and np.array_equal(y, before[1])
    with pytest.raises(AttributeError):
        model.degree = 2
    with pytest.raises(AttributeError):
        fit.intercept = 0
    with pytest.raises(AttributeError):
        model.alpha = 2
    with pytest.raises(ValueError, match="read-only"):
        fit.weights[0] = 0


def test_a_fit_survives_lapack_giving_up_once(monkeypatch):
    x, y = sample(0)
    expected, real, calls = ol.LinearRegression(4, 1).fit(x, y), np.linalg.svd, []

    def gives_up_once(*args, **options):
        calls.append(1)
        if len(calls) == 1:
            raise np.linalg.LinAlgError("SVD did not converge")
        return real(*args, **options)

    monkeypatch.setattr(np.linalg, "svd", gives_up_once)
    assert_allclose(ol.LinearRegression(4, 1).fit(x, y).weights, expected.weights)


@pytest.mark.parametrize("lam", [1e-4, 0.1, 100])
def test_lasso_is_exact_when_the_penalty_is_faint_and_the_terms_nearly_alike(lam):
    sales = ol.datasets.ames()
    x, y = sales["lot_area_sqft"][:60], sales["sale_price"][:60]
    fit = ol.LinearRegression(12, lam, "l1").fit(x, y)
    used = fit.weights != 0
    with mpmath.workdps(80):
        z = [(mpmath.mpf(value) - x.mean()) / x.std() for value in x]
        terms = np.array([[value**k for k in range(1, 13)] for value in z])
        terms -= terms.sum(axis=0) / 60
        terms /= ((terms**2).sum(axis=0) / 60) ** 0.5
        kept, force = terms[:, used], lam * np.sign(fit.weights[used])
        exact = np.ravel(mpmath.lu_solve((kept.T @ kept).tolist(), y @ kept - force).tolist())
        pull = ((y - kept @ exact) @ terms).astype(float)
    assert np.abs(pull).max() <= lam * (1 + 1e-6)
    assert_allclose(fit.weights[used], exact.astype(float), rtol=1e-4)
