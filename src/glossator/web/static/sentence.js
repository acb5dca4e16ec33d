// The sentence view: substitutes in columns under each unit, as in the tables of Means et al.

import { get, post, url } from "./api.js";
import { fill, h, percent, slice } from "./dom.js";
import { card, senseSummary, switcher } from "./parts.js";

const METHODS = { "": "Ranked", sre: "The paper's method" };
const SUBSTITUTES = 7;

export function sentenceView({ text = "", method = "" }, { info }, signal) {
  if (!info.english) method = "sre";
  const results = h("div.stack");
  const input = h(
    "textarea",
    { rows: 2, maxlength: 2000, placeholder: "Type a sentence", autofocus: !text, "aria-label": "Sentence" },
    text,
  );

  async function analysis(sentence) {
    const [{ columns }, { words }] = await Promise.all([
      post("expand", { text: sentence, method: method || null, top: SUBSTITUTES }),
      info.english ? post("disambiguate", { text: sentence }) : { words: [] },
    ]);
    if (!columns.length) return h("p.notice", {}, "This sentence has no content words.");
    const onSwap = (column, choice) => fill(results, () => swap(sentence, column, choice));
    const hint = h("span.muted", {}, "Click one to swap it in; go Back to undo.");
    return [
      card("Substitutes", hint, table(sentence, columns, words, method, onSwap)),
      words.length > 0 && card("Senses", null, h("div.readings", {}, words.map(reading))),
    ];
  }

  function enter(sentence) {
    input.value = sentence;
    if (!signal.aborted) history.pushState(null, "", url("/sentence", { text: sentence, method }));
    return analysis(sentence);
  }

  /** The server does the rewriting, since it knows whether "a" must become "an". */
  async function swap(sentence, { start, end }, choice) {
    const query = { text: sentence, start, end, method: method || null, top: 2 * SUBSTITUTES };
    const { substitutes } = await post("substitute", query);
    return enter(substitutes.find((one) => one.text === choice).rewritten);
  }

  function submit(event) {
    event?.preventDefault();
    if (input.value.trim()) fill(results, () => enter(input.value.trim()));
  }

  function choose(value) {
    method = value;
    submit();
  }

  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && submit(event));
  fill(results, () => (text ? analysis(text) : suggestions()));
  const buttons = [h("button.primary", {}, "Expand"), info.english && switcher("Method", METHODS, method, choose)];
  return [h("form.composer", { onsubmit: submit }, input, h("div.buttons", {}, buttons)), results];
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

function table(sentence, columns, words, method, onSwap) {
  const between = (start, end) => {
    const text = slice(sentence, start, end).trim();
    return /[\p{L}\p{N}]/u.test(text) && h("div.between", {}, text);
  };
  const cells = columns.map((column, place) => {
    const best = column.substitutes[0]?.score;
    const choice = ({ text, score }) => {
      const attributes = { "--share": method ? score / best : score, onclick: () => onSwap(column, text) };
      return h("button", attributes, h("span", {}, text), h("small", {}, method ? score.toFixed(0) : percent(score)));
    };
    const sense = words.findLast(({ start, end }) => start >= column.start && end <= column.end)?.senses[0];
    const name = sense && (sense.hypernyms[0] ?? sense.words.join(", "));
    return [
      between(columns[place - 1]?.end ?? 0, column.start),
      h(
        "div.column",
        { role: "group", "aria-label": column.text },
        h("h3", {}, column.text),
        h("p.kind", { title: sense?.definition }, name),
        column.substitutes.map(choice),
      ),
    ];
  });
  return h("div.columns", {}, cells, between(columns.at(-1).end));
}

function reading({ text, lemma, senses, known, reason }) {
  const link = h("a", { href: url("/term", { q: known ? lemma : text }) }, text);
  const head = h("div", {}, h("h3", {}, link), !known && h("span.badge.unknown", {}, "not in WordNet"));
  const likely = senses.filter((sense, place) => place === 0 || sense.confidence >= 0.2);
  return [head, h("div", {}, likely.map(senseSummary), reason && h("p.muted", {}, reason))];
}
