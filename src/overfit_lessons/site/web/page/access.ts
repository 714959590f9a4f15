import { all } from "../dom";

/** Whatever scrolls sideways must be reachable by keyboard, and nothing else needs a tab stop. */
export function mendAccess(): void {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  const scrollers = all(document, "article :is(pre, .table-wrapper, .math-wrapper, div.math)");
  // Maths grows wider when its fonts arrive.
  document.fonts.ready.then(() => {
    for (const scroller of scrollers) observer.observe(scroller);
  });
}
