import contextlib
import io
import re

import numpy as np
import pytest
from lab_questions import answer, own, value

import overfit_lessons as ol
from overfit_lessons.browser.lab.experiments import EXPERIMENTS
from overfit_lessons.browser.lab.presets import LAMS, MAX_POINTS, PRESETS, recipe
from overfit_lessons.display.numbers import compact

DEGREES = list(range(1, 9))


def ask(what, data, degree=2, lam=0, penalty="l2", degrees=DEGREES):
    return answer(
        what, data, "polynomial", {"degree": degrees}, degree=degree, lam=lam, penalty=penalty
    )


def error_text(error, labels):
    return f"{compact(100 * error)}%" if labels else compact(error)


def traced(polynomial, x):
    u, v, *_ = [*((x - polynomial["centre"]) * polynomial["scale"]).T, 0]
    rows = polynomial["rows"]
    return sum(c * u**i * v**j for j, row in enumerate(rows) for i, c in enumerate(row))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_gives_the_librarys_own_numbers(name):
    process = PRESETS[name].process
    data = recipe(name, size=40, seed=7, heldOutSize=90, heldOutSeed=8)
    train, new = process.draw(40, seed=7), process.draw(90, seed=8)
    model = (ol.LogisticRegression if process.labels else ol.LinearRegression)(5, 0.1)
    fit, shown = model.fit(*train), ask("fit", data, 5, 0.1)
    errors = [error_text(fit.error(*each), process.labels) for each in (train, new)]
    assert [shown["trainingError"], shown["heldOutError"]] == errors
    assert shown["weights"]["texts"] == list(map(compact, fit.weights))
    inputs = new.x.reshape(90, -1)
    assert traced(shown["drawing"], inputs) == pytest.approx(fit.linear_score(inputs))
    assert shown["weights"]["equation"] == fit.equation.replace("x1", "x₁").replace("x2", "x₂")
    penalties = PRESETS[name].penalties
    sweep = ol.sweep(model, *train, DEGREES, LAMS, penalty=penalties, validation=new)
    verdicts = sweep.verdict[..., 0]
    assert ask("sweep", data)["verdict"] == verdicts.tolist()


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_points_lie_in_its_frame(name):
    points = np.array(ask("sample", recipe(name))["points"])[:, :2]
    low, high = np.transpose(PRESETS[name].frame)
    assert ((low < points) & (points < high)).all()


def test_the_houses_are_the_five_of_the_lessons():
    points = ask("sample", recipe("houses"))["points"]
    assert points == np.column_stack(ol.datasets.five_houses()).tolist()


@pytest.mark.parametrize(
    ("preset", "points", "words"),
    [
        ("sine", [], "no points"),
        ("ring", [[0, 0, 1], [1, 1, 1]], "one class"),
        ("sine", [[0, 0]] * (MAX_POINTS + 1), "at most 20,000"),
    ],
)
@pytest.mark.parametrize("what", ["fit", "sweep", "redraws", "script"])
def test_points_that_cannot_be_fitted_are_explained(what, preset, points, words):
    assert words in ask(what, recipe(preset, points=points))["refusal"]


@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize(
    ("points", "error"),
    [([[0.5, 1]], 0), ([[0.5, 1], [0.5, 3]], 1), ([[0, 1], [0.5, 3], [1, 2]], 0)],
)
def test_too_few_distinct_inputs_give_a_fit_and_a_note(points, error, penalty):
    data = recipe("sine", points=points)
    fit = ask("fit", data, 8, penalty=penalty)
    assert fit["trainingError"] == str(error)
    assert "not unique" in fit["notes"][0]
    assert "verdict" in ask("sweep", data, penalty=penalty)


def test_separable_classes_give_a_fit_and_a_note():
    fit = ask("fit", recipe("ring", points=[[0, 0, 1], [1, 1, 0]]), 8)
    assert fit["trainingError"] == "0%" and "separable" in fit["notes"][0]


def test_refits_of_points_on_one_side_of_the_truth_are_explained():
    data = recipe("ring", points=[[0, 0, 1], [0.1, 0, 0]])
    assert "With fresh noise" in ask("redraws", data)["refusal"]


def test_numbers_that_overflow_are_explained():
    points = [[k * 1e-9, k % 3] for k in range(30)] + [[1e40, 1]]
    assert re.search("too large|overflow", ask("sweep", own(points))["refusal"])


