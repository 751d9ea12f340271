// Finds and makes elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

/** @type {(tag: string, text?: string, className?: string) => HTMLElement} */
export const html = (tag, text = "", className = "") => Object.assign(document.createElement(tag), { textContent: text, className });

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
export function svg(tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
  return shape;
}

/**
 * Joins the parts that are text, and skips those that a condition left out.
 * @type {(separator: string, ...parts: unknown[]) => string}
 */
export const join = (separator, ...parts) => parts.filter((part) => part && typeof part === "string").join(separator);

/**
 * Which child of `parent` an event happened in, or -1.
 * @type {(parent: Element, event: Event) => number}
 */
export const childIndex = (parent, event) => [...parent.children].findIndex((child) => event.composedPath().includes(child));

/** A button can hide itself or scroll the page. The second click of a double-click must then not press what has taken its place. */
export function ignoreStrayClicks() {
  /** @type {Element | null} */
  let pressed = null;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail <= 1) pressed = button;
    // Quick taps on neighbouring buttons, such as two cells, count as a double-click too.
    else if (pressed && pressed.parentElement !== button?.parentElement) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("mousedown", check, { capture: true });
  addEventListener("click", check, { capture: true });
}
