// Where the browser and a file each hold their own version of something, the reader chooses.
import { all, one } from "../../web/dom";
import { isSame, remove, save } from "../../web/storage";
import { describe, type Prompts, titleOf } from "./describe";
import { type Item, stored } from "./format";

const FILE = 1; // the place of the file's version, which never changes

/** Every version stays on show, so a choice can be taken back until the page is closed. */
export class Difference {
  readonly root: HTMLElement;
  private readonly versions: (Item | undefined)[];
  private chosen = 0;

  constructor(
    template: HTMLTemplateElement,
    private readonly key: string,
    theirs: Item,
    private readonly prompts: Prompts,
  ) {
    this.versions = [stored(key), theirs];
    this.root = one(document.importNode(template.content, true), "fieldset");
    one(this.root, "legend").textContent = titleOf(key, prompts);
    this.root.addEventListener("change", ({ target }) => {
      this.chosen = all(this.root, "input").indexOf(target as HTMLElement);
      const item = this.versions[this.chosen];
      if (item) save(key, item);
      else remove(key);
    });
    this.refresh();
  }

  /** Show what is stored now. If another tab has changed the file's version, that is a new one. */
  refresh(): void {
    const now = stored(this.key);
    if (isSame(now, this.versions[FILE])) this.chosen = FILE;
    else if (this.chosen === FILE) {
      this.chosen = this.versions.length;
      const later = one(this.root, "div").cloneNode(true) as HTMLElement;
      one(later, "label").append(", changed since");
      this.root.append(later);
    }
    this.versions[this.chosen] = now;
    for (const [i, version] of all(this.root, ":scope > div").entries()) {
      Object.assign(one(version, "input"), { name: this.key, checked: i === this.chosen });
      one(version, "pre").replaceChildren(describe(this.key, this.versions[i], this.prompts));
    }
  }
}
