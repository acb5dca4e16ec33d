// One entry of the glossary, with the controls that decide about it.

import { definitionChoices, senseChoices, writerButton } from "./choices.js";
import { count, h, redrawn } from "./dom.js";
import { termsField, wordingField } from "./fields.js";
import { url } from "./navigation.js";
import { provenance, quotation, source, termLink } from "./parts.js";

const SURE = "Or pick a passage";
const UNSURE = "No passage surely defines it. These examples come nearest";

/**
 * Gives the element, its keyboard shortcuts, and `refresh`, which shows a changed decision. That replaces no control,
 * since a click that ends some typing would be lost with it. `context` has the `outbox`, whether there is a
 * `writer`, and `onDone`, which takes the focus when an edit ends.
 */
export function entryCard(entry, context) {
  const definition = wordingField("textarea", "definition", "No definition yet. Write one here.", entry, context);
  const expansion = wordingField("input", "expansion", null, entry, context);
  const [synonyms, avoid] = ["synonyms", "avoid"].map((matter) => termsField(matter, entry, context));
  const [passages, senses] = [definitionChoices(entry), senseChoices(entry)];
  const resets = ["definition", "expansion", "sense"].map((matter) => reset(matter, entry, context));
  const [state, origin, example, evidence] = [h("span.state"), h("div.provenance"), h("div.example"), h("dl.evidence")];
  const writer = context.writer ? writerButton(entry, refresh) : null;
  const offersTitle = h("span");
  const offers = section(offersTitle, "p", null, passages.element);
  const draws = [
    [redrawn(state, heading), () => [entry.text("expansion"), entry.decision.verdict, entry.facts.uses]],
    [redrawn(origin, (shown) => shown && provenance(shown)), () => entry.definition],
    [redrawn(example, mereExample), () => !entry.drafted.definition && !entry.candidates.length && entry.facts.example],
    [redrawn(offersTitle, String), () => (entry.drafted.definition === null && !entry.written ? UNSURE : SURE)],
    [redrawn(evidence, evidenceRows), () => entry.facts],
  ];

  function refresh() {
    for (const part of [definition, expansion, synonyms, avoid, passages, senses, ...resets]) part.refresh();
    for (const [draw, read] of draws) draw(read());
    offers.hidden = entry.candidates.every((one) => one === entry.definition && one === entry.drafted.definition);
  }

  refresh();
  const element = h(
    "article.card",
    {},
    h("header.headword", {}, h("h2", {}, h("a", { href: url("/term", { q: entry.term }) }, entry.term)), state),
    section(label("Definition", definition), "d", resets[0].element, definition.input, origin),
    writer?.element,
    example,
    offers,
    h(
      "div.fields",
      {},
      section(label("What it stands for", expansion), "e", resets[1].element, expansion.input),
      section(label("Synonyms, for search", synonyms), null, null, synonyms.input),
      section(label("Terms to avoid for it", avoid), null, null, avoid.input),
    ),
    section("Its sense in WordNet", null, resets[2].element, senses.element),
    evidence,
  );
  const keys = {
    ...passages.keys,
    ...senses.keys,
    ...writer?.keys,
    d: () => edit(definition),
    e: () => edit(expansion),
  };
  return { element, keys, refresh };
}

function edit({ input }) {
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}

function label(text, { input }) {
  return h("label", { for: input.id }, text);
}

function section(title, key, aside, ...content) {
  return h("section", {}, h("header", {}, h("h3", {}, title), key && h("kbd", {}, key), aside), content);
}

/** A button that withdraws the decision on one matter. */
function reset(matter, entry, { onDone }) {
  const isSense = matter === "sense";
  const onclick = () => {
    entry.decide(isSense ? { sense: "" } : entry.reworded(matter, entry.draftedText(matter)));
    onDone();
  };
  const element = h(
    "button.quiet",
    { onclick, "aria-label": `Reset the ${matter}`, title: "Go back to the draft" },
    "Reset",
  );
  const isDrafted = () => !entry.decision[matter] && (isSense || entry.text(matter) === entry.draftedText(matter));
  return { element, refresh: () => (element.hidden = isDrafted()) };
}

function heading([expansion, verdict, uses]) {
  return [
    expansion && h("span.expansion", {}, expansion),
    verdict && h(`span.badge.${verdict}`, {}, `${verdict}ed`),
    h("span.muted", {}, count(uses, "use")),
  ];
}

function mereExample(example) {
  return example && [h("h3", {}, "An example of its use, which does not define it"), quotation(example)];
}

function evidenceRows({ acronym, expansion, expansions, variants, related, places }) {
  const others = expansions.filter(({ text }) => text !== expansion);
  const facts = {
    "Spelt out elsewhere as":
      others.length > 0 && others.map(({ text, places }) => [text, places.slice(0, 1).map(source)]),
    "Also written": [acronym, ...variants].filter(Boolean).join(", "),
    Related:
      related.length > 0 &&
      h(
        "div.chips",
        {},
        related.map((term) => termLink(term)),
      ),
    "Used most in": places.length > 0 && places.slice(0, 3).map(source),
  };
  return Object.entries(facts).map(([name, fact]) => fact && [h("dt", {}, name), h("dd", {}, fact)]);
}
