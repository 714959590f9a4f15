// Where the browser and a file each hold their own version of something, the reader chooses.
import { all, one } from "../../web/dom";
import { save } from "../../web/storage";
import { describe, type Prompts, titleOf } from "./describe";
import { type Item, stored } from "./format";

/** Both versions stay on show, so a choice can be taken back until the page is closed. */
export class Difference {
  readonly root: HTMLElement;
  private mine: Item | undefined;
  private chosen = 0;

  constructor(
    template: HTMLTemplateElement,
    private readonly key: string,
    private theirs: Item,
    private readonly prompts: Prompts,
  ) {
    this.root = one(document.importNode(template.content, true), "fieldset");
    one(this.root, "legend").textContent = titleOf(key, prompts);
    for (const [i, radio] of all<HTMLInputElement>(this.root, "input").entries()) {
      radio.name = key;
      radio.addEventListener("change", () => {
        this.chosen = i;
        save(key, i ? this.theirs : this.mine);
      });
    }
    this.refresh();
  }

  /** Work in another tab carries on from the chosen version, and leaves the other to go back to. */
  refresh(): void {
    const [now, { chosen }] = [stored(this.key), this];
    if (!chosen) this.mine = now;
    else if (now) this.theirs = now;
    for (const [i, version] of all(this.root, ":scope > div").entries()) {
      one<HTMLInputElement>(version, "input").checked = i === chosen;
      const item = i ? this.theirs : this.mine;
      one(version, "pre").replaceChildren(describe(this.key, item, this.prompts));
    }
  }
}
