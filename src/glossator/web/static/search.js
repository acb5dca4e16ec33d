// The search form of the term view, with completion.

import { get } from "./api.js";
import { count, h, put } from "./dom.js";
import { go, url } from "./navigation.js";
import { POS } from "./parts.js";
import { occurrences } from "./words.js";

export function searchForm({ q = "", pos, context = "", hide }, english) {
  const input = h("input", {
    name: "q",
    value: q,
    placeholder: "A word or a phrase",
    required: true,
    autofocus: !q,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    role: "combobox",
    "aria-label": "Term",
    "aria-autocomplete": "list",
    "aria-controls": "completions",
    "aria-expanded": false,
  });
  const parts = Object.entries(POS).map(([value, name]) => h("option", { value, selected: value === pos }, name));
  const options = h(
    "div.options",
    { hidden: !(pos || context || hide) },
    h("label.wide", {}, "As used in", h("input", { name: "context", value: context, placeholder: "Your sentence" })),
    h("label", {}, "Part of speech", h("select", { name: "pos" }, h("option", { value: "" }, "any"), parts)),
    h("label", {}, h("input", { type: "checkbox", name: "hide", checked: Boolean(hide) }), "Hide it from WordNet"),
  );
  input.addEventListener("input", optionsOf(q, options));
  const toggle = ({ currentTarget }) => (currentTarget.ariaExpanded = !options.toggleAttribute("hidden"));
  const onsubmit = (event) => {
    event.preventDefault();
    go(url("/term", Object.fromEntries(new FormData(event.target))));
  };
  return h(
    "form.search",
    { role: "search", onsubmit },
    h("div.combobox", {}, input, completions(input)),
    h("button.primary", {}, "Look up"),
    english && [h("button", { type: "button", "aria-expanded": !options.hidden, onclick: toggle }, "Options"), options],
  );
}

/** The options that a lookup came with are about its term, so another term clears those that were not touched. */
function optionsOf(term, options) {
  const given = (field) => (field.type === "checkbox" ? "checked" : "value");
  const inherited = new Map([...options.querySelectorAll("[name]")].map((field) => [field, field[given(field)]]));
  options.addEventListener("input", ({ target }) => inherited.delete(target));
  return ({ target }) => {
    const typed = target.value.trim().toLowerCase();
    for (const [field, value] of term ? inherited : []) {
      const holds =
        typed === term.toLowerCase() || (field.name === "context" && occurrences(value.toLowerCase(), typed).length);
      field[given(field)] = holds ? value : "";
    }
  };
}

function completions(input) {
  const list = h("ul", { id: "completions", role: "listbox", "aria-label": "Completions", hidden: true });
  let terms = [];
  let active = -1;

  function show(found, place = -1) {
    [terms, active] = [found, place];
    const option = ({ term, uses }, at) =>
      h(
        "li",
        { id: `completion-${at}`, role: "option", "aria-selected": at === active, onclick: () => pick(term) },
        h("span", {}, term),
        h("small", {}, count(uses, "use")),
      );
    put(list, terms.map(option)).hidden = !terms.length;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `completion-${active}`);
  }

  function pick(term) {
    input.value = term;
    input.dispatchEvent(new Event("input"));
    input.form.requestSubmit();
  }

  input.addEventListener("input", async () => {
    const prefix = input.value;
    const found = prefix.trim() ? await get("complete", { prefix, top: 8 }).catch(() => []) : [];
    if (input.value === prefix && document.activeElement === input) show(found);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") show(terms, Math.min(active + 1, terms.length - 1));
    else if (event.key === "ArrowUp") show(terms, Math.max(active - 1, -1));
    else if (event.key === "Escape") show([]);
    else if (event.key === "Enter" && active >= 0) pick(terms[active].term);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the list would close before the click
  return list;
}
