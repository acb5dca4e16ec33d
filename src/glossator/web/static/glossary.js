// The glossary view: a list of terms to review. Each decision goes to the review file at once.

import { count, fill, focus, h, put, redrawn } from "./dom.js";
import { Entries } from "./entries.js";
import { entryCard } from "./entry.js";
import { listing } from "./listing.js";
import { amend, go, memory, url } from "./navigation.js";
import { saveMenu } from "./saving.js";

const [STEP, MOST] = [200, 5000];
const ADDRESS_DELAY = 150; // milliseconds; browsers refuse an address that changes with every repeat of a key
const DOUBLE_TAP = 400;
const HINTS = { j: "down", k: "up", n: "next undecided", "/": "search", "1–4": "sense", o: "look it up" };

export function glossaryView({ term, top = STEP }, about, signal) {
  if (!about.info.english) return h("p.notice", {}, "A glossary needs English, and this corpus is not in English.");
  const entries = new Entries(Number(top), about.outbox, signal);
  const draw = async () => {
    await entries.refresh();
    return !signal.aborted && reviewer(entries, term, about, signal);
  };
  return fill(h("div.stack"), draw, "Drafting the glossary. The first time takes a while…");
}

function reviewer(entries, asked, about, signal) {
  const [{ outbox }, step] = [about, memory()];
  asked = step.term ?? asked; // the address may lag behind
  if (asked && !entries.find(asked)) step.query = asked;
  const terms = listing(entries, step, { onSelect: select, onAdd: add });
  const [notes, pane] = [h("div.stack.notes"), h("div.pane")];
  const [progress, saved] = [h("div.progress"), h("p.saved", { role: "status" })];
  const drawNotes = redrawn(notes, (texts) => texts.map((text) => h("p.notice", {}, text)));
  const keys = {};
  const buttons = {
    accept: button("button.accept", "a", "Accept", () => judge("accept")),
    reject: button("button.reject", "r", "Reject", () => judge("reject")),
    reopen: button("button", "x", "Reopen", () => selected?.decide(selected.judged(""))),
    undo: button("button", "u", "Undo", undo),
  };
  const more = h("button", { onclick: () => fill(moreBox, showMore) }, "More terms");
  const moreBox = h("div.more", {}, more);
  let selected, card, addressing;

  function button(selector, key, label, action) {
    keys[key] = action;
    return h(selector, { ...once(action), "aria-keyshortcuts": key }, label, h("kbd", {}, key));
  }

  function select(entry) {
    outbox.release();
    if (!entry || entry !== selected) {
      selected = entry;
      card = entry && entryCard(entry, { outbox, writer: about.writer, onDone: () => focus(terms.list) });
      put(pane, card?.element ?? h("p.notice", {}, whyEmpty()));
      if (pane.getBoundingClientRect().top < 0) pane.parentElement?.scrollIntoView();
    }
    step.term = entry?.term;
    terms.select(entry);
    refresh();
    clearTimeout(addressing);
    addressing = setTimeout(noteAddress, ADDRESS_DELAY);
  }

  function whyEmpty() {
    const name = step.query?.trim();
    if (name && !entries.find(name)) return `“${name}” is not in this list. You can add it.`;
    return entries.all.length ? "No term is left to show." : "No terms were found; the corpus needs more text.";
  }

  function noteAddress() {
    if (!signal.aborted) amend(url("/glossary", { term: selected?.term, top: entries.top !== STEP && entries.top }));
  }

  function refresh() {
    if (selected && !entries.all.includes(selected)) return select(entries.find(selected.term) ?? terms.first());
    const done = entries.all.filter((entry) => entry.saved.verdict).length;
    const tally = `${done} of ${count(entries.all.length, "term")} reviewed`;
    put(progress, h("span.bar", { "--share": done / entries.all.length || 0 }), h("span.muted", {}, tally));
    const [state, text] = savingState(outbox, about.review);
    if (saved.textContent !== text) put(saved, text).dataset.state = state;
    buttons.accept.ariaDisabled = buttons.reject.ariaDisabled = !selected;
    buttons.reopen.ariaDisabled = !selected?.decision.verdict;
    buttons.undo.ariaDisabled = !outbox.lastStep && !outbox.isTyping;
    buttons.undo.title = outbox.lastStep ? `Take back the last change, to “${outbox.lastStep.term}”` : "";
    moreBox.hidden = !entries.hasMore || entries.top >= MOST;
    drawNotes(entries.notes);
    terms.update();
    card?.refresh();
  }

  function judge(verdict) {
    outbox.release();
    selected?.decide(selected.judged(verdict));
    move(1);
  }

  function move(direction) {
    select(terms.neighbour(direction) ?? selected);
  }

  function undo() {
    const term = outbox.undo();
    if (term) select(entries.find(term) ?? entries.entry(term));
  }

  function add(term) {
    const entry = entries.entry(term);
    entry.decide({ verdict: "accept" });
    terms.clear();
    select(entry);
    card.keys.d();
  }

  async function showMore() {
    entries.top = Math.min(entries.top + STEP, 2 * entries.top, MOST);
    await entries.refresh().catch((error) => drawNotes([error.message]));
    noteAddress();
    if (!document.activeElement.matches("input, textarea")) focus(terms.list);
    return more;
  }

  const isOpen = ({ decision }) => !decision.verdict;
  const moves = { j: () => move(1), k: () => move(-1), ArrowDown: () => move(1), ArrowUp: () => move(-1) };
  keys.n = () => select(terms.neighbour(1, isOpen) ?? terms.first(isOpen) ?? selected);
  keys.o = () => selected && go(url("/term", { q: selected.term }));
  keys["/"] = () => terms.search.select();
  const onKey = (event) => {
    const action = moves[event.key] ?? (!event.repeat && (keys[event.key] ?? card?.keys[event.key]));
    const isElsewhere = event.target.closest("input, textarea, [popover]");
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => outbox.release());
  entries.addEventListener("change", refresh, { signal });
  select(asked ? entries.find(asked) : terms.first());
  requestAnimationFrame(() => focus(terms.list));

  const hints = Object.entries(HINTS).map(([key, hint]) => h("span", {}, h("kbd", {}, key), " ", hint));
  return [
    h(
      "header.headword.overview",
      {},
      h("h1", {}, "Glossary"),
      progress,
      h("p.keys", {}, hints),
      saveMenu(entries, about),
    ),
    h(
      "div.review",
      {},
      h("div.listing", {}, terms.parts, moreBox),
      h("div.desk", {}, h("div.buttons.verdicts", {}, Object.values(buttons), saved), pane, notes),
    ),
  ];
}

/** A button's handlers. A double click or tap, or a held key, would decide on a term that nobody has seen. */
function once(action) {
  let last = -Infinity;
  const onclick = ({ detail: clicks, timeStamp }) => {
    const isRepeat = clicks > 1 || (clicks === 1 && timeStamp - last < DOUBLE_TAP); // not every browser counts
    last = timeStamp;
    if (!isRepeat) action();
  };
  return { onclick, onkeydown: (event) => event.repeat && event.key === "Enter" && event.preventDefault() };
}

function savingState({ waiting, isTyping, isUsed }, file) {
  if (waiting.some(({ error }) => error)) return ["failed", "Not saved"];
  if (isTyping) return ["waiting", "Enter saves, Escape cancels"];
  return waiting.length ? ["waiting", "Saving…"] : ["saved", isUsed ? `Saved in ${file}` : ""];
}
