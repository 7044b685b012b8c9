/** Small helpers for building the page. Text always goes in as text, never as markup. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * The page's element with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new TypeError(`#${id} is no ${type.name}`);
}

/**
 * Sets attributes; `null` and `undefined` remove one.
 * @template {Element} T
 * @param {T} target
 * @param {Attributes} attributes
 * @returns {T}
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
  return target;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes, ...children) {
  const made = setAttributes(document.createElement(tag), attributes);
  made.append(...children);
  return made;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.append(...children);
  return setAttributes(made, attributes);
}

/**
 * Leaves equal text alone, so that a screen reader does not read it again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Gives a button its action, and returns a switch for it. A button that is switched off stays in
 * the Tab order, so the focus is never lost.
 * @param {string} id
 * @param {() => unknown} action
 * @returns {(enabled: boolean) => void}
 */
export function button(id, action) {
  const target = byId(id, HTMLButtonElement);
  target.addEventListener("click", () => {
    if (!target.hasAttribute("aria-disabled")) action();
  });
  return (enabled) => void setAttributes(target, { "aria-disabled": enabled ? null : true });
}

/**
 * The value of `data-NAME` on the event's target or the nearest element around it.
 * @param {EventTarget | null} target
 * @param {string} name
 * @returns {string | null}
 */
export function dataAt(target, name) {
  const attribute = `data-${name}`;
  const holder = target instanceof Element ? target.closest(`[${attribute}]`) : null;
  return holder?.getAttribute(attribute) ?? null;
}
