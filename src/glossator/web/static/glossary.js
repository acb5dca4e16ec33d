// The glossary view: a list of terms to review from the keyboard. Each decision goes to the review file at once.

import { get, go, post, remove, url } from "./api.js";
import { count, fill, h, put } from "./dom.js";
import { entryCard } from "./entry.js";

const FORMATS = { markdown: "md", sphinx: "rst", html: "html", csv: "csv", json: "json" };
const STEP = 200;
const VERDICTS = { accept: "accepted", reject: "rejected" };

export function glossaryView({ term, top = STEP }, { review }, signal) {
  const load = () => get("glossary", { top, rejected: true });
  const draw = async () => reviewer(await load(), { term, top: Number(top), review, load, signal });
  return fill(h("div.stack"), draw, "Drafting the glossary. The first time takes a while…");
}

function reviewer({ entries, notes }, { term, top, review, load, signal }) {
  const notices = notes.map((note) => h("p.notice", {}, note));
  if (!entries.length) return [notices, h("p.notice", {}, "No terms were found; the corpus needs more text.")];
  const rows = entries.map((_, row) => h("li", { role: "option", id: `entry-${row}`, onclick: () => select(row) }));
  const list = h("ul.terms", { role: "listbox", tabindex: 0, "aria-label": "Terms" }, rows);
  const [pane, progress, saved] = [h("div.pane"), h("div.progress"), h("p.saved", { role: "status" })];
  const failures = h("div.stack.failures");
  let at = Math.max(entries.findIndex((entry) => entry.term === term), 0);
  let shown;
  let changed = []; // places, the latest last
  let queue = Promise.resolve();

  function mark(place) {
    const { term, decision } = entries[place];
    const state = VERDICTS[decision?.verdict] ?? (decision ? "edited" : "");
    put(rows[place], h("span", {}, term), h("small", {}, state)).className = state;
  }

  function tally() {
    const done = entries.filter(({ decision }) => decision?.verdict).length;
    const text = `${done} of ${count(entries.length, "term")} reviewed`;
    put(progress, h("span.bar", { "--share": done / entries.length }), h("span.muted", {}, text));
  }

  function select(place) {
    rows[at].ariaSelected = false;
    at = Math.max(0, Math.min(place, entries.length - 1));
    rows[at].ariaSelected = true;
    list.setAttribute("aria-activedescendant", rows[at].id);
    list.scrollTop = rows[at].offsetTop - list.clientHeight / 2;
    const chosen = at;
    shown = entryCard(entries[at], { save: (change) => save(chosen, change), judge, undo });
    put(pane, shown.element);
    const address = url("/glossary", { term: entries[at].term, top: top !== STEP && top });
    if (!signal.aborted) history.replaceState(null, "", address);
  }

  /** Changes are sent one after another, so that they reach the file in order. No change means undo. */
  function save(place, change) {
    put(saved, "Saving…");
    changed = [...changed.filter((other) => other !== place), ...(change ? [place] : [])];
    queue = queue.then(async () => {
      const entry = entries[place];
      const term = entry.decision?.term ?? entry.term;
      try {
        if (change) {
          const decision = await post("review", { term, ...(await change) });
          entry.decision = Object.values({ ...decision, term: null }).some(Boolean) ? decision : null;
        } else {
          await remove("review", { term });
          Object.assign(entry, { decision: null }, (await load()).entries.find((one) => one.term === entry.term));
        }
        put(saved, `Saved in ${review}`);
      } catch (error) {
        put(saved);
        const message = `The decision on “${entry.term}” was not saved. ${error.message}`;
        failures.append(h("p.error", { role: "alert" }, message));
      }
      mark(place);
      tally();
      if (place === at) shown.refresh();
    });
  }

  function judge(verdict) {
    save(at, { verdict });
    select(at + 1);
  }

  /** A verdict moves on to the next term, so where there is nothing to undo, the last change is meant. */
  function undo() {
    if (!entries[at].decision && !changed.includes(at)) select(changed.at(-1) ?? at);
    save(at, null);
  }

  function nextOpen() {
    const open = entries.flatMap(({ decision }, place) => (decision?.verdict ? [] : place));
    select(open.find((place) => place > at) ?? open[0] ?? at);
  }

  const keys = {
    j: () => select(at + 1),
    k: () => select(at - 1),
    ArrowDown: () => select(at + 1),
    ArrowUp: () => select(at - 1),
    n: nextOpen,
    o: () => go(url("/term", { q: entries[at].term })),
  };
  const onKey = (event) => {
    const action = keys[event.key] ?? (!event.repeat && shown.keys[event.key]);
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", onKey, { signal });
  entries.forEach((_, place) => mark(place));
  tally();
  select(at);
  requestAnimationFrame(() => (list.scrollTop = rows[at].offsetTop - list.clientHeight / 2));

  const more = entries.length >= top && h("a", { href: url("/glossary", { top: top + STEP }) }, "More terms");
  return [
    h("header.headword", {}, h("h1", {}, "Glossary"), progress, saved),
    notices,
    failures,
    h("div.review", {}, list, pane),
    h("footer.tools", {}, help(), h("p", {}, more, h("span", {}, "Save as"), downloads(top))),
  ];
}

function help() {
  const hints = { j: "down", k: "up", n: "next to review", o: "look it up" };
  return h("p.keys", {}, Object.entries(hints).map(([key, hint]) => h("span", {}, h("kbd", {}, key), " ", hint)));
}

function downloads(top) {
  return Object.entries(FORMATS).map(([format, extension]) =>
    h("a", { href: url("/api/glossary/file", { format, top }), download: `glossary.${extension}` }, `.${extension}`),
  );
}
