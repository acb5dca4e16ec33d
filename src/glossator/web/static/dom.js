// Builds elements. A string only ever becomes a text node or an attribute's value, never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/**
 * Replace an element's children. Lists are flattened; null, false and "" are left out.
 * If the focus was among them, it goes to the successor with the same id, or else to the nearest ancestor's.
 */
export function put(element, ...children) {
  const ids = [];
  for (let at = document.activeElement; at !== element && element.contains(at); at = at.parentElement) ids.push(at.id);
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (ids.length) focus(ids.map((id) => id && document.getElementById(id)).find(Boolean) ?? element);
  return element;
}

/** Gives a function that fills the element with `make(data)`, unless `data`, or else `key`, is as it was last time. */
export function redrawn(element, make) {
  let last;
  return (data, key = data) => {
    const [earlier, now] = [last, JSON.stringify([key])];
    last = now;
    if (now !== earlier) put(element, make(data));
  };
}

/** Move the focus, also to what is no control, and leave the page where it is. */
export function focus(element) {
  if (element?.tabIndex < 0) element.tabIndex = -1;
  element?.focus({ preventScroll: true });
}

/** h("p.note", {title: "…"}, "text", child) */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The server counts code points, whereas JavaScript's own indices count UTF-16 units. */
export function slice(text, start, end) {
  return Array.from(text).slice(start, end).join("");
}

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

const latest = new WeakMap();

/** Show what `make` gives once it is ready, or its error. Of overlapping calls for one element, the last wins. */
export function fill(element, make, waiting = "Working…") {
  const call = Symbol();
  latest.set(element, call);
  element.setAttribute("aria-busy", "true");
  if (!element.firstChild) put(element, h("p.waiting", {}, waiting));
  make()
    .catch((error) => h("p.error", { role: "alert" }, error.message))
    .then((content) => {
      if (latest.get(element) === call) put(element, content).removeAttribute("aria-busy");
    });
  return element;
}