@pytest.mark.parametrize(
    ("data", "penalty"),
    [
        (recipe("sine"), "l1"),
        (recipe("houses"), "l2"),
        (recipe("parabola", noise=0.5, size=20), "l2"),
        (recipe("tumours", points=[[1, 40, 0], [2, 50, 0], [5, 70, 1], [4, 30, 1]]), "l2"),
        (
            own([[k, k * k % 7, k % 2] for k in range(40)], ["'); exit() #", '"""\n\\'])
            | {"names": ["\nexit()", "b\u2028", "{c}"]},
            "l2",
        ),
    ],
)
def test_the_copied_python_prints_the_numbers_on_screen(data, penalty):
    script, fit, sweep = (ask(each, data, 3, 0.1, penalty) for each in ("script", "fit", "sweep"))
    variables = {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(script["script"], variables)
    training, held_out, verdict = re.findall(r": (.*)", printed.getvalue())[:3]
    j = LAMS.index(0.1)
    classifies = variables["model"].classifies
    assert error_text(float(training), classifies) == fit["trainingError"]
    shown = fit["heldOutError"] or sweep["crossValidated"][2][j].split(" ± ")[0]
    assert error_text(float(held_out), classifies) == shown
    assert verdict == sweep["verdict"][2][j]
    assert variables.get("columns") == data.get("names")


def run(name, then=False, **changes):
    """An experiment's fit, with its verdict, its sweep and a function that traces it."""
    experiment = EXPERIMENTS[name]
    setup = (experiment.step if then else experiment.start)["setup"]
    data, (degree, lam, penalty) = (
        setup["data"],
        (setup["settings"]["polynomial"] | changes).values(),
    )
    setting = data, degree, lam, penalty, PRESETS[data["preset"]].degrees
    fit, sweep = ask("fit", *setting), ask("sweep", *setting)
    return {
        "training": value(fit["trainingError"]),
        "heldOut": value(fit["heldOutError"]),
        "weightSize": value(fit["weights"]["size"]),
        "verdict": sweep["verdict"][degree - 1][LAMS.index(lam)],
        "sweep": sweep,
        "setting": setting,
        "at": lambda *x: traced(fit["drawing"], np.array(x)[:, None]),
    }


def test_experiment_underfit():
    for fit in run("underfit"), run("underfit", then=True):
        assert fit["verdict"] == "underfits"
        assert min(fit["training"], fit["heldOut"]) > 3 * ol.datasets.SINE.noise**2


def test_experiment_overfit():
    fit = run("overfit", then=True)
    assert fit["training"] == 0 and fit["heldOut"] > 100 and fit["verdict"] == "overfits"
    x = np.linspace(0, 1, 50)[:, None]
    refits = [traced(each, x) for each in ask("redraws", *fit["setting"])["drawings"]]
    assert np.std(refits, axis=0).mean() > 5 * ol.datasets.SINE.noise


def test_experiment_just_right():
    start, best = run("just-right"), run("just-right", then=True)
    assert (start["verdict"], best["verdict"]) == ("overfits", "about right")
    training, held_out = (
        np.array(start["sweep"][key])[:9, 0] for key in ("trainingScore", "score")
    )
    assert (np.diff(training) < 0).all()
    assert held_out.min() == pytest.approx(best["heldOut"], rel=5e-3)


def test_experiment_outlier():
    x = EXPERIMENTS["outlier"].step["setup"]["data"]["points"][-1][0]
    flexible, stiff = (
        run("outlier", then=True, degree=d)["at"](x) - run("outlier", degree=d)["at"](x)
        for d in (9, 2)
    )
    assert flexible > 3 * stiff > 0
    assert [run("outlier", then=True, degree=d)["verdict"] for d in (9, 2)] == [
        "overfits",
        "about right",
    ]


def test_experiment_more_data():
    few, many = run("more-data"), run("more-data", then=True)
    assert many["heldOut"] < few["heldOut"] / 2 and many["weightSize"] < few["weightSize"] / 2
    assert (few["verdict"], many["verdict"]) == ("overfits", "about right")
    assert len(EXPERIMENTS["more-data"].step["setup"]["data"]["points"]) == 5 + 25


@pytest.mark.parametrize("name", ["tame-curve", "tame-boundary"])
def test_experiments_that_tame_degree_6(name):
    wild, tame = run(name), run(name, then=True)
    assert (wild["verdict"], tame["verdict"]) == ("overfits", "about right")
    assert tame["training"] > wild["training"] and tame["heldOut"] < 0.8 * wild["heldOut"]
    assert tame["weightSize"] < wild["weightSize"] / 3
    assert (wild["training"] == 0) == (name == "tame-boundary")


def test_experiment_too_much():
    start, flat = run("too-much"), run("too-much", then=True)
    assert start["verdict"] == "about right"
    assert flat["verdict"] == "underfits" and flat["weightSize"] < start["weightSize"] / 100
    assert flat["training"] > 5 * start["training"] and flat["heldOut"] > 5 * start["heldOut"]
    y = np.array(ask("sample", recipe("parabola"))["points"])[:, 1]
    assert flat["at"](0, 15, 29) == pytest.approx(y.mean(), abs=0.05 * y.std())


def test_own_data_is_cross_validated():
    x, y = ol.datasets.auto()
    shown = ask("sweep", own(np.column_stack([x, y]).tolist()))
    sweep = ol.sweep(ol.LinearRegression(), x, y, DEGREES, LAMS)
    pairs = zip(sweep.validation.flat, sweep.standard_error.flat, strict=True)
    expected = [f"{compact(error)} ± {compact(spread)}" for error, spread in pairs]
    assert np.ravel(shown["crossValidated"]).tolist() == expected
    assert shown["pattern"] and shown["baseline"] == pytest.approx(sweep.baseline)


@pytest.mark.parametrize(
    ("data", "key", "words"),
    [
        (own([[1, 1]]), "refusal", "Add more rows"),
        (own([[k, k * k] for k in range(4)]), "notes", "only 4 held-out rows"),
        (own([[k, k * k] for k in range(19)]), "notes", "only 19 held-out rows"),
        (own([[k, k < 1] for k in range(50)], ["a", "b"]), "refusal", "at least two rows"),
        (own(np.random.default_rng(0).normal(size=(40, 2)).tolist()), "pattern", "False"),
    ],
)
def test_own_data_gets_the_librarys_cautions(data, key, words):
    assert words in str(ask("sweep", data)[key])


def test_a_degree_that_lam_helps_but_cannot_cure_names_its_best_lam():
    sweep = ask("sweep", recipe("houses"), degrees=PRESETS["houses"].degrees)
    scores, rescue = sweep["score"][11], sweep["rescues"][11]
    assert (
        "about right" not in sweep["verdict"][11] and scores[rescue] == min(scores) < scores[0] / 2
    )
    assert sweep["rescues"][:4] == [None] * 4
