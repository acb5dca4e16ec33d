// One entry of the glossary, with the controls that decide about it.

import { post, url } from "./api.js";
import { count, fill, h, put } from "./dom.js";
import { quotation, senseSummary, source, status, termLink } from "./parts.js";

const SENSES = 4;
const NO_SENSE = "none";

/** Gives the element, its keyboard shortcuts, and `refresh`, which shows a changed decision. */
export function entryCard(entry, { save, judge, undo }) {
  const keys = {};
  const [head, choices] = [h("header.headword"), h("div.choices")];
  const senses = candidates(entry);
  const fields = [field("definition", "Your own definition", "d"), field("expansion", "What it stands for", "e")];

  function button(selector, key, label, action) {
    keys[key] = action;
    return h(selector, { onclick: action, "aria-keyshortcuts": key }, label, h("kbd", {}, key));
  }

  function field(name, label, key) {
    const input = h("input", { name, value: entry.decision?.[name], autocomplete: "off" });
    input.addEventListener("change", () => save({ [name]: input.value }));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Escape") input.value = entry.decision?.[name] ?? "";
      if (event.key === "Escape" || (event.key === "Enter" && !event.isComposing)) input.blur();
    });
    keys[key] = () => input.focus();
    return h("label", {}, h("span", {}, label, " ", h("kbd", {}, key)), input);
  }

  // A key may be pressed before the senses have come, so what is saved is a promise.
  for (let number = 1; number <= SENSES; number++) {
    keys[number] = () => save(senses.then((found) => ({ sense: found[number - 1]?.key })));
  }
  keys[0] = () => save({ sense: NO_SENSE });

  function choice(number, key, content) {
    const isPressed = key === (entry.decision?.sense ?? entry.senses[0]?.key ?? NO_SENSE);
    return h("button", { "aria-pressed": isPressed, onclick: keys[number] }, h("kbd", {}, number), content);
  }

  function refresh() {
    const { verdict, expansion } = entry.decision ?? {};
    const longer = expansion ?? entry.expansion ?? entry.acronym;
    put(
      head,
      h("h2", {}, h("a", { href: url("/term", { q: entry.term }) }, entry.term)),
      longer && h("span.expansion", {}, longer),
      verdict ? h(`span.badge.${verdict}`, {}, `${verdict}ed`) : status(entry.status),
      h("span.muted", {}, count(entry.uses, "use")),
    );
    for (const input of fields.map((label) => label.control)) {
      if (input !== document.activeElement) input.value = entry.decision?.[input.name] ?? "";
    }
    fill(choices, async () => [
      (await senses).map((sense, place) => choice(place + 1, sense.key, senseSummary(sense))),
      choice(0, NO_SENSE, "Show no sense"),
    ]);
  }

  refresh();
  const example = entry.definition ?? entry.example;
  const facts = {
    "Also written": entry.variants.join(", "),
    Related: entry.related.length > 0 && h("div.chips", {}, entry.related.map((term) => termLink(term))),
    "Used most in": entry.places.length > 0 && entry.places.slice(0, 3).map(source),
  };
  const element = h(
    "article.card",
    {},
    head,
    h(
      "div.buttons",
      {},
      button("button.accept", "a", "Accept", () => judge("accept")),
      button("button.reject", "r", "Reject", () => judge("reject")),
      button("button", "u", "Undo", undo),
    ),
    example && h(entry.definition ? "div.definition" : "div", {}, quotation(example)),
    choices,
    h("div.fields", {}, fields),
    h("dl.evidence", {}, Object.entries(facts).map(([name, fact]) => fact && [h("dt", {}, name), h("dd", {}, fact)])),
  );
  return { element, keys, refresh };
}

/** The entry's own senses, and after them the next best, which a reviewer may prefer. */
async function candidates({ term, senses }) {
  const others = (await post("explain", { term, top: SENSES })).senses;
  const isNew = (other) => !senses.some(({ key }) => key === other.key);
  const own = senses.map((sense) => others.find(({ key }) => key === sense.key) ?? sense);
  return [...own, ...others.filter(isNew)].slice(0, SENSES);
}
