/** The first match, which the page is known to hold. */
export function one<T extends Element = HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function all<T extends Element = HTMLElement>(root: ParentNode, selector: string): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function make(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(text: string, onClick: () => void): HTMLElement {
  const made = make("button", { type: "button" }, text);
  made.addEventListener("click", onClick);
  return made;
}

/** Like replaceChildren, but it keeps each child that is already right. Laying out text is slow. */
export function setChildren(parent: Element, children: Element[]): void {
  const old = [...parent.children];
  for (const [i, child] of children.entries()) {
    if (!old[i]) parent.append(child);
    else if (!old[i].isEqualNode(child)) old[i].replaceWith(child);
  }
  for (const spare of old.slice(children.length)) spare.remove();
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function onAction(root: Element, action: string, act: () => void): void {
  root.querySelector(`[data-action=${action}]`)?.addEventListener("click", (event) => {
    event.preventDefault(); // it may be a link within a sentence
    act();
  });
}
