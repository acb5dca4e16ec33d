// What a reviewer picks among: an entry's candidate definitions, and its senses.

import { post } from "./api.js";
import { fill, h, percent, put, redrawn } from "./dom.js";
import { NONE } from "./entries.js";
import { marked, provenance, senseSummary, source } from "./parts.js";

const SENSES = 4;
const PAUSE = 120; // milliseconds, so that running down the list asks for nothing

function press(group, chosen) {
  for (const button of group.querySelectorAll("button")) button.ariaPressed = button.value === chosen;
}

export function definitionChoices(entry) {
  const element = h("div.choices", { role: "group", "aria-label": "Candidate definitions" });
  const pick = ({ text }) => entry.decide(entry.reworded("definition", text));
  const choice = (one, place) =>
    h(
      "button.passage",
      { id: `passage-${place}`, value: one.text, onclick: () => pick(one) },
      h("span.text", {}, marked(one)),
      h("span.provenance", {}, one.origin === "corpus" ? [source(one), likelihood(one)] : provenance(one)),
    );
  const draw = redrawn(element, (candidates) => candidates.map(choice));
  let offered = null;

  function refresh() {
    draw(entry.candidates);
    press(element, entry.text("definition"));
  }

  /** A draft that the writer has just given comes next. */
  function pickNext() {
    const { candidates } = entry;
    const isFresh = entry.written && entry.written !== offered;
    const place = isFresh ? 0 : (candidates.indexOf(entry.definition) + 1) % candidates.length;
    offered = entry.written;
    if (candidates.length) pick(candidates[place]);
  }

  return { element, refresh, keys: { p: pickNext } };
}

function likelihood({ confidence }) {
  return h("span.figure", {}, `${percent(confidence)} likely to define it`);
}

/** A button that asks the writer. Its draft joins the candidates, and so replaces nothing unless it is picked. */
export function writerButton(entry, onWritten) {
  const outcome = h("div", { role: "status" });
  const write = async () => {
    entry.written = await post("write_definition", { term: entry.term });
    onWritten();
    return !entry.written && h("p.muted", {}, "The writer gave no definition that the passages support.");
  };
  const ask = () => outcome.ariaBusy || fill(put(outcome), write, "The writer is at work…");
  const button = h("button", { onclick: ask, "aria-keyshortcuts": "w" }, "Ask the writer ", h("kbd", {}, "w"));
  return { element: h("div.writing", {}, button, outcome), keys: { w: ask } };
}

export function senseChoices(entry) {
  const element = h("div.choices", { role: "group", "aria-label": "Senses" });
  let request;
  const senses = () => (request ??= candidateSenses(entry));
  const choice = (number, key, content) =>
    h("button", { value: key, onclick: () => entry.decide({ sense: key }) }, h("kbd", {}, number), content);
  const refresh = () => press(element, entry.senseKey);

  fill(element, async () => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    const found = element.isConnected ? await senses() : [];
    return [
      found.map((sense, place) => choice(place + 1, sense.key, senseSummary(sense))),
      choice(0, NONE, "None of these"),
    ];
  });
  new MutationObserver(refresh).observe(element, { childList: true });

  const keys = { 0: () => entry.decide({ sense: NONE }) };
  for (let number = 1; number <= SENSES; number++) {
    keys[number] = async () => {
      const sense = (await senses())[number - 1]; // a key may be pressed before they have come
      if (sense) entry.decide({ sense: sense.key });
    };
  }
  return { element, refresh, keys };
}

/** The entry's own senses, and after them the next best, which a reviewer may prefer. */
async function candidateSenses({ term, facts: { senses } }) {
  const others = await post("explain", { term, top: SENSES }).then(
    (explanation) => explanation.senses,
    () => [],
  );
  const isNew = (other) => !senses.some(({ key }) => key === other.key);
  const own = senses.map((sense) => others.find(({ key }) => key === sense.key) ?? sense);
  return [...own, ...others.filter(isNew)].slice(0, SENSES);
}
