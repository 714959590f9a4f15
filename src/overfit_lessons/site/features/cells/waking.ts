// Most readers never run a cell, so the code that does it is fetched only when it is wanted.
import { make } from "../../web/dom";
import { startIfCached } from "../../web/python/client";
import { loadBundle } from "../../web/scripts";
import { keys, loadForTab, onChange } from "../../web/storage";
import type { FigureAt } from "../figures/figure";
import { editsOf, stepsOf } from "./edits";
import type { LiveLesson } from "./lesson";

const isObject = (value: unknown) => value instanceof Object;

export function wakeCellsWhenWanted(name: string, figureAt: FigureAt): void {
  let lesson: LiveLesson | undefined;
  const complaint = make("span", { role: "alert" });
  const wake = async () => {
    const Live = await loadBundle<typeof LiveLesson>("cells");
    lesson ??= new Live(name, figureAt);
    complaint.remove();
  };
  const hasWork = () => keys(editsOf(name)).length || loadForTab(stepsOf(name), isObject);
  const wakeForEdits = () => hasWork() && wake().catch(() => {});

  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>(
      ":is(.code-buttons, .suggestions) button",
    );
    if (!button || lesson) return;
    wake().then(
      () => button.click(),
      ({ message }) => {
        complaint.textContent = message;
        button.parentElement?.append(complaint);
      },
    );
  });
  onChange(wakeForEdits);
  wakeForEdits();
  // With these too, a reader who has Python can go on working if the connection drops.
  startIfCached(() => ["cells", "editor", "chart", "katex"].map(loadBundle));
}
