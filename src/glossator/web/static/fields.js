// The fields in which a reviewer types. Leaving one saves it, as does Enter; Escape takes back what was typed.

import { h } from "./dom.js";

/** `read` gives the text to show, and `values` the values that a typed text stands for. */
function field(input, entry, { outbox, onDone }, read, values) {
  let isTyped = false;
  const refresh = () => {
    if (!isTyped && input.value !== read()) input.value = read();
  };
  const finish = (keep) => {
    if (!isTyped) return;
    isTyped = false;
    if (keep) outbox.release();
    else outbox.hold(null);
  };
  input.addEventListener("input", () => {
    isTyped = true;
    outbox.hold(entry.change(values(input.value.trim().replace(/\s+/g, " "))));
  });
  input.addEventListener("blur", () => finish(true));
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    finish(event.key === "Enter");
    onDone();
  });
  return { input, refresh };
}

/** For the definition or the expansion. It starts with the draft's wording, and emptying it removes that. */
export function wordingField(tag, matter, placeholder, entry, context) {
  const input = h(tag, { id: matter, name: matter, placeholder, autocomplete: "off" });
  return field(
    input,
    entry,
    context,
    () => entry.text(matter) ?? "",
    (text) => entry.reworded(matter, text),
  );
}

/** For a list of terms, with commas between. */
export function termsField(matter, entry, context) {
  const input = h("input", { id: matter, name: matter, autocomplete: "off" });
  const terms = (text) => [...new Set(text.split(",").map((term) => term.trim()))].filter(Boolean);
  return field(
    input,
    entry,
    context,
    () => (entry.decision[matter] || []).join(", "),
    (text) => ({ [matter]: terms(text) }),
  );
}
