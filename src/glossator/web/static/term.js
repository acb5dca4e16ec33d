// The term view: all that the model knows of one word or phrase.

import { get, post } from "./api.js";
import { convergenceCard } from "./convergence.js";
import { count, fill, h, percent } from "./dom.js";
import { card, quotation, senseSummary, status, termLink } from "./parts.js";
import { searchForm } from "./search.js";
import { senseCards } from "./senses.js";

const SENSES = 5;
const SENTENCES = 8;
const MOST_SENTENCES = 2000;

export function termView(parameters, { model, info }) {
  const form = searchForm(parameters, info.english);
  if (!parameters.q) return welcome(form, model, info);
  return [form, fill(h("div.stack"), () => entry(parameters, info.english), "Looking it up…")];
}

function welcome(form, model, info) {
  const sizes = [count(info.documents, "document"), count(info.words, "word"), count(info.terms, "term")];
  const phrases = fill(h("div.chips"), async () => {
    // Names and WordNet's own phrases, such as "for example", make a dull start, so they go last.
    const isDull = ({ text, in_wordnet }) => in_wordnet || /\p{Lu}\p{Ll}/u.test(text);
    const found = (await get("phrases", { top: 80 })).sort((one, other) => isDull(one) - isDull(other));
    return found.slice(0, 20).map(({ text, uses }) => termLink(text, count(uses, "use")));
  });
  return h(
    "div.welcome",
    {},
    h("h1", {}, "What does it mean in ", h("em", {}, model), "?"),
    h("p.muted", {}, sizes.join(" · ")),
    form,
    info.phrases > 0 && [h("h2", {}, "Or start from one of its phrases"), phrases],
  );
}

async function entry({ q: term, pos, context, hide }, english) {
  const query = { term, pos, contexts: context ? [context] : [], hide: Boolean(hide), top: SENSES };
  const [explanation, concordance, similar] = await Promise.all([
    english ? post("explain", query) : { senses: [], meanings: [] },
    get("concordance", { term, top: SENTENCES }),
    get("similar", { term, top: 16 }),
  ]);
  const { senses, meanings, definition, expansion } = explanation;
  const reason = explanation.reason ?? concordance.reason;
  const neighbours = similar.neighbours.map((one) => termLink(one.term, `similarity ${one.similarity.toFixed(2)}`));
  return [
    h(
      "header.headword",
      {},
      h("h1", {}, term),
      expansion && h("span.expansion", {}, expansion),
      senses.length > 0 && status(explanation.status),
      h("span.muted", {}, count(concordance.uses, "use")),
    ),
    definition && h("div.definition", {}, quotation(definition)),
    reason && h("p.notice", {}, reason),
    senses.length > 0 && senseCards(term, senses, explanation.status),
    meanings.length > 0 && card("Its meanings here", null, h("div.meanings", {}, meanings.map(meaning))),
    concordance.uses > 0 && [
      h(
        "div.pair",
        {},
        card("Typical words before and after", null, surroundings(concordance)),
        card("Used like it", null, h("div.chips", {}, neighbours, h("p.muted", {}, similar.reason))),
      ),
      card("In the corpus", null, sentences(concordance)),
      english && convergenceCard({ term, pos, hide }),
    ],
  ];
}

function meaning({ share, senses, examples }) {
  const label = h("h3", {}, `${percent(share)} of its uses`);
  return h("div", {}, label, senses.slice(0, 1).map(senseSummary), examples.slice(0, 2).map(quotation));
}

function surroundings({ term, before, after }) {
  const side = (words, label) => h("div.chips", { role: "group", "aria-label": label }, words.map((w) => termLink(w)));
  return h("div.surroundings", {}, side(before, "Before"), h("mark", {}, term), side(after, "After"));
}

function sentences(first) {
  const list = h("div.sentences");
  const draw = ({ term, uses, examples }) => {
    const top = Math.min(5 * examples.length, uses, MOST_SENTENCES);
    const onclick = () => fill(list, async () => draw(await get("concordance", { term, top })));
    const more = h("button", { onclick }, top < uses ? `Show ${top} of ${count(uses, "use")}` : `Show all ${uses}`);
    return [examples.map(quotation), top > examples.length && more];
  };
  return fill(list, async () => draw(first));
}
