// A term's senses with their evidence, beside the part of WordNet's tree in which they stand.

import { h, percent, put } from "./dom.js";
import { memory } from "./navigation.js";
import { card, senseSummary } from "./parts.js";

export function senseCards(term, senses, status) {
  const tree = h("div.tree");
  const step = memory();
  const items = senses.map((sense, place) => {
    const ontoggle = ({ target }) => target.open && show(sense);
    const summary = h("summary", {}, senseSummary(sense));
    return h("details", { name: "sense", ontoggle }, summary, evidence(sense));
  });

  function show(sense) {
    step.sense = sense.key;
    items[senses.indexOf(sense)].open = true;
    put(tree, branches(merged(senses), sense, show));
  }

  show(senses.find(({ key }) => key === step.sense) ?? senses[0]);
  const hint = status !== "listed" && h("span.muted", {}, `what ${term} is, or is a kind of`);
  return h("div.pair", {}, card("Senses", hint, h("div.senses", {}, items)), card("In WordNet's tree", null, tree));
}

function evidence({ key, reasons }) {
  const rows = reasons.map(({ kind, items }) => [h("dt", {}, kind), h("dd", {}, items.join(", "))]);
  return h("dl.evidence", {}, rows, h("dt", {}, "sense key"), h("dd", {}, h("code", {}, key)));
}

/** The senses' paths from the top, joined where they are the same. */
function merged(senses) {
  const root = { children: [] };
  for (const sense of senses) {
    let node = root;
    const path = sense.hypernyms.toReversed();
    for (const [depth, name] of [...path, sense.words[0]].entries()) {
      const isLast = depth === path.length;
      let child = node.children.find((other) => other.name === name && !(isLast && other.sense));
      if (!child) node.children.push((child = { name, children: [], below: [] }));
      child.below.push(sense);
      node = child;
    }
    node.sense = sense;
  }
  return root.children;
}

function branches(nodes, chosen, onChoose) {
  const leaf = ({ sense, name }) => {
    const attributes = { id: `leaf-${sense.key}`, "aria-current": sense === chosen, onclick: () => onChoose(sense) };
    return h("button.leaf", attributes, name, " ", h("small", {}, percent(sense.confidence)));
  };
  const branch = (first) => {
    // A run of ancestors with nothing beside them shares one line.
    const run = [first];
    const only = (node) => !node.sense && node.children.length === 1 && !node.children[0].sense;
    while (only(run.at(-1))) run.push(run.at(-1).children[0]);
    const last = run.at(-1);
    const label = last.sense ? leaf(last) : h("span", {}, run.map((node) => node.name).join(" › "));
    const lower = last.children.length > 0 && branches(last.children, chosen, onChoose);
    return h(last.below.includes(chosen) ? "li.chosen" : "li", {}, label, lower);
  };
  return h("ul", {}, nodes.map(branch));
}
