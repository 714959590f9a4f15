// Follow links into the lab, show each experiment's words, and keep the state through a reload.
import { all, one } from "../dom";
import type { Lab } from "./lab";
import { readLink, writeLink } from "./link";

const SAVE_AFTER = 300; // ms; browsers limit how often history may be rewritten

export function setUpGuide(lab: Lab): void {
  const { root, config } = lab;
  let arrived = lab.state;
  let timer: number | undefined;

  /** The history entry holds the state. The address does not, so own data stays out of it. */
  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    if (lab.state === arrived) return;
    history.replaceState({ lab: writeLink(lab.state) }, "", location.pathname + location.search);
    arrived = lab.state;
  }

  function follow(link: string, enter: (state: Lab["state"]) => void): void {
    if (!link.includes("=")) return; // an ordinary anchor
    try {
      arrived = readLink(config, link, lab.state);
      enter(arrived);
    } catch (error) {
      lab.complain(`This link cannot be opened. ${(error as Error).message}`);
    }
  }

  const current = () => history.state?.lab ?? location.hash;
  follow(current(), (state) => {
    lab.state = state;
  });
  addEventListener("popstate", () => follow(current(), (state) => lab.go(state)));
  addEventListener("pagehide", save);
  addEventListener("beforeunload", save);

  const guide = one(root, ".lab-guide");
  guide.tabIndex = -1;
  for (const link of all<HTMLAnchorElement>(root, 'a[href^="#v="]')) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      follow(link.hash, (state) => lab.go(state));
      arrived = { ...arrived }; // the address does not hold this state, so it must be saved
      guide.focus({ preventScroll: true });
      // On a phone the guide and the plot only just share the screen.
      guide.scrollIntoView({ block: innerWidth < 700 ? "start" : "nearest" });
    });
  }

  const pages = all(guide, "[data-guide]");
  lab.onPaint(() => {
    const page = pages.find((each) => each.dataset.guide === lab.state.experiment) ?? pages[0];
    for (const each of pages) each.inert = each !== page;
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER);
  });
}
