import { one } from "../dom";

/** What overfit_lessons.exercises.page.run returns. */
export interface Report {
  passed: boolean;
  headline: string;
  advice: string[];
  evidence: string;
  output: string;
  demo: string;
}

function make(tag: string, textContent: string, properties = {}): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent }, properties);
}

/** The space under the editor, and the example's output further down. */
export class Feedback {
  private readonly verdict: HTMLElement;
  private readonly evidence: HTMLElement;

  constructor(root: HTMLElement) {
    this.verdict = one(root, ".verdict");
    this.evidence = one(root, ".evidence");
  }

  say(headline: string, ...advice: string[]): void {
    delete this.verdict.dataset.result;
    this.verdict.replaceChildren(make("strong", headline), ...advice.map((a) => make("p", a)));
    this.evidence.replaceChildren();
  }

  show(report: Report): void {
    this.say(report.headline, ...report.advice);
    this.verdict.dataset.result = report.passed ? "right" : "wrong";
    const printed = (text: string) => make("pre", text, { className: "printed", tabIndex: 0 });
    if (report.evidence) this.evidence.append(printed(report.evidence));
    if (report.output) {
      const title = make("p", "Your code printed", { className: "box-title" });
      this.evidence.append(title, printed(report.output));
    }
    const demo = document.querySelector<HTMLDetailsElement>(".demo-result");
    if (!report.passed || !demo) return;
    one(demo, "summary").textContent = "What it printed with your code";
    one(demo, ".printed").textContent = report.demo;
    demo.open = true;
    const href = `#${demo.closest("section")?.id}`;
    this.verdict.append(" ", make("a", "See your code at work.", { href }));
  }

  /** A verdict must not seem to be about code that has not been run. */
  outdate(): void {
    if (!this.verdict.dataset.result) return;
    delete this.verdict.dataset.result;
    one(this.verdict, "strong").prepend("Before your last edit: ");
  }
}
