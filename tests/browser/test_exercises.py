from pathlib import Path

import pytest
from playwright.sync_api import expect

from accessibility import violations

DOCS = Path(__file__).parents[2] / "docs"
NAMES = sorted(file.stem for file in DOCS.glob("exercises/*.md") if file.stem != "index")
FIRST = "exercises/mean_squared_error.html"
RIGHT = "def mse(y, predicted):\n    return ((predicted.ravel() - y) ** 2).mean()"


def write(page, code):
    page.get_by_role("textbox", name="Your Python code").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def code_in(page):
    return "\n".join(page.locator(".cm-line").all_text_contents())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def run(page, code, words):
    write(page, code)
    press(page, "Run")
    expect(page.locator(".verdict")).to_contain_text(words, timeout=60_000)


def solution_on(page):
    return page.locator(".solution pre").first.text_content()


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_passes_and_prints_what_it_did_in_the_build(page, name):
    page.goto(f"exercises/{name}.html")
    built = page.locator(".demo-result pre").text_content()
    run(page, solution_on(page), "Correct.")
    expect(page.locator(".demo-result")).to_contain_text("printed with your code", timeout=60_000)
    assert page.locator(".demo-result pre").inner_text().strip() == built.strip()


def test_python_and_the_editor_load_only_when_needed(page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto("exercises/index.html", wait_until="networkidle")
    assert not any("exercise.js" in url for url in asked)
    page.goto(FIRST, wait_until="networkidle")
    assert any("exercise.js" in url for url in asked)
    assert not any("/python" in url for url in asked)


def test_mistakes_and_output_are_shown_as_text(page):
    page.goto(FIRST)
    press(page, "Run")
    expect(page.locator(".verdict")).to_contain_text("returned nothing", timeout=60_000)
    run(page, "print('<b>bold</b>')\n" + RIGHT.replace(".ravel()", ""), "broadcast")
    expect(page.locator(".evidence")).to_contain_text("<b>bold</b>")
    page.locator(".cm-content").press("x")
    expect(page.locator(".verdict")).to_contain_text("Before your last edit")
    run(page, "def mse(y, predicted):\n    return mse(y, predicted)", "raised an error")
    expect(page.locator(".evidence")).to_contain_text('File "your code", line 2')
    expect(page.locator(".evidence")).not_to_contain_text("overfit_lessons")


def test_the_page_recovers_from_endless_code(page):
    page.goto(FIRST)
    run(page, "while True: print('again')", "kept printing")
    endless = "def mse(y, predicted):\n    print('got to λ', end='')\n    while True: pass"
    run(page, endless, "Still running")
    press(page, "Stop")
    expect(page.locator(".verdict")).to_contain_text("Stopped.")
    expect(page.get_by_role("button", name="Run")).to_be_focused()
    expect(page.locator(".evidence pre")).to_have_text("── mse, call 1 ── got to λ")
    assert code_in(page) == endless
    run(page, RIGHT, "Correct.")
    expect(page.locator(".evidence")).to_be_empty()


def test_the_demo_never_overturns_the_verdict(page):
    page.goto(FIRST)
    verdict, demo = page.locator(".verdict"), page.locator(".demo-result")
    built = demo.locator("pre").text_content()
    # Only the demo asks about 200 houses.
    awkward = RIGHT.replace(
        "    return", "    print('working')\n    while len(y) == 200: STEP\n    return"
    )

    run(page, awkward.replace("STEP", "break") + ".reshape(1)", "See your code at work")
    assert demo.locator("pre").text_content() == built
    run(page, awkward.replace("STEP", "1 / 0"), "did not finish")
    expect(demo).to_contain_text("ZeroDivisionError")
    expect(verdict).to_have_attribute("data-result", "right")

    run(page, awkward.replace("STEP", "pass"), "The example is running")
    expect(demo.locator("pre")).to_have_text("degree five houses new houses")
    press(page, "Stop")
    expect(verdict).to_contain_text("did not finish")
    expect(verdict).to_have_attribute("data-result", "right")
    expect(demo).to_contain_text("five houses")
    expect(page.locator(".evidence")).to_contain_text("working")

    run(page, "mse = 0", "no function")
    expect(demo).to_contain_text("with our solution")
    assert demo.locator("pre").text_content() == built


def test_a_draft_survives_a_reload_and_follows_another_tab(page):
    page.goto(FIRST)
    other = page.context.new_page()
    other.goto(FIRST)
    write(page, "# λ, mine")
    expect(other.locator(".cm-content")).to_have_text("# λ, mine")
    page.reload()
    assert code_in(page) == "# λ, mine"
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Start again")
    assert "def mse" in code_in(page)
    page.locator(".cm-content").press("Control+z")
    assert code_in(page) == "# λ, mine"


@pytest.mark.parametrize(
    ("item", "shown"),
    [
        ('{"version":1,"value":{"code":"kept = 1\\nsafe = 2"}}', "kept = 1\nsafe = 2"),
        ('{"version":1,"value":{"code":7}}', "def mse"),
        ('{"version":99,"value":{"code":"later"}}', "def mse"),
    ],
)
def test_stored_drafts_open_and_are_not_rewritten(page, item, shown):
    key = "overfit-lessons:draft:mean_squared_error"
    page.goto(FIRST)
    page.evaluate("([key, item]) => localStorage.setItem(key, item)", [key, item])
    page.reload()
    assert shown in code_in(page)
    assert page.evaluate("(key) => localStorage.getItem(key)", key) == item


def test_a_draft_that_cannot_be_saved_is_announced(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto(FIRST)
    write(page, "x = 1")
    expect(page.locator(".unsaved-work")).to_contain_text("will be lost")


def test_the_keyboard_is_never_trapped(page):
    page.goto(FIRST)
    editor, run_button = page.locator(".cm-content"), page.get_by_role("button", name="Run")
    editor.focus()
    page.keyboard.press("Tab")
    expect(run_button).to_be_focused()
    write(page, "x")
    page.keyboard.press("Tab")
    assert code_in(page) == "    x"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(run_button).to_be_focused()
    editor.press("Control+Enter")
    expect(page.locator(".evidence")).to_contain_text("IndentationError", timeout=60_000)


def test_the_chip_classifier_trains_with_earlier_drafts(page):
    page.goto("exercises/chip_classifier.html")
    rest = "def descend" + solution_on(page).partition("def descend")[2]
    press(page, "Add my earlier code")
    expect(page.locator(".verdict")).to_contain_text("no code from")
    for name in "scaling", "logistic_cost":
        page.goto(f"exercises/{name}.html")
        write(page, solution_on(page))
    page.goto("exercises/chip_classifier.html")
    run(page, rest, "no function called standardise")
    press(page, "Add my earlier code")
    press(page, "Add my earlier code")
    expect(page.locator(".verdict")).to_contain_text("already here")
    press(page, "Run")
    expect(page.locator(".verdict")).to_contain_text("your code at work", timeout=60_000)
    expect(page.locator(".demo-result pre")).to_contain_text("####")


def test_lessons_and_exercises_link_to_each_other(page):
    page.goto("exercises/scaling.html")
    page.locator(".lesson-facts a").click()
    assert page.url.endswith("plot_leakage.html")
    page.locator(".practise:has(+ .lesson-finish) a").click()
    assert page.url.endswith("scaling.html")


def test_without_a_script_or_a_server_the_page_still_helps(new_page, site):
    plain = new_page(java_script_enabled=False)
    plain.goto(FIRST)
    expect(plain.locator(".editor")).to_contain_text("def mse")
    plain.get_by_text("Solution", exact=True).click()
    expect(plain.locator(".solution pre")).to_be_visible()
    local = new_page()
    local.goto((site / FIRST).as_uri())
    run(local, RIGHT, "web server")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_feedback_is_accessible_and_fits_a_phone(new_page, scheme):
    page = new_page(color_scheme=scheme, viewport={"width": 360, "height": 740})
    page.goto("exercises/ridge_cost.html")
    right = solution_on(page)
    for code, words in (
        (right.replace("w**2", "w") + "print('x' * 99)", "squared"),
        (right, "your code at work"),
    ):
        run(page, code, words)
        assert violations(page, "article") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
