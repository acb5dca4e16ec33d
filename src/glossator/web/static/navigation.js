// The explorer's addresses, and what it remembers of each step in the tab's history.

import { stored } from "./storage.js";

const MOST_REMEMBERED = 30;
const memories = stored("memories", {});

/** An address with those parameters that have a value. */
export function url(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return query ? `${path}?${query}` : path;
}

/** An object for the present step. What a view leaves in it is there again after Back, Forward or a reload. */
export function memory() {
  if (!history.state) history.replaceState(`step-${Math.random()}`, "");
  for (const step of Object.keys(memories).slice(0, -MOST_REMEMBERED)) delete memories[step];
  return (memories[history.state] ??= {});
}

/** Add a step, and stay in the view. */
export function advance(address) {
  memory().scroll = scrollY;
  history.pushState(null, "", address);
}

/** Change the present step's address. */
export function amend(address) {
  history.replaceState(history.state, "", address);
}

/** Go to another view, or to the same one with other parameters. */
export function go(address) {
  if (new URL(address, location).href !== location.href) advance(address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Scroll to where the step was left, as soon as the view has grown that long, and from then on keep track. */
export function keepScroll(view, signal) {
  const top = memory().scroll ?? 0;
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) handOver();
  });
  function handOver() {
    growth.disconnect();
    addEventListener("scroll", noteScroll, { signal });
  }
  growth.observe(view);
  for (const name of ["wheel", "keydown", "pointerdown"]) addEventListener(name, handOver, { signal, once: true });
  signal.addEventListener("abort", () => growth.disconnect());
}

function noteScroll() {
  memory().scroll = scrollY;
}

history.scrollRestoration = "manual"; // the browser would try before the answers have come
