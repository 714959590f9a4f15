"""Write each lesson's text as it stands after each of its suggestions, to be read through.

It presses the real buttons in Chromium, so the marks are those that a reader would see.
"""

import shutil
import sys
from pathlib import Path

from checkout import LESSONS
from hosting import chromium, serving
from lesson_driver import LessonDriver

BUILD = Path(__file__).parents[1] / "docs" / "_build"
KEY = """⟦12 → 100⟧ is a number that followed the change. ⟦…⟧ is anything else that the page adds.
Questions, predictions and luck boxes describe the original, and are left out."""
# What shows only by its style is put into words, and what is not the lesson's text is taken away.
AS_TEXT = """(stem) => {
  const each = (selector, act) => [...article.querySelectorAll(selector)].forEach(act);
  const article = document.querySelector("article").cloneNode(true);
  document.body.append(article);
  each(".lesson-figure", (figure, i) => {
    const { state } = figure.dataset;
    const words = figure.querySelector("figcaption .now")?.textContent
      || figure.matches(".charted") && figure.querySelector("[role=img]")?.ariaLabel
      || figure.querySelector("img")?.alt;
    const see = state === "changed" ? `, changed: see ${stem}-figure-${i + 1}.png` : "";
    figure.replaceWith(Object.assign(document.createElement("p"), {
      textContent: figure.hidden ? "" : `⟦Figure ${i + 1}${see}⟧ ${words}` }));
  });
  for (const parts of [
    ".question, .predict, .luck, .lab-live, .lab-still, .drawing-code, .code-buttons, .downloads",
    ".headerlink, .lesson-finish, .run-bar div, .suggestions [aria-pressed=false]",
  ]) each(parts, (x) => x.remove());
  each(".katex", (x) => x.replaceWith(`$${x.querySelector("annotation").textContent}$`));
  each("details", (x) => { x.open = true; });
  each(".value[data-state=changed]", (x) => {
    x.textContent = `⟦${x.title.replace("In the original: ", "")} → ${x.textContent}⟧`; });
  each("[data-state=original]", (x) => x.append(" ⟦original⟧"));
  each(".live-note, .run-bar p", (x) => { x.textContent = `⟦${x.textContent}⟧`; });
  const text = article.innerText;
  article.remove();
  return text;
}"""


def write(page, lesson, folder):
    driver = LessonDriver(page, f"{lesson.docname}.html#x")
    for number, button in enumerate(page.locator(".suggestions button").all(), 1):
        button.click()
        driver.says("Changed")
        page.wait_for_function("!document.querySelector('.run-bar').textContent.includes('Stop')")
        stem = f"{lesson.name}-{number}"
        text = page.evaluate(AS_TEXT, stem)
        title = " ".join(button.inner_text().split())
        (folder / f"{stem}.txt").write_text(f"After: {title}\n{KEY}\n\n{text}\n", encoding="utf-8")
        for i, figure in enumerate(page.locator(".lesson-figure").all(), 1):
            if figure.get_attribute("data-state") == "changed" and figure.is_visible():
                hidden = ".run-bar, .back-to-top { display: none !important }"
                figure.screenshot(path=folder / f"{stem}-figure-{i}.png", style=hidden)
        button.click()
        driver.says("as it was written")


def main(names):
    wanted = {f"plot_{Path(name).stem.removeprefix('plot_')}" for name in names}
    if unknown := wanted - {lesson.name for lesson in LESSONS}:
        sys.exit(f"There is no lesson called {min(unknown)}.")
    with serving(BUILD / "html") as base, chromium(lean=True) as browser:
        page = browser.new_page(base_url=base)
        for lesson in (each for each in LESSONS if each.name in wanted or not wanted):
            shutil.rmtree(folder := BUILD / "suggestions" / lesson.name, ignore_errors=True)
            folder.mkdir(parents=True)
            write(page, lesson, folder)
            print(folder, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
