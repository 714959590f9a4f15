"""Each worksheet's calculations, worked out again from nothing but their printed words."""

import math
import re
from collections import defaultdict
from itertools import combinations_with_replacement
from statistics import mean, pvariance

import pytest
from bs4 import BeautifulSoup

WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
SPELT = {word: value for value, word in enumerate(WORDS.split())}
NUMBER = re.compile(rf"(?<![\w^])-?\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{'|'.join(SPELT)})\b")


def nearest_three(n):
    flats = sorted(zip(n[:5], n[5:10], strict=True), key=lambda flat: abs(flat[0] - n[11]))
    assert abs(flats[2][0] - n[11]) < abs(flats[3][0] - n[11])
    return mean(rent for _, rent in flats[:3])


def terms(degree):
    return sum(len([*combinations_with_replacement("ab", d + 1)]) for d in range(int(degree)))


def lowest(settings, errors):
    return settings[errors.index(min(errors))]


# Each takes the numbers of its prompt, in order.
SUMS = {
    "degree-for-eight-houses": lambda n: n[0] - 1,
    "pick-degree-from-errors": lambda n: lowest(n[:4], n[8:]),
    "count-degree-three-weights": lambda n: terms(n[1]) == n[2] and terms(n[3]),
    "floor-from-standard-deviation": lambda n: n[0] ** 2,
    "add-up-the-parts": lambda n: n[1] ** 2 + n[2] + n[3],
    "bias-from-four-fits": lambda n: pvariance(n[2:]),
    "rows-per-fold": lambda n: n[1] - n[1] / n[0],
    "chance-of-no-twin": lambda n: 100 - 100 * n[2] / n[3],
    "months-in-first-turn": lambda n: n[0] - n[1] - n[2] * n[3],
    "precision-of-fraud-alerts": lambda n: n[2] <= n[1] and 100 * n[2] / (n[2] + n[3]),
    "threshold-from-costs": lambda n: 100 * n[2] / (n[0] + n[2]),
    "count-nested-fits": lambda n: n[1] * n[2] * n[0] + n[1],
    "forward-selection-candidates": lambda n: sum(n[1] - i for i in range(int(n[0]))),
    "compute-the-penalty": lambda n: n[4] * (n[1] ** 2 + n[2] ** 2) / 2 / n[3],
    "penalty-as-a-trade": lambda n: n[1] - n[2] ** 2 - n[3],
    "pick-lambda-from-table": lambda n: max(
        lam for lam, error in zip(n[:4], n[8:12], strict=True) if error <= min(n[8:12]) + n[12]
    ),
    "solve-ridge-for-one-weight": lambda n: n[2] / (n[1] + n[3]),
    "count-effective-parameters": lambda n: 3 - sum(n[5] / (s + n[5]) for s in n[1:4]),
    "shrink-factor": lambda n: 1 - n[0] * n[1] / n[2],
    "one-update": lambda n: n[0] - n[2] * (n[1] + n[3] * n[0]),
    "cross-entropy-of-a-miss": lambda n: round(-math.log(n[0]), 1),
    "huge-lambda-classifier": lambda n: n[0] / (n[0] + n[1]),
    "which-step-to-keep": lambda n: lowest(n[:4], n[8:]),
    "steps-into-lambda": lambda n: n[1] * n[2] / n[3],
    "lasso-one-feature": lambda n: max(n[0] - n[2] / n[1], 0),
    "average-three-neighbours": nearest_three,
    "price-that-prunes": lambda n: (n[2] - n[1]) / (n[0] - 1),
    "left-out-of-a-bootstrap": lambda n: round(((n[0] - 1) / n[0]) ** n[1], 2),
    "count-network-parameters": lambda n: n[0] * n[2] + n[2] + n[2] + 1,
    "dropout-survivor-sends": lambda n: n[1] / (1 - n[0]),
    "rmse-from-mse": lambda n: math.sqrt(n[0]),
    "always-benign-error-rate": lambda n: 100 * n[1] / n[0],
    "smallest-exact-weights": lambda n: n[0] ** 2 / 4,
}


def verdict_holds(n, option):
    errors = dict(zip(n[:4], n[4:8], strict=True))
    degree, best = numbers(option)[0], min(errors, key=errors.get)
    fault = "overfits" if degree > best else "underfits"
    return ("about right" if errors[degree] <= errors[best] + n[8] else fault) in option


# Each says whether an option is right.
CHOICES = {
    "unbiased-is-not-best": lambda n, x: x == f"Model {'B' if n[1] ** 2 + n[2] < n[0] else 'A'}",
    "one-standard-error-verdict": verdict_holds,
    "ridge-shares-weight": lambda _, x: len(set(numbers(x))) == 1,
    "leaves-at-depth-ten": lambda n, x: (
        numbers(x) == [2 ** n[2]] and x.startswith("No") == (2 ** n[2] >= n[1])
    ),
}


def words(tag):
    for formula in tag.select(".katex"):
        formula.replace_with(formula.annotation.get_text())
    return " ".join(tag.get_text().replace("−", "-").split())


def numbers(text):
    return [SPELT.get(x) or float(x.replace(",", "")) for x in NUMBER.findall(text)]


@pytest.fixture(scope="module")
def sheets(site):
    """For each question that varies, and each sheet: what is asked, and the key's entry."""
    found = defaultdict(lambda: defaultdict(list))
    text = (site / "worksheets.html").read_text(encoding="utf-8").replace("template>", "div>")
    for item in BeautifulSoup(text, "html.parser").select("li[data-sheet]"):
        item.select_one(".source").decompose()
        found[item["data-name"]][item["data-sheet"]].append(item)
    return found


@pytest.fixture(scope="module")
def originals(site):
    page = (site / "question_bank.html").read_bytes()
    return {x["data-question"]: x for x in BeautifulSoup(page, "html.parser").select(".question")}


def test_every_calculation_varies_and_is_checked_here(sheets, originals):
    sums = {
        name
        for name, each in originals.items()
        if each["data-kind"] == "number" or each["data-skill"] == "calculate"
    }
    assert sums <= sheets.keys() == SUMS.keys() | CHOICES.keys()
    assert all("".join(versions) == "ABCDEF" for versions in sheets.values())


@pytest.mark.parametrize("name", SUMS)
def test_each_sheet_has_its_own_right_number(sheets, originals, name):
    own = originals[name]
    versions = [(own.select_one(".prompt"), own.select_one(".why")), *sheets[name].values()]
    keyed = [numbers(words(key.strong))[0] for _, key in versions]
    assert keyed == pytest.approx([SUMS[name](numbers(words(asked.p))) for asked, _ in versions])
    assert len(set(keyed)) == 7


@pytest.mark.parametrize("name", CHOICES)
def test_each_sheet_keys_the_options_that_its_numbers_make_right(sheets, name):
    for asked, key in sheets[name].values():
        given, options = numbers(words(asked.p)), map(words, asked.select("li"))
        right = [chr(ord("A") + i) for i, x in enumerate(options) if CHOICES[name](given, x)]
        assert re.findall(r"(\w) is right\.", words(key)) == right != []
    assert len({words(asked) for asked, _ in sheets[name].values()}) == 6
