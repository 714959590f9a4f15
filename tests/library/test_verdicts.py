"""The rule must say what a learner who looks at the picture would say."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor

import overfit_lessons as ol
from overfit_lessons.browser.lab.presets import LAMS, PRESETS

import simulations

Linear, Logistic, data = ol.LinearRegression, ol.LogisticRegression, ol.datasets


def like_the_lab(name, seed=None):
    preset = PRESETS[name]
    (size, usual), (held_size, held_seed) = preset.training, preset.held_out
    train = preset.process.draw(size, seed=usual if seed is None else seed)
    if name == "houses" and seed is None:
        train = data.five_houses()
    held_out = preset.process.draw(held_size, seed=held_seed)
    model = simulations.model_for(preset.process)
    return ol.sweep(model, *train, preset.degrees, LAMS, validation=held_out)


def test_a_cure_is_called_a_cure():
    result = like_the_lab("sine")
    assert result.verdict[8, [0, LAMS.index(0.03)]].tolist() == ["overfits", "about right"]
    rows = [row for name in PRESETS if name != "houses" for row in like_the_lab(name).verdict]
    cured = ["about right" in row for row in rows if row[0] == "overfits"]
    assert len(cured) > 35 and sum(cured) >= len(cured) - 1


@pytest.mark.parametrize("name", PRESETS)
def test_the_ends_of_the_sliders_get_the_obvious_verdicts(name):
    verdicts = like_the_lab(name).verdict
    assert set(verdicts[0]) == set(verdicts[:, -1]) == {"underfits"}
    assert verdicts[-1, 0] == "overfits"


def test_the_lesson_on_lam_and_the_lab_agree():
    train, fifty = data.STOPPING.draw(10, seed=1), data.STOPPING.draw(50, seed=200)
    lams = [0, 0.001, 0.01, 0.1, 1, 10, 100, 1000, 10_000]
    lesson = ol.sweep(Linear(9), *train, lam=lams, validation=fifty).verdict[0]
    lab = like_the_lab("stopping").verdict[8, list(map(LAMS.index, lams))]
    assert lesson.tolist() == lab.tolist() and lesson[3] == "about right"


def test_a_fit_that_leaves_the_plot_overfits_even_with_a_high_training_error():
    result, at = like_the_lab("houses", seed=2), (11, LAMS.index(10))
    assert result.training[at] > 700 and result.validation[at] > 100_000
    assert result.verdict[at] == "overfits"


def test_a_line_with_a_wide_gap_still_underfits():
    train, fresh = data.STOPPING.draw(10, seed=1), data.STOPPING.draw(200, seed=100)
    result = ol.sweep(Linear(), *train, [1, 5], [0, 0.03], validation=fresh)
    assert result.best == Linear(5, 0.03) and result.verdict[0, 0] == "underfits"


@pytest.mark.parametrize("name", PRESETS)
def test_past_the_lams_that_are_about_right_a_fit_only_underfits(name):
    for result in (like_the_lab(name, seed) for seed in range(2, 8)):
        for row, wild in zip(result.verdict, result.score > result.baseline_score, strict=True):
            if len(fine := np.flatnonzero(row == "about right")):
                assert ((row == "underfits") | wild)[fine[-1] + 1 :].all()


def test_the_fault_needs_no_order_of_knobs():
    class Backwards:
        knobs = (ol.Knob("degree", "Degree", ()),)

        def __init__(self, degree=1):
            self.degree = degree

        def fit(self, x, y):
            return ol.Neighbours(self.degree).fit(x, y)

    noisy = replace(data.SINE, noise=0.3)
    train, fresh = noisy.draw(60), noisy.draw(500, seed=1)
    result = ol.sweep(Backwards(), *train, degree=[1, 7, 50], validation=fresh)
    assert result.verdict.tolist() == ["overfits", "about right", "underfits"]


def test_a_lone_deep_tree_of_a_forest_overfits_whoever_made_the_forest():
    noisy = replace(data.SINE, noise=0.3)
    train, fresh = noisy.draw(60), noisy.draw(500, seed=1)
    ours = ol.sweep(ol.Forest(), *train, trees=[1, 30], depth=[1, 3, None], validation=fresh)
    grid = {"n_estimators": [1, 30], "max_depth": [1, 3, None]}
    theirs = ol.sweep(RandomForestRegressor(), *train, **grid, validation=fresh)
    for result in ours, theirs:
        assert result.verdict[0, [0, 2]].tolist() == ["underfits", "overfits"]
        assert "unlimited" in repr(result) and "None" not in repr(result)


def test_the_best_of_a_bad_lot_overfits():
    result = ol.sweep(Linear(), *data.SINE.draw(12), degree=[8, 9, 10])
    assert set(result.verdict.flat) == {"overfits"} and not result.pattern
    assert "Every setting overfits" in result.notes[0] and result.simplest == result.best


def test_with_no_noise_a_tiny_error_is_about_right():
    result = ol.sweep(Linear(), *replace(data.SINE, noise=0).draw(30), degree=range(1, 13))
    assert result.verdict[:, 0].tolist() == ["underfits"] * 4 + ["about right"] * 8


def test_a_lucky_constant_is_no_pattern():
    rng = np.random.default_rng(0)
    x, held = rng.uniform(size=12), (rng.uniform(size=1000), rng.normal(size=1000))
    y = rng.normal(size=12) + 1
    result = ol.sweep(ol.Network(), x, y, steps=[1], validation=held)
    assert result.validation.min() < 0.997 * result.baseline and not result.pattern


def test_a_line_through_six_points_that_lie_on_one_is_about_right():
    x, y = np.arange(1.5, 7), [2.1, 3.9, 6.2, 8.1, 9.7, 12.4]
    result = ol.sweep(Linear(penalty="l1"), x, y, degree=range(5), lam=[0, 1e-4])
    assert result.verdict[:2, 0].tolist() == ["underfits", "about right"]


def test_a_class_of_a_few_rows_is_called_rough():
    x = np.arange(100.0)
    assert "only 4 of the rows" in " ".join(ol.sweep(Logistic(), x, x > 95, lam=[0.1, 1]).notes)


def test_a_grid_in_one_dictionary_is_refused_in_plain_words():
    with pytest.raises(TypeError, match="unpack"):
        ol.sweep(Linear(), *data.five_houses(), {"degree": [1, 2]})


@pytest.mark.parametrize("inputs", ["uniform", "normal"])
@pytest.mark.parametrize("noise", [0.3, 1])
def test_one_outlier_hides_no_line(inputs, noise):
    for rng in map(np.random.default_rng, range(25)):
        x = getattr(rng, inputs)(size=2000)
        y = 2 * x + rng.normal(0, noise, 2000)
        y[0] = 200
        assert ol.sweep(Linear(), x, y, degree=[0, 1, 2]).verdict[0, 0] == "underfits"


def test_a_rare_class_is_seen_though_the_error_rate_is_blind_to_it():
    sales = data.ames()
    result = ol.sweep(Logistic(), sales["year_built"], sales["central_air"], degree=range(4))
    assert result.validation.min() >= result.baseline - 0.001
    assert result.pattern and result.best.degree > 0 and result.verdict[0, 0] == "underfits"
    assert f"{result.score.min():.3g}" in repr(result)


def test_coin_flips_have_no_pattern():
    for rng in map(np.random.default_rng, range(20)):
        x, y = rng.normal(size=(100, 2)), rng.random(100) < 0.5
        result = ol.sweep(Logistic(), x, y, [1, 2, 6], [0, 1, 1000])
        assert "No pattern" in result.notes[0] and "underfits" not in result.verdict


def test_clean_separation_is_about_right():
    for rng in map(np.random.default_rng, range(20)):
        y = np.arange(100) < 50
        result = ol.sweep(
            Logistic(), rng.normal(size=(100, 2)) + 8 * y[:, None], y, lam=[0, 1, 100]
        )
        assert result.verdict[0].tolist() == ["about right", "about right", "underfits"]
        assert result.notes == ()


def test_stopping_a_classifier_waits_for_confidence():
    rng = np.random.default_rng(0)
    x = rng.normal(size=700)
    y = rng.random(700) < 1 / (1 + np.exp(-3 * x))
    run = ol.gradient_descent(Logistic(), x[:500], y[:500])
    stop = ol.early_stopping(run, x[500:], y[500:])
    assert stop.fit.probability([-3, 3]) == pytest.approx([0, 1], abs=0.01)
    assert stop.validation == pytest.approx(run.fits.error(x[500:], y[500:]))
    assert ol.early_stopping(run, x[500:], y[500:], metric="error_rate").step < stop.step


@pytest.mark.parametrize("copies", [2, 3, 10])
def test_copied_rows_share_a_fold(copies):
    rng = np.random.default_rng(0)
    x = rng.uniform(size=15)
    y, rows = 2 * x + rng.normal(0, 0.3, 15), rng.permutation(15 * copies) % 15
    result = ol.sweep(Linear(), x[rows], y[rows], degree=range(10))
    assert result.best.degree == 1 and f"{15 * (copies - 1)} of the" in result.notes[0]
    assert "copies" in ol.cross_validate(Linear(), x[rows], y[rows], folds=len(rows)).notes[0]
    patients, diagnosis = data.TUMOURS.draw(60)
    rows = np.arange(60 * copies) % 60
    assert ol.cross_validate(Logistic(6), patients[rows], diagnosis[rows]).validation.mean() > 0.15


def test_copies_are_found_among_labels_and_among_few_points():
    rng = np.random.default_rng(0)
    for model, x, y in [
        (Logistic(), rng.normal(size=(100, 2)), np.arange(100) < 5),
        (Logistic(), rng.normal(size=15), np.arange(15) < 7),
        (Linear(), np.arange(6), rng.normal(size=6)),
    ]:
        x, y = x.repeat(3, axis=0), y.repeat(3)
        assert "kept in one fold" in ol.cross_validate(model, x, y).notes[0]
        assert "split them up" in ol.cross_validate(model, x, y, ol.k_fold(len(y))).notes[0]


def test_twelve_points_are_enough_to_show_a_wave():
    result = ol.sweep(Linear(), *data.SINE.draw(12), degree=[0, 1, 3, 9])
    assert result.verdict[:, 0].tolist() == ["underfits", "underfits", "about right", "overfits"]


def test_rows_that_repeat_by_chance_are_shuffled_as_usual():
    rng, sales = np.random.default_rng(0), data.ames()
    dice, bits = rng.integers(0, 20, 500), rng.integers(0, 2, (200, 3))
    for model, x, y in [
        (Linear(2), *data.auto()),
        (Linear(), *data.cars()),
        (Linear(), dice, dice + rng.integers(0, 3, 500)),
        (Logistic(lam=1), sales["year_built"], sales["central_air"]),
        (Logistic(2, 1), bits, bits[:, 0] ^ bits[:, 1]),
    ]:
        plain = ol.k_fold(len(y), classes=y if model.classifies else None)
        found, expected = ol.cross_validate(model, x, y), ol.cross_validate(model, x, y, plain)
        assert found.notes == () and found.validation.tolist() == expected.validation.tolist()


def test_a_trend_needs_folds_in_time_order():
    t, picks = np.arange(160), []
    for rng in map(np.random.default_rng, range(10)):
        y = 0.1 * t + np.cumsum(rng.normal(0, 0.3, 160))
        shuffled = ol.sweep(Linear(), t, y, degree=range(10))
        assert shuffled.best.degree > 5 and "time_folds(160)" in shuffled.notes[0]
        picks.append(
            ol.sweep(Linear(), t, y, degree=range(10), folds=ol.time_folds(160)).best.degree
        )
    assert max(picks) <= 2


def test_notes_say_when_the_winner_is_at_an_edge_that_could_be_moved():
    x, y = data.SINE.draw(100)
    assert "degree = 3. A higher" in ol.sweep(Linear(), x, y, degree=[3, 1, 2]).notes[0]
    assert "λ = 10. A lower" in ol.sweep(Linear(3), x, y, lam=[10, 100]).notes[0]
    assert ol.sweep(Linear(3), x, y, lam=[0, 100]).notes == ()
    assert ol.sweep(Linear(), x, x**2, degree=[2, 3, 4]).notes == ()
    assert ol.sweep(Linear(), x, y, degree=[1, 3, 20]).notes == ()


def test_the_simplest_is_the_stiffest_that_is_about_right():
    result = ol.sweep(Linear(), *data.auto(), degree=[7, 1, 2], lam=[1e4, 1, 0])
    assert result.best.degree == 7 and result.simplest == Linear(2, 1)


@pytest.mark.slow
@pytest.mark.parametrize("world", simulations.WORLDS)
def test_the_rule_against_true_errors(world):
    found = simulations.verdicts(world, 200, 20)
    assert found["Pattern"] <= 0.1 if world in simulations.NO_PATTERN else found["Pattern"] >= 0.4
    assert found["Wrong way"] == 0 and found["Cost"] < 0.3
    assert found["Good, faulted"] < 0.25 and not found["Bad, passed"] > 0.25
