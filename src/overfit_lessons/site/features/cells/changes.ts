// What the last run has marked on the page: a sentence about it, and a way to go and see.
import { all } from "../../web/dom";

const CHANGED = "[data-state=changed]";
const KINDS = {
  figure: `.lesson-figure:is(${CHANGED}, .added)`,
  table: `.cell-output${CHANGED} table${CHANGED}`,
  printout: `.cell-output${CHANGED}:is(:not(:has(table${CHANGED})), :has(pre mark))`,
  number: `:is(.value, .formula)${CHANGED}`,
};

const found = (selector: string) => all(document, `article :is(${selector})`);

export function summary(): string {
  const counts = Object.entries(KINDS).flatMap(([noun, selector]) => {
    const { length } = found(selector);
    return length ? `${length} ${noun}${length > 1 ? "s" : ""}` : [];
  });
  const moved = counts.length ? `Changed: ${new Intl.ListFormat("en-GB").format(counts)}.` : "";
  const broken = found(".live-note.broken").length;
  const places = broken > 1 ? `${broken} places` : "one place";
  const claims = broken ? ` The lesson's words no longer hold in ${places}.` : "";
  const failed = found(".live-note.fault").length ? " Part of the lesson could not be run." : "";
  return (
    (moved + claims + failed).trim() || "It ran, and the results are the same as the lesson's."
  );
}

/** Errors first, since they explain the rest; then broken claims; then any change. */
export function worthSeeing(): HTMLElement[] {
  const lists = [".live-note.fault", ".live-note.broken", Object.values(KINDS).join()].map(found);
  return lists.find((list) => list.length) ?? [];
}

/** Returns a function that goes to each in turn. */
export function tour(): () => void {
  let last: HTMLElement | undefined;
  return () => {
    const stops = worthSeeing();
    last = stops[(stops.indexOf(last as HTMLElement) + 1) % stops.length];
    // A prediction may be holding it back.
    last?.closest("[hidden=until-found]")?.dispatchEvent(new Event("beforematch"));
    last?.scrollIntoView({ block: "center" });
  };
}
