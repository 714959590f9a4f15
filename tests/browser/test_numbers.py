"""Numbers as people type them, marked against each way that an author can write an answer."""

import random
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from hosting import serving
from question_driver import outcomes, storage
from tiny_course import TinyCourse

SLIP = ".. wrong:: 1.3\n\n         That divides by three."
# name: (the author's number, more of their answer)
ANSWERS = {
    "share": ("exactly 0.7", ""),
    "variance": ("1", SLIP),
    "degree": ("7", ""),
    "steps": ("1,000", ""),
    "rate": ("2%", ".. wrong:: 98%\n\n         That is the accuracy."),
    "price": ("30 thousand", ""),
    "rounded": ("−2.3", ""),
    "roughly": ("about 12", ""),
    "tolerant": ("50\n      :within: 5", ""),
    "tiny": ("2e-6", ""),
}
TYPED = {
    "share": {
        "right": ["0.7", " .70", "0,7", "0,700", "7/10", "70%", "70 per cent", "p ≈ 0.7", "7e-1"],
        "wrong": ["0.704", "−0.7", "7", "7%", "1"],
        "asked": ["0.7%", "70", "70:30", "", "lots", "1/0", "0.7.1"],
    },
    "variance": {
        "right": ["1", "1.000", "1,0", "+1", "4/4 = 1"],
        "explained": ["1.33", "4/3", "1,3", "1⅓", "1 ⅓"],
        "wrong": ["1.1", "½", "1000", "100"],
        "asked": ["1,000", "1,333", "1%"],
    },
    "degree": {
        "right": ["7", "7.", "degree 7", "Degree-7", "d=7", "λ = 7", "7th", "7 m²", "7 m^2", "$7"],
        "wrong": ["6.5", "7.4", "-7", "700", "degree 8"],
        "asked": ["7 or 8", "6-7", "7 8", "not 7", "less than 7", "<7", "<= 7", "7²", "7 squared"],
    },
    "steps": {
        "right": [
            "1000",
            "1,000 steps",
            "1 000",
            "1\u202f000",
            "1k",
            "1,000.0",
            "10^3",
            "10³",
            "10**3",
        ],
        "wrong": ["1", "100", "10,000", "1 million"],
        "asked": ["1.000", "10x100", "10 hundred"],
    },
    "rate": {
        "right": ["2", "2%", "2.0 percent"],
        "explained": ["98", "98 %"],
        "wrong": ["2.4%", "20", "0.98%"],
        "asked": ["above 2%", "0.02", "0.02%", "10/500", "0.98"],
    },
    "price": {
        "right": ["30", "$30k", "30 thousand dollars", "0.03 million"],
        "wrong": ["300", "31,000"],
        "asked": ["30000", "$30,000", "30 million"],
    },
    "rounded": {"right": ["-2.3", "−2.3026", "– 2,3"], "wrong": ["2.3", "-2.36", "-2"]},
    "roughly": {"right": ["12", "12.4", "about 12"], "wrong": ["12.6"]},
    "tolerant": {"right": ["45", "55"], "wrong": ["44.9", "55.1"]},
    "tiny": {"right": ["0.000002", "2E-6", "2×10⁻⁶", "2 x 10^-6"], "wrong": ["0", "0.1"]},
}


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("numbers"))
    question = ".. question:: {}\n\n   So?\n\n   .. answer:: {}\n\n      Working.\n\n      {}\n\n"
    course.lesson("sums", prose="".join(question.format(k, *v) for k, v in ANSWERS.items()))
    status, messages = course.build()
    assert status == 0, messages
    with serving(course.site) as address, browser.new_page() as page:
        page.goto(f"{address}lessons/part/plot_sums.html")
        yield page


def test_each_entry_is_marked_or_asked_about(page):
    for name, groups in TYPED.items():
        expected = {text: outcome for outcome, texts in groups.items() for text in texts}
        assert outcomes(page, name, list(expected)) == expected, name


def test_a_fraction_is_right_just_when_exact_arithmetic_says_so(page):
    draw, expected = random.Random(0), {}
    for _ in range(200):
        times = draw.randint(1, 10**6)
        top, bottom = 7 * times + draw.choice([-1, 0, 1]), 10 * times
        expected[f"{top:,}/{bottom}"] = Fraction(top, bottom) == Fraction(7, 10)
    marks = outcomes(page, "share", list(expected))
    assert {text: mark == "right" for text, mark in marks.items()} == expected


def test_a_likely_slip_is_explained_and_a_doubt_costs_nothing(page):
    question = page.locator("#q-variance")
    question.locator("input").fill("1.33")
    page.keyboard.press("Enter")
    page.reload()
    expect(question.locator(".why:visible")).to_have_text("1.3 is wrong. That divides by three.")
    question.locator("input").fill("1")
    page.keyboard.press("Enter")
    expect(question.locator(".controls .why")).to_have_count(0)
    before = storage(page)
    question.locator("input").fill("1,000")
    page.keyboard.press("Enter")
    expect(question.get_by_role("status")).to_have_text("That reads as 1000. Did you mean 1?")
    assert storage(page) == before != {}
