import { all, button, one } from "../dom";
import { load, onChange, save } from "../storage";

/** `right` is null for an open answer that the reader has not yet marked. */
interface Answer {
  right: boolean | null;
  choices: string[];
  text: string;
}

function isAnswer(value: unknown): value is Answer {
  const { right, choices, text } = Object(value);
  const marked = right === null || typeof right === "boolean";
  return marked && Array.isArray(choices) && typeof text === "string";
}

/** Every number that the text could mean: "1,250" is 1250 to some readers and 1.25 to others. */
function readings(text: string): number[] {
  const plain = text.replace(/[\s$%]/g, "").replace(/[−–]/g, "-");
  const fraction = plain.match(/^([^/]+)\/([^/]+)$/);
  if (fraction) return [Number(fraction[1]) / Number(fraction[2])].filter(Number.isFinite);
  const forms = [plain.replace(/,(?=\d{3}(\D|$))/g, ""), plain.replace(",", ".")];
  return plain ? forms.map(Number).filter(Number.isFinite) : [];
}

export class Question {
  readonly key: string;
  private readonly status: HTMLElement;
  private readonly boxes: HTMLInputElement[];
  private readonly field: HTMLInputElement | null;

  constructor(readonly root: HTMLElement) {
    this.key = `answer:${root.dataset.question}`;
    this.status = one(root, "[role=status]");
    this.boxes = all(root, "[name=choice]");
    this.field = root.querySelector("[name=text]");
    const form = one(root, "form");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    form.addEventListener("input", () => {
      if (root.dataset.kind === "open") this.store(null);
      else this.clearFeedback();
    });
  }

  get answer(): Answer | undefined {
    return load(this.key, isAnswer);
  }

  /** Show what is stored, or a blank question. */
  restore(answer = this.answer): void {
    for (const box of this.boxes) box.checked = answer?.choices.includes(box.value) ?? false;
    if (this.field) this.field.value = answer?.text ?? "";
    this.clearFeedback();
    if (answer && answer.right !== null) this.showFeedback(answer.right);
  }

  /** Blank the form for another try. The stored answer stands until the next is given. */
  retry(): void {
    this.restore({ right: null, choices: [], text: "" });
    one<HTMLDetailsElement>(this.root, ".reveal").open = false;
  }

  private check(): void {
    if (this.root.dataset.kind === "open") {
      one<HTMLDetailsElement>(this.root, ".reveal").open = true;
      const mark = (right: boolean) => () => {
        this.grade(right);
        one(this.root, ".check > button").focus();
      };
      const marks = [button("I had that", mark(true)), button("I missed it", mark(false))];
      this.status.replaceChildren("Compare with the answer below. ", ...marks);
    } else if (this.field) {
      const { answer, within } = this.field.dataset;
      const numbers = readings(this.field.value);
      const close = (n: number) => Math.abs(n - Number(answer)) <= Number(within) * (1 + 1e-9);
      if (numbers.length) this.grade(numbers.some(close));
      else this.status.textContent = "Type a number, such as 12.5.";
    } else if (this.boxes.some((box) => box.checked)) {
      this.grade(this.boxes.every((box) => box.checked === this.why(box).matches(".right")));
    } else {
      this.status.textContent = "Choose an answer first.";
    }
  }

  private grade(right: boolean): void {
    const kept = this.store(right);
    this.clearFeedback();
    this.showFeedback(right);
    if (!kept) this.status.append(" This browser could not save your answer.");
  }

  private store(right: boolean | null): boolean {
    const choices = this.boxes.filter((box) => box.checked).map((box) => box.value);
    return save(this.key, { right, choices, text: this.field?.value ?? "" } satisfies Answer);
  }

  private showFeedback(right: boolean): void {
    this.root.dataset.result = right ? "right" : "wrong";
    const chosen = this.boxes.filter((box) => box.checked);
    const partly =
      !right && chosen.length && chosen.every((box) => this.why(box).matches(".right"));
    const miss = partly ? "Right so far, but there is more to choose." : "Not quite. Try again.";
    this.status.textContent = right ? "Right." : miss;
    // After a miss, explain only what was chosen, so that a second try is still worth making.
    for (const box of right ? this.boxes : chosen) {
      box.closest(".option")?.append(this.why(box).cloneNode(true));
    }
    if (right && this.field) one<HTMLDetailsElement>(this.root, ".reveal").open = true;
  }

  private clearFeedback(): void {
    delete this.root.dataset.result;
    this.status.textContent = "";
    for (const why of all(this.root, ".option .why")) why.remove();
  }

  private why(box: HTMLInputElement): HTMLElement {
    return one(this.root, `.reveal [data-option="${box.value}"]`);
  }
}

export function setUpQuestions(): Question[] {
  const questions = all(document, ".question").map((root) => new Question(root));
  for (const question of questions) question.restore();
  onChange((key, elsewhere) => {
    for (const question of questions) {
      if (elsewhere && (key === null || key === question.key)) question.restore();
    }
  });
  return questions;
}
