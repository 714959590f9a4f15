import { make } from "../../web/dom";

type Kind = "original" | "follows" | "broken" | "fault";

/** Remarks that a run adds to the page, and that the next run takes away. */
export class Notes {
  private added: [subject: Element, note: Element, kind: Kind][] = [];

  add(kind: Kind, subject: Element, where: InsertPosition, ...content: (Node | string)[]): void {
    const note = make("div", { className: `live-note ${kind}` }, ...content);
    subject.insertAdjacentElement(where, note);
    subject.classList.add(`noted-${kind}`);
    this.added.push([subject, note, kind]);
  }

  clear(): void {
    for (const [subject, note, kind] of this.added.splice(0)) {
      subject.classList.remove(`noted-${kind}`);
      note.remove();
    }
  }
}
