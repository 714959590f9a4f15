"""Measure the verdicts, and the ranges of `assess`, against true errors.

A setting's true error is that of its fit to all the rows, on a large fresh sample.
"""

from collections import Counter

import numpy as np

import overfit_lessons as ol
from overfit_lessons.browser.lab.presets import PRESETS, recipe
from overfit_lessons.families import IN_LAB

import lab_truths
from measured import show

Process = ol.datasets.Process
SPAN = ((-1, 1),)
WORLDS = {
    "Noise": Process(lambda x: 0 * x, SPAN, noise=1),
    "Coin flips": Process(lambda x: 0 * x, SPAN, noise=1, labels=(0, 1)),
    "Line": Process(lambda x: 2 * x, SPAN, noise=1),
    "Cubic": Process(lambda x: 4 * x**3 - 3 * x, SPAN, noise=0.4),
    "Step": Process(np.sign, SPAN, noise=0.4),
    "Rare class": Process(lambda x: 1.5 * x - 2.15, SPAN, noise=1, labels=(0, 1)),  # 5% are 1
}
NO_PATTERN = "Noise", "Coin flips"
# In each, the first setting is flat. With the first knob at its end, it is far too flexible.
GRIDS = {
    "polynomial": {"degree": [0, 1, 2, 3, 5, 9], "lam": [0, 0.1, 10]},
    "network": {"steps": [0, 3, 10, 30, 100, 1000], "lam": [0, 0.1, 10]},
}


def model_for(process):
    return ol.LogisticRegression() if process.labels else ol.LinearRegression()


def samples(process, rows, count):
    """Seeded samples. One with fewer than two of a class cannot be cross-validated."""
    drawn = (process.draw(rows, seed=seed) for seed in range(100 * count))
    usable = (
        s for s in drawn if not process.labels or np.unique_counts(s.y).counts.max() < rows - 1
    )
    return [sample for sample, _ in zip(usable, range(count), strict=False)]


def verdicts(world, rows, count, name="polynomial"):
    """How often the rule finds a pattern, how often it errs, and what its choice costs."""
    process, grid = WORLDS[world], GRIDS[name]
    model, fresh = IN_LAB[name].model(bool(process.labels)), process.draw(4000, seed=10**6)
    found, good, bad, reversed_, cost = [], [], [], [], []
    for sample in samples(process, rows, count):
        result = ol.sweep(model, *sample, **grid)
        true = ol.sweep(model, *sample, **grid, validation=fresh)
        excess = true.score / true.score.min() - 1
        gain = true.baseline_score / true.score.min() - 1 if world not in NO_PATTERN else 1
        found.append(result.pattern)
        good.extend(result.verdict[excess <= min(0.02, gain / 20)] != "about right")
        bad.extend(result.verdict[excess > 0.5] == "about right")
        reversed_ += [result.verdict[0, 0] == "overfits", result.verdict[-1, 0] == "underfits"]
        cost.append(excess.flat[result.judgement.simplest])
    return {
        "Pattern": np.mean(found),
        "Good, faulted": np.mean(good),
        "Bad, passed": np.mean(bad) if bad else np.nan,
        "Wrong way": np.mean(reversed_),
        "Cost": np.median(cost),
    }


def coverage(cases, **options):
    """How often the range holds the true error, and the median of high / low."""
    held, widths = [], []
    for model, sample, fresh in cases:
        report = ol.assess(model, *sample, **options)
        held.append(report.low <= report.fit.error(*fresh, options.get("metric")) <= report.high)
        widths.append(report.high / max(report.low, 1e-12))
    return np.mean(held), np.median(widths)


def on_ames(count, metric):
    """120 houses and six inputs. The other 2,810 give the true error."""
    sales = ol.datasets.ames()
    names = "living_area_sqft", "lot_area_sqft", "bedrooms", "full_baths", "year_built"
    x = np.column_stack([*(sales[name] for name in names), sales["central_air"] == "Y"])
    y, orders = (
        sales["sale_price"],
        (np.random.default_rng(s).permutation(2930) for s in range(count)),
    )
    cases = (
        (ol.LinearRegression(), *((x[rows], y[rows]) for rows in np.split(order, [120])))
        for order in orders
    )
    return coverage(cases, degree=[1, 2, 3], lam=[0.001, 0.1, 1, 10, 100, 1000], metric=metric)


def on_invented(name, rows, count, metric):
    process = getattr(ol.datasets, name)
    fresh = process.draw(5000, seed=10**6)
    cases = ((model_for(process), sample, fresh) for sample in samples(process, rows, count))
    return coverage(cases, degree=[1, 2, 3, 5], lam=[0.01, 1], metric=metric)


def in_the_lab(name):
    """Every preset, on a dozen samples, with each knob at each of its stops."""
    counts = Counter()
    for data in (recipe(preset, seed=seed) for preset in PRESETS for seed in lab_truths.SEEDS):
        counts.update(lab_truths.examine(data, name, lab_truths.every_turn(data, name))[0])
    return {key.capitalize(): f"{counts[key]:,}" for key in ("settings", *lab_truths.FAULTS[:-1])}


def main():
    for name, family in IN_LAB.items():
        show("lab", {"Model": family.title} | in_the_lab(name))
    runs = [("polynomial", world, rows, 200) for world in WORLDS for rows in (20, 200)]
    runs += [("network", world, 200, 30) for world in ("Noise", "Cubic", "Rare class")]
    for name, world, rows, count in runs:
        shares = verdicts(world, rows, count, name)
        cells = {key: "–" if np.isnan(share) else f"{share:.0%}" for key, share in shares.items()}
        show("worlds", {"Model": IN_LAB[name].title, "World": world, "Rows": f"{rows}"} | cells)
    cases = [("Ames", 120, metric, on_ames, ()) for metric in ("mae", "mse")]
    for name in "SINE", "HOUSES", "TUMOURS", "CHIPS":
        metric = "error_rate" if getattr(ol.datasets, name).labels else "mse"
        cases += [(name, m, metric, on_invented, (name, m)) for m in (30, 120)]
    for name, rows, metric, measure, where in cases:
        held, width = measure(*where, 200, metric)
        row = {"Data": name, "Rows": f"{rows}", "Metric": f"``{metric}``"}
        show("ranges", row | {"Held the true error": f"{held:.0%}", "Width": f"{width:.1f}"})
