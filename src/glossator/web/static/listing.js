// The glossary's list of terms, with its search, its filters and the way to add a term.

import { focus, h, put, redrawn } from "./dom.js";
import { switcher } from "./parts.js";
import { folded } from "./words.js";

const FILTERS = {
  all: { label: "All", test: () => true },
  undecided: { label: "Undecided", test: ({ decision }) => !decision.verdict },
  bare: { label: "No definition", test: (entry) => !entry.definition && entry.decision.verdict !== "reject" },
};
const VERDICTS = { accept: "accepted", reject: "rejected" };

/** `step` keeps the `query` and the `filter`. `onSelect` is given an entry, or undefined if the search finds none. */
export function listing(entries, step, { onSelect, onAdd }) {
  step.filter ??= "all";
  const rows = new WeakMap();
  const list = h("ul.terms", { id: "terms", role: "listbox", tabindex: 0, "aria-label": "Terms" });
  const search = h("input", {
    type: "search",
    value: step.query,
    placeholder: "Search, or add a term",
    autocomplete: "off",
    "aria-label": "Search, or add a term",
  });
  const adder = h("button.add", { onclick: () => onAdd(search.value.trim()) });
  const drawRows = redrawn(list, (all) => all.map(rowOf));
  let selected;
  let made = 0;

  const isNamed = (entry) => entry.names.some((name) => name.includes(folded(search.value)));
  const isMentioned = (entry) => folded(entry.text("definition") ?? "").includes(folded(search.value));
  const isFound = (entry) => !search.value || isNamed(entry) || isMentioned(entry);
  const matches = (entry) => FILTERS[step.filter].test(entry) && isFound(entry);

  function rowOf(entry) {
    const onclick = () => onSelect(entry);
    const make = () =>
      h("li", { role: "option", id: `entry-${made++}`, onclick }, h("span", {}, entry.term), h("small"));
    return rows.get(entry) ?? rows.set(entry, make()).get(entry);
  }

  /** Rows are changed in place, since a click is lost if its row is replaced while the button is down. */
  function update() {
    drawRows(
      entries.all,
      entries.all.map((entry) => rowOf(entry).id),
    );
    for (const entry of entries.all) {
      const [row, state] = [rowOf(entry), stateOf(entry)];
      const label = state || (entry.text("definition") === "" ? "no definition" : "");
      if (row.lastChild.textContent !== label) row.lastChild.textContent = label;
      row.className = state;
      row.ariaSelected = entry === selected;
      row.hidden = entry !== selected && !matches(entry);
    }
    const name = search.value.trim();
    put(adder, `Add “${name}”`).hidden = !name || Boolean(entries.find(name));
  }

  function select(entry) {
    selected = entry;
    update();
    list.setAttribute("aria-activedescendant", entry ? rowOf(entry).id : "");
    reveal();
  }

  /** Scrolls the list, but never the page. */
  function reveal() {
    if (!selected) return;
    const { offsetTop, offsetHeight } = rowOf(selected);
    const [least, most] = [offsetTop + 2.2 * offsetHeight - list.clientHeight, offsetTop - offsetHeight];
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), most);
  }

  /** The next entry in that direction that the list shows and that passes the test. */
  function neighbour(direction, test = () => true) {
    const all = direction > 0 ? entries.all : entries.all.toReversed();
    return all.slice(all.indexOf(selected) + 1).find((entry) => matches(entry) && test(entry));
  }

  function narrow() {
    step.query = search.value;
    const found = entries.all.filter(matches);
    const likeliest = search.value ? [entries.find(search.value), ...found.filter(isNamed)] : [selected];
    onSelect([...likeliest, found[0]].find((entry) => found.includes(entry)));
  }

  function clear() {
    step.query = search.value = "";
  }

  search.addEventListener("input", narrow);
  search.addEventListener("keydown", (event) => {
    if (["Enter", "ArrowDown"].includes(event.key) && !event.isComposing) {
      event.preventDefault();
      focus(selected || adder.hidden ? list : adder);
    } else if (event.key === "Escape") focus(list);
  });
  new ResizeObserver(reveal).observe(list);
  const labels = Object.fromEntries(Object.entries(FILTERS).map(([name, { label }]) => [name, label]));
  const filters = switcher("Show", labels, step.filter, (name) => {
    step.filter = name;
    narrow();
  });
  const first = (test = () => true) => entries.all.find((entry) => matches(entry) && test(entry));
  return { parts: [search, filters, list, adder], list, search, update, select, neighbour, first, clear };
}

function stateOf(entry) {
  return entry.isUnsaved ? "unsaved" : (VERDICTS[entry.decision.verdict] ?? (entry.isDecided ? "edited" : ""));
}
