import { all, one } from "../../web/dom";
import { onChange } from "../../web/storage";
import type { Question } from "./questions";

/** Paper cannot unfold anything, so unfold for the length of the printing. */
function setUpPrinting(): void {
  let opened: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    opened = all(document, ":is(.question-part, .deeper, .outcome):not([open])");
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
  });
}

/** A link to a question that this page does not hold goes on to the question bank. */
function findQuestion(): void {
  const bank = document.querySelector<HTMLAnchorElement>("a[href$='question_bank.html']");
  const lost = location.hash.startsWith("#q-") && !document.getElementById(location.hash.slice(1));
  if (bank && lost && !document.querySelector(".review-tools")) {
    location.replace(bank.href + location.hash);
  }
}

const isMissed = ({ answer }: Question) => answer?.right === false;

export function setUpReview(questions: Question[]): void {
  setUpPrinting();
  findQuestion();
  const tools = document.querySelector(".review-tools");
  if (!tools) return;
  const [retry, status] = [one(tools, "[name=retry]"), one(tools, "[role=status]")];
  /** The questions being retried. They are kept with the history, so that Back returns to them. */
  const retried = (): string[] => history.state?.retried ?? [];

  function count(): void {
    const right = questions.filter(({ answer }) => answer?.right).length;
    const missed = questions.filter(isMissed).length;
    const left = questions.length - right - missed;
    status.textContent = `${right} right, ${missed} missed, ${left} still to try.`;
  }

  function show(): void {
    const keys = retried();
    document.body.classList.toggle("retrying", keys.length > 0);
    retry.textContent = keys.length ? "Show every question" : "Retry the ones I missed";
    for (const question of questions) {
      const again = question.root.classList.toggle("again", keys.includes(question.key));
      if (again && isMissed(question)) question.retry();
      else question.restore();
    }
    for (const part of all<HTMLDetailsElement>(document, ".question-part:has(.again)")) {
      part.open = true;
    }
  }

  retry.addEventListener("click", () => {
    const missed = questions.filter(isMissed).map(({ key }) => key);
    count();
    if (!retried().length && !missed.length)
      status.append(" You have no missed questions to retry.");
    history.replaceState({ retried: retried().length ? [] : missed }, "");
    show();
  });
  onChange((key) => {
    count();
    if (key === null) show();
  });
  count();
  if (retried().length) show();
}
