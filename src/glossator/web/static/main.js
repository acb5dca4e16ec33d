// Shows the view that the address names. A view is a function of the address's parameters, the facts about the
// model, and a signal that fires when the view is left.

import { get, go } from "./api.js";
import { fill, h, put } from "./dom.js";
import { glossaryView } from "./glossary.js";
import { referenceView } from "./reference.js";
import { sentenceView } from "./sentence.js";
import { termView } from "./term.js";

const VIEWS = { "/term": termView, "/sentence": sentenceView, "/glossary": glossaryView, "/reference": referenceView };
const about = get("about");
let current = new AbortController();

function show() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const path = location.pathname in VIEWS ? location.pathname : "/term";
  const parameters = Object.fromEntries(new URLSearchParams(location.search));
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.pathname === path ? "page" : null;
  const view = fill(h("div"), async () => {
    const facts = await about;
    const name = parameters.q ?? document.querySelector("nav [aria-current]").textContent;
    document.title = `${name} · ${facts.model} · Glossator`;
    put(document.querySelector("#model"), facts.model);
    requestAnimationFrame(() => view.querySelector("[autofocus]")?.focus());
    return VIEWS[path](parameters, facts, signal);
  });
  put(document.querySelector("main"), view);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (link && !modified && (link.pathname in VIEWS || link.pathname === "/")) {
    event.preventDefault();
    go(link.href);
  }
});
addEventListener("popstate", show);
show();
