// Shows the view that the address names. A view is a function of the address's parameters, the facts about the
// model, and a signal that fires when the view is left.

import { alerts } from "./alerts.js";
import { get } from "./api.js";
import { fill, focus, h, put } from "./dom.js";
import { glossaryView } from "./glossary.js";
import { go, keepScroll } from "./navigation.js";
import { Outbox } from "./outbox.js";
import { referenceView } from "./reference.js";
import { sentenceView } from "./sentence.js";
import { termView } from "./term.js";

const VIEWS = { "/term": termView, "/sentence": sentenceView, "/glossary": glossaryView, "/reference": referenceView };
const main = document.querySelector("main");
let about;
let current = new AbortController();

/** The outbox is not the glossary view's own, since saving goes on when that is left. */
function withOutbox(facts) {
  const outbox = new Outbox(facts.review_id);
  document.body.append(alerts(outbox));
  return { ...facts, outbox };
}

function show() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const path = location.pathname in VIEWS ? location.pathname : "/term";
  const parameters = Object.fromEntries(new URLSearchParams(location.search));
  const focused = document.activeElement.id;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.pathname === path ? "page" : null;
  const view = fill(h("div"), async () => {
    const facts = about ?? (await get("about"));
    if (signal.aborted) return null;
    about ??= withOutbox(facts);
    const name = parameters.q ?? document.querySelector("nav [aria-current]").textContent;
    document.title = `${name} · ${about.model} · Glossator`;
    put(document.querySelector("#model"), about.model);
    requestAnimationFrame(() =>
      focus((focused && document.getElementById(focused)) || view.querySelector("[autofocus]")),
    );
    return VIEWS[path](parameters, about, signal);
  });
  put(main, view);
  keepScroll(view, signal);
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
