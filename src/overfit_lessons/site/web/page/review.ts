import { all, one } from "../dom";
import { onChange } from "../storage";
import type { Question } from "./questions";

/** Paper cannot unfold anything, so unfold for the length of the printing. */
function setUpPrinting(): void {
  let opened: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    const answers = document.body.dataset.print === "answers" ? ", .reveal" : "";
    opened = all<HTMLDetailsElement>(document, `.question-part${answers}`).filter((d) => !d.open);
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
    delete document.body.dataset.print;
  });
}

export function setUpReview(questions: Question[]): void {
  setUpPrinting();
  const tools = document.querySelector(".review-tools");
  if (!tools) return;
  const [retry, status] = [one(tools, "[name=retry]"), one(tools, "[role=status]")];
  const missed = () => questions.filter(({ answer }) => answer?.right === false);
  // The review's own questions stand beside their figures, so they are pointed to, not moved.
  const gathered = questions.filter(({ root }) => root.closest(".all-questions"));
  let retrying = false;

  const count = () => {
    const right = questions.filter(({ answer }) => answer?.right).length;
    const left = questions.length - right - missed().length;
    status.textContent = `${right} right, ${missed().length} missed, ${left} still to try.`;
  };
  retry.addEventListener("click", () => {
    const again = missed();
    if (!retrying && !again.length) {
      status.textContent = "You have no missed questions to retry.";
      return;
    }
    retrying = !retrying;
    retry.textContent = retrying ? "Show every question" : "Retry the ones I missed";
    for (const each of gathered) each.root.hidden = retrying && !again.includes(each);
    for (const part of all<HTMLDetailsElement>(document, ".question-part")) {
      part.hidden = !part.querySelector(".question:not([hidden])");
      part.open = retrying;
    }
    for (const each of again) retrying ? each.retry() : each.restore();
    count();
    if (retrying) again[0]?.root.querySelector<HTMLElement>("input, textarea")?.focus();
  });
  for (const [name, mode] of [
    ["print", "questions"],
    ["print-answers", "answers"],
  ]) {
    one(tools, `[name=${name}]`).addEventListener("click", () => {
      document.body.dataset.print = mode;
      print();
    });
  }
  onChange(count);
  count();
}
