// The sentence view: substitutes in columns under each unit, as in the tables of Means et al.

import { get, post } from "./api.js";
import { columnTable } from "./columns.js";
import { count, fill, h, put } from "./dom.js";
import { advance, amend, memory, url } from "./navigation.js";
import { card, senseSummary, switcher } from "./parts.js";
import { relocate } from "./words.js";

const METHODS = { "": "Ranked", sre: "The paper's method" };
const SUBSTITUTES = 7;
const LONGEST = 20_000; // characters, as the server takes
const LONGEST_IN_ADDRESS = 2000;

// A step remembers the `text` that was expanded, any `draft` typed over it, and whether it `follows` another text.
export function sentenceView({ text = "", method = "" }, { info }, signal) {
  if (!info.english) method = "sre";
  memory().text ??= text;
  const [results, note] = [h("div.stack"), h("p.muted", { role: "status" })];
  const input = h(
    "textarea",
    { id: "sentence", rows: 2, placeholder: "Type a sentence", autofocus: !memory().text, "aria-label": "Sentence" },
    memory().draft ?? memory().text,
  );
  const undo = h("button", { id: "undo", type: "button", onclick: () => inTurn(goBack) }, "Undo");
  let turns = Promise.resolve();

  /** Each action starts from the text that the one before it left. */
  function inTurn(action) {
    put(note);
    turns = turns
      .then(() => signal.aborted || action())
      .catch((error) => put(note, h("span.error", {}, error.message)));
  }

  function goBack() {
    if (memory().follows) history.back();
  }

  function analyse() {
    undo.ariaDisabled = !memory().follows;
    const { text } = memory();
    const onSwap = (place, word) => inTurn(() => swap(place, word));
    fill(results, () => (text ? analysis(text, method, info.english, onSwap) : suggestions()));
  }

  /** Only another text makes a step, so that Back always undoes something. */
  function enter(text) {
    const address = url("/sentence", { text: text.length <= LONGEST_IN_ADDRESS && text, method });
    if (text === memory().text && text === (memory().draft ?? text)) amend(address);
    else {
      advance(address);
      Object.assign(memory(), { text, follows: true });
    }
    analyse();
  }

  /** It works on the text as it is now, typing included. The server knows whether "a" must become "an". */
  async function swap(place, word) {
    const text = input.value;
    const at = relocate(place, text);
    if (at === undefined) throw new Error(`“${place.word}” is no longer in the text. Press Expand.`);
    const [before, after] = [text.slice(0, at), text.slice(at + place.word.length)];
    const rewritten = await post("rewrite", { before, word, after });
    if (signal.aborted) return;
    if (input.value !== text) return swap(place, word);
    Object.assign(place, { before: rewritten.slice(0, rewritten.length - word.length - after.length), word, after });
    input.value = rewritten;
    if (rewritten !== text) enter(rewritten);
  }

  function submit(event) {
    event?.preventDefault();
    put(note);
    if (!input.value.trim()) return;
    delete memory().draft;
    enter(input.value);
  }

  function choose(value) {
    method = value;
    submit();
  }

  async function copy() {
    if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
    else input.select(); // browsers keep the clipboard from a page that is neither local nor encrypted
    put(note, navigator.clipboard ? "Copied." : "Press Ctrl-C to copy it.");
  }

  input.addEventListener("input", () => (memory().draft = input.value));
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && submit(event));
  analyse();
  const buttons = [
    h("button.primary", {}, "Expand"),
    undo,
    h("button", { type: "button", onclick: () => inTurn(copy) }, "Copy"),
    info.english && switcher("Method", METHODS, method, choose),
  ];
  return [h("form.composer", { onsubmit: submit }, input, h("div.buttons", {}, buttons, note)), results];
}

async function analysis(text, method, english, onSwap) {
  const { length } = Array.from(text);
  if (length > LONGEST) {
    throw new Error(`This text has ${count(length, "character")}. Expand at most ${count(LONGEST, "character")}.`);
  }
  const [{ columns }, { words }] = await Promise.all([
    post("expand", { text, method: method || null, top: SUBSTITUTES }),
    english ? post("disambiguate", { text }) : { words: [] },
  ]);
  if (!columns.length) return h("p.notice", {}, "This sentence has no content words.");
  return [
    card(
      "Substitutes",
      h("span.muted", {}, "Click one to swap it in."),
      columnTable(text, columns, words, method, onSwap),
    ),
    words.length > 0 && card("Senses", null, h("div.readings", {}, words.map(reading))),
  ];
}

/** A few plain sentences of the corpus, to start from. */
async function suggestions() {
  const terms = await get("complete", { top: 8 });
  const uses = await Promise.all(terms.map(({ term }) => get("concordance", { term, top: 40 })));
  const plain = /^\p{Lu}\p{Ll}+( \p{Ll}+,?){6,11}\.$/u;
  const found = uses.flatMap(({ examples }) => examples.find(({ text }) => plain.test(text))?.text ?? []);
  const links = [...new Set(found)].slice(0, 5).map((text) => h("a", { href: url("/sentence", { text }) }, text));
  return links.length > 0 && card("Or try one from the corpus", null, h("div.suggestions", {}, links));
}

function reading({ text, lemma, senses, known, reason }) {
  const link = h("a", { href: url("/term", { q: known ? lemma : text }) }, text);
  const head = h("div", {}, h("h3", {}, link), !known && h("span.badge.unknown", {}, "not in WordNet"));
  const likely = senses.filter((sense, place) => place === 0 || sense.confidence >= 0.2);
  return [head, h("div", {}, likely.map(senseSummary), reason && h("p.muted", {}, reason))];
}
