// All that a page loads up front. The lab's code follows when a lab nears the viewport.
import "../lab/styles/frame.css";
import "../lab/styles/controls.css";
import "../lab/styles/stage.css";
import "../lab/styles/verdict.css";
import "../lab/styles/cards.css";
import "../lab/styles/narrow.css";
import "../lab/styles/still.css";
import "../lab/styles/marks.css";
import { all } from "../dom";
import { loadScript } from "../lab/scripts";

type Code = { mount(root: HTMLElement): void };
let code: Promise<Code> | undefined;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLElement)) continue;
      observer.unobserve(target);
      code ??= loadScript<Code>(target.dataset.code ?? "");
      code.then(
        ({ mount }) => mount(target),
        () => target.classList.add("lab-unloaded"),
      );
    }
  },
  { rootMargin: "300px" },
);
for (const lab of all(document, ".lab")) observer.observe(lab);
